"""Rolls on a table that an author printed in a page."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules_engine import Dice, RulesError
from rules_engine.dice.letter import lettered
from rules_engine.dice.notation.prose import as_notation, find_dice
from rules_engine.language import remembered, run_on, tr, tr_as, tr_n
from rules_engine.rosters import key_of
from rules_engine.tables.finals import final_chances
from rules_engine.tables.linked import LinkedTables, tables_in
from rules_engine.tables.model import COUNTED, Cell, Piece, Row, Scale, TableModel
from rules_engine.tables.parts import PartedTool, Throws
from rules_engine.tables.result import result_of, text_of
from rules_engine.tables.rolling import Asked, Rolling
from rules_engine.tables.screen import MORE, Chances, TableScreen
from rules_engine.tools import Choice, Number, Toggle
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
        if preset.keys() == {"title", "dice", "rows"}:
            table = _plain_table(**preset)
        elif "scales" in preset:
            table = TableModel.read(preset)
        else:
            raise RulesError("Write a random table in Markdown, with dice as its first header.")
        made = _with_inputs(_scale_picks(table), table.modifier, _column_picks(table))()
        vars(made).update(title=table.title, table=table, tables=tables_in(preset))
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
        leads_on = any(cell.leads for entry in self.table.entries for cell in entry)
        is_wanted = leads_on and getattr(self, "chances", False)
        return [Chances(chances), self._finals() if is_wanted else None]

    def roll(self, dice: Dice) -> View:
        rolling = Rolling(self.tables, self.throws(dice), plainly=self.plainly)
        times, repeats = self._times(), self._times() == 1 or getattr(self, "repeats", False)
        drawn = [
            rolling.draw(asked, [f"{n}-{time}" for time in range(times)], repeats=repeats)
            for n, asked in enumerate(self._rolls())
        ]
        short = [tr("The table has no more to give.")] * any(len(each) < times for each in drawn)
        return result_of([each[n] for n in range(times) for each in drawn if each[n:]], *short)

    def first_row(self, dice: Dice) -> View:
        """The row that some faces start with, and nothing that followed from it."""
        bare = [
            [Cell(cell.column, [text_of(cell.pieces)]) for cell in entry]
            for entry in self.table.entries
        ]
        asked = self._rolls()[0]._replace(table=replace(self.table, entries=bare))
        says = tr("This table is read differently now, so only the first row rolled is shown.")
        return result_of([Rolling(LinkedTables(), Throws(dice)).one(asked, "")], says)

    def _rolls(self) -> list[Asked]:
        pick: Pick | None = None if self.plainly else getattr(self, "columns", None)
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
        times: int = getattr(self, "times", 1)
        return times

    def _scales(self) -> list[Scale]:
        pick: Pick | None = None if self.plainly else getattr(self, "scale", None)
        return [self.table.scales[number] for number in (pick.numbers if pick else (0,))]

    def _modifier(self) -> int | None:
        added: int | None = getattr(self, "modifier", None)
        return added


# Most tables have the same inputs, and a class is slow to make.
@remembered(256)
def _with_inputs(
    scales: tuple[Pick, ...], modifier: str, columns: tuple[Pick, ...]
) -> type[RandomTable]:
    inputs: dict[str, Input[Any]] = {}
    if scales:
        # Translators: The label of a menu of tables.
        inputs["scale"] = Choice(tr("Roll on"), _distinct(scales))
    if modifier:
        inputs["modifier"] = Number(modifier, 0, -MAX_MODIFIER, MAX_MODIFIER)
    if columns:
        inputs["columns"] = Choice(tr("Columns"), _distinct(columns), fold=MORE)
    inputs["times"] = Number(tr("How many"), 1, 1, MAX_DRAWN, fold=MORE)
    inputs["repeats"] = Toggle(tr("Allow repeats"), fold=MORE, shown=lambda form: form.times > 1)
    inputs["chances"] = Toggle(tr("Show chances"), bool(modifier), fold=MORE)
    return type("RandomTable", (RandomTable,), inputs)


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


def _plain_table(title: str, dice: str, rows: Sequence[Sequence[Any]]) -> TableModel:
    """A table given to the `tool` macro, as rows of a range, a text and the dice to roll in it."""
    entries = [[Cell(0, _with_dice(text, list(inner)))] for _, text, inner in rows]
    scale = Scale("", dice, [Row(row[0], number) for number, row in enumerate(rows)])
    return TableModel(title, [title], entries, [scale])


def _with_dice(text: str, waiting: list[str]) -> list[Piece]:
    def button(expression: str) -> Piece:
        return ["button", {"data-roll": expression, COUNTED: ""}, []]

    pieces: list[Piece] = []
    end = 0
    for found in find_dice(text):
        if (expression := as_notation(found[0])) in waiting:
            waiting.remove(expression)
            pieces += [text[end : found.start()], button(expression)]
            end = found.end()
    return [*pieces, text[end:], *(each for rest in waiting for each in (" · ", button(rest)))]
