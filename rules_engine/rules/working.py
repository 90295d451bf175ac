"""Works out a rule's lines on a table, with the changes of the follow-ups that were taken."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial

from rules_engine.dice.notation.syntax import KEEPS, Term
from rules_engine.rules.formulas.evaluator import Evaluator, Given, Worked
from rules_engine.rules.formulas.handfuls import can_pick_from
from rules_engine.rules.formulas.measures import Measure
from rules_engine.rules.formulas.pools import Place, Table, Value, Which, either
from rules_engine.rules.model import FollowUp, Line, Rule

# A follow-up, and whether it was taken. In a roll, it always was.
Taken = tuple[FollowUp, Value]


class Working:
    """The value of each line. A change lasts, so a later reroll keeps what it added."""

    def __init__(self, rule: Rule, given: Given, table: Table, taken: Sequence[Taken] = ()) -> None:
        self.rule, self.given, self.table, self.taken = rule, given, table, taken
        self.evaluator = Evaluator(table, given, partial(self.line, len(taken)))
        self._lines: dict[tuple[int, str], Worked] = {}

    def lines(self) -> dict[str, Worked]:
        """Work out every line, from the top down."""
        return {name: self.evaluator.line(name) for name in self.rule.lines}

    def outcome(self) -> Value:
        """The place of the outcome, or else how many there are."""
        return self.evaluator.first([each.condition for each in self.rule.outcomes])

    def then(self, follow_up: FollowUp, when: Value, table: Table) -> Working:
        """The working after a follow-up, on a table that has this one's dice as its earlier."""
        table.rerolls |= {id(term): (which, when) for term, which in self._picks(follow_up)}
        return type(self)(self.rule, self.given, table, [*self.taken, (follow_up, when)])

    def has_use(self, follow_up: FollowUp) -> Value:
        """Whether a follow-up would do anything. One that only rerolls needs a die to pick up."""
        if follow_up.changes or not follow_up.rerolls:
            return True
        found: Value = False
        for term, which in self._picks(follow_up):
            kinds, most = which or Which()
            # A count sees only kept dice, and a reroll may pick up a dropped one.
            has_keeps = any(each.kind in KEEPS for each in term.modifiers)
            measure = Measure("faces", 1, kinds) if has_keeps else Measure("count", kinds=kinds)
            for pool in self.table.pools.get(id(term), ()) if most != 0 else ():
                found = self.table.apply(_any, found, pool.read(measure))
        return found

    def line(self, turn: int, name: str) -> Worked:
        """A line with the changes of the first so many follow-ups."""
        if (turn, name) not in self._lines:
            line = self.rule.lines[name]
            worked = self.unchanged(line, turn)
            for before, (follow_up, when) in enumerate(self.taken[:turn]):
                if name in follow_up.changes:
                    worked = self._changed(line, worked, before, when)
            self._lines[turn, name] = worked
        return self._lines[turn, name]

    def unchanged(self, line: Line, turn: int) -> Worked:
        """What a line's own formula comes to."""
        evaluator = Evaluator(self.table, self.given, partial(self.line, turn), self._place(line))
        return evaluator.whole(line.formula.root)

    def _picks(self, follow_up: FollowUp) -> Iterator[tuple[Term, Which | None]]:
        """Each lot of dice that a follow-up rerolls, with which of them if it is not all."""
        for reroll in follow_up.rerolls:
            most = None if reroll.most is None else self.evaluator.number(reroll.most)
            most = None if most is None else max(0, math.floor(most))
            which = None if reroll.is_whole else Which(self.evaluator.kinds(reroll.kinds), most)
            for term in (*reroll.terms, *self._added_to(reroll.line, which)):
                yield term, which

    def _added_to(self, name: str, which: Which | None) -> list[Term]:
        """The dice that changes have added to a line, if a reroll can choose among them."""
        formulas = [each.changes[name] for each, _ in self.taken if name in each.changes]
        terms = [term for formula in formulas for term in formula.terms]
        return [t for t in terms if not which or (which.most is None and can_pick_from(t))]

    def _changed(self, line: Line, old: Worked, turn: int, when: Value) -> Worked:
        def before(name: str) -> Worked:
            return old if name == line.name else self.line(turn, name)

        evaluator = Evaluator(self.table, self.given, before, self._place(line))
        formula = self.taken[turn][0].changes[line.name]
        total, pools = evaluator.whole(formula.root, when)
        # The line keeps its dice, and gains any that the change rolls.
        own = [pool for term in formula.terms for pool in self.table.pools.get(id(term), ())]
        added = tuple(each for each in pools if each[1] in own)
        return Worked(self.table.apply(either, when, total, old.total), old.pools + added)

    def _place(self, line: Line) -> Place:
        # A rule's only dice need no name.
        return Place(line.name, line.label if len(self.rule.lines) > 1 else "")


def _any(*values: object) -> bool:
    return any(values)
