"""The plan for a table's usual roll. A row that is more than a look-up is left to the engine."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from rules_engine.basics.plans.rolls import FACES, RollPlanner
from rules_engine.basics.plans.steps import NoPlan, Step, has_marks, hole, say, template
from rules_engine.basics.roller import rollable
from rules_engine.dice.letter import lettered
from rules_engine.language import tr
from rules_engine.tables import result
from rules_engine.tables.linked import LinkedTables
from rules_engine.tables.model import Cell, Scale, TableModel
from rules_engine.tables.rich_text import Piece, Tag, changed, text_of
from rules_engine.tables.roller import RandomTable
from rules_engine.tables.rolling import usual_rolls
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.links import Link
from rules_engine.views.markup import Html, escape
from rules_engine.views.part import Page

_MOST_DIGITS = 17


def table_plan(table: TableModel, anchor: str) -> list[Step] | None:
    """The steps that show what a table's button shows, or None if that takes the engine."""
    if has_marks(table):
        return None
    tool = RandomTable.of(table, LinkedTables())
    planner = _TablePlanner(table)
    try:
        for number, asked in enumerate(usual_rolls(table)):
            planner.column = asked.column
            planner.scale(asked.scale, f"{number}-0")
    except NoPlan:
        return None
    values = {name: tool.text_of(name) for name, each in tool.inputs.items() if each.is_shown(tool)}
    link = layout.copy_link(tr("Copy link to this roll"), Link(anchor, values, faces="0")) or ""
    shown = layout.result(
        [],
        Page(),
        result.verdict_html(Html(hole("cells")), hole("totals"), hole("marks")),
        FACES.html(Page()),
        Html(link.replace(";faces=0&", f";faces={hole('faces')}&")),
    )
    return [*planner.steps, say("html", shown)]


class _TablePlanner(RollPlanner):
    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table
        self.is_parted = len(usual_rolls(self.table)) > 1
        self.column: int | None = None

    def scale(self, scale: Scale, path: str) -> None:
        before = self.dice
        total = self.total(rollable(scale.dice).root)
        if self.dice == before:
            raise NoPlan
        self.steps.append(say("totals", f"{escape(lettered(scale.dice))}: {total}", ", "))
        rows: list[list[Any]] = []
        before = most = self.dice
        for row, printed in zip(scale.rows, scale.printed, strict=True):
            gives = row.gives
            with self._row() as steps:
                self.scale(gives, path) if isinstance(gives, Scale) else self._entry(gives, path)
                rows += [[*band, *steps] for band in printed]
                most = max(most, self.dice)
            self.dice = before
        self.dice = most
        if not rows:
            raise NoPlan
        # Where rows overlap, a look-up with no rows comes first, and so stops the plan.
        bands = sorted(band for row in scale.printed for band in row)
        if any(after.low <= band.high for band, after in pairwise(bands)):
            rows[:0] = [
                [after.low, min(band.high, after.high), ["row", total.slot]]
                for place, band in enumerate(bands)
                for after in bands[place + 1 :]
                if after.low <= band.high
            ]
        self.steps.append(["row", total.slot, *rows])

    @contextmanager
    def _row(self) -> Iterator[list[Step]]:
        """Collect one row's steps apart, or pass over a row that has no plan."""
        outer, self.steps = self.steps, []
        try:
            yield self.steps
        except NoPlan:
            pass
        finally:
            self.steps = outer

    def _entry(self, entry: int, path: str) -> None:
        cells = [each for each in self.table.entries[entry] if self.column in (None, each.column)]
        if any(cell.leads for cell in cells) or (self.is_parted and not cells):
            raise NoPlan
        again = result.again_button(path, cells[0].pieces) if self.is_parted else None
        shown = [self._cell(cell, again if cell is cells[-1] else None) for cell in cells]
        self.steps.append(say("cells", " ".join(shown) or escape(str(result.NOTHING)), " "))
        mark = str(entry) if self.column is None else f"{entry}:{self.column}"
        self.steps.append(say("marks", mark, " "))

    def _cell(self, cell: Cell, again: Html | None) -> str:
        counts: list[str] = []

        def counted(tag: Tag) -> Piece:
            if not tag.is_counted:
                return tag
            counts.append(str(self.total(rollable(tag.dice).root)))
            return f"{counts[-1]} ({lettered(tag.dice)})"

        pieces, columns = changed(cell.pieces, counted), self.table.columns
        name = columns[cell.column] if len(columns) > 1 else ""
        room = result.HEADLINE - len(text_of(pieces)) + len("".join(counts))
        if not len(counts) <= room < _MOST_DIGITS * len(counts):
            return result.cell_html(name, pieces, again, is_long=room < len(counts))
        # Whether it is too long for a headline depends on how many digits are rolled.
        size = self.add("size", template("".join(counts)))
        mark = f"long{size.slot}"
        too_long = [room + 1, _MOST_DIGITS * len(counts), say(mark, " data-long")]
        self.steps.append(["row", size.slot, [0, room], too_long])
        shown = result.cell_html(name, pieces, again, is_long=True)
        return shown.replace(" data-long", hole(mark), 1)
