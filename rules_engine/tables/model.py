"""A random table, whatever shape it was printed in. Pages hold it as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from rules_engine import Distribution, odds
from rules_engine.dice.bands import Band, read_bands, row_chances, stretched
from rules_engine.language import remembered

# Text, or an element as [tag, attributes, pieces]. Dice with COUNTED are rolled with their row.
Piece: TypeAlias = "str | list[Any]"
COUNTED = "data-counted"
# A link has this if it leads to a random table.
LEADS_TO = "data-table"


@remembered(256)
def chances_of(dice: str) -> Distribution:
    """The odds of some dice, which a book's tables ask for again and again."""
    return odds(dice)


class Cell(NamedTuple):
    """What an entry has in one of the table's columns."""

    column: int
    pieces: Sequence[Piece]
    leads: Sequence[Lead] = ()


class Lead(NamedTuple):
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
        words: Those of its link, if it waits.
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

    def written(self) -> dict[str, Any]:
        """As a page holds it."""
        usual = self._field_defaults
        return {name: value for name, value in self._asdict().items() if value != usual.get(name)}


class Row(NamedTuple):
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
    def read(data: Sequence[Any]) -> Scale:
        """Read `[name, dice, rows]`."""
        name, dice, rows = data
        read = [
            Row(text, then if isinstance(then, int) else Scale.read(then)) for text, then in rows
        ]
        return Scale(name, dice, read)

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
        for (_, gives), chance in zip(self.rows, chances, strict=True):
            if isinstance(gives, int):
                shares = {gives: chance}
            else:
                shares = {entry: chance * share for entry, share in gives.chances().items()}
            for entry, share in shares.items():
                found[entry] = found[entry] + share if entry in found else share
        return found

    def entries(self) -> Iterator[int]:
        """Every entry that it can lead to."""
        for _, gives in self.rows:
            yield from [gives] if isinstance(gives, int) else gives.entries()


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
        """Read a table from a page."""
        entries = [
            [Cell(column, pieces, [Lead(**e) for e in leads]) for column, pieces, *leads in entry]
            for entry in data["entries"]
        ]
        scales = list(map(Scale.read, data["scales"]))
        own = {name: value for name, value in data.items() if name != "tables"}
        return TableModel(**{**own, "entries": entries, "scales": scales})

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
