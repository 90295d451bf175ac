"""Lays out a table's cells by row and column, as their spans place them."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from macros.html.tree import Element

CellT = TypeVar("CellT")

_MOST_SPAN = 100


def rows_of(
    table: Element, read: Callable[[Element], CellT], blank: Callable[[], CellT]
) -> Iterator[tuple[Element, list[CellT]]]:
    """Each `tr` and its cells. A tall cell is in each of its rows, and blanks follow a wide one."""
    inside = table.descendants(lambda each: each.tag in ("table", "td", "th"))
    hanging: dict[tuple[int, int], CellT] = {}
    for number, line in enumerate(each for each in inside if each.tag == "tr"):
        row: list[CellT] = []
        for element in (each for each in line.elements if each.tag in ("td", "th")):
            while (number, len(row)) in hanging:
                row.append(hanging.pop((number, len(row))))
            for across in range(span_of(element, "colspan")):
                cell = blank() if across else read(element)
                for down in range(1, span_of(element, "rowspan")):
                    hanging[number + down, len(row)] = cell
                row.append(cell)
        while (number, len(row)) in hanging:
            row.append(hanging.pop((number, len(row))))
        yield line, row


def span_of(cell: Element, name: str) -> int:
    """A cell's `rowspan` or `colspan`."""
    digits = re.fullmatch(r"[0-9]{1,4}", cell.attrs.get(name, ""))
    return min(max(int(digits[0]), 1), _MOST_SPAN) if digits else 1
