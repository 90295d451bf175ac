"""Reads the formulas of one rule against its names, and keeps what they borrow and read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules_engine.dice.die import Die
from rules_engine.dice.notation.reach import parts_in
from rules_engine.dice.notation.syntax import Group, Node, Term, with_parts
from rules_engine.errors import quoted, unknown
from rules_engine.rules.formulas.measures import has_numbers
from rules_engine.rules.formulas.parser import (
    MAX_BORROWED,
    Vocabulary,
    dice_names_in,
    names_in,
    read_formula,
    read_kinds,
)
from rules_engine.rules.formulas.syntax import Formula, Kind, LineName, Read, Symbol, holders
from rules_engine.rules.model import NAME_IN_TEXT, Ask, DiceAsk, Line, Route, Setting, Target
from rules_engine.rules.reading.entries import Entry
from rules_engine.words import sentence

_SUM_IN_TEXT = re.compile(r"\{ *((\w+) *[-+*/][^{}]*)\}")


class Names:
    """A rule's inputs, its dice and its lines so far."""

    def __init__(
        self,
        setting: Setting,
        inputs: Mapping[str, Ask | DiceAsk],
        dice: Mapping[str, Die],
        held: Mapping[str, str],
    ) -> None:
        """`held` has other dice for any of the names that hold some."""
        asks = {name: ask for name, ask in inputs.items() if isinstance(ask, Ask)}
        own = {name: ask for name, ask in inputs.items() if isinstance(ask, DiceAsk)}
        texts = {name: text for name, text in setting.dice.items() if name not in asks}
        texts |= {name: ask.text for name, ask in own.items()} | dict(held)
        self.setting, self.asks = setting, asks
        self.dice_asks = {name: ask._replace(text=texts[name]) for name, ask in own.items()}
        self.lines: dict[str, Line] = {}
        self.borrows: dict[str, Route] = {}
        self.set_borrows: dict[str, Route] = {}
        self.read_terms: set[int] = set()
        self._holders: dict[str, list[Term | Group]] = {}
        self._open: set[str] = set()
        lent = [name for name in setting.values or () if name not in asks and name not in texts]
        choices = {**setting.choices, **asks}
        self.words = Vocabulary(
            [*lent, *(name for name, ask in asks.items() if ask.has_number)],
            self.lines,
            {n: [*ask.options] for n, ask in choices.items() if ask.options and n not in texts},
            dice,
            borrows=setting.values is None,
            stands_for=texts,
        )

    def add(self, line: Line) -> None:
        """Let the formulas that follow use a line."""
        self.lines[line.name], self._holders[line.name] = line, self.dice_of(line.formula.root)
        if self.may_hold_dice(line.formula.root):
            self._open.add(line.name)

    def dice_of(self, node: Node) -> list[Term | Group]:
        """The dice that are a part's own, with those of the lines that it adds up."""
        found = [self._holders[h.name] if isinstance(h, LineName) else [h] for h in holders(node)]
        return [*{id(each): each for some in found for each in some}.values()]

    def may_hold_dice(self, node: Node) -> bool:
        """Whether a part has a name that holds dice, though it may hold only a number now."""
        lines = {part.name for part in parts_in(node) if isinstance(part, LineName)}
        return bool(dice_names_in(node)) or any(name in self._open for name in lines)

    def formula(self, entry: Entry, text: str, **words: bool) -> Formula:
        """Read a formula that a roll needs."""
        with entry.blamed():
            formula = read_formula(text, replace(self.words, **words))  # type: ignore[arg-type]
        self._note(entry, formula.root, self.borrows)
        return formula

    def condition(self, entry: Entry, text: str) -> Node:
        """Read a formula that has no dice of its own, and is wanted as a number."""
        formula = self.formula(entry, text)
        says = "A condition cannot roll dice. Give them a line under “dice”, and use its name."
        entry.require(not (formula.terms or dice_names_in(formula.root)), says)
        self.require_number(entry, formula.root)
        return formula.root

    def change(self, entry: Entry, target: Target) -> Formula:
        """Read a new value for one of the character's."""
        words = replace(self.words, coins=target.coins)
        with entry.blamed():
            formula = read_formula(entry.text(), words, is_exact=target.is_exact)
        self._note(entry, formula.root, self.set_borrows)
        self.require_number(entry, formula.root)
        return formula

    def kinds(self, entry: Entry, text: str) -> tuple[Node, ...]:
        """Read the faces that a follow-up rerolls."""
        with entry.blamed():
            kinds = read_kinds(text, self.words)
        self.borrow(entry, (*names_in(*kinds), *dice_names_in(*kinds)), self.borrows)
        return kinds

    def line(self, entry: Entry, name: str) -> Line:
        """The line that an entry names."""
        if name.lower() not in self.lines:
            raise entry.fault(str(unknown("line", name, self.lines)))
        return self.lines[name.lower()]

    def in_text(self, entry: Entry, text: str) -> None:
        """Check the names in braces in some words."""
        known = {*self.lines, *self.words.choices, *self.words.values, *self.words.stands_for}
        for sum_, first in () if self.setting.is_plain else _SUM_IN_TEXT.findall(text):
            says = f"Only a name goes in braces. Give {quoted(sum_)} a line, and use its name."
            entry.require(first.lower() not in known, says)
        for name in map(str.lower, NAME_IN_TEXT.findall(text)):
            if name in self.lines:
                self.require_number(entry, LineName(name, (), 0))
            elif name in known or (self.words.borrows and not self.setting.is_plain):
                self.borrow(entry, [name], self.borrows)
            elif not self.setting.is_plain:
                raise entry.fault(str(unknown("value", name, known)))

    def borrow(self, entry: Entry, names: Iterable[str], borrows: dict[str, Route]) -> None:
        """Note which of some names a character must supply."""
        for name in (name for name in names if name not in self.asks):
            if name in self.words.stands_for:
                label, text = sentence(name.replace("_", " ")), self.words.stands_for[name]
                self.dice_asks.setdefault(name, DiceAsk(name, label, text))
            elif name in self.setting.choices:
                self.asks[name] = self.setting.choices[name]
            else:
                borrows.setdefault(name, entry.route)
        says = f"A rule may take at most {MAX_BORROWED} values from a character."
        entry.require(len(self.borrows) <= MAX_BORROWED or not self.words.borrows, says)

    def require_number(self, entry: Entry, node: Node) -> None:
        """Refuse the total of dice that have only symbols."""
        for term in self.dice_of(node):
            if isinstance(term, Term) and isinstance(term.die, Die) and not has_numbers(term.die):
                raise entry.fault(
                    f"The {term.die.name} die has no numbers. Count one of its symbols instead, "
                    "as in count(line, symbol)."
                )

    def _note(self, entry: Entry, root: Node, borrows: dict[str, Route]) -> None:
        self.borrow(entry, (*names_in(root), *dice_names_in(root)), borrows)
        for part in parts_in(root):
            if isinstance(part, Read):
                self._note_read(entry, part)
            for inner in _wanted_as_numbers(part):
                self.require_number(entry, inner)

    def _note_read(self, entry: Entry, read: Read) -> None:
        dice = self.dice_of(read.arguments[0])
        if not dice and self.may_hold_dice(read.arguments[0]):
            return
        for slip in () if dice else {*names_in(read.arguments[0])} - self.asks.keys():
            raise entry.fault(str(unknown("line", slip, self.lines)))
        example = "count(pool, >=5)" if read.name == "count" else f"{read.name}(pool)"
        says = f"{read.name}() reads dice, and what it is given has none. Write it as {example}."
        entry.require(dice, says)
        self.read_terms.update(id(part) for each in dice for part in parts_in(each))
        self.check_kinds(entry, dice, read.arguments[1:])
        if read.name in ("highest", "lowest"):
            says = f"To read several lines together, write {read.name}(one + other)."
            entry.require(not any(map(self.dice_of, read.arguments[1:])), says)
            self.require_number(entry, read.arguments[0])

    def check_kinds(self, entry: Entry, dice: Iterable[Node], kinds: Iterable[Node]) -> None:
        """Refuse a symbol for dice that have numbers, and a number for those that have none."""
        own = [each.die if isinstance(each, Term) else None for each in dice]
        for kind in kinds:
            if isinstance(kind, Symbol):
                has_any = any(isinstance(die, Die) and type(die) is not Die for die in own)
                entry.require(has_any, f"These dice have no symbols, such as {quoted(kind.name)}.")
            elif isinstance(kind, Kind):
                has_any = any(not isinstance(die, Die) or has_numbers(die) for die in own)
                entry.require(has_any, "These dice have no numbers. Name one of their symbols.")


def _wanted_as_numbers(node: Node) -> list[Node]:
    """The parts directly inside one whose totals it tests or uses, and whose dice it leaves."""
    parts: list[Node] = []
    with_parts(node, lambda part: parts.append(part) or part)  # type: ignore[func-returns-value]
    if isinstance(node, Read):
        return parts[1:]
    held = [] if isinstance(node, Term | Group) else [*map(id, holders(node))]
    return [part for part in parts if not any(id(each) in held for each in holders(part))]
