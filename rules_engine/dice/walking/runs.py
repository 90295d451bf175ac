"""Runs one rule down every branch, and adds up the ways of each result."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Any

from rules_engine.dice.walking.branches import Branch, Negligible, Unknown
from rules_engine.dice.walking.forks import Fork
from rules_engine.dice.walking.limits import FOR_A_STEP, MAX_BRANCHES, Budget, TooBig, for_a_branch
from rules_engine.dice.walking.results import Unmerge, are_frozen, code_of, told_from
from rules_engine.dice.walking.tree_size import estimate_size
from rules_engine.dice.walking.walker import Rule, Walker
from rules_engine.progress import report

MOST_LEFT_OUT = 1e-12
# Most rules are done sooner than this, and never pay for an estimate.
_CHECK_EVERY = 5_000
# An estimate may fall this far short before the walk doubts it.
_SLACK = 2


class Wanted(Unknown):
    """Leaves a branch until a step has been worked out. It holds its key, rule and arguments."""

    args: tuple[Hashable, Rule, tuple[Any, ...]]


class Runs:
    """A walk of one rule. It stops for a step that is `Wanted`, and can then be taken up again.

    Attributes:
        answer: The fork of the step that it last stopped for.
        given: The key of a step's rule and arguments, if a run could alter them.
    """

    def __init__(
        self, rule: Rule, args: tuple[Any, ...], budget: Budget | None, given: Hashable = None
    ) -> None:
        self.rule, self.args, self._budget, self.given = rule, args, budget, given
        # The first of each result of a step. A whole mechanic's are not handed to any rule.
        self._firsts: dict[Any, Any] | None = {} if budget else None
        self.answer: Fork | None = None
        self._branch = Branch()
        self._turns = self._branch.turns()
        # Ways are kept apart by their total, and put over a common one at the end.
        self._tallies: dict[int, dict[Any, int]] = {}
        self._walked = self._paid = self._expected = 0
        self._loops = False

    def walk(self, walker: Walker) -> tuple[dict[Any, int], int]:
        """Follow the branches that remain, and give the ways of each result and their total."""
        rule, args, branch, walked = self.rule, (walker, *self.args), self._branch, self._walked
        ways, totals, turns, dealt = branch.ways, branch.totals, self._turns, walker.dealt
        total, firsts, given = 0, self._firsts, self.given
        tally: dict[Any, int] = {}
        walker.follow(branch)
        while True:
            try:
                result = rule(*args)
            except Wanted:
                self._walked = walked
                raise
            except Negligible:
                self._loops = True
            except Unknown:
                pass
            else:
                if totals[-1] is not total:
                    total = totals[-1]
                    tally = self._tallies.setdefault(total, {})
                if given and given != walker.keys.of((rule, self.args), skips_cached=True):
                    raise Unmerge(code_of(rule))
                try:
                    if (
                        firsts is not None
                        and (first := firsts.setdefault(result, result)) is not result
                    ):
                        result = told_from(result, first)
                    tally[result] = tally.get(result, 0) + ways[-1]
                except TypeError:
                    name = getattr(rule, "__name__", "A rule")
                    raise TypeError(
                        f"{name} returned {result!r}. For odds, a result must be hashable: "
                        "use a tuple in place of a list."
                    ) from None
            walked += 1
            if not walked % _CHECK_EVERY:
                self._check(walker, walked)
            if not next(turns, False):
                break
            walker.depth = 0
            if dealt:
                dealt.clear()
        if firsts and not are_frozen(firsts):
            raise Unmerge(code_of(rule))
        self._pay(walked, total)
        return self._over_one_total()

    def _over_one_total(self) -> tuple[dict[Any, int], int]:
        if len(self._tallies) == 1:
            total, ways = self._tallies.popitem()
            return ways, total
        common = math.lcm(*self._tallies)
        ways = self._tallies.pop(common, {})
        for total, tally in self._tallies.items():
            factor = common // total
            for result, count in tally.items():
                ways[result] = ways.get(result, 0) + count * factor
        return ways, common

    def _pay(self, walked: int, total: int) -> None:
        if self._budget:
            each = 1 + len(self._branch.forks) / 4 + (total.bit_length() / 1500) ** 1.5
            advice = self._advice() if walked >= _CHECK_EVERY else FOR_A_STEP
            self._budget.spend((walked - self._paid + 8) * each, advice)
            self._paid = walked

    def _check(self, walker: Walker, walked: int) -> None:
        self._pay(walked, self._branch.totals[-1])
        if walked >= _SLACK * MAX_BRANCHES:
            raise TooBig(self._advice())
        if walked > _SLACK * self._expected:
            self._expected = self._size_up(walker, walked)
            walker.follow(self._branch)
        if not self._budget:
            report(walked, max(walked, self._expected))

    def _size_up(self, walker: Walker, walked: int) -> int:
        """Estimate the branches in all, and refuse too many.

        An estimate far below what has been walked has missed a rare roll with much below it.
        The walk is inside that part now, so the next estimate starts further down its branch.
        """

        def run(branch: Branch) -> None:
            walker.follow(branch)
            self.rule(walker, *self.args)

        forks, taken = self._branch.forks, self._branch.taken
        for depth in range(len(taken)):
            branches, left_out = estimate_size(run, forks[:depth], taken[:depth])
            if branches > MAX_BRANCHES or left_out * _SLACK > MOST_LEFT_OUT:
                raise TooBig(self._advice())
            if branches * _SLACK >= walked:
                return round(branches)
        return walked

    def _advice(self) -> str:
        forks = self._branch.forks
        if any(fork.lost for fork in forks) and self._budget:
            return FOR_A_STEP
        return for_a_branch([f.pool for f in forks], [f.size for f in forks], self._loops)
