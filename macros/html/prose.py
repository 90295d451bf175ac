"""The running text of a page: all but its code, maths, links, headings and controls."""

import html
import re
from collections.abc import Callable, Iterable

from macros.html.tree import HEADINGS, Element, Node
from rules_engine.views.markup import escape

_NOT_PROSE = HEADINGS | frozenset(
    "a autoref button code pre kbd samp script style svg math textarea select label summary "
    "figcaption rb-tool".split()
)
_WORDS = re.compile(r"\S")

Shields = Callable[[Element], bool]
Swaps = Callable[[str, Element], Iterable[tuple[re.Match[str], Node]]]


def prose_in(root: Element, shields: Shields) -> list[Element]:
    """The elements whose own text is prose. One that `shields` is left out, with all in it."""
    return [root, *root.descendants(lambda each: not _is_prose(each) or shields(each))]


def swap(
    element: Element, swaps: Swaps, shields: Shields, having: re.Pattern[str] = _WORDS
) -> None:
    """Put nodes in place of what `swaps` finds in each run of prose `having` a sign, in order."""
    children: list[Node] = []
    is_changed = False
    for node in element.children:
        end = 0
        if isinstance(node, Element):
            if node.children and _is_prose(node) and not shields(node):
                swap(node, swaps, shields, having)
        elif having.search(node):
            text = html.unescape(node)
            for found, new in swaps(text, element):
                children += (escape(text[end : found.start()]), new)
                end, is_changed = found.end(), True
        children.append(escape(text[end:]) if end else node)
    if is_changed or "" in children:
        element.fill(filter(None, children))


def _is_prose(element: Element) -> bool:
    return element.tag not in _NOT_PROSE and not element.has_class("arithmatex")
