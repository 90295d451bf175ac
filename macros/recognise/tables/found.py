"""Gives the model of each random table in a page, and what its author should know of each."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from macros.html.tree import Element
from macros.problems import Place
from macros.recognise.dice import OPT_OUT, is_dice
from macros.recognise.findings import Code, Finding
from macros.recognise.phrases import Phrase
from macros.recognise.tables import titles
from macros.recognise.tables.cells import Cell
from macros.recognise.tables.halves import joined
from macros.recognise.tables.instructions import is_by_column
from macros.recognise.tables.named_dice import whole_header
from macros.recognise.tables.pieces import pieces_of
from macros.recognise.tables.printed import Printed, printed_in, table_rows
from macros.recognise.tables.shapes import Layout
from macros.recognise.tables.trial import Reading, Refusal, read_table
from macros.recognise.tables.unnumbered import drawing_of, title_if_drawn
from rules_engine.tables import model
from rules_engine.words import slug

# For each data file that a page shows as a table, the line of each row.
DataLines = Mapping[str, Sequence[int]]

_EMPTY: tuple[list[str], ...] = ([], ["-"], ["–"], ["—"])
# A block id, and our own notes, are not attributes that its author wrote in HTML.
_MARKDOWN_TABLE = re.compile(r'<table(?: (?:id="block-|data-rb-[\w-]+=")[^"]*")*>')
_TURN_OFF = 'If this is not a random table, add {dice="none"} to its first header.'


class PrintedEntry(NamedTuple):
    """The elements that show one entry: its ranges, and its results with their columns."""

    ranges: list[Element | None]
    results: list[tuple[int, Element | None]]


@dataclass
class FoundTable:
    """A random table, and where its parts are in its page.

    Attributes:
        at: Where it is reported.
        blocks: The elements that show it, from the first to the last.
        entries: What shows each of the model's entries.
        header_dice: The dice in its header, which its roller stands for.
        anchor: The id that it asks for.
        is_first_for_anchor: Whether it comes before every other claim to that id.
    """

    model: model.TableModel
    at: Element | Place
    blocks: list[Element]
    entries: list[PrintedEntry]
    header_dice: list[Element]
    anchor: str
    is_first_for_anchor: bool


def find_tables(
    root: Element, phrases: list[Phrase], data_lines: DataLines, *, only_data: bool
) -> tuple[list[FoundTable], list[Finding]]:
    """The tables that roll, and the findings on all that look random."""
    tables, findings = list[FoundTable](), list[Finding]()
    wanted = (each for each in printed_in(root) if each.data_holder or not only_data)
    for printed in joined(wanted, phrases):
        if any(each.has_class(OPT_OUT) for each in printed.elements[0].ancestors()):
            continue
        is_sure = bool(printed.headers and whole_header(printed.headers[0]))
        if reading := read_table(printed, phrases, is_sure=is_sure):
            findings += _findings(printed, reading, data_lines, is_sure=is_sure)
            if isinstance(reading, Reading):
                tables.append(_found(printed, reading, _place(printed, data_lines)))
    read = {block for each in tables for block in each.blocks}
    for block in root.descendants() if not only_data else ():
        title = title_if_drawn(block)
        if title is not None and block not in read and (table := _drawn(block, title)):
            says = f"Rolls {table.model.scales[0].dice} for a row, since a span draws from it."
            findings = [each for each in findings if each.at is not block]
            findings.append(Finding(Code.TABLE_READ, block, says))
            tables.append(table)
    return tables, findings


def _findings(
    printed: Printed, reading: Reading | Refusal, data_lines: DataLines, *, is_sure: bool
) -> Iterator[Finding]:
    at, is_sure = _place(printed, data_lines), is_sure or printed.attribute is not None
    fault = Code.DATA_TABLE_FAULT if printed.data_holder else Code.TABLE_FAULT
    if is_sure or isinstance(reading, Reading):
        code = fault if is_sure else Code.POSSIBLE_TABLE_FAULT
        for cell, says in reading.faults:
            yield Finding(code, _place(printed, data_lines, cell), says)
    if is_sure and isinstance(reading, Refusal) and not reading.is_turned_off:
        yield Finding(fault, at, _TURN_OFF if reading.faults else reading.reason)
    yield Finding(Code.TABLE_READ, at, reading.summary)


def _place(printed: Printed, data_lines: DataLines, cell: Cell | None = None) -> Element | Place:
    element = (cell and cell.element) or printed.elements[0]
    if not printed.data_holder:
        return element
    file = printed.data_holder.attrs["data-file"]
    rows = [each for each in printed.elements[0].descendants() if each.tag == "tr"]
    return Place(
        file, data_lines[file][rows.index(element.parent) if element.parent in rows else 0]
    )


def _found(printed: Printed, reading: Reading, at: Element | Place) -> FoundTable:
    shape, holder = reading.shape, printed.data_holder
    is_apart = shape.layout is Layout.APART
    table = model.TableModel(
        titles.title_of(printed, reading),
        shape.columns,
        [_cells(entry.cells, shape.columns) for entry in reading.entries],
        reading.scales,
        together=is_apart,
        modifier=str(reading.modifier),
        by_column=not is_apart and is_by_column(printed, shape.columns, reading.scales[0].dice),
    )
    entries = [
        PrintedEntry([key.element for key in e.keys], [(n, cell.element) for n, cell in e.cells])
        for e in reading.entries
    ]
    in_header = (e for cell in shape.head if cell.element for e in cell.element.descendants())
    is_markdown = _MARKDOWN_TABLE.fullmatch(printed.elements[0].opening)
    first = titles.anchor_from_headers(printed.headers) if is_markdown else ""
    return FoundTable(
        table,
        at,
        [holder] if holder else printed.elements,
        entries,
        list(filter(is_dice, in_header)),
        first or titles.anchor_from_title(printed, reading),
        is_first_for_anchor=bool(first),
    )


def _drawn(block: Element, title: str) -> FoundTable | None:
    """A table or a list with no dice of its own. One that names dice which fail stays plain."""
    rows = table_rows(block) if block.tag == "table" else []
    if block.tag == "table" and (not rows or _has_own_dice(rows[0][0])):
        return None
    if not (drawing := drawing_of(block, rows)):
        return None
    columns, entries, scales = drawing
    cells = [_cells(each, columns) for each in entries]
    printed = [PrintedEntry([], [(n, cell.element) for n, cell in each]) for each in entries]
    table = model.TableModel(title or str(titles.UNTITLED), columns, cells, scales)
    anchor = f"{slug(title).removesuffix('-table')}-table".lstrip("-")
    return FoundTable(table, block, [block], printed, [], anchor, is_first_for_anchor=False)


def _has_own_dice(header: Cell) -> bool:
    return bool(
        whole_header(header.text) or (header.element and "data-dice" in header.element.attrs)
    )


def _cells(entry: Iterable[tuple[int, Cell]], columns: Sequence[str]) -> list[model.Cell]:
    cells = (model.Cell(column, pieces_of(cell, columns[column])) for column, cell in entry)
    return [cell for cell in cells if cell.pieces not in _EMPTY]
