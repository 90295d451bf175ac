"""Reads a formula, with the parser of dice notation and the few forms that a formula adds."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from rules_engine.dice.die import Die
from rules_engine.dice.named import NamedDie, names_of, spelling, symbols
from rules_engine.dice.notation.other_rollers import unwrapped
from rules_engine.dice.notation.parser import MAX_LENGTH, Reader, UnknownValue
from rules_engine.dice.notation.reach import parts_in
from rules_engine.dice.notation.scanner import NAME
from rules_engine.dice.notation.spellings import COMPARISON, SIGNS
from rules_engine.dice.notation.syntax import (
    COMPOUNDS,
    FUNCTIONS,
    KEEPS,
    Call,
    Decimal,
    Modifier,
    Node,
    Operation,
    Term,
)
from rules_engine.dice.notation.trailing_words import adjusted, split_words, with_advantage
from rules_engine.errors import RulesError, quoted, require, unknown
from rules_engine.rules.amounts import VULGAR, Units, amount_in
from rules_engine.rules.formulas.advice import advice_on
from rules_engine.rules.formulas.held_dice import held_dice
from rules_engine.rules.formulas.rounding import with_roundings
from rules_engine.rules.formulas.syntax import (
    BETWEEN,
    READS,
    UNEQUAL,
    BareCount,
    Chosen,
    DiceName,
    Exact,
    Formula,
    Kind,
    LineName,
    Logic,
    Name,
    Read,
    Symbol,
    is_condition,
    is_notation,
)
from rules_engine.words import plain

T = TypeVar("T")

MAX_BORROWED = 12

_WORDS = {word: re.compile(rf"{word}\b") for word in ("or", "and", "not")}
_OWN_FUNCTION = re.compile(rf"(?:if|{'|'.join(READS)}) *\(")
_UNEQUAL = re.compile(f"!=|{UNEQUAL}")
_IS = re.compile(f"==?|!=|{UNEQUAL}")
_MIXED = re.compile(rf"[0-9]{{0,9}}{VULGAR}(?![\w.])")
_COINS = re.compile(r"(?:(?:[0-9][0-9.,/]*|\.[0-9]+) ?[^\W\d_]+\b ?)+")
_SPAN = re.compile(r"(-?[0-9]{1,9}) *(?:-|to|\.\.) *(-?[0-9]{1,9})(?= *(?:[,)]|$))")
_UPWARD = re.compile(r"(-?[0-9]{1,9})\+(?= *(?:[,)]|$))")
_ARGUMENT = re.compile(r"[^,()]+(?=[,)]|$)")
_DIE_NAME = re.compile(rf"d +({NAME.pattern})")
_TARGET = re.compile(rf"-? *(?!d[0-9%]|df\b)({NAME.pattern})(?![\w(])")
_OPTION_END = re.compile(r"(?![\w.])[\"'”]?")
_POOL = re.compile(r"(\w+?)(d[0-9]\w*)")
_CLOSING = "a comma or a closing bracket"


@dataclass(frozen=True)
class Vocabulary:
    """The words that a formula may use, all in small letters but for options.

    Attributes:
        values: The inputs and characters' values that have a number.
        lines: The lines of its rule.
        choices: The options of each input that has them.
        dice: The dice that its rule has named.
        coins: The coins that an amount may be written in.
        borrows: Whether any other name is a character's value.
        counts: Whether its author is known to count dice, and not to check their total.
        has_label: Whether any words may follow it.
        stands_for: The names that hold dice, each with their notation.
    """

    values: Collection[str] = ()
    lines: Collection[str] = ()
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    dice: Mapping[str, Die] = field(default_factory=dict)
    coins: Units | None = None
    borrows: bool = False
    counts: bool = False
    has_label: bool = False
    stands_for: Mapping[str, str] = field(default_factory=dict)


def read_formula(text: str, words: Vocabulary, *, is_exact: bool = False) -> Formula:
    """Read a formula. One that `is_exact` keeps the fractions of its divisions."""
    try:
        root, label = _read(text, words, _FormulaReader.formula)
    except UnknownValue:
        raise
    except RulesError as error:
        # A label may hold any words.
        if not words.has_label and len(text) <= MAX_LENGTH and (advice := advice_on(text)):
            raise RulesError(advice, position=error.position) from error
        raise
    root = with_roundings(root, is_exact)
    parts = parts_in(root)
    terms = tuple(part for part in parts if isinstance(part, Term))
    return Formula(text.strip(), root, names_in(root), label, terms, all(map(is_notation, parts)))


def read_kinds(text: str, words: Vocabulary) -> tuple[Node, ...]:
    """Read kinds of face by themselves, as `count` has them after its dice."""
    kinds = _read(text, words, _FormulaReader.only_kinds)
    return tuple(with_roundings(kind, is_exact=False) for kind in kinds)


def names_in(*nodes: Node) -> tuple[str, ...]:
    """The inputs and characters' values that some parts use."""
    parts = (part for node in nodes for part in parts_in(node))
    return tuple(dict.fromkeys(part.name for part in parts if isinstance(part, Name | Chosen)))


def dice_names_in(*nodes: Node) -> tuple[str, ...]:
    """The names in some parts that hold dice."""
    parts = (part for node in nodes for part in parts_in(node))
    return tuple(dict.fromkeys(part.name for part in parts if isinstance(part, DiceName)))


def without_coins(text: str, coins: Units) -> str:
    """A formula with a plain number for each amount such as 4 cp."""

    def counted(found: re.Match[str]) -> str:
        if (amount := amount_in(found[0], coins)) is None:
            return found[0]
        number = str(amount) if isinstance(amount, int) else f"({amount})"
        return number + " " * found[0].endswith(" ")

    return _COINS.sub(counted, text)


def _read(text: str, words: Vocabulary, read: Callable[[_FormulaReader], T]) -> T:
    require(len(text) <= MAX_LENGTH, f"A formula may be at most {MAX_LENGTH} characters long.")
    require(text.strip(), "This is empty. Write dice or a formula, such as 2d6 + 1.")
    # Straight after dice, as in 1d6!=3, it is an explosion.
    text = unwrapped(plain(text)).replace(" !=", f" {UNEQUAL} ")
    # Only a name that is known can be told from a modifier, so each is learnt by failing on it.
    for _ in range(MAX_BORROWED + 1):
        try:
            return read(_FormulaReader(text, words))
        except UnknownValue as error:
            _refuse_a_slip(error.name, text.lower()[error.position :], words)
            # One letter is more likely a slip in the dice.
            if (
                not words.borrows
                or not error.name[1:]
                or (error.name in _WORDS and not words.has_label)
            ):
                known = [*words.values, *words.lines, *words.choices, *words.stands_for]
                raise UnknownValue(error.name, known, error.position or 0) from error
            words = replace(words, values=[*words.values, error.name])
    raise RulesError(f"A formula may take at most {MAX_BORROWED} values from a character.")


def _refuse_a_slip(name: str, rest: str, words: Vocabulary) -> None:
    """Refuse an unknown name that is plainly no character's value. The `rest` starts with it."""
    if rest[len(name) :].lstrip().startswith("("):
        raise unknown("function", name, ("if", *READS, *FUNCTIONS))
    require(name not in ("true", "false"), "Write 1 for true, and 0 for false.")
    if (pool := _POOL.fullmatch(name)) and pool[1] in (*words.values, *words.lines):
        raise RulesError(f"For a number of dice, write ({pool[1]}){pool[2]}.")


class _FormulaReader(Reader):
    """Adds `or`, `and` and `not` above a check, and names, reads and amounts to its atoms."""

    def __init__(self, text: str, words: Vocabulary) -> None:
        names = ["_", *words.values, *words.lines, *words.choices, *words.dice, *words.stands_for]
        super().__init__(text, dict.fromkeys(names, 0))
        self.words, self.may_have_fractions = words, True

    def formula(self) -> tuple[Node, str]:
        root = self.check()
        if self.peek() and COMPARISON.match(self.text, self.at):
            raise self.fail("Join two comparisons with “and”, as in roll > 3 and roll < 7.")
        root, end = adjusted(root, self.text, self.at, lambda node: node)
        keep, label = split_words(self.typed, end)
        if label and not self.words.has_label and self.text[end] not in "#[":
            raise self.fail(f"Put a sign before {quoted(label)}.", end)
        root = with_advantage(root, keep, end) if keep else root
        self._check_names(root)
        return root, label

    def only_kinds(self) -> list[Node]:
        kinds = [self.kind()]
        while self.take(","):
            kinds.append(self.kind())
        if self.peek():
            raise self.expected("a comma")
        self._check_names(*kinds)
        return kinds

    def check(self) -> Node:
        return self._joined("or", lambda: self._joined("and", self._negation))

    def _joined(self, word: str, side: Callable[[], Node]) -> Node:
        position, sides = self.at, [side()]
        # In a move, “1d6 and Burning” is dice with a label.
        is_label = self.words.has_label and not self.depth and not is_condition(sides[0])
        while not is_label and self.match(_WORDS[word]):
            sides.append(last := side())
            if type(last) is int and last > 1 and is_condition(sides[0]):
                raise self.fail(f"{last} alone always holds. Compare it too, as in roll = {last}.")
        return Logic(word, tuple(sides), position) if sides[1:] else sides[0]

    def _negation(self) -> Node:
        position = self.at
        # A sheet in another language may have a field called “not”.
        if "not" not in self.values and self.match(_WORDS["not"]):
            return Logic("not", (self._negation(),), position)
        node = super().check()
        if self.match(_UNEQUAL):
            return Logic("not", (Operation("=", node, self.sum(), position),), position)
        return node

    def decimal(self) -> Decimal | None:
        coins = self.words.coins
        found = (coins and _COINS.match(self.text, self.at)) or _MIXED.match(self.text, self.at)
        if found and (amount := amount_in(found[0], coins)) is not None:
            self.at = found.end()
            return Exact(Fraction(amount), found.start())
        return super().decimal()

    def call(self) -> Call | None:
        start, name = self.at, self.match(_OWN_FUNCTION).rstrip(" (")
        if not name:
            return super().call()
        if name == "count":
            arguments = [self.check()]
            while self.take(","):
                arguments.append(self.kind())
            if not self.take(")"):
                raise self.expected(_CLOSING)
            return Read(name, tuple(arguments), start)
        members = self.members(")", _CLOSING)
        if name == "if":
            if len(members) != 3:
                raise self.fail("if() takes a test and two values, as in if(hit, 1d8, 0).", start)
            return Logic(name, members, start)
        if len(members) > 1 + (name in ("highest", "lowest")):
            raise self.fail(f"To read several lines together, write {name}(one + other).", start)
        return Read(name, members, start)

    def kind(self) -> Node:
        """Read 6, >=5, 5+, 4-6 or a symbol."""
        self.peek()
        start, word = self.at, _ARGUMENT.match(self.text, self.at)
        if word and spelling(word[0]) in self._symbols():
            self.at = word.end()
            return Symbol(spelling(word[0]), (), start)
        for name, pattern in ((BETWEEN, _SPAN), (">=", _UPWARD)):
            if found := pattern.match(self.text, start):
                self.at, numbers = found.end(), tuple(map(int, found.groups()))
                if numbers[0] > numbers[-1]:
                    raise self.fail(f"The range {quoted(found[0])} runs backwards.", start)
                return Kind(name, numbers, start)
        name = word[0].strip() if word else ""
        if self._symbols() and NAME.fullmatch(name) and name not in self.values:
            raise unknown("symbol", name, self._symbols())
        sign = UNEQUAL if self.match(_UNEQUAL) else SIGNS[self.match(COMPARISON) or "="]
        return Kind(sign, (self.sum(),), start)

    def _symbols(self) -> set[str]:
        """Every symbol and every whole face of the named dice, but for numbers."""
        dice = [die for die in self.words.dice.values() if isinstance(die, NamedDie)]
        faces = [spelling(name) for die in dice for name in names_of(die)]
        found = {*faces, *(symbol for face in faces for symbol in symbols(face))}
        return {each for each in found if not re.fullmatch("-?[0-9]+", each)}

    def value(self, name: str) -> Node:
        start = self.at - len(name)
        if name in self.words.lines:
            return LineName(name, (), start)
        if name in self.words.stands_for:
            return DiceName(held_dice(self.words.stands_for[name]), name, start)
        return self._option(name, start) or Name(name, (), start)

    def _option(self, name: str, start: int) -> Node | None:
        """Read the rest of `edge = Advantage`."""
        end, options = self.at, self.words.choices.get(name, ())
        if options and (sign := self.match(_IS)) and self.peek():
            first = self.at + (self.peek() in "\"'“")
            for option in sorted(options, key=len, reverse=True):
                is_there = self.text.startswith(spelt := plain(option).lower(), first)
                if is_there and (after := _OPTION_END.match(self.text, first + len(spelt))):
                    self.at, chosen = after.end(), Chosen(name, (options.index(option),), start)
                    return chosen if sign[0] == "=" else Logic("not", (chosen,), start)
            word = NAME.match(self.text, first)
            if word and word[0] not in self.values and not self.text.startswith("(", word.end()):
                raise unknown("option", self.typed[slice(*word.span())], options)
        self.at = end
        return None

    def signed_amount(self, purpose: str, **values: str) -> Node:
        word = self.peek() and _TARGET.match(self.text, self.at)
        if word and word[1] not in self.values:
            raise UnknownValue(word[1], (), word.start(1))
        return super().signed_amount(purpose, **values)

    def die_letter(self) -> bool:
        found = self.peek() and _DIE_NAME.match(self.text, self.at)
        if found and found[1] not in self.values:
            if self.words.dice:
                raise unknown("die", found[1], self.words.dice)
            raise UnknownValue(found[1], (), found.start(1))
        return super().die_letter()

    def term(self, count: Node, start: int) -> Term:
        term = super().term(count, start)
        if isinstance(term.die, Name | LineName) and term.die.name in self.words.dice:
            term = term._replace(die=self.words.dice[term.die.name])
        kinds = {each.kind for each in term.modifiers}
        if isinstance(term.die, NamedDie) and not kinds <= {*KEEPS}:
            says = "Dice with named faces can only be kept or dropped. To count them, use count()."
            raise self.fail(says, start)
        if self.words.counts or kinds & {*COMPOUNDS}:
            return term
        return term._replace(modifiers=tuple(map(self._doubted, term.modifiers)))

    def _doubted(self, modifier: Modifier) -> Modifier:
        is_bare = COMPARISON.match(self.text, modifier.position)
        is_named = isinstance(modifier.number, Name | LineName)
        return BareCount(*modifier) if is_bare and is_named else modifier

    def _check_names(self, *nodes: Node) -> None:
        for part in (part for node in nodes for part in parts_in(node)):
            if isinstance(part, Name) and part.name not in self.words.values:
                name, options = part.name, self.words.choices.get(part.name)
                advice = f"Test it, as in {name} = {options[0]}." if options else f"Roll 1d {name}."
                raise self.fail(f"{quoted(name)} has no number. {advice}", part.position)
