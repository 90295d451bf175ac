"""Finds the globals and class attributes that a rule can read, and detects a change."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from opcode import opmap
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from rules_engine.dice.die import Die

# Values that never change, and that are equal only to their like. True is equal to 1.
PLAIN = frozenset({int, str, range, type(None)})
_WRITING = frozenset(
    opmap[name] for name in ("STORE_GLOBAL", "STORE_ATTR", "STORE_DEREF", "DELETE_GLOBAL")
)
_BOOKKEEPING = ("_abc_impl", "_asdict", "_field_defaults", "_make", "_replace")


class Namespace:
    """The names that a function, a class or a module leads to, and what each stood for.

    Attributes:
        key: Equal for surroundings whose names stand for the same.
        changeable: The values among them that can change while their names do not.
        writes: Whether any code in them assigns to such a name.
    """

    def __init__(self, owner: Any) -> None:
        self.changeable: list[Any] = []
        self.writes = False
        self._owners: dict[int, Any] = {}
        self._slots: list[tuple[Mapping[str, Any], str, Any]] = []
        # Those that a name could be added to, such as one which hides a built-in.
        self._open: dict[int, Mapping[str, Any]] = {}
        self._fixed: list[Any] = []
        self._enter(owner)
        self._watched = [*self._open.values()]
        self._size = sum(map(len, self._watched))
        # A frozenset keeps its hash.
        self.key = frozenset([tuple(self._fixed)])

    def stand(self) -> bool:
        """Whether every name still stands for the same object."""
        try:
            for space, name, value in self._slots:
                if space[name] is not value:
                    return False
        except KeyError:
            return False
        return sum(map(len, self._watched)) == self._size

    def _enter(self, owner: Any) -> None:
        self._owners[id(owner)] = owner
        if type(owner) is FunctionType:
            codes = [*_codes(owner.__code__)]
            self.writes |= any(not _WRITING.isdisjoint(code.co_code[::2]) for code in codes)
            names = dict.fromkeys(name for code in codes for name in code.co_names)
            self._read(owner.__globals__, [name for name in names if name in owner.__globals__])
            return
        for each in owner.__mro__ if isinstance(owner, type) else [owner]:
            if not is_library(each):
                space = vars(each)
                self._read(space, [name for name in space if _is_authors(name, space[name])])

    def _read(self, space: Mapping[str, Any], names: list[str]) -> None:
        self._open[id(space)] = space
        for name in names:
            value = space[name]
            self._slots.append((space, name, value))
            self._fixed.append(name)
            if _is_constant(value):
                self._fixed.append(value)
            elif isinstance(value, Die):
                self._fixed.append((id(value), value))
            elif isinstance(value, type | ModuleType) or _is_bare(value):
                self._fixed.append(value)
                if id(value) not in self._owners and not is_library(value):
                    if type(value) is FunctionType:
                        self._open[id(value)] = vars(value)
                    self._enter(value)
            else:
                self._fixed.append(...)
                self.changeable.append(value)


def is_library(owner: Any) -> bool:
    """Whether a function, a class or a module is Python's or ours, so that no rule alters it."""
    if type(owner) is FunctionType:
        name = owner.__globals__.get("__name__")
    else:
        name = owner.__name__ if isinstance(owner, ModuleType) else owner.__module__
    package = str(name).partition(".")[0]
    return package == "rules_engine" or package in sys.stdlib_module_names


def _is_constant(value: Any) -> bool:
    kind = type(value)
    if kind is BuiltinFunctionType:
        return type(value.__self__) is ModuleType
    if kind is FunctionType:
        return not value.__closure__ and is_library(value)
    return kind in PLAIN or (kind is tuple and all(map(_is_constant, value)))


def _is_bare(value: Any) -> bool:
    """Whether it is a function that holds nothing of its own."""
    return type(value) is FunctionType and not (
        value.__closure__ or value.__defaults__ or value.__kwdefaults__ or value.__dict__
    )


def _is_authors(name: str, value: Any) -> bool:
    """Leaves out what Python adds to a module, a dataclass, an enum or a named tuple."""
    if name.startswith("_") and name.endswith("_"):
        return (
            type(value) is FunctionType
            and value.__code__.co_name == name
            and (value.__code__.co_filename != "<string>" and not is_library(value))
        )
    return name not in _BOOKKEEPING and type(value).__name__ != "_tuplegetter"


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if type(each) is CodeType:
            yield from _codes(each)
