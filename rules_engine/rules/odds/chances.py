"""A rule's exact odds: before the roll, and for a follow-up from the dice that were rolled."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules_engine.dice.distribution import Distribution
from rules_engine.dice.notation.syntax import (
    Named,
    Node,
    with_parts,
)
from rules_engine.dice.walking.limits import Budget, TooBig
from rules_engine.rules.formulas.evaluator import Given, Worked
from rules_engine.rules.formulas.handfuls import Handful
from rules_engine.rules.formulas.measures import TOTAL
from rules_engine.rules.formulas.pools import Value
from rules_engine.rules.formulas.syntax import Name
from rules_engine.rules.model import Line, Outcome, Rule
from rules_engine.rules.odds.answers import ADVICE, MAX_WORK
from rules_engine.rules.odds.solver import ways_of
from rules_engine.rules.odds.table import OddsTable
from rules_engine.rules.odds.unknowns import Unknown, Unthrown
from rules_engine.rules.play import Play
from rules_engine.rules.working import Working


@dataclass(frozen=True)
class RuleOdds:
    """The odds of a rule with some values.

    Attributes:
        each: The chance of each of its outcomes in turn, and last, the chance of none.
        each_also: The same for each of its `also`.
        shown: The odds of each line that it shows. With no outcomes, `also` or lines to show, it
            shows its `result`.
        taken: The chance that each follow-up which was asked for is allowed, and so taken.
        open_ended: Whether some dice could go on for ever, and were followed only so far.
    """

    rule: Rule
    each: Sequence[Fraction]
    each_also: Sequence[Fraction]
    shown: Mapping[str, Distribution]
    taken: Mapping[str, Fraction]
    open_ended: bool

    @property
    def outcomes(self) -> dict[str, Fraction]:
        """The chance of each verdict, in the author's order. Some may be 0."""
        return _by_verdict(self.rule.outcomes, self.each)

    @property
    def also(self) -> dict[str, Fraction]:
        """The same for what may hold beside them."""
        return _by_verdict(self.rule.also, self.each_also)

    @property
    def uncovered(self) -> Fraction:
        """The chance that the rule has outcomes and none holds."""
        return self.each[-1] if self.rule.outcomes else Fraction()


def rule_odds(
    rule: Rule, given: Given, then: Iterable[str] = (), budget: Budget | None = None
) -> RuleOdds:
    """The odds when each follow-up in `then` is taken whenever it is allowed.

    Several calls may share a `budget`. Past it, or past `MAX_WORK`, they raise `TooBig`.
    """
    follow_ups = dict.fromkeys(rule.follow_up(each).name for each in then)
    working = (Working if follow_ups else _InOneThrow)(rule, given, OddsTable())
    working.lines()
    taken = {}
    for follow_up in map(rule.follow_up, follow_ups):
        is_allowed = working.evaluator.holds(follow_up.when)
        taken[follow_up.name] = working.table.apply(
            operator.and_, is_allowed, working.has_use(follow_up)
        )
        working = working.then(follow_up, is_allowed, OddsTable(working.table))
        working.lines()
    return _odds(working, taken, budget)


def follow_up_odds(play: Play, name: str, budget: Budget | None = None) -> RuleOdds:
    """The odds of taking a follow-up from these very dice."""
    working = play.working.then(play.on_offer(name), True, OddsTable(play.table))
    working.lines()
    return _odds(working, {each.name: True for each, _ in working.taken}, budget)


def _odds(working: Working, taken: Mapping[str, Value], budget: Budget | None) -> RuleOdds:
    rule, evaluator = working.rule, working.evaluator
    says_more = rule.outcomes or rule.also or rule.show or not rule.lines
    shown = rule.show if says_more else [rule.result]
    tests = [*(evaluator.number(each.condition) for each in rule.also)]
    tests += taken.values()
    values = [working.outcome(), *(evaluator.line(name).total for name in shown), *tests]
    assert isinstance(working.table, OddsTable)
    found, open_ended = _solved([*values, *working.table.risks], budget or Budget(MAX_WORK))
    outcome, *found = found[: len(values)]
    total, chances = sum(outcome.values()), [*map(_chance, found[len(shown) :])]
    return RuleOdds(
        rule,
        [Fraction(outcome.get(place, 0), total) for place in range(len(rule.outcomes) + 1)],
        chances[: len(rule.also)],
        {
            n: Distribution(ways, open_ended=open_ended)
            for n, ways in zip(shown, found, strict=False)
        },
        dict(zip(taken, chances[len(rule.also) :], strict=True)),
        open_ended,
    )


def _solved(values: Sequence[Value], budget: Budget) -> tuple[list[dict[Any, int]], bool]:
    """Solve for the values together, or if that is too much, for each by itself."""
    unknown = [each for each in values if type(each) is Unknown]
    work = min(budget.left, MAX_WORK)
    if unknown[1:]:
        with suppress(TooBig), _share(budget, work / 2) as half:
            return ways_of(values, half)
    with _share(budget, work / 2 if unknown[1:] else work) as rest:
        found = [ways_of([value], rest) for value in values]
    return [ways for (ways,), _ in found], any(is_endless for _, is_endless in found)


@contextmanager
def _share(budget: Budget, work: float) -> Iterator[Budget]:
    """A part of a budget, which pays for what is used of it."""
    share = Budget(work)
    try:
        yield share
    except TooBig as error:
        raise TooBig(ADVICE) from error
    finally:
        budget.left -= work - share.left


def _chance(ways: Mapping[Any, int]) -> Fraction:
    return Fraction(sum([n for holds, n in ways.items() if holds]), sum(ways.values()))


def _by_verdict(outcomes: Sequence[Outcome], chances: Sequence[Fraction]) -> dict[str, Fraction]:
    found: dict[str, Fraction] = {}
    for outcome, chance in zip(outcomes, chances, strict=False):
        verdict = outcome.verdict
        found[verdict] = found[verdict] + chance if verdict in found else chance
    return found


class _InOneThrow(Working):
    """Hands a line of plain notation whole to its solvers, which add big pools far faster."""

    def unchanged(self, line: Line, turn: int) -> Worked:
        formula, numbers = line.formula, self.given.numbers
        is_long = formula.is_notation and formula.terms[1:]
        is_whole = is_long and all(isinstance(numbers[name], int) for name in formula.names)
        if is_whole and self.rule.read_terms.isdisjoint(map(id, formula.terms)):
            return Worked(Unthrown(self.table, Handful(self._in_numbers(formula.root))).read(TOTAL))
        return super().unchanged(line, turn)

    def _in_numbers(self, node: Node) -> Node:
        if isinstance(node, Name):
            return Named(int(self.given.numbers[node.name]), node.name)
        return with_parts(node, self._in_numbers)
