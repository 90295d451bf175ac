"""Merges two states by their ledgers alone, with none of their events at hand.

A ledger says which parts a copy has touched since the last state that the two shared, and by how
much it has moved each number. So each part is merged three ways, to the same result on either side.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

from rules_engine.errors import RulesError
from rules_engine.tools.state.changes import BY, Change, changes, forced, in_order, inserted
from rules_engine.tools.state.ledger import (
    HELD,
    SINCE,
    SORTED,
    SUMS,
    THINNED,
    WROTE,
    Counts,
    Ledger,
    added_since,
    ahead,
    as_set,
    later_sums,
    marks_of,
    most,
    parted,
    rank,
    unseen,
)
from rules_engine.tools.state.outline import (
    ABSENT,
    ITEM,
    Path,
    Tree,
    are_alike,
    at,
    free_key,
    is_member,
    members,
    moved,
    number,
    put,
)
from rules_engine.tools.state.position import Position

S = TypeVar("S")


class Merged(NamedTuple, Generic[S]):
    """The position after a merge, and the parts on which the copies could not both count."""

    position: Position[S]
    clashes: tuple[Path, ...] = ()


class Side(NamedTuple):
    """One copy's version of a part.

    Attributes:
        seen: The events that the part has been through.
        doubted: Whether its notes are not to be trusted, so that any of it may be news.
        is_first: Whether it stands where nothing else decides.
    """

    tree: Tree
    ledger: Ledger
    notes: Tree
    seen: Counts
    doubted: bool = False
    is_first: bool = False

    def within(self, key: str) -> Side:
        """Its version of a part of that."""
        seen = self.ledger.seen_by(key) if key in self.ledger.beyond else self.seen
        return self._replace(
            tree=self.tree.get(key, ABSENT), notes=self.notes.get(key, {}), seen=seen
        )

    def news(self, note: str, other: Side) -> Counts:
        """Those named in a note whom the other has not heard from."""
        return ahead(self.notes.get(note, {}), other.seen)

    def is_blind_to(self, other: Side) -> bool:
        """Whether it has been through events that left no notes, and that the other has not."""
        unheard = ahead(self.ledger.blind, other.seen)
        return self.doubted or len(ahead(unheard, self.seen)) < len(unheard)


def three_way(first: Position[S], second: Position[S], *, doubted: bool = False) -> Merged[S]:
    """Merge two copies of one game. Where nothing else decides, the first stands."""
    one, other = first.ledger, second.ledger
    sides = (
        Side(e.tree, e.ledger, e.ledger.notes, e.ledger.seen, doubted, e is first)
        for e in (first, second)
    )
    joining = _Join()
    tree, notes = joining.join((), *sides)
    seen, later = most(one.seen, other.seen), ahead(other.seen, one.seen)
    # Each writer's sums come from the copy that has seen more of them, so what fitted does too.
    aside = {mark for mark in one.aside if parted(mark)[0] not in later}
    aside |= {mark for mark in other.aside if parted(mark)[0] in later}
    keys = {key for _, key in members(tree)} & {*one.beyond, *other.beyond}
    beyond = {key: ahead(most(one.seen_by(key), other.seen_by(key)), seen) for key in keys}
    ledger = Ledger(
        seen,
        notes,
        most(one.blind, other.blind),
        {key: counts for key, counts in beyond.items() if counts},
        frozenset(aside),
        one.overruled | other.overruled,
    )
    return joining.settled(first, tree, ledger, other.notes, one.seen)


def three_way_at(path: Path, own: Position[S], other: Side) -> Merged[S]:
    """Merge another version of one character into a game."""
    ledger, key = own.ledger, path[-1]
    mine = Side(at(own.tree, path), ledger, ledger.notes_at(path), ledger.seen_by(key))
    # With no event in common, nothing says which of two values is the later.
    is_doubted = not mine.seen.keys() & other.seen.keys()
    sides = sorted((mine, other), key=lambda side: (sum(side.seen.values()), repr(side.tree)))
    joining = _Join()
    tree, notes = joining.branch(path, *(s._replace(doubted=is_doubted) for s in sides[::-1]))
    notes |= {WROTE: mine.notes.get(WROTE, {})}
    after = replace(
        ledger,
        notes=put(ledger.notes, path, notes),
        blind=most(ledger.blind, other.ledger.blind),
        beyond={**ledger.beyond, key: ahead(most(mine.seen, other.seen), ledger.seen)},
        overruled=ledger.overruled | other.ledger.overruled,
    )
    theirs = put({}, path, other.notes)
    return joining.settled(own, put(own.tree, path, tree), after, theirs, mine.seen)


class _Join:
    """Merges two trees. Each method gives a merged part and its notes."""

    def __init__(self) -> None:
        self.clashes: list[Path] = []
        self.losers: set[str] = set()

    def join(self, path: Path, a: Side, b: Side) -> tuple[Tree, Tree]:
        is_item = bool(path) and path[-1].startswith(ITEM)
        # Whether someone was put in the game is the game's news, and not the character's own.
        news = [
            ahead(x.notes.get(WROTE, {}), y.ledger.seen if len(path) == 2 and is_item else y.seen)
            for x, y in ((a, b), (b, a))
        ]
        is_shared = a.notes.get(WROTE, {}).items() & b.notes.get(WROTE, {}).items()
        is_same = is_shared or not any(news) or (all(news) and is_member(a.tree))
        if is_same and are_alike(a.tree, b.tree):
            return self.branch(path, a, b)
        has_set = [bool(new) or x.is_blind_to(y) for new, x, y in zip(news, (a, b), (b, a))]  # noqa: B905
        if (has_set[1], rank(news[1])) > (has_set[0], rank(news[0])):
            a, b = b, a
        if None not in (number(a.tree), number(b.tree)):
            return self._number(path, a, b, is_disputed=all(has_set))
        if a.tree == b.tree:
            return a.tree, a.notes | _both(a, b, WROTE) if all(news) else a.notes
        if any(has_set) and (all(has_set) or any(unseen(b.notes, a.seen))):
            self._clash(path, unseen(b.notes, a.seen))
        return a.tree, a.notes

    def _number(self, path: Path, a: Side, b: Side, *, is_disputed: bool) -> tuple[Tree, Tree]:
        """Merge a number: what either has set, plus what the other has added since they met."""
        value, sums = _topped_up(a, b)
        notes = a.notes | ({SUMS: sums} if sums else {})
        if a.news(WROTE, b) and b.news(WROTE, a) and not a.doubted:
            # What either had added before setting it no longer counts.
            since = later_sums(a.notes.get(SINCE, {}), b.notes.get(SINCE, {}))
            own, theirs = (as_set(each.tree, each.notes) for each in (a, b))
            value, notes = moved(own, added_since(sums, since)), notes | {SINCE: since}
            is_disputed = own != theirs
        elif is_disputed:
            value, is_disputed = a.tree, a.tree != b.tree
        if is_disputed:
            self._clash(path, unseen({WROTE: b.notes.get(WROTE, {})}, a.seen))
        return value, notes

    def branch(self, path: Path, a: Side, b: Side) -> tuple[Tree, Tree]:
        if b.news(SORTED, a) and rank(b.news(SORTED, a)) > rank(a.news(SORTED, b)):
            keys = in_order(dict.fromkeys(a.tree), list(b.tree))
        else:
            keys = dict.fromkeys(a.tree)
        for key, after in reversed([*zip(b.tree, [*b.tree, ""][1:], strict=True)]):
            keys = keys if key in keys else inserted(keys, key, None, after)
        tree, notes = {}, _both(a, b, WROTE, THINNED, SORTED, HELD)
        for key in keys:
            x, y = a.within(key), b.within(key)
            if x.tree is ABSENT or y.tree is ABSENT:
                holder, other, lacking = (y, x, a) if x.tree is ABSENT else (x, y, b)
                if not self._stays((*path, key), holder, other, lacking):
                    continue
                tree[key], part = holder.tree, holder.notes
            else:
                tree[key], part = self.join((*path, key), x, y)
                if key.startswith(ITEM) and _are_two(x, y):
                    second = free_key({*keys, *tree}, key)
                    tree[key], tree[second], notes[second] = x.tree, y.tree, _both(x, y, WROTE)
                    part = x.notes | _both(x, y, WROTE)
            notes |= {key: part} if part else {}
        return tree, notes

    def _stays(self, path: Path, holder: Side, other: Side, others_list: Side) -> bool:
        """Whether an item that only one has is new, and not one that the other has taken out."""
        adders = holder.notes.get(WROTE, {})
        if ahead(adders, others_list.seen):
            return True
        if adders and other.ledger.aside.issuperset(marks_of(adders)):
            # It never fitted there. As with sums, the one that has more of its writer decides.
            is_ahead, is_behind = (
                ahead(x.seen, y.seen).keys() & adders for x, y in ((holder, other), (other, holder))
            )
            return bool(is_ahead or (holder.is_first and not is_behind))
        if holder.doubted or (not adders and holder.is_blind_to(other)):
            if others_list.news(THINNED, holder) or other.is_blind_to(holder):
                self._clash(path, ())
            return True
        if lost := [*unseen({k: v for k, v in holder.notes.items() if k != WROTE}, other.seen)]:
            self._clash(path, lost)
        return False

    def _clash(self, path: Path, losers: Iterable[str]) -> None:
        self.clashes.append(path)
        self.losers.update(losers)

    def settled(
        self, start: Position[S], tree: Tree, ledger: Ledger, theirs: Tree, seen: Counts
    ) -> Merged[S]:
        """Go from one copy as far towards a merged tree as the rules allow."""
        try:
            state = start.outline.state(tree)
        except RulesError:
            nearest, refused = _nearest(start, list(changes(start.tree, tree)))
            state = start.outline.state(nearest)
            for path in refused:
                notes = at(theirs, path)
                self._clash(path, () if notes is ABSENT else unseen(notes, seen))
        ledger = replace(ledger, overruled=ledger.overruled | self.losers)
        return Merged(Position(start.outline, state, ledger), tuple(dict.fromkeys(self.clashes)))


def _both(a: Side, b: Side, *notes: str) -> dict[str, Any]:
    present = (note for note in notes if note in a.notes or note in b.notes)
    return {note: most(a.notes.get(note, {}), b.notes.get(note, {})) for note in present}


def _are_two(a: Side, b: Side) -> bool:
    """Whether each has added an item of their own, which only happens to be like the other's."""
    is_one = is_member(a.tree) or HELD in a.notes or HELD in b.notes or a.tree != b.tree
    is_shared = a.notes.get(WROTE, {}).items() & b.notes.get(WROTE, {}).items()
    is_named = isinstance(a.tree, dict) and "name" in a.tree
    return bool(a.news(WROTE, b) and b.news(WROTE, a) and not (is_one or is_shared or is_named))


def _topped_up(a: Side, b: Side) -> tuple[Tree, Tree]:
    """One side's number and sums, with the differences that only the other has seen."""
    value, sums = a.tree, dict(a.notes.get(SUMS, {}))
    for writer in ahead(b.seen, a.seen):
        own, theirs = sums.pop(writer, (0, 0)), b.notes.get(SUMS, {}).get(writer)
        sums |= {writer: theirs} if theirs else {}
        value = moved(value, Change(BY, (), own[1], theirs[1] if theirs else 0).difference)
    return value, sums


def _nearest(start: Position[S], wanted: list[Change]) -> tuple[Tree, list[Path]]:
    """Make the changes that the rules allow: a character's together, or else one by one."""
    tree, refused = start.tree, []

    def allows(*made: Change) -> bool:
        nonlocal tree
        tried = tree
        for change in made:
            tried = forced(tried, change)
        with suppress(RulesError):
            start.outline.state(tried)
            tree = tried
        return tree is tried

    groups = ([*group] for _, group in groupby(wanted, lambda change: change.path[:2]))
    waiting = [change for group in groups if not allows(*group) for change in group]
    # One change may have made room for another.
    for change in [each for each in waiting if not allows(each)]:
        if allows(change):
            continue
        refused.append(change.path)
        if change.kind == BY:
            # Two hits may add up to more than there is to lose, so go as far as can be gone.
            fits, fails = 0, int(change.difference)
            while abs(fails - fits) > 1:
                middle = (fits + fails) // 2
                is_allowed = allows(change._replace(new=moved(change.old, middle)))
                fits, fails = (middle, fails) if is_allowed else (fits, middle)
    return tree, refused
