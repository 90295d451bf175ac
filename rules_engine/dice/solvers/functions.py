"""Exact odds for `floor`, `max` and the other functions, with the fractions inside them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial, reduce

from rules_engine.dice.distribution import Distribution
from rules_engine.dice.notation.syntax import (
    Call,
    Decimal,
    Node,
    Number,
    Operation,
    Typed,
    is_fractional,
)

_Ways = Mapping[Number, int]


def call_odds(call: Call, whole_odds: Callable[[Node], Distribution]) -> Distribution:
    """The odds of a function whose result is whole, given those of the whole numbers in it."""
    parts: list[Distribution] = []

    def ways_of(node: Node) -> _Ways:
        if isinstance(node, Decimal):
            return {node.value: 1}
        if isinstance(node, Typed):
            return ways_of(node.part)
        if isinstance(node, Call):
            return _called(node, [ways_of(each) for each in node.arguments])
        if isinstance(node, Operation) and is_fractional(node):
            return _operated(node, ways_of(node.left), ways_of(node.right))
        parts.append(whole_odds(node))
        return dict[Number, int](parts[-1].ways.items())

    ways = {int(outcome): count for outcome, count in ways_of(call).items()}
    return Distribution(ways, open_ended=any(part.open_ended for part in parts))


def _operated(node: Operation, left: _Ways, right: _Ways) -> _Ways:
    ways: dict[Number, int] = {}
    for first, first_ways in left.items():
        for second, second_ways in right.items():
            outcome = node.exactly(first, second)
            ways[outcome] = ways.get(outcome, 0) + first_ways * second_ways
    return ways


def _called(call: Call, arguments: list[_Ways]) -> _Ways:
    if len(arguments) > 1:
        return reduce(partial(_extreme, call.name == "min"), arguments)
    ways: dict[Number, int] = {}
    for value, count in arguments[0].items():
        outcome = call.apply([value])
        ways[outcome] = ways.get(outcome, 0) + count
    return ways


def _extreme(lowest: bool, left: _Ways, right: _Ways) -> _Ways:
    """The odds of the higher or the lower of two rolls."""
    ways: dict[Number, int] = {}
    lefts = rights = before = 0
    for value in sorted({*left, *right}, reverse=lowest):
        lefts, rights = lefts + left.get(value, 0), rights + right.get(value, 0)
        if (both := lefts * rights) > before:
            ways[value], before = both - before, both
    return ways
