"""Undoes and redoes an action, a merge or a new game.

An action is undone by a further event, which reaches other copies like any other. A merge or a new
game is undone by going back to the page that has the game as it was.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import Any, TypeVar

from rules_engine.errors import RulesError, require
from rules_engine.language import tr
from rules_engine.tools.state import format_3
from rules_engine.tools.state.changes import DROP, SET, reversal
from rules_engine.tools.state.game_copy import GameCopy
from rules_engine.tools.state.history import MAX_UNDO, as_json, steps_in_force
from rules_engine.tools.state.ledger import has, most
from rules_engine.tools.state.outline import ABSENT, at, digest
from rules_engine.tools.state.position import Patch
from rules_engine.tools.state.records import DAMAGED, checked_data
from rules_engine.tools.state.replay import MOVED_ON, passed_over
from rules_engine.tools.state.steps import EDIT, REPLACE, UNDO, Event, Secret, Step

G = TypeVar("G", bound=GameCopy[Any])

_FROM_BACKUP = {"from": "backup"}


def next_undone(session: GameCopy[Any]) -> Step | None:
    """The step that undo would take back."""
    with suppress(RulesError):
        for data in _undoable(session)[-1:]:
            return Step.read(data)
    return None


def undone(session: G) -> G:
    """The game without this copy's last step."""
    history, stack = session.history, _undoable(session)
    has_past = next(session.lines(), None)
    require(
        stack,
        tr("There is nothing of yours to undo.") if has_past else tr("There is nothing to undo."),
    )
    step = Step.read(stack[-1])
    if step.before:
        after, back = _swapped(session, step)
        return _with_stacks(after, redo=(*history.redo, back.written()))
    require(step.mark, DAMAGED)
    try:
        after = session.taking(_undoing(session, step))
    except RulesError:
        says = tr("Too much has been built on this to take it back: {action}", action=step.says)
        return _with_stacks(session.having(history=history.then(Step(says))), undo=stack[:-1])
    undo = after.history.recent[-1]
    if any(change.kind == DROP for change in undo.effect):
        # What it took away comes back as others had left it.
        step = step._replace(did=reversal(undo.effect, undo.mark), way=EDIT)
    step = step._replace(overrules=()) if step.event.action == REPLACE else step
    return _with_stacks(after, undo=stack[:-1], redo=(*history.redo, step.written()))


def redone(session: G) -> G:
    """The game with what was last undone."""
    require(stack := session.history.redo, tr("There is nothing to redo."))
    step = Step.read(stack[-1])
    if not step.before:
        return _with_stacks(session.taking(step), redo=stack[:-1])
    after, back = _swapped(session, step)
    return _with_stacks(after, undo=(*session.history.undo, back.written()), redo=stack[:-1])


def revocable(before: G, after: G, says: str, by: str) -> G:
    """A merged or new game, which undo exchanges for the one before."""
    step = Step(says, Event(REPLACE, by=by), before=_kept(before))
    history = replace(after.history, undo=before.history.undo).then(Step(says))
    return after.having(history=history.undoable(step))


def revocable_by_event(before: G, after: G, says: str, by: str) -> G:
    """A merged game at a live table, where undo must be an event that reaches the others."""
    made = before.position.changes_to(after.position)
    gained = after.history.recent[len(after.history.recent) - _added(before, after) :]
    marks = tuple(each.mark for each in gained if each.mark and each.effect)
    step = Step(says, Event(REPLACE, by=by), own_mark(after), changes=made, overrules=marks)
    history = replace(after.history, undo=before.history.undo)
    line = step._replace(changes=(), overrules=())
    return after.having(history=history.then(line).undoable(step))


def _added(before: G, after: G) -> int:
    return min(after.history.count - before.history.count, len(after.history.recent))


def own_mark(session: GameCopy[Any]) -> str:
    """A mark for a step that no other copy will count."""
    return f"{digest(f'own {session.lineage.copy}')}.{session.history.count + 1}"


def adopted(old: G, new: G, copy: str) -> G:
    """Another game as a copy of the reader's own, with its pages beside those of the old one."""
    shelf = old.history.shelf
    if new.history.shelf is not shelf and new.history.earlier:
        shelf.added |= new.history.shelf.everything()
    history = replace(new.history, shelf=shelf)
    return new.having(lineage=replace(new.lineage, copy=copy), history=history)


def replaced(old: G, new: G, says: str, *, id: str, by: str) -> G:
    """One game in place of another, until that is undone."""
    return revocable(old, adopted(old, new, id), says, by)


def as_restored(session: G) -> G:
    """A game in which what undo would next take back is known to have come from a backup."""
    *earlier, last = session.history.undo
    return _with_stacks(session, undo=(*earlier, {**last, "values": _FROM_BACKUP}))


def was_just_restored(session: GameCopy[Any]) -> bool:
    """Whether undo would take back the restoring of a backup."""
    step = next_undone(session)
    return bool(step and (step.event.action, step.event.values) == (REPLACE, _FROM_BACKUP))


def earlier_games(session: G) -> Iterator[G]:
    """The other games that undo could go back to."""
    for _ in range(MAX_UNDO):
        if not (pages := [each["before"] for each in session.history.undo if "before" in each]):
            return
        origin, session = session.origin, _on_page(session, str(pages[-1]))
        if session.origin != origin:
            yield session


def without_pages(session: G) -> G:
    """A game that undo and redo cannot exchange for another."""
    undo, redo = session.history.undo, session.history.redo
    if not any("before" in each for each in (*undo, *redo)):
        return session
    first = max((place + 1 for place, each in enumerate(undo) if "before" in each), default=0)
    return _with_stacks(session, undo=undo[first:], redo=())


def insisted(session: G, step: Step, *, id: str) -> G:
    """A game with what an overruled step had set, as a new event."""
    now = session.position
    wanted = (c._replace(path=now.outline.followed(c.path)) for c in step.changes if c.kind == SET)
    made = tuple(c._replace(old=at(now.tree, c.path)) for c in wanted)
    require(all(change.old is not ABSENT for change in made), MOVED_ON)
    return session.taking(Step(step.says, replace(step.event, id=id), changes=made))


def _undoable(session: GameCopy[Any]) -> tuple[Any, ...]:
    aside = session.lineage.ledger.aside
    return tuple(data for data in session.history.undo if str(data.get("mark")) not in aside)


def _with_stacks(session: G, **stacks: Any) -> G:
    return session.having(history=replace(session.history, **stacks))


def _undoing(session: G, step: Step) -> Step:
    """The event that takes a step back."""
    secret = step.secret and Secret(Event(UNDO), step.secret.reversal, step.secret.changes)
    follow = session.position.outline.followed
    wanted = tuple(c._replace(path=follow(c.path)) for c in reversal(step.effect, step.mark))
    undo = Step("", Event(UNDO, by=step.event.by), changes=wanted, undoes=step.mark, secret=secret)
    if not has(session.lineage.ledger.seen, step.mark):
        # It stands for a merge, whose actions are then set aside.
        undo = undo._replace(overrules=step.overrules)
    patch = Patch(session.position, step.mark, yields=True).make(wanted)
    with suppress(RulesError):
        patch.finished()
        if len(patch.made) == len(wanted):
            return undo
    with suppress(RulesError):
        return _rebuilt(session, step, undo)
    # What another's change has overruled is gone already.
    require(patch.made or step.mark in session.lineage.ledger.overruled, MOVED_ON)
    return undo


def _rebuilt(session: G, step: Step, undo: Step) -> Step:
    """Take back a step that others have built on, by taking theirs again without it."""
    now, later = session.position, list[Step]()
    for each in steps_in_force(reversed(session.history.recent)):
        if each.mark == step.mark:
            break
        later += [each] if each.mark and each.mark not in now.ledger.aside else []
    else:
        raise RulesError(MOVED_ON)
    then = now
    for each in (*later, step):
        patch = Patch(then, each.mark, yields=True).make(reversal(each.effect, each.mark))
        require(len(patch.made) == len(each.effect), MOVED_ON)
        then = then.at(patch.finished().state)
    (after, _), _ = session.rules.replay(then, later[::-1])
    lost = tuple(sorted(after.ledger.aside - now.ledger.aside))
    return undo._replace(changes=now.changes_to(after), overrules=lost)


def _kept(session: GameCopy[Any]) -> str:
    return session.history.shelf.add(as_json(format_3.written(_with_stacks(session, redo=()))))


def _on_page(session: G, page: str) -> G:
    shelf = session.history.shelf
    with checked_data():
        require(text := shelf.get(page), DAMAGED)
        return format_3.read(session, json.loads(text or ""), shelf)


def _swapped(session: G, step: Step) -> tuple[G, Step]:
    """The game on a step's page, and the step that leads back."""
    other = _on_page(session, step.before)
    back = step._replace(before=_kept(session))
    if other.lineage.origin != session.lineage.origin:
        # This game may be gone back to more than once, and no mark may be used twice.
        return other.having(lineage=replace(other.lineage, copy=back.before)), back
    return _having_counted(other, session, session.lineage.writer(step.event.by)), back


def _having_counted(old: G, now: G, writer: str) -> G:
    """An earlier game with this copy's events since, which have come to nothing."""
    seen, ledger = now.lineage.ledger.seen, old.lineage.ledger
    steps = now.history.news(seen, {**seen, writer: ledger.seen.get(writer, 0)})
    marks = {step.mark for step in steps}
    paired = {mark for step in steps if step.undoes in marks for mark in (step.mark, step.undoes)}
    steps = [s if s.mark in paired else Step("", mark=s.mark, clock=s.clock) for s in steps]
    ledger = reduce(passed_over, steps, old.position).ledger
    secrets = old.lineage.secrets
    counted = {writer: now.lineage.secrets.seen.get(writer, 0)}
    secrets = replace(secrets, seen=most(secrets.seen, counted))
    lineage = replace(old.lineage, copy=now.lineage.copy, ledger=ledger, secrets=secrets)
    return old.having(lineage=lineage, history=old.history.then(*steps))
