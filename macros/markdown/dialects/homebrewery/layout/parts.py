"""Reads the styles of an element, and goes through a page replacing its parts."""

import re
from collections.abc import Callable, Iterable

from macros.html.tree import Element, Node
from macros.markdown.dialects.marks import LINE

# Gives what is to stand in an element's place.
Change = Callable[[Element], Iterable[Node]]

_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*:\s*([^;!]*)")
# What is in these is not a brew's layout.
_VERBATIM = frozenset({"svg", "math", "pre", "code"})
_MEDIA = frozenset("img svg video audio iframe object embed input hr table".split())


def styles_of(element: Element) -> dict[str, str]:
    """Its own styles, in small letters."""
    found = _DECLARATION.findall(element.attrs.get("style", "").lower())
    return {name: value.strip() for name, value in found}


def is_placed(element: Element) -> bool:
    """Whether it is put at a place on the page, outside the flow of the text."""
    is_masked = any(name.startswith(("imageMask", "inkblot")) for name in element.classes)
    return is_masked or styles_of(element).get("position") in ("absolute", "fixed")


def line_of(element: Element) -> int:
    """The line that it was written in, or else the first."""
    line = element.attrs.get(LINE, "")
    return int(line) if line.isdecimal() else 1


def is_blank(node: Node) -> bool:
    """Whether a node has no words, no picture and no anchor."""
    if isinstance(node, str):
        return not node.replace("&nbsp;", "").strip()
    is_seen = node.tag in _MEDIA or "id" in node.attrs or "name" in node.attrs
    return not is_seen and all(map(is_blank, node.children))


def changed(element: Element, change: Change) -> Element:
    """Replace each element within another, from the innermost."""
    nodes: list[Node] = []
    for node in element.children:
        if isinstance(node, str):
            nodes.append(node)
        else:
            nodes += change(node if node.tag in _VERBATIM else changed(node, change))
    return element.fill(nodes)


def restyle(element: Element, classes: Iterable[str], tag: str = "") -> None:
    """Give an element these classes in place of its own, and perhaps another tag."""
    attrs = {**element.attrs, "class": " ".join(classes)}
    element.rewrite({name: v for name, v in attrs.items() if v or name != "class"}, tag)
