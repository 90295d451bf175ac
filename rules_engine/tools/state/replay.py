"""Replays an event on a game that has changed since, as its player meant it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from rules_engine.dice.real import TypedDice
from rules_engine.errors import RulesError, require
from rules_engine.language import Wording
from rules_engine.tools.forms.choices import OptionalChoice
from rules_engine.tools.forms.rulings import Rulings
from rules_engine.tools.state.changes import ADD, BY, DROP, HAVE, SET, Change
from rules_engine.tools.state.ledger import WROTE, ahead, has, most
from rules_engine.tools.state.outline import ABSENT, ITEM, Path, Tree, at, number, put
from rules_engine.tools.state.position import Patch, Position
from rules_engine.tools.state.steps import EDIT, RULE, Brought, Event, Step
from rules_engine.tools.state.three_way import Merged, Side, three_way_at
from rules_engine.tools.state.tracker import Action, Tracker, action_named, take

S = TypeVar("S")

MOVED_ON = Wording("The game had moved on.")


class Replayed(NamedTuple, Generic[S]):
    """The position after a step, the step as it turned out, and where it clashed."""

    position: Position[S]
    step: Step
    clashes: tuple[Path, ...] = ()


class Rules(NamedTuple, Generic[S]):
    """A tracker with its game's kind of rulings, which is all that a replay needs of a session."""

    tracker: Tracker[S, Any]
    rulings: type[Rulings]

    def action(self, event: Event, rulings: Rulings, state: S) -> Action[S, Any]:
        """An event's action. A choice that was not on offer stays unmade, so no newcomer is hit."""
        action = action_named(self.tracker, event.action)
        unmade = {n: e.none for n, e in action.inputs.items() if isinstance(e, OptionalChoice)}
        action = action.filled({**unmade, **event.values})
        return action.on(state, rulings).within(self.tracker, event.id)

    def replay(
        self, start: Position[S], steps: Sequence[Step], aside: Iterable[str] = ()
    ) -> tuple[Merged[S], list[Step]]:
        """Take steps in turn. Those that another copy has set `aside` stay so."""
        marks, aside = {step.mark for step in steps}, {*aside}
        cancelled = {m for s in steps if s.undoes in marks for m in (s.mark, s.undoes)}
        # Whoever came from another game may be part of the way through these already.
        cancelled -= {m for s in steps if _has_had(start, s) for m in _with_undo(s, steps)}
        position, told, clashes = start, [], list[Path]()
        for step in steps:
            if step.mark in cancelled:
                position = passed_over(position, step)
            elif step.mark in aside:
                position, step, _ = _set_aside(position, step, step.reason)
            else:
                position, step, more = self.replay_step(position, step)
                clashes += more
            told.append(step)
        return Merged(position, tuple(dict.fromkeys(clashes))), told

    def replay_step(self, start: Position[S], step: Step) -> Replayed[S]:
        """Take one step, or set it aside if it no longer fits."""
        if step.undoes in start.ledger.aside:
            return Replayed(start.under(start.ledger.noting(step.mark)), step)
        follow = start.outline.followed
        wanted = [change._replace(path=follow(change.path)) for change in step.changes]
        try:
            taken = self._either_way(start, step, wanted)
        except RulesError as problem:
            taken = _set_aside(start, step, str(MOVED_ON) if problem.field else problem.shown)
            return taken._replace(clashes=tuple(_subjects(start.tree, wanted))[:1])
        did = None if taken.step.did == step.changes else taken.step.did
        return taken._replace(step=taken.step._replace(did=did, reason=""))

    def _either_way(self, start: Position[S], step: Step, wanted: list[Change]) -> Replayed[S]:
        is_current = step.version == self.tracker.version
        has_rule = step.way != EDIT and self._knows(step.event) and not _has_had(start, step)
        if not has_rule:
            require(is_current or (not step.brings and _fits_still(start, wanted)), MOVED_ON)
            return _by_result(start, step, wanted)
        if is_current and step.way != RULE:
            with suppress(RulesError):
                taken = _by_result(start, step, wanted)
                if not _ran_into_bounds(step, wanted, taken.clashes):
                    return taken
        try:
            ruled = self._by_rule(start, step, wanted if is_current else None)
        except RulesError:
            # What was only taken away can go, even if its list has been renamed.
            if not (is_current and wanted and all(_can_drop(start, each) for each in wanted)):
                raise
            ruled = None
        return ruled or _by_result(start, step, wanted)

    def _knows(self, event: Event) -> bool:
        """Whether the action is still there under that name, and takes the same inputs."""
        with suppress(RulesError):
            return event.values.keys() <= action_named(self.tracker, event.action).inputs.keys()
        return False

    def _by_rule(
        self, start: Position[S], step: Step, wanted: list[Change] | None
    ) -> Replayed[S] | None:
        """Run the action again, unless it would now reach someone whom its player could not see."""
        action = self.action(step.event, self.rulings.readable(step.rulings)[0], start.state)
        done = take(action, TypedDice(step.event.faces))
        after = start.at(self.tracker.without_secrets(done.state))
        after.outline.state(after.tree)
        made = start.changes_to(after, wanted or ())
        if wanted is not None:
            met = start.at(action.state)
            own = made if met is start else met.changes_to(after)
            seen = {key for change in wanted for key in change.path}
            seen |= {ITEM + key for text in step.event.values.values() for key in text.split(",")}
            if any(key not in seen for change in own for key in _named(met.tree, change.path)):
                return None
        lost = {c.path: marks for c in wanted or () if (marks := start.unforeseen(c, step.mark))}
        lost = {path: marks for path, marks in lost.items() if at(after.tree, path) is ABSENT}
        ledger = start.ledger.noting(step.mark, made)
        ledger = replace(ledger, overruled=ledger.overruled.union(*lost.values()))
        return Replayed(after.under(ledger), step._replace(says=done.says, did=made), tuple(lost))


def passed_over(start: Position[S], step: Step) -> Position[S]:
    """Count an event that was undone, or its undo, without taking it.

    A copy that has only the first must still find news of the second in this one's notes.
    """
    patch = Patch(start, step.mark)
    for change in step.changes if step.undoes else ():
        path = start.outline.followed(change.path)
        if change.kind in (SET, ADD, HAVE) and at(start.tree, path) is not ABSENT:
            patch.also_wrote(path)
    return patch.finished()


def _fits_still(start: Position[S], wanted: list[Change]) -> bool:
    """Whether a new version of the state has left alone all that some changes are about."""
    return all(c.kind in (SET, BY, DROP) and at(start.tree, c.path) == c.old for c in wanted)


def _by_result(start: Position[S], step: Step, wanted: list[Change]) -> Replayed[S]:
    patch = Patch(start, step.mark, yields=bool(step.undoes))
    had = {key for key, seen in start.ledger.beyond.items() if has(seen, step.mark)}
    for change in wanted:
        if not had.intersection(change.path[1:2]) or (change.kind == DROP and not change.path[2:]):
            patch.make([change])
        elif not change.path[2:]:
            patch.also_wrote(change.path)
    require(not patch.missed or patch.made or step.undoes, MOVED_ON)
    try:
        position = patch.finished()
    except RulesError:
        # The reason would be a rule about the state, which says little of the action.
        raise RulesError(MOVED_ON) from None
    clashes, added = patch.clashes, {c.path for c in patch.made if c.kind in (ADD, HAVE)}
    for brought in step.brings:
        position, more = _with_brought(position, brought, is_new=brought.path in added)
        clashes += more
    ledger = position.ledger
    position = position.under(replace(ledger, overruled=ledger.overruled.union(step.overrules)))
    did = start.changes_to(position, patch.made) if step.brings else tuple(patch.made)
    return Replayed(position, step._replace(did=did), tuple(clashes))


def _with_brought(own: Position[S], brought: Brought, *, is_new: bool) -> Merged[S]:
    path, ledger = brought.path, brought.ledger.followed(own.outline)
    if at(own.tree, path) is ABSENT:
        return Merged(own)
    if not is_new:
        # Their sheet may be of another edition.
        tree = at(own.at(own.outline.state(put(own.tree, path, brought.tree))).tree, path)
        return three_way_at(path, own, Side(tree, ledger, ledger.notes, ledger.seen))
    mine = own.ledger
    notes = put(mine.notes, path, ledger.notes | {WROTE: mine.notes_at(path)[WROTE]})
    beyond = {**mine.beyond, path[-1]: ahead(ledger.seen, mine.seen)}
    blind = most(mine.blind, ledger.blind)
    return Merged(own.under(replace(mine, notes=notes, beyond=beyond, blind=blind)))


def _set_aside(start: Position[S], step: Step, reason: str) -> Replayed[S]:
    ledger = start.ledger.noting(step.mark)
    ledger = replace(ledger, aside=ledger.aside | {step.mark})
    return Replayed(start.under(ledger), step._replace(did=None, reason=reason))


def _has_had(start: Position[S], step: Step) -> bool:
    """Whether a character whom a step changes has been through it in another game."""
    beyond = start.ledger.beyond
    keys = (key for change in step.changes for key in change.path[1:2] if key in beyond)
    return any(has(beyond[key], step.mark) for key in keys)


def _with_undo(step: Step, steps: Sequence[Step]) -> list[str]:
    return [step.mark, *(each.mark for each in steps if each.undoes == step.mark)]


def _ran_into_bounds(step: Step, wanted: list[Change], clashes: Sequence[Path]) -> bool:
    """Whether all that clashed were numbers which the rule had stopped at, and nobody had typed."""
    values = [change.new for change in wanted if change.path in clashes]
    typed = step.event.values.values()
    return bool(values) and all(number(v) is not None and str(v) not in typed for v in values)


def _can_drop(start: Position[S], change: Change) -> bool:
    return (
        change.kind == DROP and len(change.path) > 2 and at(start.tree, change.path) is not ABSENT
    )


def _named(tree: Tree, path: Path) -> Iterator[str]:
    """The keys of the named things that a path leads through."""
    for key in path:
        tree = at(tree, (key,))
        if key.startswith(ITEM) and isinstance(tree, dict) and "name" in tree:
            yield key


def _subjects(tree: Tree, wanted: list[Change]) -> Iterator[Path]:
    """The parts that a step was about: whatever has gone, and then what it would have changed."""
    for change in wanted:
        ways = (change.path[:depth] for depth in range(1, len(change.path)))
        yield from [path for path in ways if at(tree, path) is ABSENT][:1]
    yield from (change.path for change in wanted if change.kind not in (ADD, HAVE))
