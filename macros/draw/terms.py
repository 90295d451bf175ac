"""Links the first use of each glossary term in a page to its definition."""

import re
from collections.abc import Iterator

from macros.book.page import BookPage
from macros.html.prose import swap
from macros.html.tree import Element, made
from macros.recognise.terms import Glossary
from rules_engine.views.markup import tag


def link_terms(root: Element, page: BookPage, glossary: Glossary | None) -> None:
    """Link a page's terms, unless it is the glossary itself."""
    if not (glossary and glossary.terms) or page.url == glossary.url:
        return
    waiting = dict(glossary.terms)

    def links(text: str, _: Element) -> Iterator[tuple[re.Match[str], Element]]:
        for found in glossary.uses.finditer(text):
            if term := waiting.pop(found[1].lower(), None):
                address = f"{page.root}{glossary.url}#{term.anchor}"
                link = tag("a.rb-term", found[0], href=address, data_definition=term.definition)
                yield found, made(link)

    swap(root, links, lambda each: each.tag == "thead" or each.has_class("admonition-title"))
