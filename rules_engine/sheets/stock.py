"""What a sheet's field draws from its source: the entries that it offers, and their columns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol

from rules_engine.language import tr
from rules_engine.rules.amounts import Amount, Units, exact
from rules_engine.tools.forms.inputs import MAX_TEXT

# The settings that say how to read a source, and all those of a field that has one.
ABOUT_SOURCES = ("take", "by", "only", "without", "show")
FROM = ("from", *ABOUT_SOURCES)
# What a formula calls the option of a choice that is not made.
UNCHOSEN = "None"
# What parts the cells in the note of an entry from a page, since those may have commas.
BETWEEN = " · "


@dataclass
class Column:
    """A column that formulas can use. `units` are those that its cells may be written in."""

    label: str
    units: Units = field(default_factory=dict)
    is_dice: bool = False

    @staticmethod
    def read(data: Mapping[str, Any]) -> Column:
        """Read one from a page."""
        return Column(data["label"], amounts(data["units"]), data["is_dice"])

    @property
    def unit(self) -> str:
        """The unit that its sum is in, if it has one."""
        return next((unit for unit, worth in self.units.items() if unit and worth == 1), "")

    def lacking(self, entry: str) -> str:
        """Says that an entry has words in it."""
        return tr(
            "The book gives no number under {column} for {item}.", column=self.label, item=entry
        )


@dataclass
class Stocked:
    """An entry that a field offers.

    Attributes:
        size: The slots that it takes in a list.
        note: Its other cells in words.
        numbers: What it has in each column of numbers, unless that is 0. Words there are None.
        dice: The same for each column of dice.
        cells: What a row that is picked from it starts with, by saved name.
        link: Its address, from the top of the site.
        group: The category that it is listed under.
    """

    size: Amount = 1
    note: str = ""
    numbers: Mapping[str, Amount | None] = field(default_factory=dict)
    dice: Mapping[str, str | None] = field(default_factory=dict)
    cells: Mapping[str, str] = field(default_factory=dict)
    link: str = ""
    group: str = ""

    @staticmethod
    def read(data: Mapping[str, Any]) -> Stocked:
        """Read one from a page."""
        stocked = Stocked(**data)
        stocked.size, stocked.numbers = exact(stocked.size), amounts(stocked.numbers)
        return stocked

    def written(self) -> dict[str, Any]:
        """It as a page has it, without what is usual, since a page may have hundreds."""
        usual = vars(Stocked())
        return {name: each for name, each in vars(self).items() if each != usual[name]}

    def has_fraction(self, column: str) -> bool:
        """Whether its number in a column is not whole."""
        return isinstance(self.numbers.get(column), Fraction)


class StockFile(Protocol):
    """What a field names with `from`, as the build has read it.

    Attributes:
        names: Those of its entries.
        is_of_files: Whether it is all from data files, and not from the book's pages.
    """

    names: list[str]
    is_of_files: bool

    def read(self, coins: Units) -> tuple[dict[str, Stocked], dict[str, Column]]:
        """Each entry by its name, and each column by the name that formulas have for it."""


def noted(cells: Mapping[str, str]) -> str:
    """An item's note, from what it has under each heading."""
    return ", ".join(f"{heading} {text}" for heading, text in cells.items())[:MAX_TEXT]


def is_blank(cell: str) -> bool:
    """Whether a cell says that there is nothing."""
    return cell.strip(" -‐‑–—−").lower() in ("", "n/a", "none")


def amounts(given: Mapping[str, Any]) -> dict[str, Any]:
    """Amounts by name, read from a page's JSON, in which a fraction is text."""
    return {name: None if each is None else exact(each) for name, each in given.items()}
