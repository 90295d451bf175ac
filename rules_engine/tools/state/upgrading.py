"""Turns a save of an older format into a session, by going through its events."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeVar

from rules_engine.errors import RulesError
from rules_engine.tools.state import format_3, secrets, undoing
from rules_engine.tools.state.format_2 import OldLineage, OldSave, Past
from rules_engine.tools.state.history import History, Shelf, as_json, gaps_in
from rules_engine.tools.state.ledger import Ledger, Lineage, has, parted
from rules_engine.tools.state.outline import digest
from rules_engine.tools.state.records import from_data, to_data
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import REPLACE, Event, Step

S = TypeVar("S")

# The events that only noted the rulings.
_NOTES = ("@rulings", "@follow")


def upgraded(blank: Session[S], old: OldSave, shelf: Shelf) -> Session[S]:
    """A save with its log, its undo and its redo. What it had folded away is known by result."""
    games = [*_games([old.checkpoint, *old.past])]
    lineages = [*(game[0].displaced or old.lineage for game in games[1:]), old.lineage]
    session = blank.having(history=History(shelf=shelf))
    for number, (game, lineage) in enumerate(zip(games, lineages, strict=True)):
        session = _played(session, game, lineage, is_first=not number)
    ahead, redo = session, list[Any]()
    for game in _games(old.undone):
        if _starts_a_game(game[0]):
            # What came with it from another copy comes back with it.
            own = next((n for n, each in enumerate(game) if n and _is_own(each)), len(game))
            ahead = _played(ahead, game[:own], game[0].displaced or OldLineage(), is_first=False)
            page = shelf.add(as_json(format_3.written(ahead)))
            redo, game = [*redo, Step(game[0].says, before=page).written()], game[own:]
        for past in filter(_is_own, game):
            ahead = _after(ahead, past._replace(mark=""))
            redo.append(ahead.history.undo[-1])
    return session.having(history=replace(session.history, redo=tuple(redo[::-1])))


def _starts_a_game(past: Past) -> bool:
    return bool(past.displaced) or past.log is not None


def _is_own(past: Past) -> bool:
    return not (past.is_theirs or past.is_aside or past.event.action in _NOTES)


def _games(steps: Sequence[Past]) -> Iterator[Sequence[Past]]:
    starts = [0, *(n for n, past in enumerate(steps) if n and _starts_a_game(past)), len(steps)]
    return filter(None, (steps[start:end] for start, end in pairwise(starts)))


def _played(
    old: Session[S], game: Sequence[Past], was: OldLineage, *, is_first: bool
) -> Session[S]:
    start, *events = game
    origin = was.origin or digest(json.dumps(game[-1].game["state"], sort_keys=True))
    # One character alone is a game of their own now.
    origin = digest(f"{origin} {was.alone}") if was.alone else origin
    held = {past.mark for past in events}
    struck = [
        Step("", mark=mark) for mark in was.struck if mark not in held and has(was.seen, mark)
    ]
    # An undo left no event. It is counted as one, so that the copy which has seen it is ahead.
    undos: Counter[str] = Counter()
    for mark, times in was.struck.items():
        undos[digest(f"undo {parted(mark)[0]}")] += times
    gaps = gaps_in(was.seen, [*struck, *(Step("", mark=mark) for mark in held)]) | undos
    # A tab of the older release may go on numbering events under the old name.
    lineage = Lineage(origin, f"{was.copy} {origin}", Ledger(gaps, blind=gaps))
    log = old.log if start.log is None else start.log
    history = History(gaps=gaps, shelf=old.history.shelf).then(*map(Step, log))
    session = _ruled(old.having(_state(old, start), lineage, history), start)
    if not is_first:
        session = undoing.revocable(old, session, start.says, start.event.by)
    for past in events:
        session = _after(session, past)
    ledger = replace(session.lineage.ledger, seen={**was.seen, **undos})
    lineage = replace(session.lineage, ledger=ledger, secrets=_secrets(session))
    if not was.origin and session.is_blank:
        lineage = Lineage()
    return session.having(lineage=lineage, history=session.history.then(*struck))


def _after(session: Session[S], past: Past) -> Session[S]:
    session, history, ledger = _ruled(session, past), session.history, session.lineage.ledger
    if past.event.action in _NOTES:
        return session.having(history=history.then(Step(past.says))) if past.says else session
    step, action = Step(past.says, past.event, past.mark or undoing.own_mark(session)), None
    if past.is_aside:
        step = step._replace(event=Event(REPLACE, id=past.event.id))
    with suppress(RulesError):
        action = session.rules.action(step.event, session.rulings, session.state)
    after = session.recording(step, _state(session, past), action)
    if not past.mark:
        after = after.having(lineage=replace(after.lineage, ledger=ledger))
    kept = after.history.undo if _is_own(past) else history.undo
    return after.having(history=replace(after.history, undo=kept))


def _state(session: Session[S], past: Past) -> S:
    return from_data(type(session.state), past.game["state"])


def _ruled(session: Session[S], past: Past) -> Session[S]:
    rulings = type(session.rulings).readable(past.game["rulings"])[0]
    return replace(session, rulings=rulings, keeps_rulings=past.game["keeps_rulings"])


def _secrets(session: Session[Any]) -> Ledger:
    """A ledger in which all secrets are one event, shared by copies with the same secrets."""
    if not secrets.has_secrets(session.tracker, session.state):
        return Ledger()
    hidden = session.position.changes_to(session.position.at(session.state))
    return Ledger().noting(f"{digest(json.dumps(to_data(hidden)))}.1", hidden)
