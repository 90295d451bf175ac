"""The stock of a sheet's list: the items that it offers, and the columns that it adds up."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from rules_engine.rules.amounts import Amount, Units
from rules_engine.tools.forms.inputs import MAX_TEXT


@dataclass
class Column:
    """A column whose sum formulas can use. `units` are those that its cells may be written in."""

    label: str
    units: Units = field(default_factory=dict)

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


class StockFile(Protocol):
    """The data file that a field names with `from`, as the build has read it."""

    names: list[str]

    def items(self, coins: Units) -> dict[str, Stocked]:
        """Each item by its name."""

    def columns(self, coins: Units) -> dict[str, Column]:
        """The columns that can be added up, by the name that formulas have for each."""


def noted(cells: Mapping[str, str]) -> str:
    """An item's note, from what it has under each heading."""
    return ", ".join(f"{heading} {text}" for heading, text in cells.items())[:MAX_TEXT]


def is_blank(cell: str) -> bool:
    """Whether a cell says that there is nothing."""
    return cell.strip(" -‐‑–—−").lower() in ("", "n/a", "none")
