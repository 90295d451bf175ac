"""Writes a session as text and reads it back: stored, exported, or packed into a link."""

from __future__ import annotations

import binascii
import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from rules_engine.errors import RulesError, quoted, require
from rules_engine.language import tr
from rules_engine.tools.state import format_3
from rules_engine.tools.state.history import History, Shelf, as_json, gaps_in
from rules_engine.tools.state.ledger import has
from rules_engine.tools.state.merging import LINK_STEPS
from rules_engine.tools.state.records import checked_data, texts_in
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import Step
from rules_engine.words import grouped

S = TypeVar("S")

MAX_SAVE, _MAX_LINKED = 40_000_000, 4_000_000
LONG_LINK = 7_000
_TO_URL = str.maketrans("+/", "-_", "=")
_FROM_URL = str.maketrans("-_", "+/")


def head(session: Session[Any]) -> str:
    """Write what a browser stores anew at each action. The rest is on the history's shelf."""
    return as_json(format_3.written(session))


def dump(session: Session[Any]) -> str:
    """Write a session with all its pages, for this device alone."""
    pages = session.history.shelf.everything()
    return as_json(format_3.written(session) | ({"pages": pages} if pages else {}))


def exported(session: Session[Any], *, with_secrets: bool) -> str:
    """Write a game with its whole history, but nothing of any game before it."""
    return sent(session, [*session.history.backwards()][::-1], with_secrets=with_secrets)


def sent(session: Session[Any], steps: Sequence[Step], *, with_secrets: bool) -> str:
    """Write a game for another device, with some of its steps."""
    if not with_secrets:
        session, steps = session.veiled(), [step._replace(secret=None) for step in steps]
    history = History(tuple(steps), gaps=gaps_in(session.lineage.ledger.seen, steps))
    return head(session.having(lineage=replace(session.lineage, copy=""), history=history))


def latest(session: Session[Any], most: int) -> list[Step]:
    """The last few of the steps that other copies count."""
    seen, recent = session.lineage.ledger.seen, session.history.recent
    steps = [step for step in recent if step.mark and has(seen, step.mark)]
    return steps[max(0, len(steps) - most) :]


def packed(session: Session[Any], longest: int = LONG_LINK, *, with_secrets: bool = False) -> str:
    """Write a game for a link, with its last few steps if those leave it short enough."""
    for most in (LINK_STEPS, 2, 0):
        written = sent(session, latest(session, most), with_secrets=with_secrets)
        data = zlib.compress(written.encode(), 9)
        text = binascii.b2a_base64(data, newline=False).decode().translate(_TO_URL)
        if len(text) <= longest:
            break
    return text


def unpack(blank: Session[S], text: str) -> Session[S]:
    """Open the game that a link carries."""
    try:
        data = binascii.a2b_base64(text.translate(_FROM_URL) + "==")
        written = zlib.decompressobj().decompress(data, _MAX_LINKED).decode()
    except (ValueError, zlib.error) as error:
        # Translators: "It" is a link.
        raise RulesError(tr("The game in it is damaged.")) from error
    return read(blank, written)


def name_in(text: str) -> str:
    """The name of the save that a text holds."""
    return str(_loads(text)["save"])


def read(blank: Session[S], text: str, shelf: Shelf | None = None) -> Session[S]:
    """Open a save of a tracker, or say why it cannot be. `shelf` has its pages, if it has not."""
    data = _loads(text)
    written, name, shelf = data["format"], data["save"], shelf or Shelf()
    require(written in (1, 2, format_3.FORMAT), format_3.NEWER)
    if name != blank.name:
        raise RulesError(
            # Translators: "It" is a saved game, here and in the other messages of this file.
            tr("It belongs to {other}, not to {own}.", other=quoted(name), own=quoted(blank.name))
        )
    with checked_data():
        if written == format_3.FORMAT:
            shelf.added |= texts_in(data.get("pages", {}))
            return format_3.read(blank, data, shelf)
        # Imported here, since few visits need them.
        from rules_engine.tools.state import format_1, format_2, upgrading

        old = (format_1 if written == 1 else format_2).read(data, blank)
        return upgrading.upgraded(blank, old, shelf)


def _loads(text: str) -> dict[str, Any]:
    if len(text) > MAX_SAVE:
        raise RulesError(tr("It is longer than {n} characters.", n=grouped(MAX_SAVE)))
    try:
        data = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise RulesError(tr("It is damaged, or is not a Rollbook save.")) from error
    if not (
        isinstance(data, dict)
        and type(data.get("format")) is int
        and isinstance(data.get("save"), str)
    ):
        raise RulesError(tr("It is not a Rollbook save."))
    return data
