"""The sheet field that holds rows, each with a name and with fields of its own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules_engine.language import tr
from rules_engine.rosters import with_ids
from rules_engine.rules.amounts import Units
from rules_engine.sheets.characters import Cell, Item
from rules_engine.sheets.field import TAPPED, Field, Settings, Values, Worked
from rules_engine.sheets.kinds.lists import ListField, in_note
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.stock import Stocked, StockFile

# A row takes as many slots as its field of this name says, and otherwise as a list's item does.
SLOTS = "slots"


@dataclass
class RowsField(ListField):
    """A list whose items have `fields`. It gives formulas the sum of each of their numbers.

    Attributes:
        starting: The cells of the rows that a new character has, under each row's name.
    """

    kind = implied_by = "rows"
    settings = (
        *ListField.settings,
        *TAPPED,
        "rows",
        "default",
        "rolls",
        "buttons",
        "while",
        "when",
    )

    fields: Sequence[Field] = ()
    starting: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        super().configure(given, stock, coins)
        # Its sums are those of its own fields.
        self.columns = {}

    @cached_property
    def parts(self) -> dict[str, Field]:
        return {each.key: each for each in self.fields}

    @cached_property
    def _sums(self) -> dict[str, tuple[Field, str]]:
        values = ((e, name) for e in self.fields for name in e.gives if name not in e.worded)
        return {f"{self.key}_{name}": (each, name) for each, name in values}

    @property
    def names(self) -> list[str]:
        return [*super().names, *self._sums]

    def sums(self, name: str) -> str:
        if name == self.key:
            return SLOTS if f"{self.key}_{SLOTS}" in self._sums else ""
        return self._sums[name][1] if name in self._sums else ""

    def label_of(self, name: str) -> str:
        if name not in self._sums:
            return super().label_of(name)
        part, its_name = self._sums[name]
        # Translators: The sum of a column, as in "Weight in Pack".
        return tr("{column} in {list}", column=part.label_of(its_name), list=self.label)

    def has_fractions(self, name: str) -> bool:
        return name in self._sums and self._sums[name][0].is_exact

    def held(self, reading: Values, name: str = "") -> tuple[Item, ...]:
        if not (entry := reading.entry(self)):
            return self._starting_rows
        return tuple(each if each.cells else self._as_row(each) for each in entry.items)

    def _as_row(self, item: Item) -> Item:
        """An item with what its stock, or else its note and its size, has for each field."""
        cells = dict(self.stocked(item).cells)
        if item.origin not in self.stock and (item.note or item.size != 1):
            for part in (each for each in self.fields if each.key in each.saved):
                text = str(item.size) if part.key == SLOTS else in_note(item, part.label)
                # A number in a note may have its unit after it.
                texts = (part.as_saved(part.key, each) for each in (text, *text.split()[:1]))
                if saved := text and next(filter(None, texts), ""):
                    cells[part.key] = saved
        return replace(item, cells=tuple(Cell(*each) for each in sorted(cells.items())))

    @cached_property
    def _starting_rows(self) -> tuple[Item, ...]:
        return with_ids(map(self._starting_row, self.starting), self.key.replace("_", "-"))

    def _starting_row(self, name: str) -> Item:
        item = self.item(name)
        cells = {each.key: each.text for each in item.cells} | dict(self.starting[name])
        return Item(item.name, item.size, item.note, tuple(Cell(*e) for e in sorted(cells.items())))

    def item(self, text: str, size: int = 1, note: str = "") -> Item:
        return self._as_row(super().item(text, size, note))

    def about(self, reading: Values) -> Stocked:
        return self.stocked(reading.row or "")

    def rows(self, reading: Reading) -> Sequence[Reading]:
        """Each of a character's rows, as its fields and its rolls read it."""
        return reading.rows(self)

    def work_out(self, reading: Values, name: str) -> Worked:
        if name in self.worded:
            return super().work_out(reading, name)
        rows = reading.rows(self)
        if summed := self.sums(name):
            fault = next(filter(None, (row.fault(summed) for row in rows)), "")
            return Worked(0, fault) if fault else Worked(sum(row.value(summed) for row in rows))
        return super().work_out(reading, name)
