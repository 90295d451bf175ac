"""Reads each page of a folder as an entry, but for those that are only about the others."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

from macros.html.tree import HEADINGS, Node
from macros.recognise.listings.listing import Listing
from macros.recognise.listings.prose import in_section
from macros.recognise.listings.sections import Section
from rules_engine import quoted
from rules_engine.language import english
from rules_engine.words import listed

# Where this share of the pages have something, a page with none of it is no entry.
_MOST = 0.9


class Page(NamedTuple):
    """A page, with its front matter. Its `group` is the inner folder that it is in, if any."""

    text: Section
    title: str
    meta: Mapping[str, Any]
    group: str


def in_folder(pages: Sequence[Page], folder: str) -> Listing:
    """The entries of some pages. A message has their `folder` as it was written."""
    entries = [replace(in_section(e.text, e.title, e.meta), group=e.group) for e in pages]
    counts = Counter(heading for each in entries for heading in list(each.cells)[1:])
    usual = [heading for heading, count in counts.items() if count >= _MOST * len(pages)]
    if usual:
        lacking = english(listed(map(quoted, usual), "or"))
        are_entries = [any(map(each.under, usual)) for each in entries]
    else:
        lacking = "text"
        are_entries = [_has_text(each.text) for each in pages]
    others = [
        quoted(each.title) for each, is_one in zip(pages, are_entries, strict=True) if not is_one
    ]
    if not others or sum(are_entries) < _MOST * len(pages):
        return Listing(entries)
    says = (
        f"{quoted(folder)} is read without the pages that have no {lacking}: {', '.join(others)}."
    )
    return Listing([*compress(entries, are_entries)], remarks=[says])


def _has_text(page: Section) -> bool:
    return any(map(_has_words, page.blocks))


def _has_words(node: Node) -> bool:
    """Whether it has any besides headings and links, which are all that an index has."""
    if isinstance(node, str):
        return any(map(str.isalnum, node))
    return node.tag not in (*HEADINGS, "a") and any(map(_has_words, node.children))
