"""Decides which results of steps, and states of scans, may be merged between runs."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from itertools import chain
from operator import is_
from types import FunctionType
from typing import Any

from rules_engine.dice.die import Die
from rules_engine.dice.walking.keys import attributes, key_of

_SIMPLE = frozenset({int, str, bool, float, range, type(None)})


class Unmerge(BaseException):
    """The rule needs the faces behind something that was merged, so the walk must start again."""

    def __init__(self, what: Hashable) -> None:
        self.what = what


@dataclass(frozen=True)
class Apart:
    """Stands in for a result that is equal to an earlier one, but unlike it, as True is to 1."""

    key: Hashable
    result: Any = field(compare=False)


class States:
    """The states that a scan has reached. Its loop adds new ones itself, which is quicker.

    Attributes:
        listed: Each by its number.
        numbers: The number of the first that is equal to each.
    """

    def __init__(self, rule: Any, start: Any) -> None:
        self._rule = rule
        self.listed: list[Any] = [start]
        self.numbers: dict[Any, int] = {start: 0}

    def number_of(self, state: Any, equal: int) -> int:
        """A state's number, given that of one which is equal to it."""
        if (key := told_from(state, self.listed[equal])) is state:
            return equal
        if (number := self.numbers.setdefault(key, len(self.listed))) == len(self.listed):
            self.listed.append(state)
        return number

    def with_ways(self, ways: dict[int, int]) -> dict[Any, int]:
        """The ways of each state, from those of each number."""
        if not are_frozen(self.listed):
            raise Unmerge(code_of(self._rule))
        keys = list(self.numbers)
        return {keys[number]: ways[number] for number in sorted(ways)}


def told_from(result: Any, equal: Any) -> Any:
    """A result, or its stand-in if a rule could tell it from one that is equal to it."""
    kind = type(result)
    if kind is type(equal) and (
        kind is int or kind is str or (isinstance(result, tuple) and all(map(is_, result, equal)))
    ):
        return result
    key = key_of(result)
    return result if key == key_of(equal) else Apart(key, result)


def are_frozen(results: Collection[Any]) -> bool:
    """Whether nothing can alter these, so that one run cannot spoil them for the next."""
    kinds = set(map(type, results))
    if kinds == {tuple}:
        kinds = set(map(type, chain.from_iterable(results)))
    return kinds <= _SIMPLE or all(map(_is_frozen, results))


def _is_frozen(result: Any) -> bool:
    if type(result) in _SIMPLE:
        return True
    if isinstance(result, tuple | frozenset):
        is_simple = _SIMPLE.issuperset(map(type, result)) or isinstance(result, Die)
        return is_simple or all(map(_is_frozen, result))
    if (
        (made := getattr(result, "__dataclass_params__", None))
        and made.frozen
        and not isinstance(result, type)
    ):
        return all(map(_is_frozen, attributes(result).values()))
    if type(result) is FunctionType:
        return not result.__closure__
    return type(result) is object or isinstance(result, Enum | int | str | bytes | Fraction | type)


def code_of(rule: Any) -> Any:
    """What stays the same when a rule makes a function afresh."""
    inner = getattr(rule, "func", rule)
    return getattr(inner, "__code__", type(inner))
