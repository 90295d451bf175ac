"""Decides where fractions are rounded, so that every total is a whole number.

Inside a function, division is exact. Anywhere else a fraction is rounded down as soon as it arises.
So in the tree that comes out, a fraction is always inside `floor`, `ceil` or `round`.
"""

from __future__ import annotations

from rules_engine.dice.notation.syntax import (
    COMPARISONS,
    EXACT_DIVISION,
    Call,
    Decimal,
    Group,
    Node,
    Operation,
    Term,
    is_fractional,
    with_parts,
)
from rules_engine.errors import RulesError
from rules_engine.language import tr


def whole(node: Node) -> Node:
    """A part of a roll as it is read outside any function."""
    if isinstance(node, Decimal):
        raise RulesError(
            tr(
                "A decimal can multiply or divide, as in 2d6*1.5. Anywhere else, put floor(), "
                "ceil() or round() round it."
            ),
            position=node.position,
        )
    if isinstance(node, Call):
        return rounded_down(_exact(node))
    if isinstance(node, Operation):
        sides = (node.left, node.right)
        if node.symbol in "*/" and any(isinstance(side, Decimal) for side in sides):
            left, right = (side if isinstance(side, Decimal) else whole(side) for side in sides)
            return rounded_down(_exactly(node, left, right))
    return with_parts(node, whole)


def _exact(node: Node) -> Node:
    if isinstance(node, Operation):
        return _exactly(node, _exact(node.left), _exact(node.right))
    return with_parts(node, whole if isinstance(node, Term | Group) else _exact)


def _exactly(node: Operation, left: Node, right: Node) -> Operation:
    symbol = EXACT_DIVISION if node.symbol == "/" else node.symbol
    return Operation(symbol, left, right, node.position)


def rounded_down(node: Node) -> Node:
    """A part in a `floor` of the same position, unless it is whole already."""
    is_whole = isinstance(node, int) or not is_fractional(node)
    return node if is_whole else Call("floor", (node,), getattr(node, "position", 0))


def rounded(node: Node) -> Node:
    """The same, except that a check stays a check, with the verdict that exact sides would give."""
    if not (isinstance(node, Operation) and node.symbol in COMPARISONS and is_fractional(node)):
        return rounded_down(node)
    symbol, left, right, position = node
    if symbol == "=":
        return Operation(symbol, rounded_down(node), 1, position)
    if is_fractional(left):
        gap = Operation("-", left, right, position)
        way = "floor" if symbol in (">=", "<") else "ceil"
        return Operation(symbol, Call(way, (gap,), position), 0, position)
    way = "ceil" if symbol in (">=", "<") else "floor"
    return node._replace(right=Call(way, (right,), position))
