"""Anchors for titles that are not in plain Latin letters.

Markdown drops other letters from a heading's id, so that “Бой” gets `_1`, which moves whenever a
heading is added above it. That id stays, for the links that have it, and the heading gets a second.
"""

import re
import unicodedata

from markdown.extensions.toc import slugify

from macros.html.tree import Element, made
from rules_engine.views.markup import tag
from rules_engine.views.part import Page


def anchor_of(title: str) -> str:
    """What links to a heading with this title. With all its letters, it is as GitHub writes it."""
    if not any(letter.isalpha() and not letter.isascii() for letter in title):
        return slugify(title, "-")
    letters = unicodedata.normalize("NFC", title.strip().lower().replace(" ", "-"))
    return "".join(c for c in letters if c in "-_" or unicodedata.category(c)[0] in "LMN")


def give_anchor(heading: Element, title: str, ids: set[str]) -> str:
    """Give a heading a second anchor if it needs one, and say which of the two to share."""
    own, usual, wanted = heading.attrs["id"], slugify(title, "-"), anchor_of(title)
    if wanted == usual or not re.fullmatch(rf"{re.escape(usual)}(_\d+)?", own):
        return own
    # An author may have written this very anchor by hand.
    *_, root = heading.ancestors()
    if wanted not in ids and any(e.attrs.get("id") == wanted for e in root.descendants()):
        return wanted
    second = Page(ids=ids).claim(wanted)
    heading.fill([made(tag("span.rb-also", id=second)), *heading.children])
    return second


def second_anchors(heading: Element) -> list[str]:
    """The anchor that `give_anchor` gave it, if it gave one."""
    return [each.attrs["id"] for each in heading.elements if each.has_class("rb-also")]
