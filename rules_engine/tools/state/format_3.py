"""Writes and reads save format 3, without the pages of its earlier history."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from rules_engine.errors import RulesError, require
from rules_engine.language import Wording
from rules_engine.tools.state.changes import reversal
from rules_engine.tools.state.game_copy import GameCopy
from rules_engine.tools.state.history import MAX_UNDO, History, Shelf
from rules_engine.tools.state.ledger import Ledger, Lineage, counts_in
from rules_engine.tools.state.outline import Outline, Tree, gathered
from rules_engine.tools.state.position import Patch, Position
from rules_engine.tools.state.records import count_in, from_data, lines_in, texts_in, to_data
from rules_engine.tools.state.steps import EDIT, Step

S = TypeVar("S")
G = TypeVar("G", bound=GameCopy[Any])

FORMAT = 3
NEWER = Wording("It was made by a newer version of this site. Reload the page to get that version.")


def written(session: GameCopy[Any]) -> dict[str, Any]:
    """A session as data. What is empty is left out."""
    lineage, history = session.lineage, session.history
    rest = {
        "origin": lineage.origin,
        "copy": lineage.copy,
        "rulings": session.rulings.changes(),
        "keeps_rulings": session.keeps_rulings,
        "ledger": lineage.ledger.written(),
        "secrets": lineage.secrets.written(),
        "keys": lineage.keys,
        "steps": [step.written() for step in history.recent],
        **{key: getattr(history, key) for key in ("earlier", "count", "gaps", "undo", "redo")},
    }
    about = {"format": FORMAT, "save": session.name, "version": session.tracker.version}
    return about | {"state": to_data(session.state)} | {k: v for k, v in rest.items() if v}


def read(blank: G, data: Mapping[str, Any], shelf: Shelf) -> G:
    """The session in some data. Data of the wrong shape may raise any error."""
    state, outline = migrated(blank, data["state"], data["version"]), blank.position.outline
    origin, copy, earlier = lines_in([data.get(key, "") for key in ("origin", "copy", "earlier")])
    ledgers = [Ledger.read(data.get(key, {})).followed(outline) for key in ("ledger", "secrets")]
    undo, redo = (tuple(map(dict, data.get(key, ())))[-MAX_UNDO:] for key in ("undo", "redo"))
    if data["version"] != blank.tracker.version:
        # What they have noted is about a state of another shape.
        ledgers = [replace(each, notes={}, blind=each.seen) for each in ledgers]
        undo = tuple(_migrated_steps(blank, data, undo, is_back=True))[::-1]
        redo = tuple(_migrated_steps(blank, data, redo, is_back=False))[::-1]
    history = History((), earlier, 0, counts_in(data.get("gaps", {})), undo, redo, shelf)
    history = history.then(*map(Step.read, data.get("steps", ())))
    public, secret = ledgers
    lineage = Lineage(origin, copy, public, secret, lines_in(data.get("keys", [])))
    session = blank.having(state, lineage, replace(history, count=count_in(data.get("count", 0))))
    return replace(
        session,
        rulings=type(blank.rulings).readable(texts_in(data.get("rulings", {})))[0],
        keeps_rulings=from_data(bool, data.get("keeps_rulings", False)),
    )


def migrated(blank: GameCopy[S], data: Any, version: object) -> S:
    """A state, from data of any of its tracker's versions."""
    return from_data(type(blank.state), migrated_data(blank, data, version))


def migrated_data(blank: GameCopy[Any], data: Any, version: object) -> Any:
    """The data of a state, as the tracker's present version has it."""
    written, tracker = from_data(int, version), blank.tracker
    require(written >= 1, Wording("Its version is damaged."))
    require(written <= tracker.version, NEWER)
    for older in range(written, tracker.version):
        # States share their parts, and `migrate` may change what it is given.
        data = tracker.migrate(json.loads(json.dumps(data)), older)
    return data


class _OfData(Outline[Any]):
    """The outline of a state whose type no longer exists."""

    def state(self, tree: Tree) -> Any:
        return gathered(tree)


def _migrated_steps(
    blank: GameCopy[Any], data: Mapping[str, Any], stack: Iterable[Any], *, is_back: bool
) -> Iterator[dict[str, Any]]:
    """Each step of undo or redo in turn, with its changes as they are in the present version."""

    def current(old: Position[Any]) -> Position[Any]:
        state = migrated(blank, old.state, data["version"])
        return blank.position.at(blank.tracker.without_secrets(state))

    now: Position[Any] = Position(_OfData(dict), data["state"], Ledger())
    with suppress(RulesError, LookupError, TypeError):
        for step in map(Step.read, reversed([*stack])):
            if step.before:
                yield step.written()
                return
            wanted = reversal(step.effect, step.mark) if is_back else step.effect
            patch = Patch(now, step.mark, yields=True).make(wanted)
            if patch.missed:
                return
            then, now = now, now.at(gathered(patch.tree))
            before, after = map(current, (now, then) if is_back else (then, now))
            made, version = before.changes_to(after), blank.tracker.version
            yield step._replace(changes=made, did=None, version=version, way=EDIT).written()
