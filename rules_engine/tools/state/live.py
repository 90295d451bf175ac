"""Writes the messages that a device sends to a live table, and merges those it gets.

Each message has the whole of how the game stands, and its last few steps. So one that is late,
repeated or lost does no harm. Secrets go in a second text, which the page seals with their key.
"""

from __future__ import annotations

import os
from dataclasses import replace
from typing import Any, NamedTuple, TypedDict, TypeVar

from rules_engine.language import tr
from rules_engine.tools.state import merging, saves
from rules_engine.tools.state.history import AT_HAND
from rules_engine.tools.state.ledger import Counts, lead
from rules_engine.tools.state.outline import digest
from rules_engine.tools.state.secrets import has_secrets
from rules_engine.tools.state.session import Session

S = TypeVar("S")

_MOST_STEPS = 300


class Copy(TypedDict, total=False):
    """A device's message to a live table.

    Attributes:
        stamp: What a device with the same game would have too.
        secret: The game with its secrets, for those who have one of the `keys`.
    """

    origin: str
    stamp: str
    text: str
    secret_stamp: str
    secret: str
    keys: tuple[str, ...]


class Heard(NamedTuple):
    """My game after a message, and the events that its sender has, if they lack anything."""

    merge: merging.Merge[Any]
    news: list[str]
    behind: Counts | None = None


def copy_of(session: Session[Any], known: Counts | None = None) -> Copy:
    """A game as the table is told it, with the steps that go beyond those `known`."""
    lineage, steps = session.lineage, saves.latest(session, AT_HAND)
    if known is not None and AT_HAND < lead(lineage.ledger.seen, known) <= _MOST_STEPS:
        steps = session.history.news(lineage.ledger.seen, known)
    text = saves.sent(session, steps, with_secrets=False)
    copy = Copy(origin=session.origin, stamp=digest(session.position.text), text=text)
    if lineage.keys:
        secret = saves.sent(session, steps, with_secrets=True)
        copy |= {"secret": secret, "secret_stamp": _secret_stamp(session), "keys": lineage.keys}
    return copy


def with_key(session: Session[S]) -> Session[S]:
    """A game with a key to seal its secrets, if it has any. The key is never seeded."""
    if session.lineage.keys or not has_secrets(session.tracker, session.state):
        return session
    lineage = replace(session.lineage, keys=(os.urandom(32).hex(),))
    return replace(session.having(lineage=lineage), done=session.done)


def opened(session: Session[S], name: str) -> Session[S]:
    """A game as a table starts from it. One that has not begun is called `name`."""
    if not session.lineage.origin:
        origin = name if session.is_blank else session.origin
        session = session.having(lineage=replace(session.lineage, origin=origin, copy=name))
    return session


def hear(mine: Session[S], origin: str, text: str, *, id: str, by: str) -> Heard:
    """Take in a message about the game called `origin`. A newcomer's copy gets the name `id`."""
    theirs = saves.read(mine, text, mine.history.shelf)
    if theirs.lineage.origin != origin:
        return Heard(merging.Merge(mine), [])
    if not {*theirs.lineage.keys} & {*mine.lineage.keys}:
        # Anyone at the table can send a text, but only a key shows that it is the GM's own.
        theirs = theirs.veiled()
    if mine.lineage.origin != origin:
        joined = theirs.as_copy(id).having(history=replace(theirs.history, undo=(), redo=()))
        # Translators: The table is a group who play together live, each on their own device.
        return Heard(merging.Merge(joined, is_change=True), [tr("You have the table's game.")])
    merged = merging.merge(mine, theirs, id=id, by=by)
    session = merged.session
    differs = session.position.text != theirs.position.text or (
        theirs.lineage.keys and _secret_stamp(session) != _secret_stamp(theirs)
    )
    return Heard(
        merged, merging.news(mine, merged), theirs.lineage.ledger.seen if differs else None
    )


def _secret_stamp(session: Session[Any]) -> str:
    return digest(session.whole.text)
