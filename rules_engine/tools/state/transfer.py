"""Moves a character between games with their ledger, so that their copies can merge."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from rules_engine.rosters import BaseParty, named
from rules_engine.tools.state.changes import ADD, DROP, Change
from rules_engine.tools.state.history import History
from rules_engine.tools.state.ledger import WROTE, Ledger, Lineage, ahead, has
from rules_engine.tools.state.outline import ITEM, Path, at, digest, members, put
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import REPLACE, Brought, Event, Step

S = TypeVar("S")


def shared(mine: Session[S], theirs: Session[S]) -> list[Path]:
    """The paths of those who are in both of two games. A name alone does not show that."""
    own, other = mine.position, theirs.position

    def is_one(path: Path) -> bool:
        writers = (each.ledger.seen_by(path[-1]).keys() for each in (own, other))
        return bool(at(own.tree, path)["id"] or set.intersection(*map(set, writers)))

    both = set(members(other.tree))
    return [path for path in members(own.tree) if path in both and is_one(path)]


def alone(session: Session[Any], key: str) -> Session[Any]:
    """A game of one character, who has all that they need to merge back."""
    party: BaseParty[Any] = session.position.state
    path, _, own = _brought(session, ("characters", ITEM + key))
    ledger = replace(own, seen={}, notes=put({}, path, own.notes), beyond={path[-1]: own.seen})
    origin = digest(json.dumps([session.origin, key, own.seen], sort_keys=True))
    state = party.alone(named(party.characters, key))
    return session.having(state, Lineage(origin, ledger=ledger), History())


def step_bringing(
    mine: Session[S], theirs: Session[S], paths: Iterable[Path], event: Event
) -> Step:
    """The step that merges another game's versions of some characters into mine."""
    brings = tuple(_brought(theirs, path) for path in paths)
    spent = [change for each in brings for change in _spent(mine, theirs, each.path)]
    return Step("", event, changes=tuple(spent), brings=brings)


def adding(
    mine: Session[S], theirs: Session[S], state: S, says: str, *, id: str, by: str
) -> Session[S]:
    """My game in a new state. Those whom it takes from another game bring their ledgers."""
    made = mine.position.changes_to(mine.position.at(mine.tracker.without_secrets(state)))
    added = {change.path for change in made if change.kind == ADD}
    brings = tuple(
        _brought(theirs, path) for path in members(theirs.position.tree) if path in added
    )
    return mine.taking(Step(says, Event(REPLACE, id=id, by=by), changes=made, brings=brings))


def _brought(session: Session[Any], path: Path) -> Brought:
    ledger = session.lineage.ledger
    notes = {key: each for key, each in ledger.notes_at(path).items() if key != WROTE}
    seen = ledger.seen_by(path[-1])
    overruled = frozenset(mark for mark in ledger.overruled if has(seen, mark))
    own = Ledger(seen, notes, ledger.blind, overruled=overruled)
    return Brought(path, at(session.position.tree, path), own)


def _spent(mine: Session[Any], theirs: Session[Any], path: Path) -> list[Change]:
    """What travels with a character, such as a reroll, and has been used up in the other game."""
    key = path[-1]
    own, other = (each.lineage.ledger.seen_by(key) for each in (mine, theirs))
    if not (isinstance(mine.state, BaseParty) and path[0] == "characters" and ahead(other, own)):
        return []
    had, has_now = (alone(each, key.removeprefix(ITEM)).position for each in (mine, theirs))
    made = (c for c in had.changes_to(has_now) if c.kind == DROP and c.path[0] != path[0])
    # One that they never knew of has not been used.
    notes = mine.lineage.ledger.notes_at
    return [change for change in made if not ahead(notes(change.path).get(WROTE, {}), other)]
