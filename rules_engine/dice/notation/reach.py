"""Finds the lowest and highest that arithmetic can come to, without rolling."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from rules_engine.dice.notation.syntax import (
    COMPARISONS,
    EXACT_DIVISION,
    Call,
    Decimal,
    Node,
    Number,
    Operation,
    Typed,
    is_fractional,
    with_parts,
)
from rules_engine.errors import RulesError
from rules_engine.language import tr

# An expression's possible values are listed while they are this few, and bounded after that.
FEW = 64


class Reach(NamedTuple):
    """What an expression can come to. `values` lists a superset of that, when it is short."""

    low: int
    high: int
    values: frozenset[int] | None = None

    @staticmethod
    def among(values: Iterable[int]) -> Reach:
        """The reach of something known to be one of these values."""
        known = frozenset(values)
        return Reach(min(known), max(known), known if len(known) <= FEW else None)

    def listed(self) -> Iterable[int] | None:
        """Every value that might occur, or None if there are too many."""
        if self.values is None and self.high - self.low < FEW:
            return range(self.low, self.high + 1)
        return self.values

    def allows(self, value: int) -> bool:
        """Whether this value might occur."""
        return self.low <= value <= self.high and (self.values is None or value in self.values)


def operation_reach(node: Operation, left: Reach, right: Reach) -> Reach:
    """Bound arithmetic on whole numbers."""
    if node.symbol == "/" and right.allows(0):
        raise _by_zero(node)
    if node.symbol in COMPARISONS:
        return Reach(0, 1)
    lefts, rights = left.listed(), right.listed()
    if lefts is not None and rights is not None:
        return Reach.among(node.apply(a, b) for a in lefts for b in rights)
    ends = [right.low, right.high, *filter(right.allows, (-1, 1))]
    corners = [node.apply(a, b) for a in (left.low, left.high) for b in ends]
    return Reach(min(corners), max(corners))


def call_reach(call: Call, reach: Callable[[Node], Reach]) -> Reach:
    """Bound a function whose result is whole, given a way to bound the whole numbers in it."""
    found = _called(call, [_bounds(each, reach) for each in call.arguments])
    if found.values is None:
        return Reach(int(found.low), int(found.high))
    return Reach.among(map(int, found.values))


class _Bounds(NamedTuple):
    """A reach that may hold fractions."""

    low: Number
    high: Number
    values: Collection[Number] | None = None

    @staticmethod
    def among(values: Iterable[Number]) -> _Bounds:
        known = set(values)
        return _Bounds(min(known), max(known), known if len(known) <= FEW else None)


def _bounds(node: Node, reach: Callable[[Node], Reach]) -> _Bounds:
    if isinstance(node, Decimal):
        return _Bounds.among([node.value])
    if isinstance(node, Typed):
        return _bounds(node.part, reach)
    if isinstance(node, Call):
        return _called(node, [_bounds(each, reach) for each in node.arguments])
    if isinstance(node, Operation) and is_fractional(node):
        return _operated(node, _bounds(node.left, reach), _bounds(node.right, reach))
    found = reach(node)
    values = found.listed()
    return _Bounds(found.low, found.high, None if values is None else set(values))


def _operated(node: Operation, left: _Bounds, right: _Bounds) -> _Bounds:
    may_be_zero = right.low <= 0 <= right.high and (right.values is None or 0 in right.values)
    if node.symbol == EXACT_DIVISION and may_be_zero:
        raise _by_zero(node)
    if node.symbol in COMPARISONS:
        return _Bounds.among([0, 1])
    rights = right.values or (right.low, right.high)
    found = _Bounds.among(
        node.exactly(a, b) for a in left.values or (left.low, left.high) for b in rights
    )
    return found if left.values and right.values else found._replace(values=None)


def _called(call: Call, arguments: list[_Bounds]) -> _Bounds:
    first, *others = arguments
    if others:
        low = call.apply([each.low for each in arguments])
        high = call.apply([each.high for each in arguments])
        if any(each.values is None for each in arguments):
            return _Bounds(low, high)
        return _Bounds.among(n for each in arguments for n in each.values or () if low <= n <= high)
    if first.values:
        return _Bounds.among(call.apply([value]) for value in first.values)
    telling = [first.low, first.high, max(first.low, min(0, first.high))]
    return _Bounds.among(call.apply([value]) for value in telling)._replace(values=None)


def _by_zero(node: Operation) -> RulesError:
    return RulesError(tr("This roll could divide by zero."), position=node.position)


def parts_in(node: Node) -> list[Node]:
    """A part of an expression, and every part within it."""
    found: list[Node] = []

    def visit(part: Node) -> Node:
        found.append(part)
        return with_parts(part, visit)

    visit(node)
    return found
