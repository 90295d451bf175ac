"""Rolls on a table that an author printed in a page."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from rules_engine import Dice, RulesError, require
from rules_engine.dice.letter import lettered
from rules_engine.language import run_on, tr, tr_as, tr_n
from rules_engine.rosters import key_of
from rules_engine.tables.finals import final_chances
from rules_engine.tables.linked import LinkedTables, tables_in
from rules_engine.tables.model import Cell, Scale, TableModel
from rules_engine.tables.parts import PartedTool, Throws
from rules_engine.tables.result import result_of
from rules_engine.tables.rich_text import text_of
from rules_engine.tables.rolling import Asked, Rolling
from rules_engine.tables.screen import MORE, Chances, TableScreen
from rules_engine.tools import Choice, Number, Toggle
from rules_engine.tools.forms.form import add_inputs, value_of
from rules_engine.tools.forms.inputs import Input
from rules_engine.tools.screens.tool.screen import OwnScreen, ToolScreen
from rules_engine.views import Note, Table, Value, View
from rules_engine.words import listed, signed

MAX_DRAWN = 20
MAX_MODIFIER = 100


class Pick(NamedTuple):
    """One option of a menu, which stands for some scales or for some columns."""

    name: str
    numbers: tuple[int, ...]


class RandomTable(PartedTool, OwnScreen):
    """Roll on a table that a page supplies."""

    id = "table"
    title = "Random table"
    table: TableModel
    tables: LinkedTables
    # A link with no settings holds the faces for a whole row, and for all the dice in it.
    plainly = False

    @classmethod
    def for_preset(cls, preset: Mapping[str, Any]) -> RandomTable:
        require(
            "scales" in preset, "Write a random table in Markdown, with dice as its first header."
        )
        return cls.of(TableModel.read(preset), tables_in(preset))

    @classmethod
    def of(cls, table: TableModel, tables: LinkedTables) -> RandomTable:
        """The roller of one table, with the inputs that its shape calls for."""
        made = cls()
        vars(made).update(title=table.title, table=table, tables=tables)
        add_inputs(made, _inputs(table))
        return made

    @staticmethod
    def screen_kind() -> type[ToolScreen]:
        return TableScreen

    @property
    def verb(self) -> str:  # type: ignore[override]
        """The label of its button, which names the dice."""
        scales = self.table.scales[:1] if self.problems() else self._scales()
        added = signed(self._modifier() or 0) if not self.problems() else "0"
        dice = listed(dict.fromkeys(lettered(scale.dice) for scale in scales))
        dice += "" if added == "0" else added
        if not self.problems() and self._times() == 1 and len(self._rolls()) > len(scales):
            return tr("Roll {dice} for each column", dice=dice)
        if self.problems() or self._times() == 1:
            return tr("Roll {dice}", dice=dice)
        return tr_n("Roll {dice}, {n} time", "Roll {dice}, {n} times", self._times(), dice=dice)

    def odds(self) -> View:
        chances: dict[int, Fraction] = {}
        for scale in self._scales():
            chances |= scale.chances(self._modifier())
        is_wanted = self.table.leads and value_of(self, "chances")
        return [Chances(chances), self._finals() if is_wanted else None]

    def roll(self, dice: Dice) -> View:
        rolling = Rolling(self.tables, self.throws(dice), plainly=self.plainly)
        times, repeats = self._times(), self._times() == 1 or value_of(self, "repeats")
        drawn = [
            rolling.draw(asked, [f"{n}-{time}" for time in range(times)], repeats=repeats)
            for n, asked in enumerate(self._rolls())
        ]
        short = [tr("The table has no more to give.")] * any(len(each) < times for each in drawn)
        return result_of([each[n] for n in range(times) for each in drawn if each[n:]], *short)

    def first_row(self, dice: Dice) -> View:
        """The row that some faces start with, and nothing that followed from it."""
        bare = self.table.with_cells(lambda cell: Cell(cell.column, [text_of(cell.pieces)]))
        asked = self._rolls()[0]._replace(table=bare)
        says = tr("This table is read differently now, so only the first row rolled is shown.")
        return result_of([Rolling(LinkedTables(), Throws(dice)).one(asked, "")], says)

    def _rolls(self) -> list[Asked]:
        pick = self._pick("columns")
        rolls = []
        for scale in self._scales():
            filled = self.table.columns_on(scale)
            columns = filter(filled.__contains__, pick.numbers) if pick and pick.numbers else [None]
            rolls += [Asked(self.table, scale, self._modifier(), column) for column in columns]
        return rolls

    def _finals(self) -> Table | Note:
        try:
            found = final_chances(self._rolls(), self.tables)
        except RulesError as too_much:
            return Note(too_much.shown, "warning")
        rows: list[list[Value]] = [[words, title, p] for (title, words), p in found.items()]
        heads = [tr("Result"), tr_as("the table that a result is in", "From"), tr("Chance")]
        return Table(tr("The chance that one roll ends in each"), heads, rows)

    def _times(self) -> int:
        times: int = value_of(self, "times")
        return times

    def _scales(self) -> list[Scale]:
        pick = self._pick("scale")
        return [self.table.scales[number] for number in (pick.numbers if pick else (0,))]

    def _modifier(self) -> int | None:
        return value_of(self, "modifier") if self.table.modifier else None

    def _pick(self, menu: str) -> Pick | None:
        return value_of(self, menu) if menu in self.inputs and not self.plainly else None


def _inputs(table: TableModel) -> dict[str, Input[Any]]:
    inputs: dict[str, Input[Any]] = {}
    if scales := _scale_picks(table):
        # Translators: The label of a menu of tables.
        inputs["scale"] = Choice(tr("Roll on"), _distinct(scales))
    if table.modifier:
        inputs["modifier"] = Number(table.modifier, 0, -MAX_MODIFIER, MAX_MODIFIER)
    if columns := _column_picks(table):
        inputs["columns"] = Choice(tr("Columns"), _distinct(columns), fold=MORE)
    inputs["times"] = Number(tr("How many"), 1, 1, MAX_DRAWN, fold=MORE)
    inputs["repeats"] = Toggle(
        tr("Allow repeats"), fold=MORE, shown=lambda form: value_of(form, "times") > 1
    )
    inputs["chances"] = Toggle(tr("Show chances"), bool(table.modifier), fold=MORE)
    return inputs


def _scale_picks(table: TableModel) -> tuple[Pick, ...]:
    if len(table.scales) <= 1:
        return ()
    every = [Pick(tr("All"), tuple(range(len(table.scales))))] if table.together else []
    each = (Pick(scale.name or lettered(scale.dice), (n,)) for n, scale in enumerate(table.scales))
    return (*every, *each)


def _column_picks(table: TableModel) -> tuple[Pick, ...]:
    if len(table.columns) <= 1 or all(len(entry) <= 1 for entry in table.entries):
        return ()
    numbers = tuple(range(len(table.columns)))
    each = (Pick(name or tr("Column {n}", n=n + 1), (n,)) for n, name in enumerate(table.columns))
    # Translators: "Each apart" rolls for each column separately.
    whole, apart = Pick(tr("Whole row"), ()), Pick(tr("Each apart"), numbers)
    return (apart, whole, *each) if table.by_column else (whole, apart, *each)


def _distinct(picks: Iterable[Pick]) -> list[Pick]:
    """Options whose names can be told apart in a link."""
    named: dict[str, Pick] = {}
    for number, pick in enumerate(picks, 1):
        if not key_of(pick) or key_of(pick) in named:
            pick = pick._replace(name=run_on([pick.name, f"({number})"]))
        named[key_of(pick)] = pick
    return list(named.values())
