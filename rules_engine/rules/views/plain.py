"""Turns a rule that is one roll, as a move is, back into plain notation with its numbers in it."""

from __future__ import annotations

from rules_engine.dice.letter import lettered
from rules_engine.dice.named import NamedDie
from rules_engine.dice.notation.reach import parts_in
from rules_engine.dice.notation.rounding import rounded_down
from rules_engine.dice.notation.syntax import (
    COMPARISONS,
    Decimal,
    Named,
    Node,
    Operation,
    with_parts,
)
from rules_engine.dice.real import TypedDice
from rules_engine.rules.amounts import exact
from rules_engine.rules.formulas.evaluator import Evaluator, Given, Worked
from rules_engine.rules.formulas.syntax import Chosen, DiceName, Formula, Logic, Name, Read
from rules_engine.rules.formulas.throws import RealTable
from rules_engine.rules.model import Rule
from rules_engine.rules.views.lines import is_rolled, name_in_words
from rules_engine.rules.views.notation import notation


class PlainRoll:
    """A rule's only line, as notation.

    Attributes:
        root: Its tree, with a number for each name and only the chosen side of each `if`.
        exact_root: The same before its total is rounded down.
        origins: By the identity of each part of that tree, the part of the line that it is.
    """

    def __init__(self, rule: Rule, given: Given, formula: Formula) -> None:
        lines: dict[str, Worked] = {}
        self._number = Evaluator(RealTable(TypedDice(())), given, lines.__getitem__).number
        self._rule, self._label = rule, formula.label
        self.origins: dict[int, Node] = {}
        root = self._in_numbers(formula.root)
        self.is_check = isinstance(root, Operation) and root.symbol in COMPARISONS
        self.exact_root, self.root = root, root if self.is_check else rounded_down(root)

    @property
    def text(self) -> str:
        """Its notation, such as 2d6 + 3, and any label."""
        return f"{lettered(notation(self.exact_root))} {self._label}".strip()

    def _in_numbers(self, node: Node) -> Node:
        if isinstance(node, Logic) and node.name == "if":
            test, first, second = node.arguments
            return self._in_numbers(first if self._number(test) else second)
        if isinstance(node, DiceName):
            return self._in_numbers(node.part)
        if isinstance(node, Name | Chosen | Logic):
            value = exact(self._number(node) + 0)
            if not isinstance(value, int):
                return Decimal(value, 0)
            is_named = isinstance(node, Name)
            return Named(value, name_in_words(self._rule, node.name)) if is_named else value
        plain = with_parts(node, self._in_numbers)
        self.origins[id(plain)] = node
        return plain


def plain_roll(rule: Rule, given: Given) -> PlainRoll | None:
    """A rule as one roll, unless it has several lines or looks at its dice."""
    if len(rule.lines) != 1:
        return None
    formula = rule.lines[rule.result].formula
    if not all(_is_plain(rule, part) for part in parts_in(formula.root)):
        return None
    return PlainRoll(rule, given, formula)


def _is_plain(rule: Rule, part: Node) -> bool:
    if isinstance(part, Logic):
        return not is_rolled(rule, part.arguments[0] if part.name == "if" else part)
    return not isinstance(part, Read) and not isinstance(getattr(part, "die", None), NamedDie)
