"""A tracker's game in progress. Every action, undo and redo goes through it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rules_engine.dice.real import TypedDice
from rules_engine.dice.sources import Dice
from rules_engine.tools.forms.form import settled
from rules_engine.tools.forms.rulings import Rulings
from rules_engine.tools.state import undoing
from rules_engine.tools.state.game_copy import GameCopy
from rules_engine.tools.state.history import steps_in_force
from rules_engine.tools.state.intent import NO_EDIT, Edit
from rules_engine.tools.state.steps import EDIT, Event, Step
from rules_engine.tools.state.tracker import Action, action_key, action_named, take

S = TypeVar("S")


@dataclass(frozen=True)
class Session(GameCopy[S]):
    """A tracker's game. It never changes: each method gives a new one.

    Attributes:
        tracker: What is being played.
        name: The name of its save, such as `marsh.boat`.
        state: The state now.
        rulings: The rulings that it is played under.
        keeps_rulings: Whether those stay as they are when the reader changes their own.
        done: The result of the last action, with any roll to show.
    """

    @property
    def events(self) -> list[Event]:
        """The events of the whole game, without those that were undone."""
        steps = [step for step in steps_in_force(self.history.backwards()) if step.mark]
        return [step.secret.event if step.secret else step.event for step in reversed(steps)]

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
        """The game after replaying all its events from the start, under the present rules."""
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

    def edited(
        self, action: Action[S, Any], dice: Dice, edit: Edit, *, id: str = "", by: str = ""
    ) -> Session[S]:
        # As `act`, for a form of which the player may have changed only some inputs.
        id, drawn = id or f"e{self.history.count + 1}", len(dice.drawn)
        action = action.on(self.state, self.rulings).within(self.tracker, id)
        done = take(action, dice)
        faces = tuple(draw.face for draw in dice.drawn[drawn:])
        step = Step(done.says, Event(action_key(action), settled(action), faces, id, by))
        return replace(self.recording(step, done.state, action, edit), done=done)
