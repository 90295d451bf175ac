"""The model of a random table, whatever shape it was printed in, and its form as JSON."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from rules_engine import Distribution, odds
from rules_engine.dice.bands import Band, read_bands, row_chances, stretched
from rules_engine.language import remembered
from rules_engine.tables.rich_text import Piece, Tag, changed, read_pieces


@remembered(256)
def chances_of(dice: str) -> Distribution:
    """The odds of some dice, which a book's tables ask for again and again."""
    return odds(dice)


@dataclass(frozen=True)
class Cell:
    """What an entry has in one of the table's columns."""

    column: int
    pieces: Sequence[Piece]
    leads: Sequence[Lead] = ()

    @staticmethod
    def read(data: Mapping[str, Any]) -> Cell:
        """Read a cell from JSON."""
        leads = [Lead(**each) for each in data.get("leads", ())]
        return Cell(data["column"], read_pieces(data["pieces"]), leads)


@dataclass(frozen=True)
class Lead:
    """More rolls that a cell asks for.

    Attributes:
        table: The address of the table to roll on, or nothing for the cell's own.
        times: How often, as a number or as dice.
        among: Which of the cell's counted dice those are, if they are dice.
        skips: Whether the cell's own entry is rolled again if it comes up.
        ignored: The totals that are rolled again, as a range.
        differ: Whether an entry that has come up already is rolled again.
        modifier: What is added to the dice.
        chance: If it is not certain, the most that a die may show, and that die's sides.
        is_in_place: Whether its link is a word of a sentence, as in “a [beast]”, and no order.
        is_offered: Whether it waits for a tap, since the words round it were not understood.
        words: The text of its link, if it waits for a tap.
        fills: Whether what it gives is always shown in its link's place.
        scale: The number of the scale to roll on, if not the usual ones.
        column: The number of the column to give, if only one of that scale's.
    """

    table: str
    times: str = "1"
    among: int | None = None
    skips: bool = False
    ignored: str = ""
    differ: bool = False
    modifier: int = 0
    chance: Sequence[int] = ()
    is_in_place: bool = False
    is_offered: bool = False
    words: str = ""
    fills: bool = False
    scale: int | None = None
    column: int | None = None

    def written(self) -> dict[str, Any]:
        """It as JSON data, without the fields that have their defaults."""
        return dict(_written(self))


@dataclass(frozen=True)
class Row:
    """A range, and the number of the entry that it gives, or else the next roll to make."""

    range: str
    gives: int | Scale


@dataclass
class Scale:
    """Dice, and the rows that their total is read against."""

    name: str
    dice: str
    rows: Sequence[Row]

    @staticmethod
    def read(data: Mapping[str, Any]) -> Scale:
        """Read a scale from JSON."""
        rows = [
            Row(
                row["range"], gives if isinstance(gives := row["gives"], int) else Scale.read(gives)
            )
            for row in data["rows"]
        ]
        return Scale(data["name"], data["dice"], rows)

    @cached_property
    def printed(self) -> list[list[Band]]:
        """The totals of each row."""
        return [read_bands(row.range) for row in self.rows]

    def bands(self, modifier: int | None) -> list[list[Band]]:
        """What the dice must show for each row. A modifier cannot carry them off the table."""
        if modifier is None:
            return self.printed
        return [
            [Band(low - modifier, high - modifier) for low, high in bands]
            for bands in stretched(self.printed)
        ]

    def faces(self, modifier: int | None, ignored: str) -> Distribution:
        """The odds of what its dice show, if `ignored` totals are rolled again and any is left."""
        every = chances_of(self.dice)
        if not ignored:
            return every
        bands = read_bands(ignored)
        left = {
            shown: ways
            for shown, ways in every.ways.items()
            if not any(band.holds(shown + (modifier or 0)) for band in bands)
        }
        return Distribution(left) if left else every

    def chances(self, modifier: int | None = None, ignored: str = "") -> dict[int, Fraction]:
        """The chance of each entry."""
        found: dict[int, Fraction] = {}
        chances = row_chances(self.bands(modifier), self.faces(modifier, ignored))
        for row, chance in zip(self.rows, chances, strict=True):
            if isinstance(gives := row.gives, int):
                shares = {gives: chance}
            else:
                shares = {entry: chance * share for entry, share in gives.chances().items()}
            for entry, share in shares.items():
                found[entry] = found[entry] + share if entry in found else share
        return found

    def entries(self) -> Iterator[int]:
        """Every entry that it can lead to."""
        for row in self.rows:
            yield from [row.gives] if isinstance(row.gives, int) else row.gives.entries()


@dataclass
class TableModel:
    """Everything that is needed to roll on a table.

    Attributes:
        columns: The names of the columns of results. Any may be blank.
        entries: The results.
        scales: The ways to roll. The reader picks one, such as the coast or the hills.
        together: Whether the scales are tables side by side, which may all be rolled at once.
        modifier: The name of what the reader adds to the dice, if they add anything.
        by_column: Whether its author says to roll for each column apart.
    """

    title: str
    columns: Sequence[str]
    entries: Sequence[Sequence[Cell]]
    scales: Sequence[Scale]
    together: bool = False
    modifier: str = ""
    by_column: bool = False

    @staticmethod
    def read(data: Mapping[str, Any]) -> TableModel:
        """Read a table from JSON."""
        entries = [list(map(Cell.read, entry)) for entry in data["entries"]]
        scales = list(map(Scale.read, data["scales"]))
        flags = {name: data[name] for name in ("together", "modifier", "by_column") if name in data}
        return TableModel(data["title"], data["columns"], entries, scales, **flags)

    def written(self) -> dict[str, Any]:
        """The table as JSON data, without the fields that have their defaults."""
        return dict(_written(self))

    def with_cells(self, change: Callable[[Cell], Cell]) -> TableModel:
        """A copy with each cell put through `change`."""
        return replace(self, entries=[list(map(change, entry)) for entry in self.entries])

    def with_tags(self, change: Callable[[Tag], Piece]) -> TableModel:
        """A copy with each tag of each cell put through `change`."""
        return self.with_cells(lambda cell: replace(cell, pieces=changed(cell.pieces, change)))

    @property
    def leads(self) -> list[Lead]:
        """Every further roll that its cells ask for."""
        return [lead for entry in self.entries for cell in entry for lead in cell.leads]

    @property
    def usual(self) -> Sequence[Scale]:
        """The scales that are rolled when nobody picks."""
        return self.scales if self.together else self.scales[:1]

    @property
    def usual_modifier(self) -> int | None:
        """What is added when nobody says."""
        return 0 if self.modifier else None

    def columns_on(self, scale: Scale) -> list[int]:
        """The columns in which a scale's entries have anything."""
        return sorted({cell.column for entry in scale.entries() for cell in self.entries[entry]})


def _written(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_written, value))
    if not is_dataclass(value):
        return value
    given = ((each, getattr(value, each.name)) for each in fields(value))
    return {each.name: _written(own) for each, own in given if own != each.default}
