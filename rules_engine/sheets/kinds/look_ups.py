"""The sheet field that finds its values in a table, as a level gives a bonus."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rules_engine import RulesError, require
from rules_engine.language import tr
from rules_engine.rules.amounts import Amount, Units, exact, written
from rules_engine.sheets.characters import Entry
from rules_engine.sheets.field import ROLLED, Field, Settings, Values, Worked, unworkable
from rules_engine.sheets.stock import FROM, Stocked, StockFile


class Span(NamedTuple):
    """The values from `low` that are `below` another. Either end may be open."""

    low: Amount | None
    below: Amount | None

    def holds(self, value: Amount) -> bool:
        """Whether a value is among them."""
        return (self.low is None or self.low <= value) and (
            self.below is None or value < self.below
        )


class Row(NamedTuple):
    """What a table gives for some values, or for some options."""

    gives: Stocked
    spans: Sequence[Span]
    options: Sequence[str]


class Table(NamedTuple):
    """A table's address, and its rows."""

    link: str
    rows: Sequence[Row]


@dataclass
class LookUpField(Field):
    """One row of a table, which is found by its `formula` or by an option, and never saved.

    If it has only one column, that has no key, and goes by the field's own name.

    Attributes:
        choice: The key of the field whose option is looked up, if it has no formula.
        chooser: The key of the choice whose option has the table, if each has its own.
        tables: That of each such option, or else one with no name.
    """

    kind = "look up"
    implied_by = formula_setting = "look_up"
    settings = ("look_up", "table", "column", *FROM, *ROLLED)

    choice: str = ""
    chooser: str = ""
    tables: Mapping[str, Table] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.tables = {
            option: Table(link, [_row_in(*each) for each in rows])
            for option, (link, rows) in self.tables.items()
        }

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        self.formula = str(given.get("look_up", ""))
        require(self.formula, "Say what to look up, as in `look_up: level`.")
        says = "Name its table with “from”, or else write it under “table”."
        require(("from" in given) != ("table" in given), says)

    @property
    def names(self) -> list[str]:
        return self.column_names(of_dice=False)

    @property
    def dice_names(self) -> list[str]:
        return self.column_names(of_dice=True)

    @property
    def saved(self) -> list[str]:
        return []

    @property
    def reads(self) -> list[str]:
        return [*filter(None, (self.choice, self.chooser))]

    def has_fractions(self, name: str) -> bool:
        rows = (row for each in self.tables.values() for row in each.rows)
        return any(row.gives.has_fraction(self.column_of(name)) for row in rows)

    def fits(self, entry: Entry) -> bool:
        return False

    def about(self, reading: Values) -> Stocked:
        table = self._table(reading)
        try:
            return replace(self._row(reading), link=table.link if table else "")
        except RulesError:
            return Stocked(note="?", link=table.link if table else "")

    def work_out(self, reading: Values, name: str) -> Worked:
        key = reading.evaluate(self, self.formula) if self.formula else Worked(0)
        if key.fault:
            return key
        try:
            number = self._row(reading).numbers.get(self.column_of(name), 0)
            if number is None:
                raise RulesError(self._no_number(reading, name))
        except RulesError as problem:
            return Worked(0, unworkable(self, problem))
        return Worked(number, doubts=key.doubts)

    def dice_in(self, reading: Values, name: str) -> str:
        if (dice := self._row(reading).dice.get(self.column_of(name), "")) is None:
            raise RulesError(self._no_number(reading, name))
        return dice

    def summary(self, reading: Values) -> str:
        return reading.figure(self.key) if self.key in self.names else self.about(reading).note

    def _table(self, reading: Values) -> Table | None:
        return self.tables.get(reading.option(self.chooser) if self.chooser else "")

    def _row(self, reading: Values) -> Stocked:
        """What a character gets. That is nothing while a choice that it needs is not made."""
        table = self._table(reading)
        if not table or (self.choice and not reading.option(self.choice)):
            return Stocked()
        key = self._key(reading)
        for row in table.rows:
            if key in row.options if isinstance(key, str) else any(e.holds(key) for e in row.spans):
                return row.gives
        raise RulesError(tr("Its table has no row for {value}.", value=self._key_in_words(reading)))

    def _key(self, reading: Values) -> Amount | str:
        if self.choice:
            return reading.option(self.choice)
        amount, fault, _ = reading.evaluate(self, self.formula)
        require(not fault, fault)
        return amount

    def _key_in_words(self, reading: Values) -> str:
        return key if isinstance(key := self._key(reading), str) else written(key)

    def _no_number(self, reading: Values, name: str) -> str:
        return self.columns[self.column_of(name)].lacking(self._key_in_words(reading))


def _row_in(gives: Any, spans: Sequence[Any], options: Sequence[str]) -> Row:
    """Read a row from a page."""
    ends = ([None if end is None else exact(end) for end in each] for each in spans)
    return Row(Stocked.read(gives), [Span(*each) for each in ends], options)
