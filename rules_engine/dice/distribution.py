"""Exact odds over whole numbers."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction


class Distribution(Mapping[int, Fraction]):
    """The exact chance of each outcome, in rising order, with no zero entries.

    Attributes:
        ways: How many equally likely ways give each outcome.
        total: The sum of those ways.
        open_ended: Whether the roll could go on for ever. Its odds were then followed until
            less than 1e-12 was left, and that remainder is counted where it stopped.
    """

    __slots__ = ("open_ended", "total", "ways")

    def __init__(self, ways: Mapping[int, int], *, open_ended: bool = False) -> None:
        self.ways = {outcome: ways[outcome] for outcome in sorted(ways) if ways[outcome]}
        self.total = sum(self.ways.values())
        self.open_ended = open_ended

    @staticmethod
    def of(chances: Mapping[int, Fraction]) -> Distribution:
        """Make a distribution from chances, such as those that `exact_odds` gives."""
        scale = math.lcm(*(chance.denominator for chance in chances.values()))
        return Distribution({int(outcome): int(p * scale) for outcome, p in chances.items()})

    def __getitem__(self, outcome: int) -> Fraction:
        return Fraction(self.ways[outcome], self.total)

    def __iter__(self) -> Iterator[int]:
        return iter(self.ways)

    def __len__(self) -> int:
        return len(self.ways)

    def __repr__(self) -> str:
        return f"<Distribution from {min(self)} to {max(self)}, mean {float(self.mean):.4g}>"

    @property
    def mean(self) -> Fraction:
        """The average outcome."""
        return Fraction(sum(outcome * ways for outcome, ways in self.ways.items()), self.total)

    @property
    def spread(self) -> float:
        """The standard deviation."""
        squares = sum(outcome * outcome * ways for outcome, ways in self.ways.items())
        return math.sqrt(Fraction(squares, self.total) - self.mean**2)

    def exactly(self, outcome: int) -> Fraction:
        """The chance of this outcome, which is 0 if it cannot happen."""
        return Fraction(self.ways.get(outcome, 0), self.total)

    def at_least(self, n: int) -> Fraction:
        """The chance of `n` or more."""
        return Fraction(sum(ways for found, ways in self.ways.items() if found >= n), self.total)

    def at_most(self, n: int) -> Fraction:
        """The chance of `n` or less."""
        return 1 - self.at_least(n + 1)

    def percentile(self, share: int) -> int:
        """The lowest outcome that `share` percent of rolls do not exceed."""
        seen = 0
        for outcome, ways in self.ways.items():
            seen += ways
            if seen * 100 >= share * self.total:
                return outcome
        return max(self)

    def beats(self, other: Distribution) -> Fraction:
        """The chance that this roll is strictly higher than an independent other."""
        rivals = list(other.ways.items())[::-1]
        wins = below = 0
        for outcome, ways in self.ways.items():
            while rivals and rivals[-1][0] < outcome:
                below += rivals.pop()[1]
            wins += ways * below
        return Fraction(wins, self.total * other.total)

    def map(self, change: Callable[[int], int]) -> Distribution:
        """The odds after each outcome is changed into another."""
        changed: dict[int, int] = {}
        for outcome, ways in self.ways.items():
            new = change(outcome)
            changed[new] = changed.get(new, 0) + ways
        return Distribution(changed, open_ended=self.open_ended)


def certain(outcome: int) -> Distribution:
    """The odds of an outcome that is certain."""
    return Distribution({outcome: 1})


def mixture(cases: Iterable[tuple[int, Distribution]]) -> Distribution:
    """The odds when one of several cases applies, each in so many ways."""
    weighted = [(ways, case) for ways, case in cases if ways]
    if len(weighted) == 1:
        return weighted[0][1]
    # Without cancelling, a die that is split and mixed again would double its digits each time.
    scale = math.lcm(*{case.total // math.gcd(ways, case.total) for ways, case in weighted})
    mixed: dict[int, int] = {}
    for ways, case in weighted:
        factor = ways * scale // case.total
        for outcome, count in case.ways.items():
            mixed[outcome] = mixed.get(outcome, 0) + count * factor
    return Distribution(mixed, open_ended=any(case.open_ended for _, case in weighted))
