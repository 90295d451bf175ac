"""Glossaries: a page of `## Term` headings defines words for the other pages of its folder."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from macros.book.page import BookPage
from macros.html.anchors import anchor_of
from macros.html.prose import swap
from macros.html.tree import Element, made
from rules_engine.views.markup import tag

_ENTRY = re.compile(r"^## +(.+?)(?: *\{ *#([\w-]+) *\})? *\n+((?:[^#\n].*\n?)+)", re.MULTILINE)
# Thai, Japanese and Chinese put no spaces between words.
_IN_WORD = r"(?:-|[^\W\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff])"


@dataclass(frozen=True)
class Term:
    """The anchor of a word's entry, and the first paragraph of that entry as plain text."""

    anchor: str
    definition: str


@dataclass
class Glossary:
    """The terms of one glossary page."""

    url: str
    terms: dict[str, Term] = field(default_factory=dict)

    @staticmethod
    def read(markdown: str, url: str) -> Glossary:
        """Read a glossary from its Markdown."""
        glossary = Glossary(url)
        for word, anchor, paragraph in _ENTRY.findall(markdown):
            words = re.sub(r"[*`\\]", "", re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", paragraph))
            term = Term(anchor or anchor_of(word), " ".join(words.split()))
            glossary.terms[word.lower()] = term
        return glossary

    def link(self, root: Element, page: BookPage) -> None:
        """Link the first use of each term in a page to its definition."""
        if not self.terms or page.url == self.url:
            return
        words = "|".join(map(re.escape, sorted(self.terms, key=len, reverse=True)))
        pattern = re.compile(rf"(?<!{_IN_WORD})({words})(?:e?s)?(?!{_IN_WORD})", re.IGNORECASE)
        waiting = dict(self.terms)

        def links(text: str, _: Element) -> Iterator[tuple[re.Match[str], Element]]:
            for found in pattern.finditer(text):
                if term := waiting.pop(found[1].lower(), None):
                    address = f"{page.root}{self.url}#{term.anchor}"
                    link = tag("a.rb-term", found[0], href=address, data_definition=term.definition)
                    yield found, made(link)

        swap(root, links, lambda each: each.tag == "thead" or each.has_class("admonition-title"))
