"""Lays a state out as a tree in which each part keeps its path, however the rest changes."""

from __future__ import annotations

import json
import zlib
from collections.abc import Container, Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from typing import Any, Generic, TypeVar

from rules_engine.language import tr
from rules_engine.rosters import key_of
from rules_engine.tools.state.records import checked_data, from_data, to_data
from rules_engine.words import sentence

S = TypeVar("S")

# A dict is a branch: a record by its fields, a row by its places, or a list by its items' keys.
# Anything else is a leaf. A fraction is `[numerator, denominator]`, and `[data]` is taken whole.
Tree = Any
Path = tuple[str, ...]

ITEM = "#"
ABSENT: Any = object()
# The fields that tell an item from the others in its list. One with none is known by its value.
_NAMING = ("id", "key", "name", "who")


class Outline(Generic[S]):
    """How a kind of state is laid out for merging.

    Attributes:
        renamed: The present key of each part that an author has renamed, by its parent and old key.
    """

    def __init__(self, kind: type[S]) -> None:
        self.kind = kind
        self.renamed: Mapping[tuple[str, str], str] = {}

    def tree(self, state: S) -> Tree:
        """A state as a tree."""
        return spread(state)

    def data(self, tree: Tree) -> Any:
        """The data that a save would have for a tree."""
        return gathered(tree)

    def label(self, key: str) -> str:
        """What a reader calls a field. One that they need not hear of has no label."""
        return tr("Name") if key == "name" else sentence(key.replace("_", " "))

    def state(self, tree: Tree) -> S:
        """A tree as a state, or `RulesError` if the rules do not allow it."""
        with checked_data():
            return from_data(self.kind, self.data(tree))

    def followed(self, path: Path) -> Path:
        """Where a path of an earlier edition now leads."""
        return tuple(self.renamed.get(pair, pair[1]) for pair in zip(("", *path), path))  # noqa: B905


def spread(value: Any) -> Tree:
    """A state, or its data, as a tree."""
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else [value.value]
    if is_dataclass(value):
        if getattr(value, "merged_as", "") == "whole" or not fields(value):
            return [to_data(value)]
        return {field.name: spread(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {key: spread(each) for key, each in value.items()}
    if not isinstance(value, tuple | list):
        return to_data(value)
    if any(map(_has_a_place, value)):
        return {str(place): spread(each) for place, each in enumerate(value)}
    items: dict[str, Tree] = {}
    for item in map(spread, value):
        items[free_key(items, ITEM + _key_for(item))] = item
    return items


def gathered(tree: Tree) -> Any:
    """A tree as data."""
    if not isinstance(tree, dict):
        return tree[0] if isinstance(tree, list) and len(tree) == 1 else tree
    if all(key.startswith(ITEM) or key.isdigit() for key in tree):
        return [gathered(each) for each in tree.values()]
    return {key: gathered(each) for key, each in tree.items()}


def _has_a_place(item: object) -> bool:
    if getattr(item, "merged_as", "") == "place":
        return True
    return isinstance(item, int | Fraction | tuple | list | None) and not isinstance(item, Enum)


def _key_for(item: Tree) -> str:
    for name in _NAMING if isinstance(item, dict) else ():
        if isinstance(item.get(name), str) and item[name]:
            return key_of(item[name]) or digest(item[name])
    return digest(json.dumps(item, sort_keys=True))


def free_key(taken: Container[str], key: str) -> str:
    """A key, numbered if a like item has it already."""
    stem, number = key.partition("~")[0], 1
    while key in taken:
        number += 1
        key = f"{stem}~{number}"
    return key


def digest(text: str) -> str:
    """A short name for a text."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def at(tree: Tree, path: Path) -> Tree:
    """The part at a path, or `ABSENT`."""
    for key in path:
        tree = tree.get(key, ABSENT) if isinstance(tree, dict) else ABSENT
    return tree


def put(tree: Tree, path: Path, part: Tree) -> Tree:
    """A tree with one part replaced, or taken out if that is `ABSENT`."""
    if not path:
        return part
    copy = {**tree, path[0]: put(tree.get(path[0], {}), path[1:], part)}
    if copy[path[0]] is ABSENT:
        del copy[path[0]]
    return copy


def is_list(tree: Tree) -> bool:
    """Whether a part is a list, whose items can come and go."""
    return isinstance(tree, dict) and all(key.startswith(ITEM) for key in tree)


def are_alike(one: Tree, other: Tree) -> bool:
    """Whether two parts are branches that can be compared key by key."""
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return False
    return one.keys() == other.keys() or (is_list(one) and is_list(other))


def is_still(now: Tree, then: Tree) -> bool:
    """Whether a part is as an event left it. A whole record may have gained fields since."""
    if now == then:
        return True
    if isinstance(now, dict) and isinstance(then, dict) and not is_list(now):
        return all(key in now and is_still(now[key], each) for key, each in then.items())
    is_row = isinstance(now, list) and isinstance(then, list) and len(now) == len(then)
    return is_row and all(map(is_still, now, then))


def is_member(tree: Tree) -> bool:
    """Whether a part is a `Member`, who is the same wherever their id is found."""
    return isinstance(tree, dict) and "id" in tree and "name" in tree


def members(tree: Tree) -> Iterator[Path]:
    """The paths of a state's characters, foes and the like."""
    for field, roster in tree.items() if isinstance(tree, dict) else ():
        if is_list(roster):
            yield from ((field, key) for key, each in roster.items() if is_member(each))


def number(leaf: Tree) -> Fraction | int | None:
    """A leaf as a number, if it is one."""
    if isinstance(leaf, list) and len(leaf) == 2 and all(type(each) is int for each in leaf):
        return Fraction(*leaf) if leaf[1] else None
    return leaf if type(leaf) is int else None


def moved(leaf: Tree, by: Fraction | int) -> Tree:
    """A number's leaf with so much added."""
    return to_data((number(leaf) or 0) + by + (Fraction() if isinstance(leaf, list) else 0))
