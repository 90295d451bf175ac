"""A sheet as its author described it: its fields, its rolls and its buttons."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any

from rules_engine.language import tr
from rules_engine.rules.amounts import MAX_AMOUNT, Amount, Units, amount_in, exact
from rules_engine.rules.formulas import names_in
from rules_engine.sheets.characters import Entry
from rules_engine.tables.linked import LinkedTables, tables_in
from rules_engine.tables.recipes import Recipe

_STORED = r"-?[0-9]{1,15}(?:/[1-9][0-9]{0,8})?"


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
class Column:
    """A column of a list's stock that formulas can have the sum of.

    Attributes:
        units: Those that its cells may be written in.
        is_counted: Whether anything on the sheet uses the sum.
    """

    label: str
    units: Units = field(default_factory=dict)
    is_counted: bool = False

    @property
    def unit(self) -> str:
        """The unit that its sum is in, if it has one."""
        return next((unit for unit, worth in self.units.items() if unit and worth == 1), "")


@dataclass
class Stocked:
    """An item that a list offers. Its number is None in a column where it has words."""

    size: Amount = 1
    note: str = ""
    numbers: Mapping[str, Amount | None] = field(default_factory=dict)


@dataclass
class Field:
    """One field of a sheet.

    Attributes:
        default: What a blank sheet has, as it would be saved.
        most: The formula for a track's maximum or a list's slots. A track without one has a
            maximum for each character.
        is_exact: Whether its formulas keep the fractions that a division leaves.
        coins: What each coin is worth, if it holds money.
        options: A choice's options, each with any number that formulas get for it.
        stock: The items that a list offers, by name.
        rolled: What it is filled with when a character is rolled up. A list has several.
        was: The keys that it had in earlier editions.
    """

    key: str
    kind: Kind
    label: str
    default: str = ""
    low: Amount = -MAX_AMOUNT
    high: Amount = MAX_AMOUNT
    formula: str = ""
    most: str = ""
    is_exact: bool = False
    coins: Units = field(default_factory=dict)
    options: Mapping[str, Amount | None] = field(default_factory=dict)
    stock: Mapping[str, Stocked] = field(default_factory=dict)
    columns: Mapping[str, Column] = field(default_factory=dict)
    rolled: Sequence[Recipe] = ()
    was: Sequence[str] = ()

    @staticmethod
    def read(data: Mapping[str, Any]) -> Field:
        """Read a field from a page, in which a fraction is text."""
        stock = {
            name: Stocked(exact(each["size"]), each["note"], _amounts(each["numbers"]))
            for name, each in data.get("stock", {}).items()
        }
        columns = {
            key: Column(**each | {"units": _amounts(each["units"])})
            for key, each in data.get("columns", {}).items()
        }
        read = {
            **{key: exact(data[key]) for key in ("low", "high") if key in data},
            **{key: _amounts(data[key]) for key in ("coins", "options") if key in data},
        }
        parts: dict[str, Any] = {"kind": Kind(data["kind"]), "stock": stock, "columns": columns}
        return Field(**{**data, **read, **parts})

    @property
    def keeps_most(self) -> bool:
        """Whether each character has a maximum of their own."""
        return self.kind is Kind.TRACK and not self.most

    @property
    def most_name(self) -> str:
        """What formulas call its maximum."""
        return f"{self.key}_max"

    @property
    def coin(self) -> str:
        """The coin that it is counted in, if it holds money."""
        return next((coin for coin, worth in self.coins.items() if worth == 1), "")

    @property
    def names(self) -> list[str]:
        """The values that it gives to formulas."""
        is_words = self.kind is Kind.CHOICE and all(n is None for n in self.options.values())
        if is_words or self.kind is Kind.TEXT:
            return []
        most = [self.most_name] if self.kind is Kind.TRACK or self.most else []
        return [self.key, *most, *(f"{self.key}_{column}" for column in self.columns)]

    def fits(self, entry: Entry) -> bool:
        """Whether an entry, which may date from when this was another kind, can be read."""
        if self.kind in (Kind.LIST, Kind.FORMULA):
            return self.kind is Kind.LIST and not entry.text
        if entry.items or self.kind is Kind.TEXT:
            return not entry.items
        if self.kind is Kind.CHOICE:
            return entry.text in self.options
        if self.kind is Kind.CHECK:
            return entry.text in ("0", "1")
        figure, _, coin = entry.text.partition(" ")
        return bool(re.fullmatch(_STORED, figure)) and (not coin or coin in self.coins)

    def stored(self, amount: Amount) -> str:
        """An amount as it is saved. Money names its coin, since the sheet's may change."""
        return f"{amount} {self.coin}".strip()

    def amount(self, stored: str) -> Amount:
        """What a saved text that fits is worth."""
        if " " in stored:
            return amount_in(stored, self.coins) or 0
        return exact(stored) if "/" in stored else int(stored or 0)


def _amounts(texts: Mapping[str, Any]) -> dict[str, Any]:
    return {name: None if text is None else exact(text) for name, text in texts.items()}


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
    tables: LinkedTables = field(default_factory=LinkedTables)
    rivals: Sequence[Sequence[str]] = ()
    _needs: dict[str, list[str]] = field(default_factory=dict, init=False, compare=False)

    @staticmethod
    def read(data: Mapping[str, Any]) -> Sheet:
        """Read a sheet from a page."""
        fields = {each["key"]: Field.read(each) for each in data["fields"]}
        rolls, buttons = ([Deed(**each) for each in data[name]] for name in ("rolls", "buttons"))
        rest = data["overview"], data["name"], tables_in(data), data.get("rivals", ())
        return Sheet(data["title"], fields, rolls, buttons, *rest)

    @cached_property
    def givers(self) -> dict[str, Field]:
        """The field that gives each value."""
        return {name: each for each in self.fields.values() for name in each.names}

    def needs(self, formula: str, coins: Units | None = None, *more: str) -> list[str]:
        """The sheet's values that a formula names. It may name `more` besides."""
        if formula not in self._needs:
            names = names_in(formula, [*self.givers, *more], coins)
            self._needs[formula] = [name for name in names if name in self.givers]
        return self._needs[formula]

    def label_of(self, name: str) -> str:
        """What a reader calls a field, or a track's maximum."""
        field = self.fields.get(name) or self.givers[name]
        return field.label if name == field.key else tr("{label} maximum", label=field.label)
