"""Puts outcomes in their author's order, which is read from the rule itself."""

from __future__ import annotations

import dis
import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from rules_engine.dice.named import NamedDie, PlayingCard, side_of
from rules_engine.tools.outcomes.names import has_parts


def in_order(outcomes: Iterable[Any], rule: Callable[..., object]) -> list[Any]:
    """Texts as the rule first mentions them, enum members as declared, and numbers rising."""

    def place(outcome: object) -> tuple[Any, ...]:
        if isinstance(outcome, bool):
            return 0, not outcome
        if isinstance(outcome, Enum):
            members = list(type(outcome))
            return 1, members.index(outcome) if outcome in members else len(members)
        if isinstance(outcome, str):
            if outcome in _mentions(rule):
                return 2, _mentions(rule)[outcome]
            # A text that is put together goes by its numbers, so that 9 comes before 10.
            pieces = re.split(r"((?<!\w)-?[0-9]{1,18})", outcome.replace("−", "-"))
            return 3, [int(each) if index % 2 else each for index, each in enumerate(pieces)]
        if has_parts(outcome):
            return 6, [place(part) for part in outcome]
        return 5 if isinstance(outcome, PlayingCard) else 4, outcome

    return sorted(outcomes, key=place)


@lru_cache(maxsize=64)
def _mentions(rule: Callable[..., object]) -> dict[str, int]:
    texts = dict.fromkeys(_texts(rule, getattr(rule, "__globals__", {}), set()))
    return {text: place for place, text in enumerate(texts)}


def _texts(value: object, names: dict[str, Any], seen: set[int]) -> Iterator[str]:
    """Each text in a rule, in the lists that it names, and in the functions of its module."""
    if isinstance(value, str):
        yield value
    elif id(value) not in seen:
        seen.add(id(value))
        for each in _held(value, names):
            yield from _texts(each, names, seen)


def _held(value: object, names: dict[str, Any]) -> Iterable[object]:
    if isinstance(value, FunctionType):
        return [value.__code__] if value.__globals__ is names else []
    if isinstance(value, CodeType):
        loads = [
            (each.positions.lineno or 0, each.positions.col_offset or 0, each)
            for each in dis.get_instructions(value)
            if each.positions and each.opname in ("LOAD_CONST", "RETURN_CONST", "LOAD_GLOBAL")
        ]
        # Each version of Python lays code out in its own way, so go by the place in the source.
        loads.sort(key=lambda load: load[:2])
        return [names.get(e.argval) if e.opname == "LOAD_GLOBAL" else e.argval for *_, e in loads]
    if isinstance(value, NamedDie):
        return [side_of(value, number) for number in value.faces]
    if isinstance(value, dict):
        return [each for pair in value.items() for each in pair]
    return value if isinstance(value, list | tuple) else []
