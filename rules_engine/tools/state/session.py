"""A game in progress: its state, its lineage and its history. All play goes through it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from rules_engine.dice.real import TypedDice
from rules_engine.dice.sources import Dice
from rules_engine.errors import RulesError, require
from rules_engine.language import tr
from rules_engine.tools.forms.form import settled
from rules_engine.tools.forms.rulings import Rulings
from rules_engine.tools.state import secrets, undoing
from rules_engine.tools.state.history import History, steps_in_force
from rules_engine.tools.state.intent import NO_EDIT, Edit, as_meant
from rules_engine.tools.state.ledger import Lineage
from rules_engine.tools.state.outline import digest
from rules_engine.tools.state.position import Position
from rules_engine.tools.state.records import from_data, to_data
from rules_engine.tools.state.replay import MOVED_ON, Rules
from rules_engine.tools.state.steps import EDIT, REPLACE, Event, Step
from rules_engine.tools.state.tracker import Action, Done, Tracker, action_key, action_named, take

S = TypeVar("S")


@dataclass(frozen=True)
class Session(Generic[S]):
    """A tracker's game. It never changes: each method gives a new one.

    Attributes:
        tracker: What is being played.
        name: The name of its save, such as `marsh.boat`.
        state: The state now.
        rulings: The rulings that it is played under.
        keeps_rulings: Whether those stay as they are when the reader changes their own.
        done: What the last action left, with any roll to show.
    """

    tracker: Tracker[S, Any]
    name: str
    state: S
    rulings: Rulings = field(default_factory=Rulings)
    keeps_rulings: bool = False
    done: Done[S] | None = field(default=None, compare=False, kw_only=True)
    _lineage: Lineage = field(default=Lineage(), kw_only=True)
    _history: History = field(default_factory=History, kw_only=True)

    @property
    def events(self) -> list[Event]:
        """The events of the whole game, without those that were undone."""
        steps = steps_in_force(self.history.backwards())
        return [step.secret.event if step.secret else step.event for step in steps if step.mark][
            ::-1
        ]

    @property
    def log(self) -> tuple[str, ...]:
        """What has happened, in words."""
        return tuple(self.lines(self.history.backwards()))[::-1]

    def apply(self, event: Event) -> Session[S]:
        """The game after an event. The same event always gives the same game."""
        action = self.action(event.action).filled(event.values)
        return self.act(action, TypedDice(event.faces), id=event.id, by=event.by)

    def act(self, action: Action[S, Any], dice: Dice, *, id: str = "", by: str = "") -> Session[S]:
        """Take an action with these dice, which makes an event of it."""
        return self.edited(action, dice, NO_EDIT, id=id, by=by)

    def action(self, name: str) -> Action[S, Any]:
        """One of the tracker's actions, by its key or the name of its class."""
        return action_named(self.tracker, name)

    def under(self, rulings: Rulings) -> Session[S]:
        """The game as it goes on under other rulings."""
        return self if rulings == self.rulings else replace(self, rulings=rulings)

    def undone(self) -> Session[S]:
        """The game without this copy's last action or merge. What others have done since stays."""
        return undoing.undone(self)

    def redone(self) -> Session[S]:
        """The game as it was before the last undo, with the same dice."""
        return undoing.redone(self)

    def replayed(self) -> Session[S]:
        """The game that today's rules make of its events, from the start."""
        session = Session(self.tracker, self.name, self.tracker.start(), self.rulings)
        for step in [*steps_in_force(self.history.backwards())][::-1]:
            if not step.mark or step.mark in self.lineage.ledger.aside:
                session = session.having(history=session.history.then(Step(self.line(step))))
            elif step.way == EDIT:
                session = session.taking(step)
            else:
                session = session.under(self.rules.rulings.readable(step.rulings)[0])
                session = session.apply(step.event)
        return session.under(self.rulings)

    # The rest is for saves, merging and screens.

    @property
    def lineage(self) -> Lineage:
        return self._lineage

    @property
    def history(self) -> History:
        return self._history

    @property
    def rules(self) -> Rules[S]:
        return Rules(self.tracker, type(self.rulings))

    @property
    def origin(self) -> str:
        # A game in which nothing has been done is known by its state.
        return self.lineage.origin or digest(json.dumps(to_data(self.state), sort_keys=True))

    @property
    def is_blank(self) -> bool:
        return bool(self.state == self.tracker.start())

    @cached_property
    def position(self) -> Position[S]:
        # Merging goes by what players may know, so that every copy comes to the same result.
        state = self.tracker.without_secrets(self.state)
        return Position(self.tracker.outline(state), state, self.lineage.ledger)

    def having(
        self, state: S | None = None, lineage: Lineage | None = None, history: History | None = None
    ) -> Session[S]:
        state = self.state if state is None else state
        lineage, history = lineage or self.lineage, history or self.history
        return replace(self, state=state, done=None, _lineage=lineage, _history=history)

    def positioned(self, position: Position[S]) -> Session[S]:
        state = secrets.restored(self.tracker, position.state, self.state)
        return self.having(state, replace(self.lineage, ledger=position.ledger))

    def as_copy(self, copy: str) -> Session[S]:
        # Its own events are numbered afresh, so that no mark is used twice.
        return self.having(lineage=replace(self.lineage, origin=self.origin, copy=copy))

    def line(self, step: Step) -> str:
        if not (step.says and step.mark in self.lineage.ledger.lost):
            return step.says
        is_aside = step.mark in self.lineage.ledger.aside
        if not is_aside and self.position.shows(step.changes):
            return step.says
        reason = step.reason or MOVED_ON if is_aside else tr("Another change stands in its place.")
        # Translators: Both are sentences: what someone did, and why it no longer counts.
        return tr("Set aside: {action} {reason}", action=step.says, reason=reason)

    def lines(self, backwards: Iterable[Step] | None = None) -> Iterator[str]:
        # From the latest. By default, only those that are at hand.
        steps = reversed(self.history.recent) if backwards is None else backwards
        later = self.rulings.changes()
        for step in steps_in_force(steps):
            if step.is_ruled and step.rulings != later:
                yield from filter(None, [type(self.rulings).change_between(step.rulings, later)])
                later = dict(step.rulings)
            yield from filter(None, [self.line(step)])

    def edited(
        self, action: Action[S, Any], dice: Dice, edit: Edit, *, id: str = "", by: str = ""
    ) -> Session[S]:
        id, drawn = id or f"e{self.history.count + 1}", len(dice.drawn)
        action = action.on(self.state, self.rulings).within(self.tracker, id)
        done = take(action, dice)
        faces = tuple(draw.face for draw in dice.drawn[drawn:])
        step = Step(done.says, Event(action_key(action), settled(action), faces, id, by))
        return replace(self.recording(step, done.state, action, edit), done=done)

    def changed_to(self, state: S, says: str, *, id: str = "", by: str = "") -> Session[S]:
        return self.recording(Step(says, Event(REPLACE, id=id, by=by)), state)

    def recording(
        self, step: Step, state: S, action: Action[S, Any] | None = None, edit: Edit = NO_EDIT
    ) -> Session[S]:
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
            step = secrets.concealed(self, step, state, is_open=is_open)
        session, step = self.marking(step)
        step = step._replace(rulings=self.rulings.changes()) if step.is_ruled else step
        after = after.under(before.ledger.noting(step.mark, step.changes))
        return session.having(state, replace(session.lineage, ledger=after.ledger)).noting(step)

    def taking(self, step: Step) -> Session[S]:
        # A step that was worked out elsewhere or earlier, as a new event of this copy's.
        wanted = tuple(map(self.position.knowing, step.effect))
        session, step = self.marking(step._replace(mark="", changes=wanted, did=None))
        position, step, _ = self.rules.retaken(session.position, step)
        require(step.mark not in position.ledger.aside, step.reason)
        step = step._replace(changes=step.changes if step.brings else step.effect, did=None)
        return secrets.changed_by(session.positioned(position), step).noting(step)

    def marking(self, step: Step) -> tuple[Session[S], Step]:
        # The first event of a game names it, and its first copy.
        session, lineage, event = self, self.lineage, step.event
        if not lineage.origin:
            origin = digest(f"{event.by} {event.id}") if self.is_blank else self.origin
            lineage = replace(lineage, origin=origin, copy=lineage.copy or event.id)
            session = self.having(lineage=lineage)
        mark = step.mark or lineage.ledger.next_mark(lineage.writer(event.by))
        clock, version = sum(lineage.ledger.seen.values()), self.tracker.version
        return session, step._replace(mark=mark, clock=clock, version=version)

    def noting(self, step: Step) -> Session[S]:
        lineage = secrets.noted(self.lineage, step)
        return self.having(lineage=lineage, history=self.history.then(step).undoable(step))
