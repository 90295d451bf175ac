"""A game at a live table: what a device says after it acts, and what it makes of what it hears.

An action goes out at once as *news*, which is the last few events. Whenever two devices' stamps
differ they send whole copies, so a message that is late, repeated or lost does no harm.
"""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from rules_engine.language import tr
from rules_engine.tools.state import saves
from rules_engine.tools.state.history import digest
from rules_engine.tools.state.merging import as_received, caught_up, merge
from rules_engine.tools.state.session import Session

S = TypeVar("S")

_NEWS_EVENTS = 2


class Heard(NamedTuple):
    """My game after a message, what that changed in words, and whether the sender's differs."""

    session: Session[Any]
    news: list[str]
    differs: bool


def stamp_of(session: Session[Any]) -> str:
    """What two copies have alike when neither has anything to tell the other."""
    history = session.history
    lineage = {**vars(history.lineage), "copy": ""}
    return digest(json.dumps([lineage, history.now["state"]], sort_keys=True))


def news_of(session: Session[Any]) -> str:
    """The message for an action, an undo or a redo."""
    return saves.brief(session, _NEWS_EVENTS)


def opened(session: Session[S], name: str) -> Session[S]:
    """A game as a table starts from it. One that has not begun is called `name`."""
    history = session.history.latest()
    is_new = not history.lineage.origin and session.state == session.tracker.start()
    origin = name if is_new else session.origin
    lineage = replace(history.lineage, origin=origin, is_veiled=False, alone="")
    return session.restored(history._replace(lineage=lineage))


def hear(mine: Session[S], origin: str, text: str, *, is_whole: bool, copy: str) -> Heard:
    """Take in a message about the game called `origin`. A newcomer's copy gets the name `copy`."""
    theirs = saves.read(mine, text)
    if theirs.history.lineage.origin != origin:
        return Heard(mine, [], False)
    if mine.history.lineage.origin != origin:
        if not is_whole:
            return Heard(mine, [], False)
        # Translators: The table is a group who play together live, each on their own device.
        return Heard(as_received(theirs, copy), [tr("You have the table's game.")], False)
    merged = merge(mine, theirs, is_live=True) if is_whole else caught_up(mine, theirs)
    session, news = merged or (mine, [])
    return Heard(session, news, stamp_of(session) != stamp_of(theirs))
