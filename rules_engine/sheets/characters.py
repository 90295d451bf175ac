"""The saved form of a character: text under names, which outlasts changes to a sheet."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules_engine import RulesError
from rules_engine.language import tr
from rules_engine.rosters import BaseParty, Member

MAX_ITEMS = 100
# A rule's tool may be open in several places, each with a roll that can be followed up.
_MOST_ROLLS = 5


@dataclass(frozen=True)
class Cell:
    """What is written in one field of a row."""

    key: str
    text: str = ""


@dataclass(frozen=True)
class Item(Member):
    """One line of a list, and the slots that it takes. A row has `cells` too.

    One that has been renamed keeps the name that it was `picked` by.
    """

    size: int = 1
    note: str = ""
    cells: tuple[Cell, ...] = ()
    picked: str = ""

    @property
    def origin(self) -> str:
        """Its name in its field's source, if it is from there."""
        return self.picked or self.name

    @property
    def as_hero(self) -> Hero:
        """A row as a character with its cells for entries, since fields read both alike."""
        return Hero(self.name, tuple(Entry(e.key, e.text) for e in self.cells), id=self.id)

    @property
    def cells_in_words(self) -> str:
        """Its cells, for a sheet that no longer has their fields."""
        return ", ".join(f"{each.key} {each.text}" for each in self.cells if each.text)

    def with_entries(self, entries: Iterable[Entry]) -> Item:
        """The row with these for its cells."""
        return replace(self, cells=tuple(Cell(each.key, each.text) for each in entries))


@dataclass(frozen=True)
class Entry:
    """What is written in one field."""

    key: str
    text: str = ""
    items: tuple[Item, ...] = ()

    def __post_init__(self) -> None:
        if len(self.items) > MAX_ITEMS:
            raise RulesError(tr("A list has at most {n} items.", n=MAX_ITEMS))


@dataclass(frozen=True)
class Moved:
    """How far a roll has moved one number, once it was clamped, and the shift that it asked for."""

    key: str
    by: str
    asked: str = ""


@dataclass(frozen=True)
class OpenRoll:
    """A roll that had follow-ups, with all that is needed to take one and put its changes right.

    Attributes:
        taken: The names of the follow-ups so far.
        deed: The key of the sheet's roll that made it. One from a page has none, and no faces.
        given: The values that it was rolled with.
        changed: What its last step did to the character, in words.
        is_offered: Whether the sheet still shows it.
        row: The key of the row that made it, if one did.
    """

    id: str
    taken: tuple[str, ...] = ()
    moved: tuple[Moved, ...] = ()
    deed: str = ""
    given: tuple[Entry, ...] = ()
    faces: tuple[int, ...] = ()
    changed: str = ""
    is_offered: bool = False
    row: str = ""


@dataclass(frozen=True)
class Hero(Member):
    """A character. While one `is_unfinished`, their tracks stay full and thresholds wait."""

    entries: tuple[Entry, ...] = ()
    rolls: tuple[OpenRoll, ...] = ()
    is_unfinished: bool = False

    def roll(self, id: str) -> OpenRoll | None:
        """One of their latest rolls that had follow-ups."""
        return next((each for each in self.rolls if each.id == id), None)

    def with_roll(self, roll: OpenRoll) -> Hero:
        """The character with a roll as it now stands. A new one may push out the oldest."""
        rolls = {each.id: each for each in (*self.rolls, roll)}
        return replace(self, rolls=tuple(rolls.values())[-_MOST_ROLLS:])

    def moving_on(self) -> Hero:
        """The character as another result takes the place of their last roll."""
        return replace(self, rolls=tuple(replace(each, is_offered=False) for each in self.rolls))

    def entry(self, key: str) -> Entry | None:
        """What is written under a name."""
        return next((each for each in self.entries if each.key == key), None)

    def with_entry(self, entry: Entry, *gone: Entry | None) -> Hero:
        """The character with one more entry, in place of any of that name and of those `gone`."""
        others = (each for each in self.entries if each.key != entry.key and each not in gone)
        return replace(self, entries=tuple(sorted((*others, entry), key=lambda each: each.key)))

    def free_key(self, key: str) -> str:
        """A name under which to keep an entry that its field can no longer read."""
        keys = (f"{key} ({number})" for number in range(1, len(self.entries) + 2))
        return next(each for each in keys if not self.entry(each))


@dataclass(frozen=True)
class Troupe(BaseParty[Hero]):
    """All of a sheet's characters."""

    characters: tuple[Hero, ...] = ()
