"""Leaves out what serves only a printed page: its number, footer, contents and stylesheets."""

import re
from functools import partial

from macros.html.tree import HEADINGS, Element, Node
from macros.markdown.dialects.homebrewery.layout.parts import (
    changed,
    line_of,
    restyle,
    styles_of,
)
from macros.problems import Level, Remark

_MARGINS = frozenset({"pageNumber", "footnote", "watermark", "logo"})
_LISTS = frozenset({"ul", "ol"})
# A running footer is a few words. Anything longer, or that reads as a note, may be a rule.
_FOOTER = re.compile(r"(?![*†‡]).{0,80}(?<![.!?])")
_PAGES_LAST = re.compile(r"\d$")
_STYLESHEET = "Left out a stylesheet, which is for printed pages. Whatever it hid is shown."
_CODE = {"style": _STYLESHEET, "link": _STYLESHEET, "script": "Left out a script."}


def clear_furniture(page: Element, remarks: list[Remark]) -> None:
    """Leave it out of a page, with all that is hidden by its own style."""
    shown = (each for each in page.descendants(lambda each: each.has_class("logo")))
    has_picture = any(each.tag == "img" for each in shown)
    had_contents = any(each.has_class("toc") for each in page.descendants())
    changed(page, partial(_cleared, remarks=remarks, has_picture=has_picture))
    # Such a page may have had its heading outside its list.
    headings = [each for each in page.descendants() if each.tag in HEADINGS]
    if had_contents and len(headings) == 1 and headings[0].text == page.text:
        headings[0].replace()


def _cleared(element: Element, remarks: list[Remark], *, has_picture: bool) -> list[Node]:
    classes, styles = set(element.classes), styles_of(element)
    if element.tag in _CODE:
        remarks.append(Remark(line_of(element), _CODE[element.tag], Level.NOTE))
        return []
    if styles.get("display") == "none" or styles.get("visibility") == "hidden":
        return []
    # One that is never ended holds the rest of its page.
    if not element.closing:
        return element.children if classes & {*_MARGINS, "toc", "artist"} else [element]
    if "toc" in classes or ("index" in classes and _lists_pages(element)):
        return [node for node in element.children if not _is_listing(node)]
    if "artist" in classes and not has_picture:
        return []
    if "artist" in classes or (classes & _MARGINS and not _has_list(element)):
        return _as_small_print(element, is_footer="artist" not in classes)
    return [element]


def _as_small_print(element: Element, *, is_footer: bool) -> list[Node]:
    if is_footer and _FOOTER.fullmatch(element.text):
        return []
    restyle(element, ["rb-brew-small"])
    for heading in (each for each in element.elements if each.tag in HEADINGS):
        heading.rewrite({}, "p")
    return [element]


def _is_listing(node: Node) -> bool:
    return isinstance(node, Element) and node.tag in HEADINGS | _LISTS


def _has_list(element: Element) -> bool:
    return any(each.tag in _LISTS for each in element.elements)


def _lists_pages(element: Element) -> bool:
    items = [each.text for each in element.descendants() if each.tag == "li"]
    return 2 * sum(bool(_PAGES_LAST.search(item)) for item in items) > len(items)
