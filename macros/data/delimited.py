"""Reads CSV and TSV. No row is dropped unless it is blank, a title or the header again."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile, zip_longest

from macros.data.table import MAX_ROWS, DataFile, Row, matched
from rules_engine.dice.letter import as_d
from rules_engine.dice.notation.prose import DICE_IN_PROSE
from rules_engine.errors import quoted

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x01"
# Titles and repeated headers are not rows, so there is room for those too.
_MOST_RECORDS = 3 * MAX_ROWS
_FIGURE = re.compile(r"[-+−$£€]?\d(?!\d*[dD][\d%])")


def read_delimited(text: str, data: DataFile) -> None:
    """Fill in a table from text with separators."""
    delimiters = _DELIMITERS
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        delimiters, text = declared[1], "\n" + text[declared.end() :]
    readings = {each: _records(text, each, data, strict=False) for each in delimiters}
    delimiter = max(readings, key=lambda each: _regularity(readings[each]))
    if not declared and _is_one_column(text, delimiter, readings[delimiter]):
        says = f"Read as one column, with each {quoted(delimiter)} as part of its sentence."
        data.note(readings[delimiter][0].line, f"{says} For more, give the header as many cells.")
        delimiter = _NO_DELIMITER
    data.delimiter = delimiter
    records = _records(text, delimiter, data, strict=True)
    titles = _titles(records)
    for line, cells in records[:titles]:
        data.note(line, f"{quoted(''.join(cells))} was taken for a title above the table.")
    if records:
        header, *body = records[titles:]
        if titles < _lone_rows(records):
            data.note(header.line, "This was taken for the header. Name its other columns.")
            header.values.extend([""] * (len(body[0].values) - len(header.values)))
        while _goes_on(header.values, [cells for _, cells in body]):
            line, below = body.pop(0)
            data.note(line, "This was taken for another row of the header.")
            header = Row(header.line, _joined(header.values, below))
        _fill(data, header, body)


def _goes_on(head: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Whether the first row under a header names the columns of a group, or gives their units."""
    if len(body) < 2 or any(map(_is_figure, body[0])) or any(body[0][len(head) :]):
        return False
    columns = list(zip_longest(head, *body, fillvalue=""))
    is_grouped = any(second and not top for top, second, *_ in columns[1:])
    has_gap = any(top and not second and all(rest) for top, second, *rest in columns)
    over_figures = any(
        second
        and any(rest)
        and all(_is_figure(each) or DICE_IN_PROSE.match(each) for each in rest if each)
        for _, second, *rest in columns
    )
    return (is_grouped and (has_gap or over_figures)) or (over_figures and not body[0][0])


def _joined(top: Sequence[str], below: Sequence[str]) -> list[str]:
    names, group = [], ""
    for upper, lower in zip_longest(top, below, fillvalue=""):
        group = upper or (group if lower else "")
        names.append(" ".join(dict.fromkeys([group, lower])).strip())
    return names


def _fill(data: DataFile, header: Row, body: Sequence[Row]) -> None:
    data.header_line, names = header
    for line, cells in body:
        if any(cells[len(names) :]):
            raise data.error(
                line,
                f"This row has {len(cells)} cells, but the header has {len(names)}. "
                f"Put quotation marks round a cell that holds {quoted(data.delimiter)}.",
            )
    used = sorted({i for _, cells in (header, *body) for i, cell in enumerate(cells) if cell})
    data.require_size(0, len(used))
    data.columns = [names[i] for i in used]
    repeated = list(map(matched, data.columns))
    for line, cells in body:
        values = [cells[i] if i < len(cells) else "" for i in used]
        if list(map(matched, values)) != repeated:
            data.rows.append(Row(line, values))
            data.require_size(len(data.rows))


def _records(text: str, delimiter: str, data: DataFile, *, strict: bool) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    records, line = [], 1
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            if any(cells):
                records.append(Row(line, cells))
            line = reader.line_num + 1
            if len(records) > _MOST_RECORDS:
                data.require_size(len(records) if strict else 0)
                break
    except csv.Error as error:
        if strict:
            trouble = "A quotation mark in this row is not closed, or text follows it in its cell."
            raise data.error(line, trouble) from error
    return records


def _regularity(records: Sequence[Row]) -> tuple[int, int]:
    """How many rows share the commonest width above one, and that width."""
    widths = Counter(len(row) for _, row in records if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 1))


def _lone_rows(records: Sequence[Row]) -> int:
    """How many rows at the top have one filled cell, if under them is a wider table."""
    lone = list(takewhile(lambda row: sum(map(bool, row.values)) == 1, records))
    rest = [row.values for row in records[len(lone) :]]
    return (
        0 if len(rest) < 2 or 3 * sum(len(row) > 1 for row in rest) <= len(records) else len(lone)
    )


def _titles(records: Sequence[Row]) -> int:
    """How many of the lone rows are titles. The last may be a header with names left out."""
    lone = _lone_rows(records)
    if not lone or _is_under_title(records, lone):
        return lone
    first = records[lone].values
    is_data = _is_figure(first[0]) or (
        len(first) == 2 and (len(records[lone - 1].values) == 2 or _is_figure(first[1]))
    )
    return lone - bool(is_data)


def _is_figure(text: str) -> bool:
    return bool(_FIGURE.match(as_d(text)))


def _is_under_title(records: Sequence[Row], at: int) -> bool:
    """Whether a row is plainly a header: after a gap, over names, or with words over figures."""
    head, *body = (cells for _, cells in records[at:])
    columns = [[cells[n] for cells in body if any(cells[n : n + 1])] for n in range(len(head))]
    return (
        records[at].line > records[at - 1].line + 1
        or head[0].lower() == "name"
        or any(
            column and all(map(_is_figure, column)) and not _is_figure(name)
            for name, column in zip(head, columns, strict=True)
        )
    )


def _is_one_column(text: str, delimiter: str, records: Sequence[Row]) -> bool:
    """Whether the separators under a header of one cell are only punctuation."""
    wide = [cells for _, cells in records if len(cells) > 1]
    if not wide or len(records[0].values) > 1 or delimiter not in ",;":
        return False
    if re.search(rf"{delimiter}(?! |\d{{3}}\b)", re.sub(r'"[^"]*"', "x", text)):
        return False
    if not (lone := _lone_rows(records)):
        return True
    # Under “d6”, the lines “1-3, Rain” are rows of two cells.
    is_numbered = all(re.fullmatch(r"[\d–+-]+", cells[0]) for cells in wide)
    return not is_numbered and not _is_under_title(records, lone)
