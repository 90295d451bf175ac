"""Defines an event, and the step that a game's history records for it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from rules_engine.errors import require
from rules_engine.tools.state.changes import Change, changes_in
from rules_engine.tools.state.ledger import Ledger, check_notes, marks_in
from rules_engine.tools.state.outline import Path, Tree
from rules_engine.tools.state.records import (
    DAMAGED,
    checked_data,
    count_in,
    from_data,
    lines_in,
    texts_in,
)

# The events that are no tracker's action. Players get SECRET in place of one that used a secret.
# UNTOLD stands in the log for those that came by link, of which only the result is known.
REPLACE, UNDO, SECRET, UNTOLD = "@replace", "@undo", "@secret", "@untold"
# How a step is taken again on a game that has moved on: by its RULE, with the same dice; by its
# RESULT, which is what was meant, and by its rule only if that no longer fits; or as an EDIT, which
# has no rule to fall back on.
RULE, RESULT, EDIT = _WAYS = ("rule", "result", "edit")
NOTHING: Mapping[str, Any] = MappingProxyType({})


@dataclass(frozen=True)
class Event:
    """Who did which action, with what values and which faces.

    Attributes:
        action: The action's `key`.
        values: The text of each of its inputs. A form that edits has only those that were changed.
        faces: What its dice showed, in order.
        id: What tells it from every other event.
        by: The device that it was made on.
    """

    action: str
    values: Mapping[str, str] = field(default_factory=dict)
    faces: tuple[int, ...] = ()
    id: str = ""
    by: str = ""


class Secret(NamedTuple):
    """The part of a step that players are not given: the real event, and what it did to secrets."""

    event: Event
    changes: tuple[Change, ...] = ()
    reversal: tuple[Change, ...] = ()


class Brought(NamedTuple):
    """A character as another game has them, with that game's ledger of them alone."""

    path: Path
    tree: Tree
    ledger: Ledger


class Step(NamedTuple):
    """An event as a history keeps it. One with no mark is only a line in this copy's log.

    Attributes:
        clock: How many events its writer had seen. That puts each after all that it could know of.
        version: That of the state which it changed.
        changes: What it did where it was made, as far as players may know.
        did: What it did in this copy, if that was something else.
        reason: Why it no longer fitted, if this copy found that out.
        undoes: The mark of the event that it takes back.
        overrules: The marks of the events whose changes it does away with.
        before: For a merge or a new game, the page that has the game as it was.
    """

    says: str
    event: Event = Event(REPLACE)
    mark: str = ""
    clock: int = 0
    version: int = 1
    way: str = EDIT
    rulings: Mapping[str, str] = NOTHING
    changes: tuple[Change, ...] = ()
    did: tuple[Change, ...] | None = None
    reason: str = ""
    undoes: str = ""
    overrules: tuple[str, ...] = ()
    brings: tuple[Brought, ...] = ()
    secret: Secret | None = None
    before: str = ""

    @property
    def effect(self) -> tuple[Change, ...]:
        """What it did in this copy."""
        return self.changes if self.did is None else self.did

    @property
    def is_ruled(self) -> bool:
        """Whether it was taken under its `rulings`. An edit, an undo or a merge has none."""
        return bool(self.mark) and (self.way != EDIT or self.event.action == SECRET)

    def written(self) -> dict[str, Any]:
        """The step as data, without what it has by default."""
        data = {k: v for k, v in self._asdict().items() if v != self._field_defaults.get(k)}
        if data.pop("event", None):
            data |= _event_data(self.event)
        if self.brings:
            data["brings"] = [[path, tree, each.written()] for path, tree, each in self.brings]
        if self.secret:
            data["secret"] = [_event_data(self.secret.event), *self.secret[1:]]
        return data

    @staticmethod
    def read(data: Mapping[str, Any]) -> Step:
        """Read a step from a save."""
        with checked_data():
            texts = [data.get(key, "") for key in ("says", "mark", "reason", "undoes", "before")]
            says, mark, reason, undoes, before = lines_in(texts)
            marks_in([*filter(None, (mark, undoes))])
            require((way := data.get("way", EDIT)) in _WAYS, DAMAGED)
            secret = data.get("secret")
            return Step(
                says,
                _event_in(data),
                mark,
                count_in(data.get("clock", 0)),
                count_in(data.get("version", 1)),
                way,
                texts_in(data.get("rulings", {})),
                _changes_in(data.get("changes", ())),
                _changes_in(data["did"]) if "did" in data else None,
                reason,
                undoes,
                marks_in(list(data.get("overrules", ()))),
                tuple(_brought_in(*each) for each in data.get("brings", ())),
                Secret(_event_in(secret[0]), *map(_changes_in, secret[1:])) if secret else None,
                before,
            )


def _changes_in(data: Iterable[Any]) -> tuple[Change, ...]:
    for change in (read := changes_in(data)):
        check_notes(change.notes if change.notes is not None else {})
    return read


def _event_data(event: Event) -> dict[str, Any]:
    return {key: value for key, value in vars(event).items() if value}


def _event_in(data: Mapping[str, Any]) -> Event:
    action, id, by = lines_in([data.get("action", REPLACE), data.get("id", ""), data.get("by", "")])
    faces = from_data(tuple[int, ...], list(data.get("faces", ())))
    return Event(action, texts_in(data.get("values", {})), faces, id, by)


def _brought_in(path: Any, tree: Tree, ledger: Mapping[str, Any]) -> Brought:
    field, key = lines_in(list(path))
    return Brought((field, key), tree, Ledger.read(ledger))
