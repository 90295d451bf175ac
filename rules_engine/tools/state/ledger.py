"""Records which events a copy of a game has seen, and which last changed each part of it.

Each copy numbers its own events, so a count for each writer says which are known. An event's *mark*
is its writer and that number, as in `1f3a9c20.7`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from rules_engine.errors import require
from rules_engine.tools.state.changes import BY, DROP, HAVE, SET, SORT, Change
from rules_engine.tools.state.outline import (
    ABSENT,
    Outline,
    Path,
    Tree,
    at,
    digest,
    is_member,
    moved,
    number,
    put,
)
from rules_engine.tools.state.records import DAMAGED, count_in, lines_in

Counts = Mapping[str, int]

# The notes on a part, which each have an event's number for a writer. They say who WROTE it or put
# it in its list, who has THINNED or SORTED a list, and who made sure that an item is HELD. Under
# SUMS, each writer has their last number and all that they have added to a number. SINCE has the
# sums that were known to whoever last set it.
WROTE, THINNED, SORTED, HELD, SUMS, SINCE = NOTES = ("@", "-", "~", "=", "+", "^")
_MARK = re.compile(r"[0-9a-f]{8}\.[0-9]{1,15}")


@dataclass(frozen=True)
class Ledger:
    """All that merging needs to know of a state's past. It grows with the state, not with play.

    Attributes:
        seen: How many events of each writer have reached this copy.
        notes: A tree like the state's, with notes on each part that has been touched.
        blind: How many of each writer's events have left no notes, as in an older save.
        beyond: For a character who came from elsewhere, the further events that they have been
            through, by their key in the tree.
        aside: The marks of the events that no longer fitted, and have changed nothing.
        overruled: The marks of those that have lost some of their changes to another's.
    """

    seen: Counts = field(default_factory=dict)
    notes: Tree = field(default_factory=dict)
    blind: Counts = field(default_factory=dict)
    beyond: Mapping[str, Counts] = field(default_factory=dict)
    aside: frozenset[str] = frozenset()
    overruled: frozenset[str] = frozenset()

    @property
    def lost(self) -> frozenset[str]:
        """The marks of the events that are set aside, in whole or in part."""
        return self.aside | self.overruled

    def seen_by(self, key: str) -> Counts:
        """The events that a character has been through."""
        return most(self.seen, self.beyond.get(key, {}))

    def next_mark(self, writer: str) -> str:
        """The mark of a writer's next event."""
        return f"{writer}.{self.seen.get(writer, 0) + 1}"

    def notes_at(self, path: Path) -> Tree:
        """The notes on a part, and on all within it."""
        notes = at(self.notes, path)
        return {} if notes is ABSENT else notes

    def noting(self, mark: str, made: Iterable[Change] = ()) -> Ledger:
        """The ledger once an event has made some changes."""
        writer, count = parted(mark)
        ledger = replace(self, seen=most(self.seen, {writer: count}))
        for change in made:
            ledger = ledger._with(change, writer, count)
        return ledger

    def _with(self, change: Change, writer: str, count: int) -> Ledger:
        path, notes, own = change.path, self.notes, self.notes_at(change.path)
        if change.kind == BY:
            sums = own.get(SUMS, {})
            total = moved(sums.get(writer, (0, 0))[1], change.difference)
            own = own | {SUMS: sums | {writer: [count, total]}}
        elif change.kind == SORT:
            own = own | {SORTED: {writer: count}}
        elif change.kind == DROP:
            notes, own = put(notes, (*path[:-1], THINNED, writer), count), ABSENT
        elif change.kind == SET:
            sums = own.get(SUMS, {})
            since = sums if change.notes is None else change.notes.get(SUMS, {})
            own = {WROTE: {writer: count}} | {k: v for k, v in ((SUMS, sums), (SINCE, since)) if v}
        elif change.notes:
            # An item that comes back has been through all that it had before.
            own = change.notes | {WROTE: most(change.notes.get(WROTE, {}), {writer: count})}
        else:
            is_held = change.kind == HAVE and not is_member(change.new)
            own = {WROTE: {writer: count}} | ({HELD: {}} if is_held else {})
        return replace(self, notes=put(notes, path, own))

    def followed(self, outline: Outline[Any]) -> Ledger:
        """The ledger under the names that its parts have now."""

        def renamed(notes: Tree, parent: str) -> Tree:
            return {
                outline.renamed.get((parent, key), key): each
                if key in NOTES
                else renamed(each, key)
                for key, each in notes.items()
            }

        return replace(self, notes=renamed(self.notes, "")) if outline.renamed else self

    def written(self) -> dict[str, Any]:
        """The ledger as data."""
        lists = {"aside": sorted(self.aside), "overruled": sorted(self.overruled)}
        return {key: value for key, value in (vars(self) | lists).items() if value}

    @staticmethod
    def read(data: Mapping[str, Any]) -> Ledger:
        """Read a ledger from a save."""
        seen, blind = (counts_in(data.get(key, {})) for key in ("seen", "blind"))
        beyond = {key: counts_in(each) for key, each in data.get("beyond", {}).items()}
        aside, overruled = (frozenset(marks_in(data.get(k, []))) for k in ("aside", "overruled"))
        check_notes(notes := data.get("notes", {}))
        return Ledger(seen, notes, blind, beyond, aside, overruled)


@dataclass(frozen=True)
class Lineage:
    """Which game a save is a copy of, and what has reached it.

    Attributes:
        origin: What all copies of one game have alike.
        copy: What tells this copy from an earlier one on the same device.
        ledger: That of all that players may know.
        secrets: That of the rest. Its events are counted apart, since most copies never get them.
        keys: Those of the copies that have shared their secrets. The first seals this one's.
    """

    origin: str = ""
    copy: str = ""
    ledger: Ledger = Ledger()
    secrets: Ledger = Ledger()
    keys: tuple[str, ...] = ()

    def writer(self, device: str) -> str:
        """The name under which a device numbers its events in this copy."""
        return digest(f"{device} {self.copy}")


def parted(mark: str) -> tuple[str, int]:
    """A mark's writer and number."""
    writer, _, count = mark.partition(".")
    return writer, int(count)


def has(seen: Counts, mark: str) -> bool:
    """Whether an event is among those counted."""
    writer, count = parted(mark)
    return count <= seen.get(writer, 0)


def most(one: Counts, other: Counts) -> dict[str, int]:
    """The events that either has."""
    return {**one, **{writer: n for writer, n in other.items() if n > one.get(writer, 0)}}


def ahead(one: Counts, other: Counts) -> dict[str, int]:
    """The counts in which one is ahead of the other."""
    return {writer: n for writer, n in one.items() if n > other.get(writer, 0)}


def lead(one: Counts, other: Counts) -> int:
    """How many events one has that the other lacks."""
    return sum(n - other.get(writer, 0) for writer, n in ahead(one, other).items())


def marks_of(counts: Counts) -> list[str]:
    """The mark of each writer's last event."""
    return [f"{writer}.{count}" for writer, count in counts.items()]


def rank(counts: Counts) -> tuple[int, str]:
    """Of two events that set one part unaware of each other, the one that ranks higher stands."""
    return max(((count, writer) for writer, count in counts.items()), default=(0, ""))


def unseen(notes: Tree, seen: Counts) -> Iterator[str]:
    """The marks in some notes that another copy has not seen."""
    for key, each in notes.items():
        if key not in NOTES:
            yield from unseen(each, seen)
        elif key != SINCE:
            counts = {w: n[0] for w, n in each.items()} if key == SUMS else each
            yield from marks_of(ahead(counts, seen))


def seen_in(notes: Tree) -> dict[str, int]:
    """The last event of each writer in some notes."""
    return dict(sorted(map(parted, unseen(notes, {}))))


def later_sums(one: Tree, other: Tree) -> Tree:
    """Each writer's sum from whichever has the later."""
    return one | {w: each for w, each in other.items() if each[0] > one.get(w, (0,))[0]}


def added_since(sums: Tree, since: Tree) -> Fraction | int:
    """All that has been added to a number beyond some earlier sums."""
    pairs = ((since.get(writer, (0, 0)), now) for writer, now in sums.items())
    return sum(Change(BY, (), old[1], new[1]).difference for old, new in pairs if new[0] > old[0])


def as_set(value: Tree, notes: Tree) -> Tree:
    """What a number was last set to."""
    return moved(value, -added_since(notes.get(SUMS, {}), notes.get(SINCE, {})))


def marks_in(data: object) -> tuple[str, ...]:
    """Read marks from a save."""
    require(all(map(_MARK.fullmatch, marks := lines_in(data))), DAMAGED)
    return marks


def counts_in(data: Mapping[str, Any]) -> dict[str, int]:
    """Read counts from a save."""
    counts = {writer: count_in(count) for writer, count in data.items()}
    marks_in(marks_of(counts))
    return counts


def check_notes(notes: Tree) -> None:
    """Refuse notes from a save that are damaged."""
    for key, each in notes.items():
        if key in (SUMS, SINCE):
            counts_in({writer: count for writer, (count, _) in each.items()})
            require(all(number(total) is not None for _, total in each.values()), DAMAGED)
        else:
            (counts_in if key in NOTES else check_notes)(each)
