"""The ways that rows of cells can make a random table. Each is only a guess until it has dice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from macros.recognise.tables.cells import Cell
from macros.recognise.tables.evidence import Header, kind_of
from macros.recognise.tables.printed import Printed

Line = Sequence[Cell]


@dataclass(eq=False)
class Entry:
    """One result: its cells by the number of their column, and all the cells to mark for it."""

    cells: list[tuple[int, Cell]]
    keys: list[Cell]


@dataclass
class Ranges:
    """A column of ranges under its header. Each leads to an entry, or to more ranges."""

    head: Cell
    rows: list[tuple[Cell, Entry | Ranges]]
    # Cells among them that are no ranges.
    strays: list[Cell] = field(default_factory=list)

    @property
    def results(self) -> list[Cell]:
        """The cells that its rows give with no further roll."""
        return [cell for _, then in self.rows if isinstance(then, Entry) for _, cell in then.cells]


class Layout(Enum):
    """How a table's ranges and results are set out."""

    # One column of ranges, with results beside it.
    PLAIN = auto()
    # The same, cut into parts that stand side by side.
    HALVES = auto()
    # A row may have a second roll of its own.
    LEVELS = auto()
    # One die picks the row, and another the column.
    GRID = auto()
    # The ranges depend on a case that the reader picks, such as the coast or the hills.
    CASES = auto()
    # Several tables in one, each with its own dice.
    APART = auto()


@dataclass
class Shape:
    """One way to read a table's cells. A table that `is_turned` has its ranges in a row."""

    layout: Layout
    columns: list[str]
    scales: list[Ranges]
    head: Line
    titles: list[str] = field(default_factory=list)
    is_turned: bool = False

    @property
    def runs_on(self) -> bool:
        """Whether it is in halves whose numbers only rise, each with a result beside it."""
        if self.layout is not Layout.HALVES:
            return False
        rows = self.scales[0].rows
        rises = all(a.bands[-1].high < b.bands[0].low for (a, _), (b, _) in pairwise(rows))
        return rises and all(isinstance(entry, Entry) and entry.cells for _, entry in rows)


def shapes_of(printed: Printed) -> Iterator[Shape]:
    """Each reading of a table, with the more particular ones first."""
    titles, rows = _without_titles(printed.rows)
    for is_turned in (False,) if printed.is_list else (False, True):
        lines: Sequence[Line] = list(zip(*rows, strict=True)) if is_turned else rows
        if lines and len(lines[0]) > (1 if is_turned else 0):
            for shape in _Reader(lines).shapes():
                shape.titles, shape.is_turned = titles, is_turned
                yield shape


def _without_titles(rows: Sequence[Line]) -> tuple[list[str], Sequence[Line]]:
    """A title is a row of one cell, above the header."""
    for number, (row, below) in enumerate(pairwise(rows)):
        is_title = sum(bool(cell.text) for cell in row) == 1 and not any(c.bands for c in row)
        if not is_title or below[0].bands or below[0].is_empty or len(row) == 1:
            return [cell.text for row in rows[:number] for cell in row if cell.text], rows[number:]
    return [], rows


def _names_dice(cell: Cell) -> bool:
    return kind_of(cell.text) in (Header.DICE, Header.ROLL) or cell.text.lower() == "dice"


class _Reader:
    def __init__(self, lines: Sequence[Line]) -> None:
        is_headed = not lines[0][0].bands and not (lines[0][0].text and lines[0][0].is_empty)
        self.head = lines[0] if is_headed else [Cell() for _ in lines[0]]
        names = [cell.text.lower() for cell in self.head]
        self.body = [row for row in lines[is_headed:] if [c.text.lower() for c in row] != names]
        self.all = range(len(self.head))
        self.keys = [column for column in self.all if self._is_key(column)]

    def _is_key(self, column: int) -> bool:
        filled = [row[column] for row in self.body if not row[column].is_empty]
        ranges = sum(bool(cell.bands) for cell in filled)
        return ranges > 0 and (2 * ranges > len(filled) or _names_dice(self.head[column]))

    def shapes(self) -> Iterator[Shape]:
        named = [column for column in self.keys if _names_dice(self.head[column])]
        first = named[0] if named and not _names_dice(self.head[0]) else 0
        # Beside a row for each level, a column of numbers is what that level gives.
        if first and 0 in self.keys and len(self._grouped(0)) == len(self.body):
            first = 0 if kind_of(self.head[0].text) is Header.LOOKED_UP else first
        if first in self.keys:
            yield from self._grid() if first == 0 else ()
            yield from self._levels(first)
            yield from self._halves(first)
            yield from self._apart(named)
            yield from self._stacked() if first == 0 else ()
        yield from self._cases(named)
        if first in self.keys:
            rest = [column for column in self.all if column != first]
            yield self._shape(Layout.PLAIN, rest, [self._ranges(first, rest, self.body)])
            yield from self._groups(first) if first else ()

    def _shape(self, layout: Layout, columns: Sequence[int], scales: list[Ranges]) -> Shape:
        return Shape(layout, [self.head[column].text for column in columns], scales, self.head)

    def _ranges(
        self, key: int, columns: Sequence[int], rows: Sequence[Line], start: int = 0
    ) -> Ranges:
        ranges = Ranges(self.head[key], [])
        last = None
        for row in rows:
            cells = [(start + n, row[column]) for n, column in enumerate(columns)]
            if last and (not row[key].text or row[key] is ranges.rows[-1][0]):
                # A row without a range goes on with the one above it.
                last.cells += [each for each in cells if each[1].text and each not in last.cells]
            elif row[key].bands:
                ranges.rows.append((row[key], last := Entry(cells, [row[key]])))
            else:
                last = None
                is_stray = not row[key].is_empty and any(cell.text for _, cell in cells)
                ranges.strays += [row[key]] if is_stray else []
        return ranges

    def _grid(self) -> Iterator[Shape]:
        across = self.head[1:]
        if len(across) > 1 and all(cell.bands for cell in across):
            rows: list[tuple[Cell, Entry | Ranges]] = []
            for key, *cells in (row for row in self.body if row[0].bands):
                entries = [Entry([(0, cell)], []) for cell in cells]
                rows.append((key, Ranges(Cell(), list(zip(across, entries, strict=True)))))
            yield Shape(Layout.GRID, [""], [Ranges(self.head[0], rows)], self.head)

    def _grouped(self, column: int) -> list[list[Line]]:
        """The rows, in runs under each cell of a column. A run's later cells are blank or alike."""
        groups: list[list[Line]] = []
        for row in self.body:
            if groups and (row[column].is_empty or row[column].text == groups[-1][0][column].text):
                groups[-1].append(row)
            else:
                groups.append([row])
        return groups

    def _levels(self, first: int) -> Iterator[Shape]:
        groups = [group for group in self._grouped(first) if group[0][first].bands]
        for second in (key for key in self.keys if key > first):
            if not any(row[second].bands for group in groups for row in group[1:]):
                continue
            columns = [column for column in self.all if column not in (first, second)]
            ranges = Ranges(self.head[first], [])
            for top, *rest in groups:
                # What stands before the second dice belongs to the whole run.
                rows = [top, *([*top[:second], *row[second:]] for row in rest)]
                inner = self._ranges(second, columns, rows)
                whole = Entry(list(enumerate(top[column] for column in columns)), [top[first]])
                ranges.rows.append((top[first], inner if inner.rows else whole))
            yield self._shape(Layout.LEVELS, columns, [ranges])
            return

    def _halves(self, first: int) -> Iterator[Shape]:
        for period in range(2, len(self.all)) if first == 0 else ():
            starts = self.all[::period]
            heads = {self.head[start].text.lower() for start in starts}
            if starts[1] in self.keys and heads <= {self.head[0].text.lower(), ""}:
                parts = [self._ranges(s, self.all[s + 1 : s + period], self.body) for s in starts]
                rows = [row for part in parts for row in part.rows]
                if 2 * len({cell.text for cell, _ in rows}) > len(rows) + 1:
                    strays = [cell for part in parts for cell in part.strays]
                    yield self._shape(
                        Layout.HALVES, range(1, period), [Ranges(self.head[0], rows, strays)]
                    )

    def _apart(self, named: Sequence[int]) -> Iterator[Shape]:
        parts = [self.all[a + 1 : b] for a, b in pairwise([*named, len(self.all)])]
        if len(named) > 1 and named[0] == 0 and all(parts):
            columns = [column for part in parts for column in part]
            scales = [
                self._ranges(key, part, self.body, columns.index(part[0]))
                for key, part in zip(named, parts, strict=True)
            ]
            yield self._shape(Layout.APART, columns, scales)

    def _stacked(self) -> Iterator[Shape]:
        """Tables one above another, each under a header or a title of its own."""
        parts: list[tuple[Line, list[Line]]] = [(self.head, [])]
        for row in self.body:
            if row[0].bands or row[0].is_empty:
                parts[-1][1].append(row)
            else:
                parts.append((row, []))
        parts = [(head, rows) for head, rows in parts if rows]
        tops = [rows[0][0].bands[:1] for _, rows in parts]
        if len(parts) < 2 or not all(tops) or any(top[0].low > 3 for top in tops):
            return
        rest, width = self.all[1:], len(self.all) - 1
        if all(_names_dice(head[0]) for head, _ in parts):
            scales = [self._ranges(0, rest, rows, n * width) for n, (_, rows) in enumerate(parts)]
            for scale, (head, _) in zip(scales, parts, strict=True):
                scale.head = head[0]
            columns = [cell.text for head, _ in parts for cell in head[1:]]
            yield Shape(Layout.APART, columns, scales, [cell for head, _ in parts for cell in head])
        else:
            yield self._named_cases(0, rest, [(head[0].text, rows) for head, rows in parts])

    def _cases(self, named: Sequence[int]) -> Iterator[Shape]:
        keys = [
            key
            for key in self.keys
            if key in named or any(b.low < b.high for row in self.body for b in row[key].bands)
        ]
        columns = [column for column in self.all if column not in keys]
        if len(keys) > 1 and columns and keys[-1] - keys[0] == len(keys) - 1:
            entries = [Entry(list(enumerate(row[c] for c in columns)), []) for row in self.body]
            scales = []
            for key in keys:
                pairs = [(row[key], entry) for row, entry in zip(self.body, entries, strict=True)]
                scales.append(Ranges(self.head[key], [pair for pair in pairs if pair[0].bands]))
            for row, entry in zip(self.body, entries, strict=True):
                entry.keys += [row[key] for key in keys]
            yield self._shape(Layout.CASES, columns, scales)

    def _groups(self, key: int) -> Iterator[Shape]:
        """A case for each run of rows, whose name is in the first column."""
        columns = [column for column in self.all if column not in (0, key)]
        cases = [(group[0][0].text, group) for group in self._grouped(0)]
        if len(cases) > 1:
            yield self._named_cases(key, columns, cases)

    def _named_cases(
        self, key: int, columns: Sequence[int], cases: Sequence[tuple[str, Sequence[Line]]]
    ) -> Shape:
        scales = [self._ranges(key, columns, rows) for _, rows in cases]
        for scale, (name, _) in zip(scales, cases, strict=True):
            scale.head = Cell(" ".join(dict.fromkeys([self.head[key].text, name])).strip())
        return self._shape(Layout.CASES, columns, scales)
