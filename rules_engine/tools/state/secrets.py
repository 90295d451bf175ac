"""Keeps a game's secrets apart, so that a copy for players can simply be given without them.

An event that used or changed a secret is recorded by its public result alone. The rest of it is the
step's `secret`, and is noted in a ledger of its own.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from rules_engine.errors import RulesError
from rules_engine.tools.state.changes import SET
from rules_engine.tools.state.ledger import Ledger, Lineage, ahead, parted
from rules_engine.tools.state.outline import ABSENT, at, members, put
from rules_engine.tools.state.position import Patch, Position
from rules_engine.tools.state.steps import EDIT, SECRET, Event, Secret, Step
from rules_engine.tools.state.three_way import three_way
from rules_engine.tools.state.tracker import Tracker

if TYPE_CHECKING:
    from rules_engine.tools.state.session import Session

S = TypeVar("S")

_MOST_KEYS = 8


def has_secrets(tracker: Tracker[S, Any], *states: S) -> bool:
    """Whether anything is secret in any of some states."""
    return any(tracker.without_secrets(state) != state for state in states)


def restored(tracker: Tracker[S, Any], state: S, known: S) -> S:
    """A state with the secrets of another, in place of its own."""
    public = tracker.without_secrets(state)
    return tracker.with_secrets(public, known) if has_secrets(tracker, known) else public


def concealed(session: Session[S], step: Step, after: S, *, is_open: bool) -> Step:
    """A step as players may know it. One that `is_open` needed no secret to turn out as it did."""
    tracker, before, whole = session.tracker, session.state, session.position.at
    made, unmade = (
        whole(restored(tracker, new, old)).changes_to(whole(new))
        for old, new in ((before, after), (after, before))
    )
    secret = Secret(step.event, made, unmade)
    if is_open and not made:
        return step._replace(secret=secret) if unmade else step
    event = Event(SECRET, id=step.event.id, by=step.event.by)
    return step._replace(event=event, way=EDIT, secret=secret)


def changed_by(session: Session[S], step: Step) -> Session[S]:
    """A game with what a step does to secrets, as far as that still fits."""
    if step.secret:
        with suppress(RulesError):
            whole = _whole(session, session.state)
            made = Patch(whole, step.mark, yields=True).make(step.secret.changes).finished()
            return session.having(restored(session.tracker, session.state, made.state))
    return session


def noted(lineage: Lineage, step: Step) -> Lineage:
    """The lineage once a step of this copy's has changed any secrets."""
    if not (step.secret and step.secret.changes):
        return lineage
    mark = lineage.secrets.next_mark(parted(step.mark)[0])
    return replace(lineage, secrets=lineage.secrets.noting(mark, step.secret.changes))


def recalled(session: Session[S]) -> Session[S]:
    """A game with this copy's last secret again, if another's undo has brought back its moment."""
    for data in [each for each in session.history.undo if "secret" in each][-1:]:
        step, tree = Step.read(data), session.position.tree
        made = step.secret.changes if step.secret else ()
        is_lost = made and not has_secrets(session.tracker, session.state)
        if is_lost and all(c.kind == SET and at(tree, c.path) == c.old for c in made):
            return changed_by(session, step)
    return session


def merged(session: Session[S], theirs: Session[S]) -> Session[S]:
    """A game with another copy's secrets merged into its own."""
    keys = tuple(dict.fromkeys((*session.lineage.keys, *theirs.lineage.keys)))[:_MOST_KEYS]
    session = session.having(lineage=replace(session.lineage, keys=keys))
    if not theirs.lineage.secrets.seen:
        return _without_revealed(session)
    own = _whole(session, session.state)
    other = _whole(theirs, restored(session.tracker, session.state, theirs.state))
    first, second = sorted((own, other), key=lambda e: (sum(e.ledger.seen.values()), e.text))[::-1]
    if ahead(second.ledger.seen, first.ledger.seen):
        first = three_way(first, second).position
    state = restored(session.tracker, session.state, first.state)
    return _without_revealed(session.having(state, replace(session.lineage, secrets=first.ledger)))


def _without_revealed(session: Session[S]) -> Session[S]:
    """Word that someone is in play may come by way of a player, ahead of the secrets."""
    public, whole = session.position.tree, _whole(session, session.state)
    known = {path[-1]: path for path in members(public)}
    tree = whole.tree
    for path in [path for path in members(tree) if known.get(path[-1], path) != path]:
        tree = put(tree, path, ABSENT) if at(public, path) is ABSENT else tree
    return session if tree is whole.tree else session.having(whole.outline.state(tree))


def veiled(session: Session[S]) -> Session[S]:
    """A game with no secret in its state or its lineage. Its steps still have theirs."""
    lineage = replace(session.lineage, secrets=Ledger(), keys=())
    return session.having(session.position.state, lineage)


def _whole(session: Session[S], state: S) -> Position[S]:
    return Position(session.position.outline, state, session.lineage.secrets)
