"""A session as text: stored, exported, or packed into a link."""

from __future__ import annotations

import binascii
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from rules_engine.errors import RulesError, quoted, require
from rules_engine.language import Wording, tr
from rules_engine.tools.state import format_1
from rules_engine.tools.state.changes import changed, changes
from rules_engine.tools.state.history import REPLACE, Event, History, Lineage, Past
from rules_engine.tools.state.records import from_data, lines_in
from rules_engine.tools.state.session import Session
from rules_engine.words import grouped

S = TypeVar("S")

FORMAT = 2
MAX_SAVE = 4_000_000
# Older events are folded into the checkpoint before they crowd the browser's storage.
_EVENTS_BUDGET = 400_000
# With more events in a link, copies can go longer between swaps. But chat apps like it short.
_LINK_EVENTS, _SHORT_LINK, LONG_LINK = (24, 8, 0), 1_800, 7_000
_MARK = re.compile(r"[0-9a-f]{8}\.[0-9]{1,15}")
_FLAGS = ("is_theirs", "is_aside", "is_secret")
_NEWER = Wording(
    "It was made by a newer version of this site. Reload the page to get that version."
)
# Translators: "It" is a saved game, here and in the other messages of this file.
_DAMAGED = Wording("It is damaged.")
_TO_URL = str.maketrans("+/", "-_", "=")
_FROM_URL = str.maketrans("-_", "+/")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def dump(session: Session[Any]) -> str:
    """Write a session as it is stored. What is written can always be read again."""
    history = session.history
    while True:
        events = list(_written(history.checkpoint, history.past))
        if len(history.past) > 1 and len(_dumps(events)) > _EVENTS_BUDGET:
            history = history.shortened()
            continue
        text = _text(session, history, events)
        if len(text) <= MAX_SAVE:
            return text
        log = history.checkpoint.log or ()
        require(
            log, tr("That would make the save longer than {n} characters.", n=grouped(MAX_SAVE))
        )
        history = history._replace(
            checkpoint=history.checkpoint._replace(log=log[1 + len(log) // 8 :])
        )


def exported(session: Session[Any]) -> str:
    """Write a session with its log and its latest events, but nothing of an earlier game."""
    return dump(session.restored(session.history.latest()))


def brief(session: Session[Any], events: int) -> str:
    """Write the state and its last few events, with no log, for another device."""
    history = session.history.latest(events)
    history = history._replace(
        checkpoint=history.checkpoint._replace(log=()),
        past=tuple(step._replace(is_theirs=False) for step in history.past),
        lineage=replace(history.lineage, copy=""),
    )
    return _text(session, history, list(_written(history.checkpoint, history.past)))


def packed(session: Session[Any], longest: int = LONG_LINK) -> str:
    """Write the state and as many events as leave it short enough for a link."""
    for events in _LINK_EVENTS:
        data = zlib.compress(brief(session, events).encode(), 9)
        text = binascii.b2a_base64(data, newline=False).decode().translate(_TO_URL)
        if len(text) <= (_SHORT_LINK if events == _LINK_EVENTS[0] else longest):
            break
    return text


def unpack(blank: Session[S], text: str) -> Session[S]:
    """Open the state that a link carries."""
    try:
        data = binascii.a2b_base64(text.translate(_FROM_URL) + "==")
        written = zlib.decompressobj().decompress(data, MAX_SAVE).decode()
    except (ValueError, zlib.error) as error:
        # Translators: "It" is a link.
        raise RulesError(tr("The game in it is damaged.")) from error
    return read(blank, written)


def name_in(text: str) -> str:
    """The name of the save that a text holds."""
    return str(_loads(text)["save"])


def read(blank: Session[S], text: str) -> Session[S]:
    """Open a save of a tracker, or say why it cannot be. One without rulings takes `blank`'s."""
    data = _loads(text)
    written, name = data["format"], data["save"]
    require(written in (1, FORMAT), _NEWER)
    if name != blank.name:
        raise RulesError(
            tr("It belongs to {other}, not to {own}.", other=quoted(name), own=quoted(blank.name))
        )
    try:
        if written == 1:
            return blank.restored(format_1.history(data, blank, _migrated))
        return blank.restored(_history(data, blank))
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise error if isinstance(error, RulesError) else RulesError(_DAMAGED) from error


def _history(data: dict[str, Any], blank: Session[Any]) -> History:
    def current(past: Past) -> Past:
        state = _migrated(blank, past.game["state"], data["version"])
        rulings, keeps = _texts(past.game["rulings"]), from_data(bool, past.game["keeps_rulings"])
        return past._replace(game={"state": state, "rulings": rulings, "keeps_rulings": keeps})

    start = data["checkpoint"]
    game = {key: start[key] for key in ("state", "rulings", "keeps_rulings")}
    checkpoint = Past(Event(REPLACE), "", game, lines_in(start["log"]))
    past = _read(checkpoint, data["events"])
    undone = _read((checkpoint, *past)[-1], data["undone"])[::-1]
    folded = _count(start["events"])
    steps = tuple(map(current, past)), tuple(map(current, undone))
    return History(
        current(checkpoint),
        *steps,
        folded,
        _lineage(data["lineage"]) if "lineage" in data else Lineage(),
    )


def _texts(data: dict[str, Any]) -> dict[str, str]:
    return dict(zip(data, lines_in([*data.values()]), strict=True))


def _count(data: object) -> int:
    # A count only grows, so it has more room than a number in a state.
    if type(data) is not int or not 0 <= data < 10**15:
        raise RulesError(_DAMAGED)
    return data


def _lineage(data: dict[str, Any]) -> Lineage:
    seen, struck = ({k: _count(n) for k, n in data[key].items()} for key in ("seen", "struck"))
    marks = [*struck, *(f"{writer}.{count}" for writer, count in seen.items())]
    require(all(map(_MARK.fullmatch, marks)), _DAMAGED)
    origin, copy, alone = (from_data(str, data.get(key, "")) for key in ("origin", "copy", "alone"))
    secrets, is_veiled = _count(data.get("secrets", 0)), data.get("is_veiled") is True
    return Lineage(origin, seen, struck, copy, secrets, is_veiled, alone)


def _migrated(blank: Session[Any], state: Any, version: object) -> Any:
    """The data of a state, as the tracker's present version has it."""
    written, tracker = from_data(int, version), blank.tracker
    require(written >= 1, Wording("Its version is damaged."))
    require(written <= tracker.version, _NEWER)
    for older in range(written, tracker.version):
        # States share their parts, and `migrate` may change what it is given.
        state = tracker.migrate(json.loads(json.dumps(state)), older)
    return state


def _read(start: Past, written: Iterable[dict[str, Any]]) -> list[Past]:
    steps = [start]
    for each in written:
        action, id, by, says = lines_in([each[key] for key in ("action", "id", "by", "says")])
        faces = from_data(tuple[int, ...], each["faces"])
        event = Event(action, _texts(each["values"]), faces, id, by)
        log = lines_in(each["log"]) if "log" in each else None
        mark, game = each.get("mark", ""), changed(steps[-1].game, each["changes"])
        require(mark == "" or _MARK.fullmatch(mark), _DAMAGED)
        is_theirs, is_aside, is_secret = (flag in each for flag in _FLAGS)
        displaced = _lineage(each["displaced"]) if "displaced" in each else None
        steps.append(Past(event, says, game, log, mark, is_theirs, is_aside, is_secret, displaced))
    return steps[1:]


def _written(start: Past, steps: Sequence[Past]) -> Iterator[dict[str, Any]]:
    for before, step in zip((start, *steps), steps, strict=False):
        written = vars(step.event) | {
            "says": step.says,
            "changes": list(changes(before.game, step.game)),
        }
        written |= {key: value for key in ("mark", *_FLAGS) if (value := getattr(step, key))}
        written |= {"displaced": vars(step.displaced)} if step.displaced else {}
        yield written | ({} if step.log is None else {"log": step.log})


def _text(session: Session[Any], history: History, events: list[dict[str, Any]]) -> str:
    start, now = history.checkpoint, (history.checkpoint, *history.past)[-1]
    return _dumps(
        {
            "format": FORMAT,
            "save": session.name,
            "version": session.tracker.version,
            "checkpoint": start.game | {"log": start.log, "events": history.folded},
            "events": events,
            "undone": list(_written(now, history.undone[::-1])),
            "lineage": vars(history.lineage),
        }
    )


def _dumps(data: object) -> str:
    # Escapes would make text in other scripts six times as long. Only what UTF-8 lacks gets one.
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    return _HALF_CHARACTER.sub(lambda half: f"\\u{ord(half[0]):x}", text)


def _loads(text: str) -> dict[str, Any]:
    # Format 1 was written with escapes, so each counts as the one character that it is.
    length = len(text) - 5 * text.count("\\u")
    if length > MAX_SAVE:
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
