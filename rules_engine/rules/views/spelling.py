"""Spells a formula out for someone who must work it by hand, with no values known."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple, cast

from rules_engine.dice.die import Die
from rules_engine.dice.named import NamedDie, name_of
from rules_engine.dice.notation.description import (
    FUNCTIONS_IN_WORDS,
    LIMITS,
    ROUNDINGS_IN_WORDS,
    modifier_in_words,
)
from rules_engine.dice.notation.reach import parts_in
from rules_engine.dice.notation.syntax import (
    COMPARISONS,
    Call,
    Decimal,
    Group,
    Modifier,
    Node,
    Operation,
    Term,
    Typed,
)
from rules_engine.language import Wording, run_on, tr, tr_n
from rules_engine.rules.amounts import Amount, exact, written
from rules_engine.rules.formulas.syntax import (
    Chosen,
    DiceName,
    Exact,
    Formula,
    LineName,
    Logic,
    Name,
    Read,
    Symbol,
    is_condition,
)
from rules_engine.rules.model import Ask, Rule
from rules_engine.rules.views.figures import kind_in_words
from rules_engine.rules.views.lines import is_test, name_in_words
from rules_engine.words import listed, sentence

_SIGNS = {"-": "−", "*": "×", "/": "÷"}
_IS = {
    # Translators: This and the next are conditions of a rule. Each side is a name or a number.
    "=": Wording("{left} is {right}"),
    ">=": Wording("{left} is at least {right}"),
    "<=": Wording("{left} is at most {right}"),
    ">": Wording("{left} is more than {right}"),
    "<": Wording("{left} is less than {right}"),
}
_IS_NOT = Wording("{left} is not {right}")
_READS = {
    # Translators: In this and the next, the dice are named, as "Pool" is, or written, as 4d6 is.
    "count": Wording("the number of dice in {dice}"),
    "highest": Wording("the highest die in {dice}"),
    "lowest": Wording("the lowest die in {dice}"),
    "matches": Wording("the size of the largest matching set in {dice}"),
    "matched": Wording("the face of the largest matching set in {dice}"),
}
_SUMS = {
    "highest": Wording("the sum of the highest {n} in {dice}"),
    "lowest": Wording("the sum of the lowest {n} in {dice}"),
}


class _Rank(IntEnum):
    """How tightly some words hold together. Within anything tighter, they need brackets."""

    CASES = -1
    CLAUSE = 0
    TEST = 1
    SUM = 2
    PRODUCT = 3
    NOUN = 4
    WORD = 5


class _Words(NamedTuple):
    text: str
    rank: _Rank = _Rank.WORD

    def within(self, rank: int) -> str:
        return self.text if self.rank >= rank else run_on(["(", self.text, ")"], "")


class Speller:
    """Spells out one rule's formulas. `called` may give other words for a name.

    Attributes:
        numbered: The choices that it has used as numbers, which a player must be told.
    """

    def __init__(self, rule: Rule, called: Callable[[str], str | None] = lambda _: None) -> None:
        self.rule, self._called = rule, called
        self.numbered: dict[str, Ask] = {}

    def name(self, name: str) -> str:
        """What a line, an input or a character's value is called. A capital marks it as a name."""
        return self._called(name) or sentence(name_in_words(self.rule, name))

    def formula(self, formula: Formula) -> str:
        """A whole formula. One with an amount such as 4 cp stays as its author wrote it."""
        if not has_amounts(formula):
            return f"{self.value(formula.root)} {formula.label}".strip()
        parts = parts_in(formula.root)
        names = {part.name for part in parts if isinstance(part, Name | LineName | DiceName)}
        return re.sub(
            r"\w+",
            lambda w: self.name(w[0].lower()) if w[0].lower() in names else w[0],
            formula.text,
        )

    def value(self, node: Node) -> str:
        """A part as a number, or as yes or no if it is a condition."""
        if is_condition(node):
            return tr("yes if {test}", test=self.test(node))
        return self._number(node).text

    def test(self, node: Node) -> str:
        """A part as a condition."""
        return self._test(node).text

    def faces(self, kinds: Sequence[Node]) -> str:
        """Some kinds of face."""
        calls = (each for each in kinds if isinstance(each, Call))
        return listed([kind_in_words(e, [*map(self.operand, e.arguments)]) for e in calls], "or")

    def operand(self, node: Node) -> str:
        """A number within a sentence, in brackets if it has clauses of its own."""
        return self._number(node).within(_Rank.SUM)

    def _test(self, node: Node) -> _Words:
        if compared := self._compared(node):
            symbol, left, right = compared
            return _Words(tr(_IS[symbol], left=left, right=right), _Rank.TEST)
        if isinstance(node, Logic) and node.name == "not":
            return self._denial(node.arguments[0])
        if isinstance(node, Logic) and node.name != "if":
            sides = [self._test(each).within(_Rank.TEST) for each in node.arguments]
            return _Words(listed(sides, node.name), _Rank.CLAUSE)
        if isinstance(node, Name | LineName) and self._is_yes_or_no(node):
            return _Words(self.name(node.name))
        return _Words(tr(_IS_NOT, left=self.operand(node), right=0), _Rank.TEST)

    def _denial(self, node: Node) -> _Words:
        if (compared := self._compared(node)) and compared[0] == "=":
            return _Words(tr(_IS_NOT, left=compared[1], right=compared[2]), _Rank.TEST)
        if not is_condition(node) and not self._is_yes_or_no(node):
            return _Words(tr(_IS["="], left=self.operand(node), right=0), _Rank.TEST)
        return _Words(tr("not {test}", test=self._test(node).within(_Rank.WORD)), _Rank.TEST)

    def _is_yes_or_no(self, node: Node) -> bool:
        ask = self.rule.asks.get(node.name) if isinstance(node, Name) else None
        return ask.kind == "check" if ask else is_test(self.rule, node)

    def _compared(self, node: Node) -> tuple[str, str, str] | None:
        """A comparison's symbol and sides. A player knows a choice by its options' names."""
        if isinstance(node, Chosen):
            ask = self.rule.asks[node.name]
            return "=", self.name(ask.name), [*ask.options][cast(int, node.arguments[0])]
        if not (isinstance(node, Operation) and node.symbol in COMPARISONS):
            return None
        symbol, left, right, _ = node
        if isinstance(left, Name) and isinstance(right, int):
            holds = COMPARISONS[symbol]
            if meant := [name for name, n in self._options(left).items() if holds(n or 0, right)]:
                return "=", self.name(left.name), listed(meant, "or")
        return symbol, self.operand(left), self.operand(right)

    def _options(self, name: Name) -> Mapping[str, Amount | None]:
        return self.rule.asks[name.name].options if name.name in self.rule.asks else {}

    def _number(self, node: Node) -> _Words:
        if isinstance(node, int | Decimal):
            return _Words(written(exact(node.value) if isinstance(node, Decimal) else node))
        if is_condition(node):
            return self._cases([(node, 1)], 0)
        if isinstance(node, DiceName):
            return _Words(self.name(node.name))
        if isinstance(node, Typed):
            return _Words(run_on([self._number(node.part).within(_Rank.NOUN), node.name]))
        if isinstance(node, Operation):
            return self._arithmetic(node)
        if isinstance(node, Term):
            return self._modified(self._dice(node), node.modifiers)
        if isinstance(node, Group):
            totals = tr("the totals of {rolls}", rolls=self._listed(node.members))
            return self._modified(_Words(totals, _Rank.CLAUSE), node.modifiers)
        return self._call(node)

    def _arithmetic(self, node: Operation) -> _Words:
        symbol, first, second, _ = node
        if symbol == "-" and first == 0:
            return _Words(run_on(["−", self._number(second).within(_Rank.NOUN)], ""), _Rank.PRODUCT)
        if len(terms := _terms(node)) > 2 and all(map(is_condition, terms)):
            tests = listed([self._test(each).within(_Rank.TEST) for each in terms])
            # Translators: A number. The tests are a list of conditions.
            return _Words(tr("how many of these hold: {tests}", tests=tests), _Rank.CLAUSE)
        rank = _Rank.SUM if symbol in "+-" else _Rank.PRODUCT
        left, right = self._number(first).within(rank), self._number(second).within(rank + 1)
        words = _Words(run_on([left, _SIGNS.get(symbol, symbol), right]), rank)
        return _then(words, tr(ROUNDINGS_IN_WORDS["floor"])) if symbol == "/" else words

    def _call(self, node: Call) -> _Words:
        name, arguments = node.name, node.arguments
        if isinstance(node, Name | LineName):
            if isinstance(node, Name) and self._options(node):
                self.numbered[name] = self.rule.asks[name]
            return _Words(self.name(name))
        if isinstance(node, Read):
            return _Words(self._read(node), _Rank.NOUN)
        if isinstance(node, Logic):
            return self._choice(node)
        if name in ROUNDINGS_IN_WORDS:
            return _then(self._number(arguments[0]), tr(ROUNDINGS_IN_WORDS[name]))
        limits = [each for each in arguments if isinstance(each, int)]
        if name in LIMITS and (len(arguments), len(limits)) == (2, 1):
            limited = next(each for each in arguments if each is not limits[0])
            return _then(self._number(limited), tr(LIMITS[name], limit=written(limits[0])))
        return _Words(tr(FUNCTIONS_IN_WORDS[name], value=self._listed(arguments)), _Rank.CLAUSE)

    def _listed(self, parts: Sequence[Node]) -> str:
        return listed([self._number(each).within(_Rank.PRODUCT) for each in parts])

    def _choice(self, node: Node) -> _Words:
        cases = []
        while isinstance(node, Logic) and node.name == "if":
            test, value, node = node.arguments
            cases.append((test, value))
        return self._cases(cases, node)

    def _cases(self, cases: Sequence[tuple[Node, Node]], last: Node) -> _Words:
        def side(node: Node) -> str:
            return self._number(node).within(_Rank.CLAUSE)

        # Translators: This and the next are the cases of a value, as in "if Edge is 1, 2d8".
        said = [tr("if {test}, {value}", test=self.test(t), value=side(v)) for t, v in cases]
        said.append(tr("otherwise {value}", value=side(last)))
        return _Words(run_on(said, "; "), _Rank.CASES)

    def _read(self, read: Read) -> str:
        subject, *more = read.arguments
        dice = self._number(subject).within(_Rank.WORD)
        if not more:
            return tr(_READS[read.name], dice=dice)
        if read.name != "count":
            return tr(_SUMS[read.name], n=self.operand(more[0]), dice=dice)
        faces = self.faces(more)
        if isinstance(more[0], Symbol):
            return tr("the number of {symbol} symbols in {dice}", symbol=faces, dice=dice)
        if faces.isdigit():
            # Translators: As in "the number of 6s in Pool".
            return tr("the number of {face}s in {dice}", face=faces, dice=dice)
        return tr("the number of dice in {dice} that show {faces}", dice=dice, faces=faces)

    def _dice(self, term: Term) -> _Words:
        die, count = Die.of(term.die) if isinstance(term.die, int) else term.die, term.dice
        n = self._number(count).within(_Rank.WORD)
        if isinstance(die, NamedDie) and isinstance(count, int):
            text = tr_n("{n} {name} die", "{n} {name} dice", count, n=n, name=die.name)
        elif isinstance(die, NamedDie):
            # Translators: As in "as many boost dice as Skill".
            text = tr("as many {name} dice as {n}", name=die.name, n=self.operand(count))
        elif not isinstance(die, Die):
            size, sides = count if isinstance(count, int) else 2, self.operand(die)
            text = tr_n(
                "one die with {sides} sides", "{n} dice with {sides} sides", size, n=n, sides=sides
            )
        elif isinstance(count, int):
            return _Words(f"{n}{name_of(die)}")
        else:
            # Translators: The die is such as "d6", and the number is named, as "Might" is.
            text = tr("as many {die}s as {n}", die=name_of(die), n=self.operand(count))
        return _Words(text, _Rank.TEST)

    def _modified(self, dice: _Words, modifiers: Sequence[Modifier]) -> _Words:
        for each in modifiers:
            dice = _then(dice, modifier_in_words(each, self.operand(each.number or 0)))
        return dice


def has_amounts(formula: Formula) -> bool:
    """Whether a formula has an amount whose tree has lost how it was written."""
    return any(isinstance(part, Exact) for part in parts_in(formula.root))


def _terms(node: Node) -> list[Node]:
    """The parts that a sum adds up."""
    if not (isinstance(node, Operation) and node.symbol == "+"):
        return [node]
    _, first, second, _ = node
    return [*_terms(first), second]


def _then(words: _Words, more: str) -> _Words:
    return _Words(run_on([words.within(_Rank.CLAUSE), more], ", "), _Rank.CLAUSE)
