"""Carries the macros' HTML past Markdown, which sees only a token for each piece."""

import re
from collections.abc import Iterator

from macros.html.tree import Element, Node, parse
from rules_engine.views.markup import Html

_START = "\ue000"
_TOKEN = re.compile(rf"{_START}(\d+)\ue001")


class Parsed(Html):
    """HTML that was written from a tree, and so need not be parsed again."""

    def __init__(self, root: Element) -> None:
        self.trees = [root]


class Stash:
    """The HTML of one page's macros."""

    def __init__(self) -> None:
        self._pieces: list[str] = []

    def token(self, markup: str) -> str:
        """Keep some HTML, and give what stands for it."""
        self._pieces.append(markup)
        return f"{_START}{len(self._pieces) - 1}\ue001"

    def restore(self, root: Element) -> None:
        """Put the HTML in place of its tokens. A block is taken out of the paragraph round it."""
        for element in [root, *root.descendants()] if self._pieces else ():
            if _START in element.opening:
                element.opening = _TOKEN.sub(
                    lambda found: self._pieces[int(found[1])], element.opening
                )
            if any(isinstance(child, str) and _START in child for child in element.children):
                alone = all(
                    isinstance(child, str) and not _TOKEN.sub("", child).strip()
                    for child in element.children
                )
                element.fill([node for child in element.children for node in self._restored(child)])
                blocks = [each for each in element.elements[:1] if each.tag != "button"]
                if alone and blocks and element.opening == "<p>":
                    element.replace(*element.children)
        self._pieces.clear()

    def _restored(self, node: Node) -> Iterator[Node]:
        if isinstance(node, Element):
            yield node
            return
        for index, piece in enumerate(_TOKEN.split(node)):
            for each in _tree(self._pieces[int(piece)]).children if index % 2 else [piece]:
                if isinstance(each, Element):
                    each.made = True
                yield each


def _tree(markup: str) -> Element:
    # A page may print one result twice, and an element can stand in only one place.
    return markup.trees.pop() if isinstance(markup, Parsed) and markup.trees else parse(markup)
