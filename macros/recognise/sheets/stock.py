"""Reads the data file of a sheet's list, with each number in it exact."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction

from macros.data.table import DataFile, cell_text, matched
from rules_engine import quoted
from rules_engine.rosters import MAX_NAME
from rules_engine.rules.amounts import Amount, Units, amount_in, exact, parts_of, unit_of
from rules_engine.sheets.stock import Column, Stocked, is_blank, noted
from rules_engine.words import slug

COPPERS = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1_000}
_SIZES = ("slots", "slot", "size", "bulk")
_SMALLER = {"lb": {"oz": Fraction(1, 16)}, "kg": {"g": Fraction(1, 1_000)}}
_ASIDE = re.compile(r" *(?:\([^()0-9]*\)|[*†‡]+)$")


def usual_coins(used: Iterable[str]) -> dict[str, Amount]:
    """The worth of the five usual coins: in gold, or else in the greatest that is used."""
    known = COPPERS.keys() & set(used) or {"gp"}
    base = COPPERS["gp"] if "gp" in known else max(COPPERS[coin] for coin in known)
    return {coin: exact(Fraction(worth, base)) for coin, worth in COPPERS.items()}


def units_in(texts: Iterable[str]) -> list[str]:
    """The unit of each number in these amounts."""
    return [unit for text in texts for _, unit in parts_of(_ASIDE.sub("", text))]


class Stock:
    """The rows of a data file, as items."""

    def __init__(self, data: DataFile) -> None:
        self.data, self._heads = data, list(map(matched, data.columns))
        self._key = data.name_column
        self._rows = [list(map(cell_text, row.values)) for row in data.rows]
        self.names = [row[self._key] for row in self._rows]
        others = [n for n in range(len(self._heads)) if n != self._key]
        self._sizes = [n for n in others if self._heads[n] in _SIZES]
        self._others = [n for n in others if n not in self._sizes]
        for (line, _), name in zip(data.rows, self.names, strict=True):
            if not slug(name) or len(name) > MAX_NAME:
                raise data.error(line, f"An item needs a name of at most {MAX_NAME} letters.")

    @property
    def units(self) -> list[str]:
        """Those of all its numbers."""
        return units_in(row[n] for row in self._rows for n in self._others)

    def columns(self, coins: Units) -> dict[str, Column]:
        """Those that can be added up, by the name that formulas have for each."""
        return {key: column for key, (_, column) in self._summed(coins).items()}

    def items(self, coins: Units) -> dict[str, Stocked]:
        """Each item by its name."""
        summed = self._summed(coins)
        numbers = {key: self._amounts(n, column.units) for key, (n, column) in summed.items()}
        sizes = {n: self._amounts(n, dict.fromkeys(self._units(n), 1)) for n in self._sizes}
        items: dict[str, Stocked] = {}
        for place, (name, row) in enumerate(zip(self.names, self._rows, strict=True)):
            line = self.data.rows[place].line
            size = next((sizes[n][place] for n in self._sizes if row[n]), 1)
            if size is None or size < 0:
                raise self.data.error(line, f"The slots of {quoted(name)} must be a number.")
            note = noted({self.data.columns[n]: row[n] for n in self._others if row[n]})
            own = {key: each[place] for key, each in numbers.items() if each[place] != 0}
            if items.get(name, item := Stocked(size, note, own)) != item:
                self.data.note(line, f"{quoted(name)} is listed twice. A sheet offers this one.")
            items[name] = item
        return items

    def _cells(self, index: int) -> list[str]:
        return [_ASIDE.sub("", row[index]) for row in self._rows]

    def _units(self, index: int) -> list[str]:
        return units_in(self._cells(index))

    def _summed(self, coins: Units) -> dict[str, tuple[int, Column]]:
        summed = {}
        for index in self._others:
            cells = [cell for cell in self._cells(index) if not is_blank(cell)]
            key, label = slug(self._heads[index]).replace("-", "_"), self.data.columns[index]
            numbers = sum(bool(parts_of(cell)) for cell in cells)
            if numbers and 2 * numbers >= len(cells) and key not in ("", "max"):
                summed[key] = index, Column(label, _worths(self._units(index), label, coins))
        return summed

    def _amounts(self, index: int, units: Units) -> list[Amount | None]:
        """A cell that could be read two ways, such as 1.200, is read as a catalogue sorts it."""
        orders, found = self.data.orders.get(index, {}), list["Amount | None"]()
        used = self._units(index)
        sorted_in = usual_coins(used) if len(COPPERS.keys() & set(used)) > 1 else {}
        sorted_in = {**dict.fromkeys(used, 1), **sorted_in}
        for place, cell in enumerate(self._cells(index)):
            point = "."
            if place in orders:
                gaps = {m: abs((amount_in(cell, sorted_in, m) or 0) - orders[place]) for m in ".,"}
                point = min(gaps, key=gaps.__getitem__)
            is_none = is_blank(self._rows[place][index])
            found.append(0 if is_none else amount_in(cell, units, point))
        return found


def _worths(used: list[str], heading: str, coins: Units) -> Mapping[str, Amount]:
    """What each unit in a column is worth. One that cannot be told from the rest has no worth."""
    counts, named = Counter(used), [unit_of(word) for word in slug(heading).split("-")]
    if money := [unit for unit in counts if unit in coins]:
        usual = "gp" if "gp" in money else max(money, key=coins.__getitem__)
        return {**coins, "": coins[next((word for word in named if word in coins), usual)]}
    for unit, smaller in _SMALLER.items():
        if unit in counts or (unit in named and counts.keys() <= {"", *smaller}):
            bare = next((smaller[word] for word in named if word in smaller), 1)
            return {unit: 1, **smaller, "": bare}
    ranked = sorted(counts, key=lambda unit: (unit not in named, -counts[unit], not unit, unit))
    return {ranked[0]: 1}
