"""Merges the secrets of two copies of a game, once all that players may know is merged."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from rules_engine.tools.state.changes import SET
from rules_engine.tools.state.ledger import ahead
from rules_engine.tools.state.outline import ABSENT, at, members, put
from rules_engine.tools.state.secrets import changed_by, has_secrets, restored
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import Step
from rules_engine.tools.state.three_way import three_way

S = TypeVar("S")

_MOST_KEYS = 8


def merge_secrets(session: Session[S], theirs: Session[S]) -> Session[S]:
    """A game with another copy's secrets merged into its own."""
    session = _recalled(session)
    keys = tuple(dict.fromkeys((*session.lineage.keys, *theirs.lineage.keys)))[:_MOST_KEYS]
    session = session.having(lineage=replace(session.lineage, keys=keys))
    if not theirs.lineage.secrets.seen:
        return _without_revealed(session)
    own = session.whole
    other = theirs.whole.at(restored(session.tracker, session.state, theirs.state))
    first, second = sorted((own, other), key=lambda e: (sum(e.ledger.seen.values()), e.text))[::-1]
    if ahead(second.ledger.seen, first.ledger.seen):
        first = three_way(first, second).position
    state = restored(session.tracker, session.state, first.state)
    return _without_revealed(session.having(state, replace(session.lineage, secrets=first.ledger)))


def _recalled(session: Session[S]) -> Session[S]:
    """A game with this copy's last secret again, if another's undo has brought back its moment."""
    for data in [each for each in session.history.undo if "secret" in each][-1:]:
        step, tree = Step.read(data), session.position.tree
        made = step.secret.changes if step.secret else ()
        is_lost = made and not has_secrets(session.tracker, session.state)
        if is_lost and all(c.kind == SET and at(tree, c.path) == c.old for c in made):
            return session.having(changed_by(session.tracker, session.whole, step))
    return session


def _without_revealed(session: Session[S]) -> Session[S]:
    """A game without the hidden copy of anyone whom a player's message has shown in play."""
    public, whole = session.position.tree, session.whole
    known = {path[-1]: path for path in members(public)}
    tree = whole.tree
    for path in [path for path in members(tree) if known.get(path[-1], path) != path]:
        tree = put(tree, path, ABSENT) if at(public, path) is ABSENT else tree
    return session if tree is whole.tree else session.having(whole.outline.state(tree))
