"""Reads save format 1, which had a whole state for each step of undo and redo, and no events."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rules_engine.tools.state.format_2 import OldSave, Past
from rules_engine.tools.state.format_3 import migrated_data
from rules_engine.tools.state.records import lines_in
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import REPLACE, Event

_DAMAGE = (LookupError, TypeError, AttributeError, ValueError)


def read(data: Mapping[str, Any], blank: Session[Any]) -> OldSave:
    """Make an event of each step. A damaged step ends undo there, and does no other harm."""

    def game(step: Mapping[str, Any]) -> dict[str, Any]:
        state = migrated_data(blank, step.get("state"), step.get("version"))
        return {"state": state, "rulings": blank.rulings.changes(), "keeps_rulings": False}

    def outcome(after: dict[str, Any], log: tuple[str, ...], *, replaced: bool) -> Past:
        return Past(Event(REPLACE), "".join(log[-1:]), after, log[:-1] if replaced else None)

    now, log = game(data), lines_in(data.get("log", []))
    undo, redo = (lines_in(data.get(name, [])) for name in ("undo", "redo"))
    past: list[Past] = []
    undone: list[Past] = []
    with suppress(*_DAMAGE):
        for step in map(json.loads, reversed(undo)):
            before, earlier = game(step), lines_in(step["log"]) if "log" in step else log[:-1]
            past.append(outcome(now, log, replaced="log" in step))
            now, log = before, earlier
    with suppress(*_DAMAGE):
        for step in map(json.loads, reversed(redo)):
            lines = lines_in(step["log"] if "log" in step else step["says"])
            undone.append(outcome(game(step), lines, replaced="log" in step))
    return OldSave(Past(Event(REPLACE), "", now, log), past[::-1], undone)
