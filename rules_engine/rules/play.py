"""Rolls a rule, and takes its follow-ups."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine.dice.letter import lettered
from rules_engine.dice.notation.syntax import Node
from rules_engine.dice.real import TypedDice
from rules_engine.dice.sources import Dice
from rules_engine.errors import RulesError
from rules_engine.language import run_on, tr
from rules_engine.rules.amounts import Amount, exact, written
from rules_engine.rules.formulas.evaluator import Evaluator, Given, Worked
from rules_engine.rules.formulas.pools import Place
from rules_engine.rules.formulas.throws import RealTable, Throw
from rules_engine.rules.model import Change, FollowUp, Outcome, Rule, filled
from rules_engine.rules.working import Working
from rules_engine.words import sentence


def play(rule: Rule, given: Given, dice: Dice) -> Play:
    """Roll a rule."""
    return Play(Working(rule, given, RealTable(dice)))


class Play:
    """A roll of a rule. It never changes: a follow-up gives another.

    Attributes:
        before: The roll before the last follow-up, if one was taken.
        taken: The follow-ups so far.
        totals: What each line came to.
        outcome: The first outcome that holds, if any does.
        also: Those of the rule's `also` that hold.
        allowed: The follow-ups that can be taken now, and would do something.
        sets: The changes to the character that hold, with those of all that was taken.
        changes: New values for the character, before any is clamped, with all that was taken. One
            whose formula needs a value that was not given is left out.
        throws: The dice that are in play. Those of a change to the character have no line.
    """

    def __init__(self, working: Working, before: Play | None = None) -> None:
        rule, number = working.rule, working.evaluator.number
        assert isinstance(working.table, RealTable)
        self.rule, self.given, self.before = rule, working.given, before
        self.working, self.table = working, working.table
        self.taken = [follow_up for follow_up, _ in working.taken]
        self.totals: dict[str, int] = {name: line.total for name, line in working.lines().items()}
        self.outcome: Outcome | None = [*rule.outcomes, None][working.outcome()]
        self.also = [each for each in rule.also if number(each.condition)]
        left = [each for each in rule.follow_ups.values() if each not in self.taken]
        self._possible = [each for each in left if number(each.when)]
        self.allowed = [each for each in self._possible if working.has_use(each)]
        self.sets = [change for owner in self._setters() for change in owner.sets]
        self.changes = self._changes()
        self.throws: Sequence[Throw] = tuple(self.table.throws)
        # Looking at a roll must never add to it.
        self.table.source = TypedDice(())

    def then(self, name: str, dice: Dice) -> Play:
        """The roll after a follow-up, whose new dice come from this source."""
        table = RealTable(dice, self.table)
        return Play(self.working.then(self.on_offer(name), True, table), self)

    def on_offer(self, name: str) -> FollowUp:
        """A follow-up, which is refused unless it can be taken now."""
        follow_up = self.rule.follow_up(name)
        # A link or a save may hold one that had no die to reroll.
        if follow_up not in self._possible:
            # Translators: The name is that of something to do after a roll, such as "Push".
            raise RulesError(tr("These dice do not allow {name}.", name=follow_up.name))
        return follow_up

    def worked(self, node: Node) -> Worked:
        """What a part of the rule comes to. Its pools are `Throw`s. It must have been reached."""
        return self.working.evaluator.work(node)

    def said(self, outcome: Outcome) -> tuple[str, str]:
        """An outcome's headline and the rest of its words, with this roll's values in them."""
        more = [each.detail for each in outcome.also if self.worked(each.condition).total]
        detail = run_on(filter(None, [outcome.detail, *more]))
        return filled(outcome.headline, self._value), sentence(filled(detail, self._value))

    def read_by(self, change: Change) -> Play:
        """The roll whose lines a change to the character reads.

        A follow-up that rolls nothing reads them as it found them, so it can cost what it adds.
        """
        roll = self
        while roll.before:
            if change in roll.taken[-1].sets and not roll.taken[-1].rolls:
                return roll.before
            roll = roll.before
        return self

    def _value(self, name: str) -> str | None:
        if name in self.rule.dice_asks:
            return lettered(self.rule.dice_asks[name].text)
        if name in self.given.options:
            return [*self.rule.asks[name].options][self.given.options[name]]
        number = self.totals.get(name, self.given.numbers.get(name))
        return None if number is None else written(number)

    def _changes(self) -> dict[str, Amount]:
        changes: dict[str, Amount] = {}
        for owner in self._setters():
            # Their dice go by name, so that the order in which they are written does not matter.
            for change in sorted(owner.sets, key=lambda change: change.name):
                self._make(change, changes)
        return changes

    def _setters(self) -> list[FollowUp | Rule | Outcome]:
        return [*self.taken, self.rule, *filter(None, [self.outcome]), *self.also]

    def _make(self, change: Change, changes: dict[str, Amount]) -> None:
        # Each sees the character as they were, except that two changes to one value both count.
        name, (numbers, options) = change.name, self.given
        numbers = {**numbers, name: changes[name]} if name in changes else numbers
        if numbers.keys() >= set(change.formula.names):
            given, place = Given(numbers, options), Place("", change.label)
            line = self.read_by(change).working.evaluator.line
            evaluator = Evaluator(self.table, given, line, place)
            changes[name] = exact(evaluator.number(change.formula.root) + 0)
