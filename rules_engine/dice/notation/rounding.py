"""Decides where fractions are rounded, so that every total is a whole number.

Inside a function, division is exact. Anywhere else a fraction is rounded down as soon as it arises.
So in the tree that comes out, a fraction is always inside `floor`, `ceil` or `round`.
"""

from __future__ import annotations

from rules_engine.dice.die import Die
from rules_engine.dice.notation.syntax import (
    EXACT_DIVISION,
    Call,
    Decimal,
    Group,
    Node,
    Operation,
    Term,
    Typed,
    is_fractional,
)
from rules_engine.errors import RulesError
from rules_engine.language import tr


def whole(node: Node) -> Node:
    """A part of a roll as it is read outside any function."""
    if isinstance(node, int):
        return node
    if isinstance(node, Decimal):
        raise RulesError(
            tr(
                "A decimal can multiply or divide, as in 2d6*1.5. Anywhere else, put floor(), "
                "ceil() or round() round it."
            ),
            position=node.position,
        )
    if isinstance(node, Typed):
        return node._replace(part=whole(node.part))
    if isinstance(node, Call):
        return _rounded_down(_exact(node), node.position)
    if isinstance(node, Operation):
        sides = (node.left, node.right)
        if node.symbol in "*/" and any(isinstance(side, Decimal) for side in sides):
            left, right = (side if isinstance(side, Decimal) else whole(side) for side in sides)
            return _rounded_down(_exactly(node, left, right), node.position)
        return node._replace(left=whole(node.left), right=whole(node.right))
    return _with_whole_numbers(node)


def _exact(node: Node) -> Node:
    if isinstance(node, Decimal):
        return node
    if isinstance(node, Typed):
        return node._replace(part=_exact(node.part))
    if isinstance(node, Call):
        return node._replace(arguments=tuple(map(_exact, node.arguments)))
    if isinstance(node, Operation):
        return _exactly(node, _exact(node.left), _exact(node.right))
    return whole(node)


def _exactly(node: Operation, left: Node, right: Node) -> Operation:
    symbol = EXACT_DIVISION if node.symbol == "/" else node.symbol
    return Operation(symbol, left, right, node.position)


def _rounded_down(node: Node, position: int) -> Node:
    return Call("floor", (node,), position) if is_fractional(node) else node


def _with_whole_numbers(node: Term | Group) -> Node:
    modifiers = tuple(
        each if each.number is None else each._replace(number=whole(each.number))
        for each in node.modifiers
    )
    if isinstance(node, Group):
        return node._replace(members=tuple(map(whole, node.members)), modifiers=modifiers)
    die = node.die if isinstance(node.die, Die) else whole(node.die)
    return node._replace(dice=whole(node.dice), die=die, modifiers=modifiers)
