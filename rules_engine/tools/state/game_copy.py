"""One device's copy of a game: its state, lineage and history, and how a step is recorded."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from rules_engine.dice.real import TypedDice
from rules_engine.errors import RulesError, require
from rules_engine.language import tr
from rules_engine.tools.forms.rulings import Rulings
from rules_engine.tools.state import secrets
from rules_engine.tools.state.history import History, steps_in_force
from rules_engine.tools.state.intent import NO_EDIT, Edit, as_meant
from rules_engine.tools.state.ledger import Ledger, Lineage
from rules_engine.tools.state.outline import digest
from rules_engine.tools.state.position import Position
from rules_engine.tools.state.records import from_data, to_data
from rules_engine.tools.state.replay import MOVED_ON, Rules
from rules_engine.tools.state.steps import REPLACE, Event, Step
from rules_engine.tools.state.tracker import Action, Done, Tracker, take

S = TypeVar("S")


@dataclass(frozen=True)
class GameCopy(Generic[S]):
    """The part of a `Session` that saves, undo and merging work on. Authors need none of it."""

    tracker: Tracker[S, Any]
    name: str
    state: S
    rulings: Rulings = field(default_factory=Rulings)
    keeps_rulings: bool = False
    done: Done[S] | None = field(default=None, compare=False, kw_only=True)
    _lineage: Lineage = field(default=Lineage(), kw_only=True)
    _history: History = field(default_factory=History, kw_only=True)

    @property
    def lineage(self) -> Lineage:
        """Which game this is a copy of, and what has reached it."""
        return self._lineage

    @property
    def history(self) -> History:
        """Its steps, its undo and its redo."""
        return self._history

    @property
    def rules(self) -> Rules[S]:
        """Its tracker and its kind of rulings, which replay its events."""
        return Rules(self.tracker, type(self.rulings))

    @property
    def origin(self) -> str:
        """What all its copies have alike. A game in which nothing is done is known by its state."""
        return self.lineage.origin or digest(json.dumps(to_data(self.state), sort_keys=True))

    @property
    def is_blank(self) -> bool:
        """Whether its state is the one that it starts with."""
        return bool(self.state == self.tracker.start())

    @cached_property
    def position(self) -> Position[S]:
        """Its state without secrets. Merging goes by that, so every copy gets the same result."""
        state = self.tracker.without_secrets(self.state)
        return Position(self.tracker.outline(state), state, self.lineage.ledger)

    @property
    def whole(self) -> Position[S]:
        """Its whole state, under the ledger of its secrets."""
        return Position(self.position.outline, self.state, self.lineage.secrets)

    def veiled(self) -> Self:
        """The game with no secret in its state or its lineage. Its steps still have theirs."""
        return self.having(self.position.state, replace(self.lineage, secrets=Ledger(), keys=()))

    def having(
        self, state: S | None = None, lineage: Lineage | None = None, history: History | None = None
    ) -> Self:
        """The game with any of these in place of its own."""
        state = self.state if state is None else state
        lineage, history = lineage or self.lineage, history or self.history
        return replace(self, state=state, done=None, _lineage=lineage, _history=history)

    def positioned(self, position: Position[S]) -> Self:
        """The game at another position, with the secrets that it has now."""
        state = secrets.restored(self.tracker, position.state, self.state)
        return self.having(state, replace(self.lineage, ledger=position.ledger))

    def as_copy(self, copy: str) -> Self:
        """The game as a new copy, whose events are numbered afresh so no mark is used twice."""
        return self.having(lineage=replace(self.lineage, origin=self.origin, copy=copy))

    def has_lost(self, step: Step) -> bool:
        """Whether a step in the log is set aside, or overruled by a change that still stands."""
        ledger = self.lineage.ledger
        if not (step.says and step.mark in ledger.lost):
            return False
        return step.mark in ledger.aside or not self.position.shows(step.changes)

    def line(self, step: Step) -> str:
        """A step's line in the log, which says if it has been set aside."""
        if not self.has_lost(step):
            return step.says
        is_aside = step.mark in self.lineage.ledger.aside
        reason = step.reason or MOVED_ON if is_aside else tr("Another change stands in its place.")
        # Translators: Both are sentences: what someone did, and why it no longer counts.
        return tr("Set aside: {action} {reason}", action=step.says, reason=reason)

    def lines(self, backwards: Iterable[Step] | None = None) -> Iterator[str]:
        """The log, from the latest line. By default, it has only the steps that are at hand."""
        steps = reversed(self.history.recent) if backwards is None else backwards
        later = self.rulings.changes()
        for step in steps_in_force(steps):
            if step.is_ruled and step.rulings != later:
                yield from filter(None, [type(self.rulings).change_between(step.rulings, later)])
                later = dict(step.rulings)
            yield from filter(None, [self.line(step)])

    def changed_to(self, state: S, says: str, *, id: str = "", by: str = "") -> Self:
        """The game after an event that replaces its whole state."""
        return self.recording(Step(says, Event(REPLACE, id=id, by=by)), state)

    def recording(
        self, step: Step, state: S, action: Action[S, Any] | None = None, edit: Edit = NO_EDIT
    ) -> Self:
        """The game in a new state, with the step that led there worked out and noted."""
        # Reading it back refuses the action, rather than write a save that would not open.
        state, public = from_data(type(self.state), to_data(state)), self.tracker.without_secrets
        before, event = self.position, step.event
        after = before.at(public(state))

        def tried(on: S) -> Position[S] | None:
            assert action
            try:
                again = action.filled(event.values).on(on, self.rulings)
                return before.at(public(take(again, TypedDice(event.faces)).state))
            except RulesError:
                return None

        step = step._replace(changes=before.changes_to(after))
        if action:
            step = as_meant(step, before, after, tried(state) if step.changes else None, edit)
        if secrets.has_secrets(self.tracker, self.state, state):
            is_open = not action or tried(before.state) == after
            step = secrets.concealed(
                self.tracker, before.at(self.state), step, state, is_open=is_open
            )
        session, step = self.marking(step)
        step = step._replace(rulings=self.rulings.changes()) if step.is_ruled else step
        after = after.under(before.ledger.noting(step.mark, step.changes))
        return session.having(state, replace(session.lineage, ledger=after.ledger)).noting(step)

    def taking(self, step: Step) -> Self:
        """The game after a step from elsewhere or earlier, taken as a new event of this copy's."""
        wanted = tuple(map(self.position.knowing, step.effect))
        session, step = self.marking(step._replace(mark="", changes=wanted, did=None))
        position, step, _ = self.rules.replay_step(session.position, step)
        require(step.mark not in position.ledger.aside, step.reason)
        step = step._replace(changes=step.changes if step.brings else step.effect, did=None)
        session = session.positioned(position)
        return session.having(secrets.changed_by(self.tracker, session.whole, step)).noting(step)

    def marking(self, step: Step) -> tuple[Self, Step]:
        """Give a step its mark. The first event of a game also names it, and its first copy."""
        session, lineage, event = self, self.lineage, step.event
        if not lineage.origin:
            origin = digest(f"{event.by} {event.id}") if self.is_blank else self.origin
            lineage = replace(lineage, origin=origin, copy=lineage.copy or event.id)
            session = self.having(lineage=lineage)
        mark = step.mark or lineage.ledger.next_mark(lineage.writer(event.by))
        clock, version = sum(lineage.ledger.seen.values()), self.tracker.version
        return session, step._replace(mark=mark, clock=clock, version=version)

    def noting(self, step: Step) -> Self:
        """The game with a step in its history, as the next to undo."""
        lineage = secrets.noted(self.lineage, step)
        return self.having(lineage=lineage, history=self.history.then(step).undoable(step))
