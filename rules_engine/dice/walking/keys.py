"""Makes the keys that tell when two calls of a rule must give the same odds.

A key is a copy, so an object that has changed since gets another. What cannot be looked into gets
a key that matches nothing.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Hashable
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from types import (
    BuiltinFunctionType,
    FunctionType,
    MappingProxyType,
    MemberDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
)
from typing import Any

from rules_engine.dice.die import Die
from rules_engine.dice.sources import Dice
from rules_engine.dice.walking.namespaces import PLAIN, Namespace, is_library
from rules_engine.dice.walking.snapshots import Snapshot

_SCALARS = (int, str, bytes, Fraction, re.Pattern)
_COLLECTIONS = (tuple, list, deque, set, frozenset)
_WRAPPERS = {
    MethodType: ("__func__", "__self__"),
    MethodWrapperType: ("__name__", "__self__"),
    BuiltinFunctionType: ("__name__", "__self__"),
    partial: ("func", "args", "keywords"),
    cached_property: ("func",),
    property: ("fget", "fset"),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
}
# A table this long is watched, and not copied for every key.
_LONG, _MOST_WATCHED = 8, 64
# Set on a class that was written in Python, unlike one whose instances can hide their state.
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8


class Keys:
    """Makes the keys of one walk.

    Attributes:
        can_change: Whether the last key was of anything that a rule could alter.
    """

    def __init__(self) -> None:
        self.can_change = False
        self._namespaces: dict[tuple[int, int], Namespace] = {}
        self._of_rules: dict[FunctionType, Namespace] = {}
        # Each object that this key has met, with its place. Met again, it is known by that.
        self._met: dict[int, tuple[object, object]] = {}
        self._snapshots: dict[int, Snapshot] = {}
        self._tables_met: list[object] = []
        self._skips_cached = False

    def of_call(self, rule: Any, args: tuple[Any, ...]) -> Any:
        """The key of a step. Most are a module's function and some numbers, and need no work."""
        if type(rule) is FunctionType and PLAIN.issuperset(map(type, args)):
            if (known := self._of_rules.get(rule)) and known.stand() and not rule.__dict__:
                self.can_change = False
                return rule, known.key, args
            if not (rule.__closure__ or rule.__defaults__ or rule.__kwdefaults__ or rule.__dict__):
                known = self._around(rule)
                if not (known.changeable or known.writes or "<locals>" in rule.__qualname__):
                    self._of_rules[rule], self.can_change = known, False
                    return rule, known.key, args
        return self.of((rule, args))

    def of(self, value: Any, *, skips_cached: bool = False) -> Any:
        """Something that is equal only for values which a rule cannot tell apart.

        With `skips_cached`, a cached property's first reading does not count as a change.
        """
        self.can_change, self._skips_cached = False, skips_cached
        self._met.clear()
        self._tables_met.clear()
        try:
            return self._key(value)
        except RecursionError:
            return self._unknown()

    def _key(self, value: Any) -> Any:
        kind = type(value)
        if kind in PLAIN:
            return value
        if kind is FunctionType and id(value) not in self._met:
            self._met[id(value)] = len(self._met), value
            return self._function(value)
        is_long = (kind is tuple or kind is list or kind is dict) and len(value) >= _LONG
        if is_long and (key := self._table(value)):
            return key
        if kind is tuple:
            return kind, self._each(value)
        if kind is bool or Dice in kind.__mro__:
            return kind, value
        if kind is float or kind is complex:
            return kind, repr(value)
        if isinstance(value, Die):
            return kind, value, *face_types(value)
        if isinstance(value, type | ModuleType) and is_library(value):
            return value
        if met := self._met.get(id(value)):
            return "met", met[0]
        self._met[id(value)] = len(self._met), value
        if isinstance(value, type | ModuleType):
            return value, self._surrounded(value)
        if kind in _WRAPPERS:
            return kind, self._each([getattr(value, name) for name in _WRAPPERS[kind]])
        return self._instance(value)

    def _table(self, table: Any) -> Any:
        """A long table's key, unless this key has met part of it, or its twin."""
        found = self._snapshots.get(id(table))
        if not (found and found.stands()):
            if not isinstance(table, dict) and PLAIN.issuperset(map(type, table)):
                return None
            if len(self._snapshots) > _MOST_WATCHED:
                self._snapshots.clear()
            found = self._snapshots[id(table)] = Snapshot(table, _has_only_vars)
        if found.key in self._tables_met or not self._met.keys().isdisjoint(found.met.keys()):
            return None
        self._tables_met.append(found.key)
        self._met.update(found.met)
        self.can_change = True
        return found.key, tuple([self._key(each) for each in found.others])

    def _each(self, values: Any) -> tuple[Hashable, ...]:
        if PLAIN.issuperset(map(type, values)):
            return tuple(values)
        return tuple([self._key(each) for each in values])

    def _function(self, function: FunctionType) -> Hashable:
        cells = [_contents(cell) for cell in function.__closure__ or ()]
        held = [cells, function.__defaults__, function.__kwdefaults__, function.__dict__]
        own = self._each(held) if any(held) else ()
        return function.__code__, id(function.__globals__), own, self._surrounded(function)

    def _surrounded(self, owner: Any) -> Hashable:
        if is_library(owner):
            return None
        found = self._around(owner)
        self.can_change |= found.writes
        return found.key, self._each(found.changeable)

    def _around(self, owner: Any) -> Namespace:
        is_function = type(owner) is FunctionType
        place = (id(owner.__code__), id(owner.__globals__)) if is_function else (id(owner), 0)
        found = self._namespaces.get(place)
        if not (found and found.stand()):
            found = self._namespaces[place] = Namespace(owner)
        return found

    def _instance(self, value: Any) -> Any:
        kind = type(value)
        contents: Hashable
        if isinstance(value, Enum):
            own = [each for name, each in vars(value).items() if not name.startswith("_")]
            return self._key(kind), value, self._each([value.value, *own])
        if isinstance(value, _SCALARS):
            contents = value
        elif isinstance(value, dict | MappingProxyType):
            contents = self._each(value), self._each(value.values())
            contents = contents, self._key(getattr(value, "default_factory", None))
        elif isinstance(value, _COLLECTIONS):
            contents = self._each(value), getattr(value, "maxlen", None)
        elif kind is object or _is_plain_class(kind):
            contents = None
        elif callable(value) and is_library(kind) and hasattr(value, "__wrapped__"):
            return kind, self._key(value.__wrapped__)
        elif kind.__module__ in ("operator", "decimal") or _is_descriptor(value):
            return kind, value, repr(value)
        else:
            return self._unknown()
        self.can_change |= not isinstance(value, (*_SCALARS, tuple, frozenset))
        held = attributes(value)
        if self._skips_cached:
            held = {n: each for n, each in held.items() if not _is_cache(getattr(kind, n, None))}
        return self._key(kind), contents, tuple(held), self._each(held.values())

    def _unknown(self) -> Hashable:
        self.can_change = True
        return object()


def key_of(value: Any) -> Any:
    """The key of one value, outside any walk."""
    return Keys().of(value)


def face_types(die: Die) -> tuple[type, ...]:
    """What tells apart equal dice, such as one of texts and one of an enum with those values."""
    faces = getattr(die, "_sides", die.faces)
    return () if type(faces) is range else tuple(map(type, faces))


def attributes(value: object) -> dict[str, Any]:
    """All that an object has been given, in its slots too."""
    held = dict(getattr(value, "__dict__", ()))
    for base in type(value).__mro__:
        for name, slot in vars(base).items() if vars(base).get("__slots__") else ():
            if type(slot) is MemberDescriptorType and hasattr(value, name):
                held[name] = getattr(value, name)
    return held


def _is_plain_class(kind: type) -> bool:
    """Whether its instances have nothing but their attributes."""
    return kind.__name__ == "SimpleNamespace" or all(
        base.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) == _HEAP_TYPE
        and ("__dict__" in dir(base) or "__slots__" in vars(base))
        for base in kind.__mro__[:-1]
        if base.__name__ != "Generic"
    )


@lru_cache(maxsize=256)
def _has_only_vars(kind: type) -> bool:
    """Whether its instances have no slots, and no cached properties."""
    if issubclass(kind, Enum | Dice) or kind is object or not _is_plain_class(kind):
        return False
    spaces = [vars(base) for base in kind.__mro__[:-1]]
    return not any("__slots__" in each or any(map(_is_cache, each.values())) for each in spaces)


def _is_descriptor(value: object) -> bool:
    return type(value).__name__.endswith("_descriptor")


def _is_cache(attribute: object) -> bool:
    kind = type(attribute)
    return (
        kind not in (FunctionType, staticmethod, classmethod)
        and hasattr(kind, "__get__")
        and not hasattr(kind, "__set__")
    )


def _contents(cell: Any) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return None
