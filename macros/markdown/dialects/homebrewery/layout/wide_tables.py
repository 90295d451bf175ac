"""Marks a table with many columns, such as a class's, so that it can be read on a phone."""

from macros.html.grid import rows_of
from macros.html.tree import Element, Node

_MANY_COLUMNS = 7
_MANY_LETTERS = 20


def marked_if_wide(element: Element) -> list[Node]:
    """Our stylesheet keeps its first column in view, and gives room to a cell of many words."""
    if element.tag != "table":
        return [element]
    rows = [row for _, row in rows_of(element, lambda cell: cell, lambda: None)]
    if max(map(len, rows), default=0) >= _MANY_COLUMNS:
        element.set("data-wide", "")
        for cell in dict.fromkeys(row[0] for row in rows if row):
            if cell and "colspan" not in cell.attrs and len(cell.text) <= _MANY_LETTERS:
                cell.set("data-fixed", "")
        for cell in dict.fromkeys(cell for row in rows for cell in row):
            if cell and cell.tag == "td" and len(cell.text) > _MANY_LETTERS:
                cell.set("data-long", "")
    return [element]
