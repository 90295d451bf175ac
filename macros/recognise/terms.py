"""Glossaries: a page of `## Term` headings defines words for the other pages of its folder."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property

from macros.html.anchors import anchor_of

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

    @cached_property
    def uses(self) -> re.Pattern[str]:
        """Matches any of its terms, in the singular or the plural. The first group is the term."""
        words = "|".join(map(re.escape, sorted(self.terms, key=len, reverse=True)))
        return re.compile(rf"(?<!{_IN_WORD})({words})(?:e?s)?(?!{_IN_WORD})", re.IGNORECASE)
