"""A game in progress, as a checkpoint and the events since. All play goes through it."""

from __future__ import annotations

import json
from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from rules_engine.dice.real import TypedDice
from rules_engine.dice.sources import Dice
from rules_engine.errors import RulesError, require, unknown
from rules_engine.language import Wording, tr
from rules_engine.tools.forms.choices import OptionalChoice
from rules_engine.tools.forms.form import settled
from rules_engine.tools.forms.rulings import Rulings
from rules_engine.tools.state.history import (
    FOLLOW,
    MAX_UNDO,
    REPLACE,
    RULINGS,
    SECRET,
    Event,
    History,
    Lineage,
    Past,
    digest,
)
from rules_engine.tools.state.records import from_data, to_data
from rules_engine.tools.state.tracker import Action, Done, Tracker, action_key, take

S = TypeVar("S")

# A game that takes another's place brings few enough events for undo to reach back past them.
_BROUGHT = 24
_MOVED_ON = Wording("The game had moved on.")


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
    _history: History | None = field(default=None, kw_only=True)
    # Data that has been read, and its state. A merge comes back to the same data many times.
    _read: tuple[object, S] | None = field(default=None, compare=False, repr=False, kw_only=True)

    @property
    def events(self) -> list[Event]:
        """The events since the checkpoint."""
        return [past.event for past in self.history.past]

    @property
    def log(self) -> tuple[str, ...]:
        """What has happened, in words."""
        return self.history.log

    def apply(self, event: Event) -> Session[S]:
        """The game after an event. The same event always gives the same game."""
        if event.action in (RULINGS, FOLLOW):
            follows = event.action == FOLLOW
            rulings = type(self.rulings).read(event.values)
            after = replace(self, rulings=rulings, keeps_rulings=self.keeps_rulings and not follows)
            return self._then(after, event, tr("The game takes your rulings.") if follows else "")
        action = self.action(event.action).filled(event.values)
        return self.act(action, TypedDice(event.faces), id=event.id, by=event.by)

    def act(self, action: Action[S, Any], dice: Dice, *, id: str = "", by: str = "") -> Session[S]:
        """Take an action with these dice, which makes an event of it."""
        id, before = id or f"e{self.history.count + 1}", len(dice.drawn)
        action = action.on(self.state, self.rulings).within(self.tracker, id)
        done = take(action, dice)
        faces = tuple(draw.face for draw in dice.drawn[before:])
        event = Event(action_key(action), settled(action), faces, id, by)
        return self._then(replace(self, state=done.state, done=done), event, done.says)

    def action(self, name: str) -> Action[S, Any]:
        """One of the tracker's actions, by its key or the name of its class."""
        kinds = {action_key(kind): kind for kind in self.tracker.actions}
        found = kinds.get(name) or {k.__name__: k for k in self.tracker.actions}.get(name)
        if found is None:
            # Translators: The kind in "There is no {kind} called {name}."
            raise unknown(tr("action"), name, kinds)
        return found()

    def under(self, rulings: Rulings) -> Session[S]:
        """The game as it goes on under other rulings."""
        if rulings.changes() == self.rulings.changes():
            return self
        return self.apply(Event(RULINGS, rulings.changes()))

    def undone(self) -> Session[S]:
        """The game without this copy's last action. What others have done since is taken again."""
        history = self.history
        place = history.last_own
        if place is None:
            raise RulesError(
                tr("There is nothing of yours to undo.")
                if history.past
                else tr("There is nothing to undo.")
            )
        step, later = history.past[place], history.past[place + 1 :]
        lineage = history.lineage.striking(step.mark) if step.mark else history.lineage
        if not step.displaced and any(each.mark for each in later):
            after = self.restored(history._replace(lineage=lineage)).without({step.mark})
            after = after.ruled_as(self)
            redone = after.retaken(step, (history.checkpoint, *history.past)[place]).history.past[
                -1
            ]
            return after.restored(
                after.history._replace(undone=() if redone.is_aside else (redone,))
            )
        if displaced := step.displaced:
            step, lineage = step._replace(displaced=lineage), displaced
        # A note of the rulings goes with the action that it was made for.
        first = place
        while (
            first
            and history.past[first - 1].event.action == RULINGS
            and not history.past[first - 1].says
        ):
            first -= 1
        undone = (*history.undone, *(*history.past[first:place], step, *later)[::-1])
        return self.restored(
            history._replace(past=history.past[:first], undone=undone, lineage=lineage)
        )

    def redone(self) -> Session[S]:
        """The game as it was before the last undo, with the same dice."""
        history = self.history
        past, undone, lineage = list(history.past), list(history.undone), history.lineage
        require(undone, tr("There is nothing to redo."))
        while len(undone) > 1 and undone[-1].event.action == RULINGS:
            past.append(undone.pop())
        step = undone.pop()
        if displaced := step.displaced:
            step, lineage = step._replace(displaced=lineage), displaced
        past.append(step)
        # What came with it from another copy comes back with it.
        while undone and (
            undone[-1].is_theirs or (undone[-1].event.action == RULINGS and undone[-1].says)
        ):
            past.append(undone.pop())
        lineage = lineage.striking(step.mark) if step.mark else lineage
        return self.restored(
            history._replace(past=tuple(past), undone=tuple(undone), lineage=lineage)
        )

    def replayed(self) -> Session[S]:
        """The game that today's rules make of its events, from the checkpoint."""
        session = self.restored(self.history._replace(past=(), undone=()))
        for step in self.history.past:
            if step.event.action not in (REPLACE, SECRET) and not step.is_aside:
                after = session.apply(step.event).history.past[-1]
                session = session._with(
                    step._replace(game=after.game, says=after.says or step.says)
                )
            else:
                session = session._with(step)
        return session.restored(session.history._replace(lineage=self.history.lineage))

    # The rest is for saves, merging and screens.

    @property
    def can_undo(self) -> bool:
        return self.history.last_own is not None

    @property
    def history(self) -> History:
        return self._history or History(Past(Event(REPLACE), "", self._data(), ()))

    @property
    def origin(self) -> str:
        # A game from before saves had an origin is known by its state.
        history = self.history
        return history.lineage.origin or digest(json.dumps(history.now["state"], sort_keys=True))

    def noted(self) -> Session[S]:
        # For a copy that was given other rulings with no event to say so.
        return self.apply(Event(RULINGS, self.rulings.changes()))

    def restored(self, history: History) -> Session[S]:
        game, read = history.now, self._read
        if not (read and read[0] is game["state"]):
            read = game["state"], from_data(type(self.state), game["state"])
        return replace(
            self,
            state=read[1],
            rulings=type(self.rulings).readable(game["rulings"])[0],
            keeps_rulings=from_data(bool, game["keeps_rulings"]),
            done=None,
            _history=history,
            _read=read,
        )

    def changed_to(self, state: S, says: str, *, id: str = "", by: str = "") -> Session[S]:
        return self._then(replace(self, state=state, done=None), Event(REPLACE, id=id, by=by), says)

    def replaced_by(
        self, other: Session[S], says: str, *, id: str = "", by: str = ""
    ) -> Session[S]:
        own, brought = self.history, other.history.latest(_BROUGHT)
        game = brought.checkpoint.game if brought.past else other._data()
        log = None if brought.checkpoint.log == own.log else brought.checkpoint.log
        event = Event(REPLACE, id=id, by=by)
        start = Past(event, "" if brought.past else says, game, log, displaced=own.lineage)
        steps = [start, *(step._replace(is_theirs=True) for step in brought.past)]
        after = self._with(*steps, lineage=replace(brought.lineage, copy=id))
        return after.ruled_as(other, says) if brought.past else after

    def ruled_as(self, other: Session[S], says: str = "") -> Session[S]:
        after = replace(self, rulings=other.rulings, keeps_rulings=other.keeps_rulings)
        if not says and after._data() == self.history.now:
            return self
        return self._with(Past(Event(RULINGS, other.rulings.changes()), says, after._data()))

    def without(self, marks: Container[str]) -> Session[S]:
        history = self.history
        places = (
            place for place, step in enumerate(history.past) if step.mark and step.mark in marks
        )
        first = next(places, len(history.past))
        session = self.restored(history._replace(past=history.past[:first], undone=()))
        for before, step in history.shortened(first).steps():
            session = session if step.mark in marks else session.retaken(step, before)
        return session

    def retaken(self, step: Past, before: Past) -> Session[S]:
        now = self.history.now
        if step.is_aside or step.event.action == SECRET:
            return self._with(step._replace(game=now))
        ruled = self.under(type(self.rulings).readable(step.game["rulings"])[0])
        # On the state that it was made for, it turns out as it did, whatever the rules now say.
        if before.game["state"] == now["state"]:
            return ruled._with(
                step._replace(game=ruled.history.now | {"state": step.game["state"]})
            )
        try:
            require(step.event.action != REPLACE, _MOVED_ON)
            taken = ruled.apply(self._as_meant(step.event)).history.past[-1]
        except RulesError as problem:
            # The reason might name what is hidden.
            reason = _MOVED_ON if step.is_secret else problem.shown
            # Translators: Both are sentences: what someone did, and why it no longer counts.
            says = tr("Set aside: {action} {reason}", action=step.says, reason=reason)
            return self._with(step._replace(says=says, game=now, is_aside=True))
        return ruled._with(step._replace(says=taken.says, game=taken.game))

    def _as_meant(self, event: Event) -> Event:
        """A choice that was not on offer stays unmade, so that no blow lands on a newcomer."""
        inputs = self.action(event.action).inputs.items()
        unmade = {name: each.none for name, each in inputs if isinstance(each, OptionalChoice)}
        return replace(event, values={**unmade, **event.values})

    def _data(self) -> dict[str, Any]:
        state, rulings = to_data(self.state), self.rulings.changes()
        return {"state": state, "rulings": rulings, "keeps_rulings": self.keeps_rulings}

    def _then(self, after: Session[S], event: Event, says: str) -> Session[S]:
        mark, lineage = "", self.history.lineage
        if event.action not in (RULINGS, FOLLOW):
            mark, lineage = lineage.marking(event.by)
            is_new = not lineage.origin and self.state == self.tracker.start()
            lineage = replace(lineage, origin=digest(mark + event.id) if is_new else self.origin)
        is_secret = self.tracker.with_secrets(after.state, self.state) != after.state
        lineage = replace(lineage, secrets=lineage.secrets + is_secret)
        step = Past(event, says, after._data(), mark=mark, is_secret=is_secret)
        return replace(self._with(step, lineage=lineage), done=after.done)

    def _with(self, *steps: Past, lineage: Lineage | None = None) -> Session[S]:
        history = self.history
        past, lineage = (*history.past, *steps), lineage or history.lineage
        history = history._replace(past=past, undone=(), lineage=lineage)
        while sum(step.event.action != RULINGS for step in history.past) > MAX_UNDO:
            history = history.shortened()
        # Reading it back refuses the action, rather than write a save that would not open.
        return self.restored(history)
