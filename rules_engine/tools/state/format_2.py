"""Reads save format 2, which had a checkpoint and what each of its last events had changed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rules_engine.tools.state.format_3 import migrated_data
from rules_engine.tools.state.ledger import Counts, counts_in, marks_in
from rules_engine.tools.state.records import count_in, from_data, lines_in, texts_in
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import NOTHING, Event, Step


class OldLineage(NamedTuple):
    """Which game an older save was a copy of.

    Attributes:
        struck: How often each event had been undone or redone, by its mark.
        alone: The key of a character, if it had only them.
    """

    origin: str = ""
    seen: Counts = NOTHING
    struck: Counts = NOTHING
    copy: str = ""
    alone: str = ""


class Past(NamedTuple):
    """An event of an older save, with the whole game after it as data.

    Attributes:
        log: The log that it put in place of the one before, if it did.
        displaced: The lineage that it put another in place of, if it began another game.
    """

    event: Event
    says: str
    game: Mapping[str, Any]
    log: tuple[str, ...] | None = None
    mark: str = ""
    is_theirs: bool = False
    is_aside: bool = False
    displaced: OldLineage | None = None


class OldSave(NamedTuple):
    """An older save. `undone` is in the order that redo would take."""

    checkpoint: Past
    past: Sequence[Past]
    undone: Sequence[Past]
    lineage: OldLineage = OldLineage()


def read(data: Mapping[str, Any], blank: Session[Any]) -> OldSave:
    """Read a save, with each state as its tracker's present version has it."""

    def current(past: Past) -> Past:
        state = migrated_data(blank, past.game["state"], data["version"])
        rulings, keeps = texts_in(past.game["rulings"]), from_data(bool, past.game["keeps_rulings"])
        return past._replace(game={"state": state, "rulings": rulings, "keeps_rulings": keeps})

    start = data["checkpoint"]
    game = {key: start[key] for key in ("state", "rulings", "keeps_rulings")}
    checkpoint = Past(Event(""), "", game, lines_in(start["log"]))
    past = _events(checkpoint, data["events"])
    undone = _events((checkpoint, *past)[-1], data["undone"])
    lineage = _lineage(data["lineage"]) if "lineage" in data else OldLineage()
    return OldSave(current(checkpoint), [*map(current, past)], [*map(current, undone)], lineage)


def _events(start: Past, written: Iterable[Mapping[str, Any]]) -> list[Past]:
    steps = [start]
    for each in written:
        step, game = Step.read({**each, "changes": ()}), steps[-1].game
        for path, *change in each["changes"]:
            game = _changed(game, path, change)
        log = lines_in(each["log"]) if "log" in each else None
        flags = ("is_theirs" in each, "is_aside" in each)
        displaced = _lineage(each["displaced"]) if "displaced" in each else None
        steps.append(Past(step.event, step.says, game, log, step.mark, *flags, displaced))
    return steps[1:]


def _changed(data: Any, path: Sequence[Any], change: Sequence[Any]) -> Any:
    """A change is `[value]`, or `[start, end, items]` for part of a list."""
    if path:
        copy = data.copy()
        copy[path[0]] = _changed(data[path[0]], path[1:], change)
        return copy
    if len(change) == 1:
        return change[0]
    start, end, items = change
    return data[:start] + items + data[end:]


def _lineage(data: Mapping[str, Any]) -> OldLineage:
    struck = {mark: count_in(data["struck"][mark]) for mark in marks_in([*data["struck"]])}
    origin, copy, alone = lines_in([data.get(key, "") for key in ("origin", "copy", "alone")])
    return OldLineage(origin, counts_in(data["seen"]), struck, copy, alone)
