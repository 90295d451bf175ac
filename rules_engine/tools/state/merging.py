"""Merges two copies of one game, to the same state whichever is merged into which.

One copy stands as it is, and the other's new events are taken again on top of it, with their own
dice. The one that has seen more stands, unless fewer events are set aside the other way round.
"""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from rules_engine.errors import require
from rules_engine.language import Wording, tr, tr_n
from rules_engine.tools.state.history import MAX_UNDO, History, Lineage
from rules_engine.tools.state.secrets import unveiled, veiled
from rules_engine.tools.state.session import Session

S = TypeVar("S")

_TWINS = Wording(
    "Both copies went on from one save on one device, so their actions cannot be told apart."
)


class Merge(NamedTuple, Generic[S]):
    """My copy with the other merged in, and what that changes, in words. No news is no change."""

    session: Session[S]
    news: list[str]


def is_same_game(mine: Session[Any], theirs: Session[Any]) -> bool:
    """Whether two sessions are copies of one game. Two characters who were sent alone are not."""
    parts = {each.history.lineage.alone for each in (mine, theirs)} - {""}
    return mine.origin == theirs.origin and len(parts) < 2


def merge(mine: Session[S], theirs: Session[S], *, is_live: bool = False) -> Merge[S]:
    """Bring another copy's events into mine, or say why that cannot be done.

    A live table has nobody to ask, so there whatever cannot be brought in is set aside.
    """
    require(is_same_game(mine, theirs), Wording("They are different games, and not copies of one."))
    own, other = mine.history.lineage, theirs.history.lineage
    if not (own.is_veiled or other.is_veiled):
        return _merged(mine, theirs, is_live)
    # Only what both sides know can decide the order.
    public, news = _merged(veiled(mine), veiled(theirs), is_live)
    is_mine = not own.alone and (other.is_veiled or not own.is_veiled)
    keeper = mine if is_mine or other.alone or (own.secrets > other.secrets) else theirs
    merged = unveiled(public, keeper)
    if news or merged.state != mine.state:
        return Merge(merged, news or [tr("What was secret is added.")])
    return Merge(mine.restored(mine.history._replace(lineage=merged.history.lineage)), [])


def caught_up(mine: Session[S], theirs: Session[S]) -> Merge[S] | None:
    """My copy with the other's new events on top, if they are all at hand and they all fit."""
    own, other = mine.history.latest(), theirs.history
    if any(each.lineage.is_veiled or each.lineage.alone for each in (own, other)):
        return None
    if not (is_same_game(mine, theirs) and _reaches(own, other)):
        return None
    merged, misfits = _stacked(mine, own, own, other)
    return None if misfits else _finished(mine, merged, "")


def _merged(mine: Session[S], theirs: Session[S], is_live: bool) -> Merge[S]:
    own, other = mine.history.latest(), theirs.history.latest()
    require(is_live or _marks_agree(own, other), _TWINS)
    orders = sorted([(own, other), (other, own)], key=_weight, reverse=True)
    orders = [
        (base, rest) for base, rest in orders if base.lineage.alone in ("", rest.lineage.alone)
    ]
    ways: list[tuple[Session[S], int]] = []
    for base, rest in orders:
        if all(misfits for _, misfits in ways) and _reaches(base, rest):
            ways.append(_stacked(mine, own, base, rest))
    if ways:
        merged, _ = min(ways, key=lambda way: way[1])
        return _finished(mine, merged, "" if is_live else tr("Merged with another copy."))
    if own.lineage.alone or other.lineage.alone:
        require(is_live, tr("A character who was sent alone cannot be merged with this copy."))
    require(is_live, tr("The two copies have been apart for too many actions to be merged."))
    base, rest = orders[0]
    merged, _ = _stacked(mine, own, base, rest)
    lost = _beyond_reach(base.lineage, rest)
    if lost <= 0:
        return _finished(mine, merged, "")
    says = tr_n(
        "Set aside: {n} action from too long before the copies met.",
        "Set aside: {n} actions from too long before the copies met.",
        lost,
    )
    return Merge(merged.ruled_as(mine, says), [*_news(own, merged.history.latest()), says])


def _finished(mine: Session[S], merged: Session[S], says: str) -> Merge[S]:
    news = _news(mine.history.latest(), merged.history.latest())
    if not news:
        return Merge(mine.restored(mine.history._replace(lineage=merged.history.lineage)), [])
    return Merge(merged.ruled_as(mine, says), news)


def _stacked(
    mine: Session[S], own: History, base: History, rest: History
) -> tuple[Session[S], int]:
    """One copy with the other's new events on top, and how badly those fit."""
    lineage = _both(own.lineage, (rest if base is own else base).lineage)
    lineage = replace(lineage, origin=mine.origin, alone=base.lineage.alone)
    start = mine.history if base is own else _taken_over(base, own, mine.history.count)
    gone = {step.mark for step in base.past if lineage.is_struck(step.mark)}
    merged = mine.restored(start._replace(undone=(), lineage=lineage)).without(gone)
    flags, misfits = {step.mark: step.is_theirs for step in own.past}, 0
    for before, step in rest.steps():
        if _lacks(base.lineage, lineage, step.mark):
            merged = merged.retaken(step._replace(is_theirs=flags.get(step.mark, True)), before)
            if merged.history.past[-1].is_aside and not step.is_aside:
                # It may only seem not to fit, for want of the secret that it used.
                misfits += MAX_UNDO if step.is_secret else 1
    return merged, misfits


def _weight(pair: tuple[History, History]) -> tuple[int, int, str]:
    lineage = pair[0].lineage
    whole = json.dumps([pair[0].now["state"], lineage.seen], sort_keys=True)
    return sum(lineage.seen.values()), sum(lineage.struck.values()), whole


def _marks_agree(own: History, other: History) -> bool:
    events = {step.mark: step.event for _, step in own.steps() if not step.is_secret}
    return all(events.get(step.mark, step.event) == step.event for _, step in other.steps())


def _both(own: Lineage, other: Lineage) -> Lineage:
    seen, struck = (
        {key: max(first.get(key, 0), second.get(key, 0)) for key in {**first, **second}}
        for first, second in ((own.seen, other.seen), (own.struck, other.struck))
    )
    return replace(own, seen=seen, struck=struck, secrets=max(own.secrets, other.secrets))


def _lacks(base: Lineage, merged: Lineage, mark: str) -> bool:
    """Whether an event should stand, but does not in the base."""
    return not merged.is_struck(mark) and (base.is_struck(mark) or not base.has_seen(mark))


def _reaches(base: History, rest: History) -> bool:
    """Whether every event that must be added to the base, or taken from it, is still at hand."""
    known, merged = base.lineage, _both(base.lineage, rest.lineage)
    unseen = {w: range(known.seen.get(w, 0) + 1, n + 1) for w, n in rest.lineage.seen.items()}
    if sum(map(len, unseen.values())) > len(rest.past) + len(merged.struck):
        return False
    marks = {*merged.struck, *(f"{writer}.{n}" for writer in unseen for n in unseen[writer])}
    added = {mark for mark in marks if _lacks(known, merged, mark)}
    gone = {
        m for m in marks if merged.is_struck(m) and known.has_seen(m) and not known.is_struck(m)
    }
    return added <= {s.mark for s in rest.past} and gone <= {s.mark for s in base.past}


def _beyond_reach(known: Lineage, rest: History) -> int:
    """How many events of a copy are news to another, and have been folded away."""
    lineage = rest.lineage
    unseen = sum(
        max(0, count - known.seen.get(writer, 0)) for writer, count in lineage.seen.items()
    )
    accounted = {*filter(lineage.is_struck, lineage.struck), *(s.mark for _, s in rest.steps())}
    return unseen - sum(not known.has_seen(mark) for mark in accounted)


def _taken_over(other: History, own: History, count: int) -> History:
    """Their history as mine. A link has no log, so mine stands in for what it has folded away."""
    flags = {step.mark: step.is_theirs for _, step in own.steps()}
    past = tuple(step._replace(is_theirs=flags.get(step.mark, True)) for step in other.past)
    later = {step.mark for _, step in other.steps()}
    earlier = [
        step
        for _, step in own.steps()
        if step.mark not in later
        and other.lineage.has_seen(step.mark)
        and not other.lineage.is_struck(step.mark)
    ]
    log = other.checkpoint.log or own._replace(past=tuple(earlier)).log
    return History(other.checkpoint._replace(log=log), past, folded=count)


def _news(own: History, merged: History) -> list[str]:
    was, known, lineage = {s.mark: s.says for _, s in own.steps()}, own.lineage, merged.lineage
    now = {step.mark: step.says for _, step in merged.steps()}
    new = [mark for mark in now if _lacks(known, lineage, mark)]
    passed = [m for m in lineage.struck if lineage.is_struck(m) and not known.has_seen(m)]
    arrived = [mark for mark in new if not known.has_seen(mark)]
    earlier = sum(lineage.seen.values()) - sum(known.seen.values()) - len(arrived) - len(passed)
    news = [tr_n("{n} earlier action.", "{n} earlier actions.", earlier)] if earlier > 0 else []
    news += [
        tr("Taken back: {action}", action=says)
        for mark, says in was.items()
        if lineage.is_struck(mark)
    ]
    # An event that turned out the same may still have been told in another language.
    reworded = [mark for mark, says in now.items() if was.get(mark, says) != says]
    changed = [mark for mark in reworded if _effect(own, mark) != _effect(merged, mark)]
    news += [says for mark, says in now.items() if mark in new or mark in changed]
    if own.lineage.alone and not lineage.alone:
        news.append(tr("The rest of the game is added."))
    if not news and own.now["state"] != merged.now["state"]:
        return [tr("The game is brought into line with the other copy.")]
    return news


def _effect(history: History, mark: str) -> tuple[object, ...]:
    before, step = next(pair for pair in history.steps() if pair[1].mark == mark)
    return before.game["state"], step.game["state"], step.is_aside


def as_received(session: Session[S], copy: str) -> Session[S]:
    """A copy that has come from elsewhere, so that none of its events is this device's."""
    history = session.history.latest()
    past = tuple(step._replace(is_theirs=True) for step in history.past)
    lineage = replace(history.lineage, copy=copy)
    return session.restored(history._replace(past=past, lineage=lineage))
