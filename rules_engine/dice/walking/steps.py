"""Works out each step of a mechanic once, including steps that lead back to themselves.

Steps wait on a list and not on Python's stack, which is shallow in a browser. Those that form a
loop are found as in Tarjan's algorithm, and the first of them is walked until the loop settles.
"""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Any

from rules_engine.dice.walking.forks import Fork, fork_of
from rules_engine.dice.walking.limits import FOR_A_LOOP, Budget, TooBig
from rules_engine.dice.walking.results import Unmerge, code_of
from rules_engine.dice.walking.runs import MOST_LEFT_OUT, Runs, Wanted
from rules_engine.dice.walking.walker import Rule, Walker

# Arguments that grow for ever never form a loop, so they are cut off at each of these in turn.
_DEPTHS = (64, 512, 4096)
_SETTLED = 1e-16
_NOTHING = fork_of({}, 1)


class _Step:
    """A step that is being worked out.

    Attributes:
        place: Its place among the steps that are not yet final.
        leans_on: The earliest place whose guess it has used.
        passes: How many times it has been walked to the end.
        before_trial: The guesses to go back to, while it tries out being a drawn round.
    """

    def __init__(self, key: Hashable, runs: Runs, place: int) -> None:
        self.key, self.runs, self.place = key, runs, place
        self.leans_on = math.inf
        self.passes = 0
        self.before_trial: dict[Hashable, Fork] | None = None


class Steps:
    """The odds of one mechanic, and of all the steps that it takes."""

    def __init__(self, mechanic: Rule, args: tuple[Any, ...]) -> None:
        self._mechanic, self._args = mechanic, args
        self._budget = Budget()
        self._walker = Walker(self._fork_for, self._budget)
        self._keys = self._walker.keys
        self._final: dict[Hashable, Fork] = {}

    def odds(self) -> tuple[dict[Any, int], int]:
        """The ways of each outcome, and their total."""
        for self._deepest in _DEPTHS:
            ways, total = self._unmerging()
            if (total - sum(ways.values())) / total <= MOST_LEFT_OUT:
                return ways, total
            if not self._was_cut:
                break
            self._final = {key: fork for key, fork in self._final.items() if not fork.lost}
        raise TooBig(FOR_A_LOOP)

    def _unmerging(self) -> tuple[dict[Any, int], int]:
        while True:
            try:
                return self._solve()
            except Unmerge as needed:
                self._walker.unmerged.add(needed.what)

    def _solve(self) -> tuple[dict[Any, int], int]:
        self._places: dict[Hashable, int] = {}
        self._guesses: dict[Hashable, Fork] = {}
        self._was_cut, self._growth = False, 0.0
        stack = self._stack = [_Step(None, Runs(self._mechanic, self._args, None), -1)]
        while True:
            step = stack[-1]
            self._walker.in_step = step.runs.rule if len(stack) > 1 else None
            try:
                ways, total = step.runs.walk(self._walker)
            except Wanted as wanted:
                key, rule, args = wanted.args
                place = self._places[key] = len(self._places)
                stack.append(_Step(key, self._runs_of(key, rule, args), place))
                continue
            if len(stack) == 1:
                return ways, total
            if fork := self._finish(step, ways, total):
                stack.pop()
                stack[-1].runs.answer = fork
                if step.leans_on < step.place:
                    stack[-1].leans_on = min(stack[-1].leans_on, step.leans_on)
            else:
                step.runs = Runs(step.runs.rule, step.runs.args, self._budget, step.runs.given)
                step.leans_on = math.inf
                step.passes += 1

    def _runs_of(self, key: Hashable, rule: Rule, args: tuple[Any, ...]) -> Runs:
        # Its caller has been left since, and may have put something back on the way out.
        if self._keys.of_call(rule, args) != key:
            raise Unmerge(code_of(rule))
        given = self._keys.of((rule, args), skips_cached=True) if self._keys.can_change else None
        return Runs(rule, args, self._budget, given)

    def _fork_for(self, rule: Rule, args: tuple[Any, ...]) -> Fork:
        step = self._stack[-1]
        if fork := step.runs.answer:
            step.runs.answer = None
            return fork
        key = self._keys.of_call(rule, args)
        if fork := self._final.get(key):
            return fork
        if key in self._places:
            step.leans_on = min(step.leans_on, self._places[key])
            return self._guesses.get(key, _NOTHING)
        if len(self._stack) > self._deepest:
            self._was_cut = True
            return _NOTHING
        raise Wanted(key, rule, args)

    def _finish(self, step: _Step, ways: dict[Any, int], total: int) -> Fork | None:
        """The fork to hand back for a step that has been walked, or None to walk it again."""
        fork = fork_of(ways, total)
        if step.leans_on == math.inf:
            return self._make_final(step, fork)
        if step.before_trial is not None:
            if step.leans_on == step.place and _same(fork, self._guesses[step.key]):
                return self._make_final(step, fork)
            self._guesses, step.before_trial = step.before_trial, None
            self._forget_after(step)
            return None
        self._growth = max(self._growth, self._guesses.get(step.key, _NOTHING).lost - fork.lost)
        self._guesses[step.key] = fork
        if step.leans_on < step.place:
            return fork
        growth, self._growth = self._growth, 0.0
        self._forget_after(step)
        if ways and not step.passes:
            # If coming round again changes nothing, as after a drawn round, the odds are exactly
            # those of the branches that end. They are right if they give themselves back.
            step.before_trial = dict(self._guesses)
            self._budget.spend(len(self._guesses) / 50, FOR_A_LOOP)
            self._guesses[step.key] = fork_of(ways, sum(ways.values()))
        elif fork.lost < _SETTLED or growth < _SETTLED / 100:
            return self._make_final(step, fork)
        return None

    def _make_final(self, step: _Step, fork: Fork) -> Fork:
        if step.before_trial is not None:
            fork, self._guesses = self._guesses[step.key], step.before_trial
        self._forget_after(step)
        self._guesses.pop(step.key, None)
        del self._places[step.key]
        self._final[step.key] = fork
        return fork

    def _forget_after(self, step: _Step) -> None:
        while len(self._places) > step.place + 1:
            self._places.popitem()


def _same(first: Fork, second: Fork) -> bool:
    ways = second.ways()
    return first.size == second.size and all(
        count * second.total == ways.get(result, 0) * first.total
        for result, count in first.ways().items()
    )
