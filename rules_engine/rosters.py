"""Keeps rosters: tuples of named things in a tracker's state, such as characters and foes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Generic, Protocol, Self, TypeVar

from rules_engine.errors import RulesError, quoted, unknown
from rules_engine.language import Wording, english, tr, tr_as, tr_n
from rules_engine.words import listed, slug

__all__ = [
    *("MAX_ROSTER", "BaseParty", "Member", "Way", "check_roster", "free_name", "joined"),
    *("key_of", "labelled", "name_of", "named", "names", "updated", "with_ids", "without"),
]

MAX_NAME = 60
MAX_ROSTER = 60
_FEW = 5


class Named(Protocol):
    """Anything with a name."""

    @property
    def name(self) -> str:
        """What it is called."""


@dataclass(frozen=True)
class Member:
    """A character or a thing with an id, so that they can be renamed and two can share a name.

    Give a new one the action's `new_id`, and refer to them by their `key`.
    """

    name: str
    id: str = field(default="", kw_only=True)

    @property
    def key(self) -> str:
        """Their id. One who was saved without an id is known by their name."""
        return self.id or key_of(self.name)

    def renamed(self, name: str) -> Self:
        """The same member under another name."""
        return replace(self, name=name, id=self.key)


T = TypeVar("T", bound=Named)
V = TypeVar("V")
M = TypeVar("M", bound=Member)


def name_of(option: object) -> str:
    """What an option is called: an enum's value, an object's name, or the text itself."""
    return str(_name(option))


def _name(option: object) -> object:
    return option.value if isinstance(option, Enum) else getattr(option, "name", option)


def key_of(option: object) -> str:
    """The id of an option in events, in links and on the command line, in any language."""
    if isinstance(option, Member):
        return option.key
    name = english(_name(option))
    return name if re.fullmatch(r"-?[0-9]+", name) else slug(name)


def check_roster(roster: Sequence[Named], kind: str) -> None:
    """Refuse a roster that is too long, or whose members cannot be told apart."""
    if len(roster) > MAX_ROSTER:
        # Translators: The kind is a plural, such as "characters" or "clocks".
        raise RulesError(tr("There is room for at most {n} {kind}.", n=MAX_ROSTER, kind=kind))
    seen = set()
    for member in roster:
        key, name = key_of(member), member.name
        if not (key and key == key_of(key) and 0 < len(name) <= MAX_NAME):
            raise RulesError(tr("{name} is not a usable name.", name=quoted(name)))
        if key in seen:
            raise RulesError(tr("The name {name} is taken. Choose another.", name=quoted(name)))
        seen.add(key)


def named(roster: Sequence[T], key: str) -> T:
    """Find a member by their key, or else by their name."""
    by_key = (member for member in roster if key_of(member) == key)
    for member in (*by_key, *(member for member in roster if member.name == key)):
        return member
    # Translators: The kind in "There is no {kind} called {name}.", for a character or a foe.
    raise unknown(tr_as("person", "one"), key, (member.name for member in roster))


def updated(roster: Sequence[T], changed: T) -> tuple[T, ...]:
    """Replace the member who has the same key."""
    return tuple(changed if key_of(member) == key_of(changed) else member for member in roster)


def without(roster: Sequence[T], gone: T) -> tuple[T, ...]:
    """Leave out the member who has the same key."""
    return tuple(member for member in roster if key_of(member) != key_of(gone))


def joined(roster: Sequence[T], newcomer: T) -> tuple[T, ...]:
    """Add a member at the end. If their id is taken, they are given another."""
    taken = set(map(key_of, roster))
    if isinstance(newcomer, Member) and newcomer.key in taken:
        ids = (f"{newcomer.key}-{number}" for number in range(2, len(roster) + 3))
        newcomer = replace(newcomer, id=next(each for each in ids if each not in taken))
    return (*roster, newcomer)


def with_ids(members: Iterable[M], new_id: str) -> tuple[M, ...]:
    """Give an id to each of several members that one action adds."""
    return tuple(replace(each, id=f"{new_id}-{number}") for number, each in enumerate(members))


def free_name(roster: Sequence[Named], wanted: str) -> str:
    """The name wanted, numbered if it is taken: Kobold, Kobold 2."""
    taken = {key_of(member.name) for member in roster}
    stem = wanted[: MAX_NAME - 3]
    names = (wanted, *(f"{stem} {number}" for number in range(2, len(roster) + 2)))
    return next(name for name in names if key_of(name) not in taken)


def labelled(options: Iterable[V]) -> dict[str, V]:
    """Each option under its name, which is numbered if an earlier one shares it: Mara, Mara (2)."""
    found: dict[str, V] = {}
    times: Counter[str] = Counter()
    for option in options:
        label = name = name_of(option)
        while label in found:
            times[name] += 1
            label = f"{name} ({times[name] + 1})"
        found[label] = option
    return found


def names(roster: Sequence[Named]) -> str:
    """List the first few members' names, and say how many more there are."""
    shown = [member.name for member in roster]
    if len(shown) <= _FEW:
        return listed(shown)
    first, rest = ", ".join(shown[: _FEW - 1]), len(shown) - _FEW + 1
    return tr_n("{names} and {n} more", "{names} and {n} more", rest, names=first)


class Way(str):
    """The label of a way to merge, with the label that it has at a live table.

    Give `at_table` only to a way that replaces nobody's character.
    """

    at_table: str

    def __new__(cls, label: str, at_table: str = "") -> Self:
        way = super().__new__(cls, label)
        way.at_table = at_table
        return way


def at_table(way: str) -> str:
    """What a way to merge is called at a live table. With no label, it is not offered there."""
    return way.at_table if isinstance(way, Way) else ""


@dataclass(frozen=True)
class BaseParty(Generic[T]):
    """Saved characters. A game declares `characters` again, so that a save knows their type.

    `acted` has the keys of those who have had a turn. It is a reminder, and bars nothing.
    """

    characters: tuple[T, ...] = ()
    acted: tuple[str, ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        check_roster(self.characters, Wording("characters"))

    def joined_by(self, character: T) -> Self:
        """The party with a new character first, so that theirs is the sheet that opens."""
        *others, newcomer = joined(self.characters, character)
        return replace(self, characters=(newcomer, *others))

    def with_character(self, character: T) -> Self:
        """The party with one character changed."""
        return replace(self, characters=updated(self.characters, character))

    def without_character(self, character: T) -> Self:
        """The party once a character has left."""
        return replace(self, characters=without(self.characters, character))

    def alone(self, character: T) -> Self:
        """The party with only one character, for a link to them."""
        return type(self)(characters=(character,))

    def acted_by(self, character: T) -> Self:
        """The party after someone's turn. A second turn of theirs begins a new round."""
        key = key_of(character)
        return replace(self, acted=(key,) if key in self.acted else (*self.acted, key))

    def next_of(self, able: Sequence[T]) -> str:
        """The key of the first of these who is yet to act, or else of the first."""
        keys = [key_of(each) for each in able]
        return next((key for key in keys if key not in self.acted), "".join(keys[:1]))

    def merges(self, linked: Sequence[T]) -> dict[str, Self]:
        """The ways to take in a link's characters. One of mine is replaced only by asking.

        A player's link also carries old copies of their friends' sheets.
        """
        mine = {key_of(each): each for each in self.characters}
        # The GM may have typed in a character that its player also made.
        unlinked = [each for each in self.characters if key_of(each) not in map(key_of, linked)]
        namesakes = {key_of(each.name): each for each in unlinked}
        copies = [mine.get(key_of(e)) or namesakes.pop(key_of(e.name), None) for e in linked]
        new = [each for each, copy in zip(linked, copies, strict=True) if copy is None]
        party = replace(self, characters=(*self.characters, *new))
        added = names(new)
        there = tr("Add {names} to the table", names=added)
        adding = Way(tr("Add {names} to my game", names=added), there)
        ways: dict[str, Self] = {adding: party} if new else {}
        for (name, each), copy in zip(labelled(linked).items(), copies, strict=True):
            if copy is not None and {**vars(copy), "id": ""} != {**vars(each), "id": ""}:
                if new:
                    label = tr("Add {names}, and replace my copy of {name}", names=added, name=name)
                else:
                    label = tr("Replace my copy of {name}", name=name)
                ways[label] = party.without_character(copy).joined_by(each)
        return ways
