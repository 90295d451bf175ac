"""Gives the Homebrewery's boxes our look, and opens those that only arrange a page."""

import re

from macros.html.tree import Element, Node
from macros.markdown.dialects.homebrewery.layout.parts import is_blank, restyle

_BOXES = {
    "monster": "rb-stat-block rb-brew-monster",
    "note": "rb-brew-box",
    "descriptive": "rb-brew-box rb-brew-aloud",
    "quote": "rb-brew-quote",
    "spellList": "rb-brew-columns",
}
_LINES = {"attribution": "rb-brew-attribution", "banner": "rb-brew-label"}
_ARRANGES = re.compile(
    r"wide|frame|decoration|classTable|runeTable|vitals|tables|stats|block|columnWrapper|!\w+"
    r"|(?:imageMask|watercolor)\w*"
)


def boxed(element: Element) -> list[Node]:
    """An element with our classes for the Homebrewery's. It keeps any that are its author's."""
    if element.tag == "p" and (span := _lone_box(element)):
        element.fill(span.children).become(span)
        element.rewrite(element.attrs, "div")
    if element.tag == "table" and "class" in element.attrs:
        # The theme styles only a table that has none.
        restyle(element, ["no-dice"] * element.has_class("no-dice"))
    if element.tag not in ("div", "p", "span"):
        return [element]
    ours = _LINES if element.tag == "span" else _LINES | _BOXES
    classes = [ours.get(name, name) for name in element.classes if not _ARRANGES.fullmatch(name)]
    if classes != element.classes:
        restyle(element, classes)
    return [element] if element.attrs or not _only_holds(element) else element.children or [" "]


def _lone_box(paragraph: Element) -> Element | None:
    """The span that is all of a paragraph, if it has the class of a box."""
    match [node for node in paragraph.children if not is_blank(node)]:
        case [Element(tag="span") as span] if _BOXES.keys() & span.classes:
            return span
    return None


def _only_holds(element: Element) -> bool:
    """Whether a page is the same without its tags. Headings and tables are better found so."""
    is_in_list = element.parent and element.parent.tag == "dl"
    has_words = any(isinstance(node, str) and node.strip() for node in element.children)
    return element.tag == "span" or (element.tag == "div" and not (is_in_list or has_words))
