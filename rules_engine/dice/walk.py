"""Exact odds for any mechanic, by running it once for every way that its dice can fall."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any, TypeVar

from rules_engine import progress
from rules_engine.dice.source import Dice, Die, pool_size
from rules_engine.errors import RulesError

Outcome = TypeVar("Outcome", bound=Hashable)
# Each thing that one draw can give, with its ways, and the total of those ways.
Fork = tuple[Sequence[tuple[Any, int]], int]

MAX_BRANCHES = 500_000
MAX_DEPTH = 200
# A branch this deep and this unlikely is an open-ended roll, and is followed no further.
_DEEP, _UNLIKELY = 12, 10**16
_MOST_LEFT_OUT = Fraction(1, 10**12)


def exact_odds(mechanic: Callable[[Dice], Outcome]) -> dict[Outcome, Fraction]:
    """Give the exact chance of each thing that a mechanic can return.

    The mechanic must depend on its dice alone. One that can go on for ever is followed until
    less than 1e-12 is left, and its chances fall short of 1 by that much.
    """
    walker = _Walker()
    tally: dict[tuple[Outcome, int], int] = {}
    left_out = Fraction(0)
    for branch in range(1, MAX_BRANCHES + 1):
        try:
            key = (mechanic(walker), walker.total)
            tally[key] = tally.get(key, 0) + walker.ways
        except _Negligible:
            left_out += Fraction(walker.ways, walker.total)
        if branch == 1 and walker.width() > MAX_BRANCHES:
            raise _too_many()
        if branch % 20_000 == 0:
            progress.report(branch, max(branch, walker.width()))
        if not walker.advance():
            break
    else:
        raise _too_many()
    if left_out > _MOST_LEFT_OUT:
        raise _too_many()
    chances: dict[Outcome, Fraction] = {}
    for (outcome, total), ways in tally.items():
        chances[outcome] = chances.get(outcome, 0) + Fraction(ways, total)
    return chances


class _Negligible(Exception):
    """Abandons a branch that is too unlikely to matter."""


class _Walker(Dice):
    """Replays one path through the tree of draws, then turns to the next like an odometer."""

    def __init__(self) -> None:
        super().__init__()
        self._forks: list[Fork] = []
        self._taken: list[int] = []
        self._depth = 0
        self.ways = self.total = 1

    def pool(self, count: int, die: int | Die | Sequence[int], label: str = "") -> tuple[int, ...]:
        if self._depth == len(self._forks):
            self._open(_fork(pool_size(count), Die.of(die)))
        faces: tuple[int, ...] = self._follow()
        return faces

    def roll(self, die: int | Die | Sequence[int], label: str = "") -> int:
        return self.pool(1, die)[0]

    def chance(self, probability: Fraction, label: str = "") -> bool:
        if not 0 < probability < 1:
            return probability >= 1
        if self._depth == len(self._forks):
            ways, total = probability.as_integer_ratio()
            self._open((((True, ways), (False, total - ways)), total))
        return bool(self._follow())

    def _face(self, die: Die, label: str, wanted: int) -> int:
        return self.roll(die)

    def _open(self, fork: Fork) -> None:
        if self._depth >= _DEEP and self.ways * _UNLIKELY < self.total:
            raise _Negligible
        if self._depth >= MAX_DEPTH:
            raise RulesError(f"Exact odds follow at most {MAX_DEPTH} rolls in a row.")
        self._forks.append(fork)
        self._taken.append(0)

    def _follow(self) -> Any:
        options, total = self._forks[self._depth]
        value, ways = options[self._taken[self._depth]]
        self._depth += 1
        self.ways *= ways
        self.total *= total
        return value

    def width(self) -> int:
        """How many branches there would be if all were like this one; 1 for an open-ended one."""
        if self.ways * _UNLIKELY < self.total and self._depth >= _DEEP:
            return 1
        return math.prod(len(options) for options, _ in self._forks)

    def advance(self) -> bool:
        """Turn to the next branch, and say whether there is one."""
        while self._taken and self._taken[-1] + 1 == len(self._forks[-1][0]):
            self._taken.pop()
            self._forks.pop()
        if not self._taken:
            return False
        self._taken[-1] += 1
        self._depth = 0
        self.ways = self.total = 1
        return True


@lru_cache(maxsize=32)
def _fork(count: int, die: Die) -> Fork:
    if count > MAX_DEPTH or math.comb(len(set(die.faces)) + count - 1, count) > MAX_BRANCHES:
        raise _too_many()
    return list(multisets(count, Counter(reversed(die.faces)))), len(die.faces) ** count


def multisets(count: int, copies: Mapping[int, int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each unordered roll of `count` dice, and its ways, given the copies of each face."""
    for faces in combinations_with_replacement(copies, count):
        ways = math.factorial(count)
        for face, times in Counter(faces).items():
            ways = ways // math.factorial(times) * copies[face] ** times
        yield faces, ways


def _too_many() -> RulesError:
    return RulesError(
        f"These dice can fall in more than {MAX_BRANCHES:,} ways, which is too many for exact "
        "odds. Use fewer dice, or roll them as one pool."
    )
