"""Pairs a state with its ledger, and applies to it changes that were made elsewhere."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from rules_engine.tools.state.changes import ADD, BY, DROP, HAVE, SET, SORT, Change, changes, forced
from rules_engine.tools.state.ledger import (
    SINCE,
    SUMS,
    WROTE,
    Ledger,
    added_since,
    as_set,
    later_sums,
    marks_of,
    most,
    parted,
    rank,
    seen_in,
    unseen,
)
from rules_engine.tools.state.outline import (
    ABSENT,
    Outline,
    Path,
    Tree,
    at,
    free_key,
    is_list,
    is_member,
    is_still,
    moved,
    number,
    put,
)
from rules_engine.tools.state.records import to_data

S = TypeVar("S")

# Beside a part that was set outright, where no event had set it before.
_NOBODY = "-"


@dataclass(frozen=True)
class Position(Generic[S]):
    """A game's state in one copy, with the ledger of the events that led to it."""

    outline: Outline[S] = field(compare=False)
    state: S
    ledger: Ledger

    @cached_property
    def tree(self) -> Tree:
        """The state as a tree."""
        return self.outline.tree(self.state)

    @cached_property
    def text(self) -> str:
        """The position as text, which is equal in two copies that have nothing to merge."""
        return json.dumps([to_data(self.state), self.ledger.written()], sort_keys=True)

    def at(self, state: S) -> Position[S]:
        """Another state under the same ledger."""
        return self if state is self.state else replace(self, state=state)

    def under(self, ledger: Ledger) -> Position[S]:
        """The same state under another ledger."""
        other = replace(self, ledger=ledger)
        vars(other).update({"tree": self.tree} if "tree" in vars(self) else {})
        return other

    def changes_to(self, other: Position[S], like: Iterable[Change] = ()) -> tuple[Change, ...]:
        """What turns this into another. A part is set outright where it is in `like`."""
        exact = {change.path for change in like if change.kind in (SET, HAVE)}
        made = changes(self.tree, other.tree)
        return tuple(self.outright(e) if e.path in exact else self.witnessed(e) for e in made)

    def witnessed(self, change: Change) -> Change:
        """A change with the notes on any item that it drops."""
        notes = self.ledger.notes_at(change.path) if change.kind == DROP else None
        return change._replace(notes=notes) if notes is not None else change

    def unforeseen(self, change: Change, mark: str) -> set[str]:
        """The marks of what others have done to a member since an event that drops them."""
        if not (change.kind == DROP and is_member(at(self.tree, change.path))):
            return set()
        notes = {k: each for k, each in self.ledger.notes_at(change.path).items() if k != WROTE}
        return {*unseen(notes, most(seen_in(change.notes or {}), dict([parted(mark)])))}

    def shows(self, made: Sequence[Change]) -> bool:
        """Whether every value that an event set is still there, or is there again."""
        values = [(at(self.tree, self.outline.followed(c.path)), c) for c in made if c.kind != HAVE]
        return bool(values) and all(c.kind == SET and now == c.new for now, c in values)

    def knowing(self, change: Change) -> Change:
        """A change that is made knowing this state, so that it overrules no earlier event."""
        is_as_it_was = change.kind == SET and is_still(at(self.tree, change.path), change.old)
        return self.outright(change) if is_as_it_was else change

    def outright(self, change: Change) -> Change:
        """A change that sets its result, in place of one that adds a difference."""
        if change.kind in (BY, SET):
            notes = self.ledger.notes_at(change.path)
            setters = " ".join(sorted(marks_of(notes.get(WROTE, {})))) or _NOBODY
            sums = None if number(change.old) is None else {SUMS: notes.get(SUMS, {})}
            return change._replace(kind=SET, beside=setters, notes=sums)
        return change._replace(kind=HAVE) if change.kind == ADD else self.witnessed(change)


class Patch(Generic[S]):
    """Applies one event's changes to a state that may have changed since.

    Attributes:
        made: The changes as they have turned out.
        missed: The parts that were to be changed, and have gone.
        clashes: The parts that another event has set to something else.
    """

    def __init__(self, start: Position[S], mark: str, *, yields: bool = False) -> None:
        self.start, self.mark, self.yields = start, mark, yields
        self.tree, self.ledger = start.tree, start.ledger
        self.made: list[Change] = []
        self.missed: list[Path] = []
        self.clashes: list[Path] = []

    def make(self, wanted: Iterable[Change]) -> Patch[S]:
        """Make each change that still can be."""
        for change in wanted:
            now, parent = at(self.tree, change.path), at(self.tree, change.path[:-1])
            if change.kind == DROP:
                self._drop(change, now)
            elif change.kind == SORT:
                self._do(change if is_list(now) else None)
            elif change.kind in (ADD, HAVE) and is_list(parent):
                self._add(change, now, parent)
            elif change.kind == BY and number(now) is not None:
                self._do(change._replace(old=now, new=moved(now, change.difference)))
            elif change.kind == SET and now is not ABSENT:
                self._set(change, now)
            else:
                self.missed.append(change.path)
        return self

    def finished(self) -> Position[S]:
        """The resulting position, or `RulesError` if the rules do not allow that."""
        start = self.start
        after = start.at(start.outline.state(self.tree)) if self.made else start
        if after.tree != self.tree:
            # A sheet has kept a number within its bounds.
            self.made = list(start.changes_to(after, self.made))
        return after.under(self.ledger.noting(self.mark, self.made))

    def _do(self, change: Change | None) -> None:
        if change:
            self.tree = forced(self.tree, change)
            self.made.append(change)

    def _drop(self, change: Change, now: Tree) -> None:
        if now is ABSENT:
            return
        if lost := self.start.unforeseen(change, self.mark):
            self._overrule(lost)
            self.clashes.append(change.path)
        self._do(self.start.witnessed(change._replace(old=now)))

    def _add(self, change: Change, now: Tree, items: dict[str, Tree]) -> None:
        *parent, key = change.path
        if now is ABSENT or not (change.kind == HAVE or is_member(now)):
            self._do(change._replace(path=(*parent, free_key(items, key))))
        else:
            self.also_wrote(change.path)

    def also_wrote(self, path: Path) -> None:
        """Note that this event too would have made a part what it is."""
        writers = most(self._writers(path), dict([parted(self.mark)]))
        self.ledger = replace(self.ledger, notes=put(self.ledger.notes, (*path, WROTE), writers))

    def _set(self, change: Change, now: Tree) -> None:
        path, is_number = change.path, None not in map(number, (now, change.old, change.new))
        setters = {*marks_of(self._writers(path))}
        unheard = setters.difference(change.beside.split())
        if is_number and (unheard < setters or (not setters and change.beside == _NOBODY)):
            # What others have added or taken meanwhile still counts.
            self._do(change._replace(old=now, new=moved(now, change.difference)))
        elif is_number and setters and change.notes is not None and not self.yields:
            self._set_again(change, now, setters)
        elif now == change.new:
            self.also_wrote(path)
        elif is_still(now, change.old):
            self._do(change)
            # Another may have meant the very value that this player has changed their mind about.
            self._overrule(unheard if change.beside else ())
        elif not self.yields:
            wins = rank(dict([parted(self.mark)])) > rank(self._writers(path))
            self._do(change._replace(old=now) if wins else None)
            self._overrule(setters if wins else [self.mark])
            self.clashes.append(path)

    def _set_again(self, change: Change, now: Tree, setters: set[str]) -> None:
        """Of two who have set a number, one stands, with what has been added since by anyone."""
        path, notes = change.path, self.ledger.notes_at(change.path)
        theirs = as_set(now, notes)
        since = later_sums(notes.get(SINCE, {}), change.notes.get(SUMS, {}))
        wins = rank(dict([parted(self.mark)])) > rank(self._writers(path))
        if theirs != change.new:
            self._overrule(setters if wins else [self.mark])
            self.clashes.append(path)
        value = moved(change.new if wins else theirs, added_since(notes.get(SUMS, {}), since))
        self._do(change._replace(old=now, new=value, notes={SUMS: since}))

    def _overrule(self, marks: Iterable[str]) -> None:
        self.ledger = replace(self.ledger, overruled=self.ledger.overruled.union(marks))

    def _writers(self, path: Path) -> Any:
        return self.ledger.notes_at(path).get(WROTE, {})
