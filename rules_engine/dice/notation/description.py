"""Says in plain words how an expression was read."""

from __future__ import annotations

from rules_engine.dice.die import Die
from rules_engine.dice.notation.syntax import (
    CLAMPS,
    COMPARISONS,
    D66,
    D666,
    EXACT_DIVISION,
    FUDGE,
    KEEPS,
    Call,
    Decimal,
    Group,
    Modifier,
    Named,
    Node,
    Operation,
    Term,
    Typed,
)
from rules_engine.language import Wording, tr, tr_n
from rules_engine.words import decimal, listed

_OPERATIONS = {
    # Translators: This and the next say how a roll was read. Each side is a number, or dice in
    # words, such as "2 dice with 6 sides", in the nominative.
    "+": Wording("{left} plus {right}"),
    "-": Wording("{left} minus {right}"),
    "*": Wording("{left} times {right}"),
    "/": Wording("{left} divided by {right} and rounded down"),
    EXACT_DIVISION: Wording("{left} divided by {right}"),
    # Translators: In this and the next, it is the total of the left side that must be so.
    ">=": Wording("{left}, which must be at least {right}"),
    "<=": Wording("{left}, which must be at most {right}"),
    ">": Wording("{left}, which must be more than {right}"),
    "<": Wording("{left}, which must be less than {right}"),
    "=": Wording("{left}, which must be exactly {right}"),
}
_CONDITIONS = {
    # Translators: This and the next are the {face} of "counting those that show {face}".
    ">=": Wording("{number} or more"),
    "<=": Wording("{number} or less"),
    ">": Wording("more than {number}"),
    "<": Wording("less than {number}"),
}
_MODIFIERS = {
    # Translators: This and the next follow dice in words and a comma, as in "3 dice with 6 sides,
    # adding a die for each that shows 6". The face may be "5 or more" or "its highest face".
    "!": Wording("adding a die for each that shows {face}"),
    "!!": Wording("rolling again and adding to each that shows {face}"),
    "!p": Wording("adding a die, less 1, for each that shows {face}"),
    "!!p": Wording("rolling again and adding that, less 1, to each that shows {face}"),
    "min": Wording("with none counting as less than {face}"),
    "max": Wording("with none counting as more than {face}"),
    "u": Wording("rerolling until all differ"),
    "xo": Wording("adding a die, once, for each that shows {face}"),
    "r": Wording("rerolling for as long as a die shows {face}"),
    "ro": Wording("rerolling once each that shows {face}"),
    "cs": Wording("counting those that show {face}"),
    "f": Wording("less one for each that shows {face}"),
}
_ORDERS = {"sa": Wording("sorted from low to high"), "sd": Wording("sorted from high to low")}
_FUNCTIONS = {
    # Translators: In this and the next, the value is a number, or a roll in words.
    "floor": Wording("{value} rounded down"),
    "ceil": Wording("{value} rounded up"),
    "round": Wording("{value} rounded to the nearest"),
    "abs": Wording("{value} without its sign"),
    # Translators: In this and the next, the value is a list, such as "one die with 4 sides and 2".
    "min": Wording("the lowest of {value}"),
    "max": Wording("the highest of {value}"),
}
# A count that is rolled takes the plural of a round number.
_MANY = 100
_RANKS = {"+": 1, "-": 1, "*": 2, "/": 2, EXACT_DIVISION: 2} | dict.fromkeys(COMPARISONS, 0)


def reading(node: Node) -> str:
    """Put an expression into words."""
    if isinstance(node, Named):
        return f"{node.name.replace('_', ' ')} ({decimal(node)})"
    if isinstance(node, int):
        return decimal(node)
    if isinstance(node, Decimal):
        return decimal(node.value, places=9)
    if isinstance(node, Typed):
        return f"{_inner(node.part)} [{node.name}]"
    if isinstance(node, Call):
        return tr(_FUNCTIONS[node.name], value=listed(map(_inner, node.arguments)))
    if isinstance(node, Operation):
        if node.symbol == "-" and node.left == 0:
            return tr("minus {value}", value=_inner(node.right))
        rank = _RANKS[node.symbol]
        left, right = _inner(node.left, rank or 1), _inner(node.right, rank + 1)
        return tr(_OPERATIONS[node.symbol], left=left, right=right)
    if isinstance(node, Group):
        subject = tr("the totals of {rolls}", rolls=listed(map(_inner, node.members)))
    else:
        subject = _dice(node)
    order = [str(_ORDERS[node.order])] if isinstance(node, Term) and node.order else []
    return ", ".join([subject, *map(_modifier, node.modifiers), *order])


def _inner(node: Node, rank: int = 3) -> str:
    if isinstance(node, Operation):
        bare = _RANKS[node.symbol] >= rank
    else:
        bare = isinstance(node, int | Decimal | Typed) or (
            isinstance(node, Term) and not (node.modifiers or node.order)
        )
    return reading(node) if bare else f"({reading(node)})"


def _amount(node: Node) -> str:
    return reading(node) if isinstance(node, int) else f"({reading(node)})"


def _count(node: Node) -> int:
    return int(node) if isinstance(node, int) else _MANY


def _dice(term: Term) -> str:
    count, n, die = _count(term.dice), _amount(term.dice), term.die
    if not isinstance(die, Die):
        sides = _amount(die)
        return tr_n(
            "one die with {sides} sides", "{n} dice with {sides} sides", count, n=n, sides=sides
        )
    if die == FUDGE:
        return tr_n("one Fudge die", "{n} Fudge dice", count, n=n)
    if die == D66:
        return tr_n(
            "one d66 (one d6 for tens, one for units)",
            "{n} d66 (one d6 for tens, one for units)",
            count,
            n=n,
        )
    if die == D666:
        return tr_n(
            "one d666 (one d6 for each digit)", "{n} d666 (one d6 for each digit)", count, n=n
        )
    faces = listed(die.faces)
    return tr_n(
        "one die with faces {faces}", "{n} dice with faces {faces}", count, n=n, faces=faces
    )


def _modifier(modifier: Modifier) -> str:
    kind, number = modifier.kind, modifier.number
    if number is None:
        face = tr("its highest face")
    elif kind in KEEPS:
        # French counts 0 as one, and its words for one die need not say the number.
        return _keep(kind, _count(number) or _MANY, _amount(number))
    elif kind in CLAMPS or modifier.compare == "=":
        face = _amount(number)
    else:
        face = tr(_CONDITIONS[modifier.compare], number=_amount(number))
    return tr(_MODIFIERS[kind], face=face)


def _keep(kind: str, count: int, n: str) -> str:
    if kind == "kh":
        # Translators: This and the next follow dice in words and a comma. They count dice.
        return tr_n("keeping the highest {n}", "keeping the highest {n}", count, n=n)
    if kind == "kl":
        return tr_n("keeping the lowest {n}", "keeping the lowest {n}", count, n=n)
    if kind == "dh":
        return tr_n("dropping the highest {n}", "dropping the highest {n}", count, n=n)
    return tr_n("dropping the lowest {n}", "dropping the lowest {n}", count, n=n)
