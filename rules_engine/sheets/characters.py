"""The saved form of a character: text under names, which outlasts changes to a sheet."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules_engine import RulesError
from rules_engine.language import tr
from rules_engine.rosters import BaseParty, Member

MAX_ITEMS = 100


@dataclass(frozen=True)
class Item(Member):
    """One line of a list, and the slots that it takes."""

    size: int = 1
    note: str = ""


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
class Hero(Member):
    """A character."""

    entries: tuple[Entry, ...] = ()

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
