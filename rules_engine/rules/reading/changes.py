"""Reads a rule's changes to the character."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from rules_engine.errors import quoted, unknown
from rules_engine.rules.model import Change, Target
from rules_engine.rules.reading.entries import Entry
from rules_engine.rules.reading.inputs import (
    label_of,
    name_of,
)
from rules_engine.rules.reading.names import Names

MAX_CHANGES = 100


def read_sets(entry: Entry | None, names: Names) -> list[Change]:
    """The changes under a `set`, if there is one."""
    changes: dict[str, Change] = {}
    for each in entry.named(MAX_CHANGES) if entry else ():
        name, targets = each.key.lower(), names.setting.targets
        if targets is not None and names.setting.values is not None and name not in targets:
            raise each.fault(str(unknown("number, track or check", name, targets)))
        each.require(name not in changes, f"{quoted(each.key)} is given twice.")
        target = (targets or {}).get(name) or Target(label_of(name_of(each), {}))
        changes[name] = Change(name, target.label, names.change(each, target), each.route)
    return [*changes.values()]


def names_set(data: Any) -> Iterator[str]:
    """The names that a rule's data sets, which can be known before it is read."""
    for key, value in data.items() if isinstance(data, Mapping) else ():
        if str(key).strip().lower() == "set" and isinstance(value, Mapping):
            yield from (str(name).strip().lower() for name in value)
        yield from names_set(value)
