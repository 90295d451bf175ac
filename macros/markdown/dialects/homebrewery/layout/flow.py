"""Lays out each page of a brew, and runs the pages and their columns together."""

from collections.abc import Iterable
from functools import partial
from itertools import dropwhile

from macros.html.tree import HEADINGS, Element, Node, mend, parse
from macros.markdown.dialects.homebrewery.breaks import COLUMN_BREAK
from macros.markdown.dialects.homebrewery.layout.asides import with_asides
from macros.markdown.dialects.homebrewery.layout.boxes import boxed
from macros.markdown.dialects.homebrewery.layout.covers import is_cover, lay_out_cover
from macros.markdown.dialects.homebrewery.layout.font_awesome import drawn
from macros.markdown.dialects.homebrewery.layout.furniture import clear_furniture
from macros.markdown.dialects.homebrewery.layout.parts import Change, changed, is_blank
from macros.markdown.dialects.homebrewery.layout.pictures import clear_decoration
from macros.markdown.dialects.homebrewery.layout.styles import restyled
from macros.markdown.dialects.homebrewery.layout.wide_tables import marked_if_wide
from macros.problems import Remark

_ONLY_HOLDERS = HEADINGS | {"div", "span", "p", "center", "i", "a", "blockquote", "thead"}


def flowed(pages: Iterable[str], remarks: list[Remark]) -> str:
    """The HTML of some pages as one text. A tag that is left open ends with its page."""
    nodes: list[Node] = []
    titles: set[str] = set()
    changes: list[Change] = [partial(drawn, remarks=remarks), with_asides, restyled, boxed]
    for page in map(parse, pages):
        has_cover, anchors = is_cover(page), _anchors(page)
        clear_decoration(page, remarks, is_cover=has_cover)
        clear_furniture(page, remarks)
        mend(page)
        for change in (*changes, marked_if_wide, _tidied):
            changed(page, change)
        if has_cover:
            lay_out_cover(page, titles)
        # A link back to the contents outlasts them.
        kept = _anchors(page)
        nodes += (
            *page.children,
            *(each for each in anchors if each not in kept),
            *parse(COLUMN_BREAK).children,
        )
    root = _run_on(parse("").fill(nodes))
    return str(changed(root, lambda each: [_run_on(each)]))


def _anchors(page: Element) -> list[Element]:
    spans = (each for each in page.descendants() if each.tag == "span" and not each.children)
    return [each for each in spans if "id" in each.attrs]


def _tidied(element: Element) -> list[Node]:
    """Leave out what only took up room."""
    if element.tag in _ONLY_HOLDERS and is_blank(element) and not _is_break(element):
        return [" "]
    if element.tag == "br" and element.parent and not element.parent.tag:
        return []
    if element.tag == "p":
        element.fill(dropwhile(_is_space, element.children))
    return [element]


def _is_space(node: Node) -> bool:
    return not node.strip() if isinstance(node, str) else node.tag == "br"


def _run_on(holder: Element) -> Element:
    """Take out the breaks, and join a list or a sentence that one has parted."""
    nodes: list[Node] = []
    last: Element | None = None
    is_broken = False
    for node in holder.children:
        if isinstance(node, str):
            nodes.append(node)
            last = None if node.strip() else last
        elif _is_break(node):
            is_broken = True
        elif is_broken and last and _goes_on(last, node):
            last.fill([*last.children, " ", *node.children])
            is_broken = False
        else:
            nodes.append(node)
            last, is_broken = node, False
    return holder.fill(nodes)


def _is_break(element: Element) -> bool:
    return element.has_class("columnSplit") and not element.children


def _goes_on(first: Element, second: Element) -> bool:
    if first.tag != second.tag:
        return False
    is_one_sentence = first.text[-1:] not in ".!?:" and second.text[:1].islower()
    return first.opening == second.opening == "<ul>" or (first.tag == "p" and is_one_sentence)
