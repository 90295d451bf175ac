"""Compares the reader's game with another copy, and works out their merge and conflicts."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from rules_engine.errors import RulesError
from rules_engine.rosters import BaseParty
from rules_engine.tools.screens.request import Stamp
from rules_engine.tools.state import merging, transfer, undoing
from rules_engine.tools.state.merging import MINE, THEIRS, Merge
from rules_engine.tools.state.outline import Path, at, digest, members, put
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import REPLACE, Event

# The draft that has the reader's choice for each conflict.
PICKS = "link-picks"


class Conflict(NamedTuple):
    """A part that the two copies have changed in ways that cannot both count.

    Attributes:
        stands: Whose version a merge has unless the reader picks. It is empty for a blend.
        sides: Those whose versions the rules allow.
    """

    path: Path
    stands: str
    sides: tuple[str, ...]

    @property
    def name(self) -> str:
        """What the reader's choice is called in the draft."""
        return f"pick-{digest(repr(self.path))}"


def _is_alone(session: Session[Any]) -> bool:
    """Whether a game has one character, and nothing that would not travel with them."""
    party = session.state
    if not (isinstance(party, BaseParty) and len(party.characters) == 1):
        return False
    return bool(replace(party.alone(party.characters[0]), acted=party.acted) == party)


class Comparison:
    """The reader's own game beside another copy, with their `picks` for its conflicts."""

    def __init__(
        self,
        own: Session[Any],
        other: Session[Any],
        picks: Mapping[str, str],
        stamp: Stamp,
        *,
        is_live: bool,
    ) -> None:
        self.own, self.other, self.picks, self.stamp = own, other, picks, stamp
        self.copies = {MINE: own, THEIRS: other}
        self.is_same_game = merging.is_same_game(own, other)
        self.shared = [] if self.is_same_game else transfer.shared(own, other)
        self.cast = len([*members(other.position.tree)])
        # A player who has only their own character gets the rest of the game round them.
        self.takes_whole = not is_live and len(self.shared) == 1 < self.cast and _is_alone(own)

    @property
    def can_merge(self) -> bool:
        """Whether the two are one game, or have a character in common."""
        return self.is_same_game or bool(self.shared)

    @cached_property
    def merge(self) -> Merge[Any]:
        """The merge as it is before the reader picks."""
        if not self.takes_whole:
            return merging.merge(self.own, self.other, **self.stamp)
        whole = undoing.adopted(self.own, self.other, self.stamp["id"])
        return merging.merge(whole, self.own, **self.stamp)._replace(is_change=True)

    @cached_property
    def conflicts(self) -> list[Conflict]:
        """The conflicts that the reader can decide."""
        found, merged = [], self.merge.session.position.tree
        for path in self.merge.clashes:
            has = [
                s for s, c in self.copies.items() if at(c.position.tree, path) == at(merged, path)
            ]
            sides = [s for s, c in self.copies.items() if merging.can_pick(self.merge, c, path)]
            if {*sides} - {*has}:
                found.append(Conflict(path, "".join(has[:1]), tuple(sides)))
        return found

    @cached_property
    def result(self) -> Session[Any]:
        """The merge with the reader's picks."""
        session, event = self.merge.session, Event(REPLACE, **self.stamp)
        for conflict in self.conflicts:
            if (side := self.picks.get(conflict.name, "")) in conflict.sides:
                # One pick may rule out another.
                with suppress(RulesError):
                    session = merging.picked(session, self.copies, conflict.path, side, event)
        return session

    def ways(self) -> Mapping[str, Any]:
        """The states that would add to the result those whom only the other game has."""
        if self.is_same_game or self.takes_whole:
            return {}
        mine, theirs = self.result, self.other.position
        tree = theirs.tree
        for path in self.shared:
            tree = put(tree, path, at(mine.position.tree, path))
        state = theirs.state
        with suppress(RulesError):
            state = theirs.outline.state(tree)
        return mine.tracker.merges(mine.state, state)
