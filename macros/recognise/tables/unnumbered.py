"""Reads a table or a list that has no dice of its own, and from which a row is drawn at random."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from macros.html.tree import Element
from macros.recognise.tables.cells import Cell
from rules_engine.language import tr
from rules_engine.tables.model import Row, Scale

# The attribute of a table or a list that some other part of its book draws from, as JSON.
_DRAWN = "data-rb-drawn"
# In place of a column's name, it asks for any cell but those of the first column.
ANY_CELL = "xy"


class Drawing(NamedTuple):
    """What is drawn: the names of its columns, its entries' cells by column, and how to roll."""

    columns: list[str]
    entries: list[list[tuple[int, Cell]]]
    scales: list[Scale]


def mark_drawn(block: Element, title: str, columns: Iterable[str]) -> None:
    """Have a table or a list roll whatever its shape, also on these columns by themselves."""
    block.set(_DRAWN, json.dumps([title, sorted(columns)]))


def title_if_drawn(block: Element) -> str | None:
    """The title that a block was marked with, if it was."""
    return str(json.loads(block.attrs[_DRAWN])[0]) if _DRAWN in block.attrs else None


def drawing_of(block: Element, rows: Sequence[Sequence[Cell]]) -> Drawing | None:
    """A block that was marked. A table has its rows, with its header first."""
    if block.tag != "table":
        rows = [[Cell()], *([Cell.of(each)] for each in block.elements if each.tag == "li")]
    elif not any(each.tag == "th" and each.text for each in block.descendants()):
        rows = [[Cell() for _ in rows[0]], *rows]
    columns = [cell.text for cell in rows[0]]
    entries = [list(enumerate(row)) for row in rows[1:]]
    if not entries:
        return None
    scales = [_evenly(tr("Whole row"), range(len(entries)))]
    asked = [name.casefold() for name in json.loads(block.attrs[_DRAWN])[1]]
    scales += _short_columns(columns, entries, asked)
    if ANY_CELL in asked:
        cells = [[(n, cell)] for row in entries for n, cell in row[1:] if cell.text]
        numbers = range(len(entries), len(entries) + len(cells))
        if cells:
            scales.append(_evenly(tr("Any cell"), numbers))
        entries += cells
    return Drawing(columns, entries, scales)


def _short_columns(
    columns: Sequence[str], entries: Sequence[Sequence[tuple[int, Cell]]], asked: Sequence[str]
) -> Iterator[Scale]:
    """A column with empty cells has dice of its own, so that none of those comes up."""
    for column, name in enumerate(columns):
        filled = [n for n, entry in enumerate(entries) if entry[column][1].text]
        if name.casefold() in asked and 0 < len(filled) < len(entries):
            yield _evenly(name, filled)


def _evenly(name: str, entries: Sequence[int]) -> Scale:
    # A bare d66 is two dice.
    dice = f"d({len(entries)})" if len(entries) in (66, 666) else f"d{len(entries)}"
    return Scale(name, dice, [Row(str(face), entry) for face, entry in enumerate(entries, 1)])
