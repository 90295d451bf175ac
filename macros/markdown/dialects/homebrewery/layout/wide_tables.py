"""Marks a table with many columns, such as a class's, so that it can be read on a phone."""

from macros.html.grid import rows_of
from macros.html.tree import Element, Node

# With the theme's spacing, a phone shows three columns. With ours it shows six.
_CLOSE_SET, _SCROLLING = 4, 7
_MANY_LETTERS = 20


def marked_if_wide(element: Element) -> list[Node]:
    """Our stylesheet sets it close, gives room to long cells and keeps the first column in view."""
    if element.tag != "table":
        return [element]
    rows = [row for _, row in rows_of(element, lambda cell: cell, lambda: None)]
    if (width := max(map(len, rows), default=0)) < _CLOSE_SET:
        return [element]
    element.set("data-wide", "")
    for cell, column in {cell: n for row in rows for n, cell in enumerate(row) if cell}.items():
        if len(cell.text) > _MANY_LETTERS and cell.tag == "td":
            cell.set("data-long", "")
        elif width >= _SCROLLING and not column and "colspan" not in cell.attrs:
            cell.set("data-fixed", "")
    return [element]
