"""Keeps a game's secrets apart, so that a copy for players can simply be given without them.

An event that used or changed a secret is recorded by its public result alone. The rest of it is the
step's `secret`, and is noted in a ledger of its own.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from rules_engine.errors import RulesError
from rules_engine.tools.state.ledger import Lineage, parted
from rules_engine.tools.state.position import Patch, Position
from rules_engine.tools.state.steps import EDIT, SECRET, Event, Secret, Step
from rules_engine.tools.state.tracker import Tracker

S = TypeVar("S")


def has_secrets(tracker: Tracker[S, Any], *states: S) -> bool:
    """Whether anything is secret in any of some states."""
    return any(tracker.without_secrets(state) != state for state in states)


def restored(tracker: Tracker[S, Any], state: S, known: S) -> S:
    """A state with the secrets of another, in place of its own."""
    public = tracker.without_secrets(state)
    return tracker.with_secrets(public, known) if has_secrets(tracker, known) else public


def concealed(
    tracker: Tracker[S, Any], whole: Position[S], step: Step, after: S, *, is_open: bool
) -> Step:
    """A step as players may know it. One that `is_open` needed no secret to turn out as it did."""
    made, unmade = (
        whole.at(restored(tracker, new, old)).changes_to(whole.at(new))
        for old, new in ((whole.state, after), (after, whole.state))
    )
    secret = Secret(step.event, made, unmade)
    if is_open and not made:
        return step._replace(secret=secret) if unmade else step
    event = Event(SECRET, id=step.event.id, by=step.event.by)
    return step._replace(event=event, way=EDIT, secret=secret)


def changed_by(tracker: Tracker[S, Any], whole: Position[S], step: Step) -> S:
    """A state with what a step does to its secrets, as far as that still fits."""
    if step.secret:
        with suppress(RulesError):
            made = Patch(whole, step.mark, yields=True).make(step.secret.changes).finished()
            return restored(tracker, whole.state, made.state)
    return whole.state


def noted(lineage: Lineage, step: Step) -> Lineage:
    """The lineage once a step of this copy's has changed any secrets."""
    if not (step.secret and step.secret.changes):
        return lineage
    mark = lineage.secrets.next_mark(parted(step.mark)[0])
    return replace(lineage, secrets=lineage.secrets.noting(mark, step.secret.changes))
