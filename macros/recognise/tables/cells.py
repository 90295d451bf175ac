"""A cell of a table or a list, and its words without their footnote marks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from macros.html.tree import Element, Node, text_of
from rules_engine import RulesError
from rules_engine.dice.bands import Band, read_bands
from rules_engine.language import remembered

_MARK = re.compile(r"(?<=\S)(?:[⁰¹²³⁴-⁹†‡]+|\[\^[^\]]+\]|\*+$)")
_TO_ZERO = re.compile(r"(?<![^ ,])([1-9][0-9]?) ?[-–—‒] ?0\.?$")
_DIGIT = re.compile(r"\d")


@dataclass(eq=False)
class Cell:
    """A cell. One that spans several rows is the same object in each."""

    text: str = ""
    element: Element | None = None
    content: list[Node] = field(default_factory=list)

    @staticmethod
    def of(element: Element) -> Cell:
        """The cell that an element is."""
        return Cell(unmarked(element.children), element, element.children)

    @cached_property
    def bands(self) -> list[Band]:
        """The totals that it names, if it is a range."""
        return _bands_in(self.range) if _DIGIT.search(self.text, 0, 16) else []

    @property
    def range(self) -> str:
        """Its words as a range, in which the last 0 of “9-0” is the top face of a d10."""
        return _TO_ZERO.sub(lambda found: f"{found[1]}-1{'0' * len(found[1])}", self.text)

    @property
    def is_empty(self) -> bool:
        """Whether it has no words, or only a dash."""
        return not self.text.strip("-–—−‒ ")


@remembered(2048)
def _bands_in(text: str) -> list[Band]:
    try:
        return read_bands(text)
    except RulesError:
        return []


def unmarked(nodes: list[Node]) -> str:
    """The words of some nodes, without the marks that would turn “d6¹” into a d61."""
    is_text = len(nodes) == 1 and isinstance(nodes[0], str)
    words = text_of(nodes if is_text else _without_marks(nodes))
    return _MARK.sub("", words).strip() or text_of(nodes)


def _without_marks(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        if isinstance(node, str):
            yield node
        # Raised letters end an ordinal, as in “1st”.
        elif node.tag != "sup" or re.fullmatch(r"[^\W\d]{2,}", node.text):
            copy = Element(node.tag, node.attrs, "")
            copy.children = list(_without_marks(node.children))
            yield copy
