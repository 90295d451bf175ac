"""The nodes that a formula adds to the syntax tree of dice notation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rules_engine.dice.named import NamedDie
from rules_engine.dice.notation.syntax import (
    COMPARISONS,
    EXACT_DIVISION,
    Call,
    Decimal,
    Group,
    Modifier,
    Node,
    Operation,
    Term,
    Typed,
)

READS = ("count", "highest", "lowest", "matches", "matched")
# The kinds of face that are no comparison: 4-6, and anything but 1.
BETWEEN, UNEQUAL = "-", "≠"


class Name(Call):
    """An input, or a character's value."""


class LineName(Call):
    """A line of a rule. As a number, it is the line's total."""


class Chosen(Call):
    """Whether the choice `name` has the option whose place is the one argument."""


class Logic(Call):
    """`if`, `and`, `or` or `not`."""


class Read(Call):
    """One of the `READS`, of the kept dice of its first argument."""


class Kind(Call):
    """Faces that `count` counts or a follow-up rerolls. `name` says how they are compared."""


class Symbol(Call):
    """The same for a symbol on a face."""


class DiceName(Typed):
    """An input or a character's value that holds dice. Its `part` is those dice."""


class Exact(Decimal):
    """An amount such as 1½ or 4 cp. Unlike a decimal, it does not round a product down."""


class Floored(Operation):
    """A division that was written inside `floor`."""


class BareCount(Modifier):
    """A count such as that of `3d6<=str`, which may have been meant as a check on the total."""


class Formula(NamedTuple):
    """A formula that has been read.

    Attributes:
        text: What was written.
        root: What it means, with every rounding but the last spelt out.
        names: The inputs and characters' values that it uses.
        label: The words that followed it.
        terms: The dice that are written in it.
        is_notation: Whether it is plain notation, once whole numbers are put for its names.
    """

    text: str
    root: Node
    names: tuple[str, ...] = ()
    label: str = ""
    terms: tuple[Term, ...] = ()
    is_notation: bool = False


def is_condition(node: Node) -> bool:
    """Whether a part is plainly worth 1 or 0."""
    if isinstance(node, Logic):
        return node.name != "if" or all(map(is_condition, node.arguments[1:]))
    return isinstance(node, Chosen) or (isinstance(node, Operation) and node.symbol in COMPARISONS)


def is_notation(part: Node) -> bool:
    """Whether a part, apart from those inside it, could be in plain notation."""
    if isinstance(part, Term):
        is_doubted = any(isinstance(each, BareCount) for each in part.modifiers)
        return not (is_doubted or isinstance(part.die, NamedDie))
    if isinstance(part, Operation):
        return part.symbol != EXACT_DIVISION
    return type(part) in (int, Name, Call, Group, Typed, DiceName)


def holders(node: Node) -> Iterator[Term | Group | LineName]:
    """The parts whose dice are a part's own. Dice that it only tests or reads are not."""
    if isinstance(node, Term | Group | LineName):
        yield node
    for part in _holding(node):
        yield from holders(part)


def _holding(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Typed):
        return (node.part,)
    if isinstance(node, Operation):
        return () if node.symbol in COMPARISONS else (node.left, node.right)
    if isinstance(node, Logic):
        return node.arguments[1:] if node.name == "if" else ()
    return node.arguments if type(node) is Call else ()
