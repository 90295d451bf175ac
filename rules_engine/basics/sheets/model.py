"""A sheet as its author described it: its fields, its rolls and its buttons."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from rules_engine.basics.recipes import Recipe
from rules_engine.basics.sheets.characters import Entry
from rules_engine.basics.tables.model import TableModel, tables_in
from rules_engine.language import tr

MAX_VALUE = 999_999


class Kind(Enum):
    """The kinds of field."""

    NUMBER = "number"
    TEXT = "text"
    CHOICE = "choice"
    CHECK = "check"
    TRACK = "track"
    LIST = "list"
    FORMULA = "formula"


@dataclass
class Field:
    """One field of a sheet.

    Attributes:
        most: The formula for a track's maximum or a list's slots. A track without one has a
            maximum for each character.
        options: A choice's options, each with the number that formulas get for it.
        stock: The items that a list offers, each with its size, its note and its numbers.
        rolled: What it is filled with when a character is rolled up. A list has several.
        was: The keys that it had in earlier editions.
    """

    key: str
    kind: Kind
    label: str
    default: str = ""
    low: int = -MAX_VALUE
    high: int = MAX_VALUE
    formula: str = ""
    most: str = ""
    options: Mapping[str, int] = field(default_factory=dict)
    stock: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    rolled: Sequence[Recipe] = ()
    was: Sequence[str] = ()

    @property
    def keeps_most(self) -> bool:
        """Whether each character has a maximum of their own."""
        return self.kind is Kind.TRACK and not self.most

    @property
    def summed(self) -> list[str]:
        """The columns of a list's stock that formulas can have the sum of."""
        return [*dict.fromkeys(name for item in self.stock.values() for name in item["numbers"])]

    @property
    def names(self) -> list[str]:
        """The values that it gives to formulas."""
        has_most = self.kind is Kind.TRACK or self.most
        more = [*["max"] * bool(has_most), *self.summed]
        return [] if self.kind is Kind.TEXT else [self.key, *(f"{self.key}_{n}" for n in more)]

    def fits(self, entry: Entry) -> bool:
        """Whether an entry, which may date from when this was another kind, can be read."""
        if self.kind in (Kind.LIST, Kind.FORMULA):
            return self.kind is Kind.LIST and not entry.text
        if entry.items or self.kind is Kind.TEXT:
            return not entry.items
        if self.kind is Kind.CHOICE:
            return entry.text in self.options
        return bool(re.fullmatch("[01]" if self.kind is Kind.CHECK else "-?[0-9]{1,9}", entry.text))


@dataclass
class Deed:
    """A roll or a button. It may ask for a number, roll dice, and set fields by formula."""

    name: str
    dice: str = ""
    outcomes: Mapping[str, str] = field(default_factory=dict)
    ask: str = ""
    sets: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Sheet:
    """A whole sheet.

    Attributes:
        overview: The keys of the fields that the GM sees of everyone.
        rivals: The keys of each other sheet whose characters were once saved with this one's.
    """

    title: str
    fields: Mapping[str, Field]
    rolls: Sequence[Deed] = ()
    buttons: Sequence[Deed] = ()
    overview: Sequence[str] = ()
    rolled_name: Recipe = ()
    tables: Mapping[str, TableModel] = field(default_factory=dict)
    rivals: Sequence[Sequence[str]] = ()

    @staticmethod
    def read(data: Mapping[str, Any]) -> Sheet:
        """Read a sheet from a page."""
        fields = [Field(**each | {"kind": Kind(each["kind"])}) for each in data["fields"]]
        rolls, buttons = ([Deed(**each) for each in data[name]] for name in ("rolls", "buttons"))
        keyed = {each.key: each for each in fields}
        rest = data["overview"], data["name"], tables_in(data), data.get("rivals", ())
        return Sheet(data["title"], keyed, rolls, buttons, *rest)

    def field_of(self, name: str) -> Field | None:
        """The field that gives a value."""
        return next((each for each in self.fields.values() if name in each.names), None)

    def label_of(self, name: str) -> str:
        """What a reader calls a field, or a track's maximum."""
        field = self.fields.get(name) or self.field_of(name)
        assert field
        return field.label if name == field.key else tr("{label} maximum", label=field.label)
