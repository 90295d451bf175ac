"""Merges two copies of one game, or the characters that two games have in common.

Where events are at hand, one copy's are taken again on the other, with their own dice. Where they
are not, as with a link, the two states are merged three ways. Nothing is ever refused.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any, Generic, NamedTuple, TypeVar

from rules_engine.errors import RulesError
from rules_engine.language import tr, tr_n
from rules_engine.tools.state import transfer
from rules_engine.tools.state.changes import changes
from rules_engine.tools.state.history import gaps_in, steps_in_force
from rules_engine.tools.state.ledger import Counts, has, lead, most, unseen
from rules_engine.tools.state.outline import ABSENT, Path, at, put
from rules_engine.tools.state.position import Position
from rules_engine.tools.state.secret_merge import merge_secrets
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import REPLACE, UNTOLD, Event, Step
from rules_engine.tools.state.three_way import Merged, three_way
from rules_engine.words import listed

S = TypeVar("S")

# As many as a link has, so that two links which cross are merged the same way round.
LINK_STEPS = 8
MINE, THEIRS = "mine", "theirs"


class Merge(NamedTuple, Generic[S]):
    """My copy with the other merged in.

    Attributes:
        steps: Those that it has gained, as they turned out.
        clashes: The parts on which the two disagree, of which one version stands.
        is_change: Whether there is anything to keep.
    """

    session: Session[S]
    steps: Sequence[Step] = ()
    clashes: Sequence[Path] = ()
    is_change: bool = False


_Way = tuple[Merged[S], Sequence[Step]]


def is_same_game(mine: Session[Any], theirs: Session[Any]) -> bool:
    """Whether two sessions are copies of one game."""
    return mine.origin == theirs.origin


def merge(mine: Session[S], theirs: Session[S], *, id: str = "", by: str = "") -> Merge[S]:
    """Bring in all that another copy has done, or that another game has done to my characters."""
    event = Event(REPLACE, id=id, by=by)
    if not is_same_game(mine, theirs):
        return _of_characters(mine, theirs, event)
    own, other = mine.lineage.ledger.seen, theirs.lineage.ledger.seen
    gained = theirs.history.news(other, own)
    are_twins = _have_reused_marks(mine, theirs)
    (position, clashes), retold = _best_way(mine, theirs, gained, are_twins=are_twins)
    # Whoever made a change must come to hear that it was overruled, wherever that happened.
    overruled = mine.lineage.ledger.overruled | theirs.lineage.ledger.overruled
    overruled |= _in_vain(mine, position, clashes, gained, other)
    ledger = position.ledger
    position = position.under(replace(ledger, overruled=ledger.overruled | overruled))
    told = {step.mark: step for step in retold}
    steps = [told.get(step.mark, step) for step in gained]
    if untold := lead(other, own) - len(gained):
        says = tr_n("{n} earlier action.", "{n} earlier actions.", untold)
        steps.insert(0, Step(says, Event(UNTOLD)))
    history = mine.history.completed(theirs.history, other).retold(retold).then(*steps)
    history = replace(history, gaps=most(history.gaps, gaps_in(other, gained, own)))
    merged = mine.as_copy(mine.lineage.copy or id).positioned(position).having(history=history)
    merged = merge_secrets(merged, theirs)
    if are_twins and merged.state != mine.state:
        # One more event puts the result ahead of both.
        merged = merged.taking(Step("", event))
    was, now = (
        (e.state, e.history.gaps, replace(e.lineage, origin="", copy="")) for e in (mine, merged)
    )
    is_change = was != now
    return Merge(merged if is_change else mine, steps, _disputed(mine, theirs, clashes), is_change)


def news(mine: Session[Any], merged: Merge[Any]) -> list[str]:
    """The actions that a merge adds, takes back or sets aside, in words."""
    session, undone = merged.session, {step.undoes for step in merged.steps}
    gone = [tr("Taken back: {action}", action=s.says) for s in _found(mine, undone) if s.says]
    lines = [*filter(None, map(session.line, steps_in_force(reversed(merged.steps))))][::-1]
    return [*gone, *lines, *map(session.line, newly_lost(mine, session))]


def newly_lost(before: Session[Any], after: Session[Any]) -> list[Step]:
    """The steps that stood in one copy, and that a merge has set aside."""
    marks = after.lineage.ledger.lost - before.lineage.ledger.lost
    marks = frozenset(mark for mark in marks if has(before.lineage.ledger.seen, mark))
    return [step for step in _found(after, marks) if after.has_lost(step)]


def picked(
    merged: Session[S], copies: Mapping[str, Session[S]], path: Path, side: str, event: Event
) -> Session[S]:
    """A merge with the version of a part that the reader has chosen, which is MINE or THEIRS."""
    wanted, other = copies[side].position, copies[MINE if side == THEIRS else THEIRS].position
    now = merged.position
    if at(now.tree, path) == (part := at(wanted.tree, path)):
        return merged
    won, lost = (
        {*unseen(x.ledger.notes_at(path), y.ledger.seen_by("".join(path[1:2])))}
        for x, y in ((wanted, other), (other, wanted))
    )
    made = tuple(map(now.outright, changes(now.tree, put(now.tree, path, part))))
    merged = merged.positioned(now.under(replace(now.ledger, overruled=now.ledger.overruled - won)))
    return merged.taking(Step("", event, changes=made, overrules=tuple(sorted(lost))))


def can_pick(merged: Merge[S], copy: Session[S], path: Path) -> bool:
    """Whether the rules allow a merge to have one copy's version of a part."""
    now = merged.session.position
    with suppress(RulesError):
        now.outline.state(put(now.tree, path, at(copy.position.tree, path)))
        return at(now.tree, path[:-1]) is not ABSENT
    return False


def _found(session: Session[Any], marks: frozenset[str] | set[str]) -> list[Step]:
    """Those of some steps that a copy has on record, and has not seen undone."""
    seen, gaps = session.lineage.ledger.seen, session.history.gaps
    wanted = {mark for mark in marks if mark and has(seen, mark) and not has(gaps, mark)}
    met: list[Step] = []
    for step in session.history.backwards() if wanted else ():
        met.append(step)
        wanted.discard(step.mark)
        if not wanted:
            break
    return [step for step in steps_in_force(met) if step.mark and step.mark in marks][::-1]


def _best_way(
    mine: Session[S], theirs: Session[S], gained: list[Step], *, are_twins: bool
) -> _Way[S]:
    """Choose how to merge. Both copies choose alike if they have the same events at hand."""
    own, other = mine.position, theirs.position
    leads = {id(x): lead(x.ledger.seen, y.ledger.seen) for x, y in ((own, other), (other, own))}

    def weight(each: Position[S]) -> tuple[int, int, str]:
        return leads[id(each)], -len(each.ledger.lost), each.text

    first, second = (own, other) if weight(own) >= weight(other) else (other, own)
    as_first_has_it = theirs.history.recent if first is other else ()
    if are_twins:
        return three_way(first, second, doubted=True), ()
    if not leads[id(second)]:
        return Merged(first), as_first_has_it

    @cache
    def steps_of(is_mine: bool) -> list[Step] | None:
        steps = mine.history.news(own.ledger.seen, other.ledger.seen) if is_mine else gained
        return steps if len(steps) == leads[id(own if is_mine else other)] else None

    def replay(base: Position[S], rest: Position[S]) -> _Way[S] | None:
        if (steps := steps_of(rest is own)) is None:
            return None
        merged, told = mine.rules.replay(base, steps, rest.ledger.aside)
        return merged, [*(theirs.history.recent if base is other else ()), *told]

    ways = [partial(replay, first, second), partial(replay, second, first)]
    tried: list[_Way[S]] = []
    lost = own.ledger.lost | other.ledger.lost
    for way in filter(None, (each() for each in ways)):
        tried.append(way)
        if way[0].position.ledger.lost <= lost:
            break
    best = min(tried, key=lambda way: len(way[0].position.ledger.lost - lost), default=None)
    is_mutual = leads[id(second)] <= LINK_STEPS and steps_of(second is own) is not None
    if best and (is_mutual or (steps_of(False) and steps_of(True))):
        return best
    # The other copy cannot take the same events again, but it can come to this, in this order.
    by_ledgers = three_way(first, second)
    is_same = best and not by_ledgers.clashes and by_ledgers.position.tree == best[0].position.tree
    return (by_ledgers, ()) if is_same or not best else best


def _in_vain(
    mine: Session[S],
    merged: Position[S],
    clashes: Sequence[Path],
    gained: list[Step],
    other: Counts,
) -> set[str]:
    """The marks of all that one copy did to someone whom the other had removed."""
    marks = set()
    for path in (path for path in clashes if at(merged.tree, path) is ABSENT):
        is_mine = at(mine.position.tree, path) is not ABSENT
        for step in mine.history.news(mine.lineage.ledger.seen, other) if is_mine else gained:
            if any(change.path[: len(path)] == path != change.path for change in step.changes):
                marks.add(step.mark)
    return marks


def _have_reused_marks(mine: Session[Any], theirs: Session[Any]) -> bool:
    """Whether both went on from one older save, whose copies numbered their events alike."""
    ids = {step.mark: step.event.id for step in mine.history.recent if step.mark and step.event.id}
    steps = (step for step in theirs.history.recent if step.event.id)
    counted = (step for step in steps if step.mark and has(theirs.lineage.ledger.seen, step.mark))
    return any(ids.get(step.mark, step.event.id) != step.event.id for step in counted)


def _disputed(mine: Session[S], theirs: Session[S], clashes: Sequence[Path]) -> list[Path]:
    """The outermost of some parts, where the two copies differ on them."""
    own, other = mine.position.tree, theirs.position.tree
    paths = [path for path in clashes if path and at(own, path) != at(other, path)]
    return [p for p in paths if not any(p[:depth] in paths for depth in range(1, len(p)))]


def _of_characters(mine: Session[S], theirs: Session[S], event: Event) -> Merge[S]:
    own, paths, clashes = mine.position, list[Path](), list[Path]()
    for path in transfer.shared(mine, theirs):
        _, step = mine.marking(transfer.step_bringing(mine, theirs, [path], event))
        after, _, more = mine.rules.replay_step(own, step)
        is_told = any(has(own.ledger.seen, m) for m in after.ledger.overruled - own.ledger.lost)
        if step.mark not in after.ledger.aside and (more or is_told or after.tree != own.tree):
            paths, clashes = [*paths, path], [*clashes, *more]
    if not paths:
        return Merge(mine)
    names = listed(str(at(own.tree, path)["name"]) for path in paths)
    says = tr("From another game: {names}.", names=names)
    merged = mine.taking(transfer.step_bringing(mine, theirs, paths, event)._replace(says=says))
    return Merge(merged, merged.history.recent[-1:], _disputed(mine, theirs, clashes), True)
