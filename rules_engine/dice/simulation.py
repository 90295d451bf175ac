"""Estimates the odds of a mechanic that is too big for exact ones, by rolling it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from rules_engine.dice.sources import Dice, Scratch
from rules_engine.progress import report

Outcome = TypeVar("Outcome", bound=Hashable)

MOST_ROLLS, FEWEST_ROLLS = 10_000, 100
# Rolls stop early once they have used this many dice, and at ten times as many however few.
_MOST_DICE = 400_000
_REPORTS = 50


class Estimate(NamedTuple, Generic[Outcome]):
    """What `simulated_odds` found.

    Attributes:
        chances: The share of the rolls that gave each outcome.
        rolls: How many rolls were made.
    """

    chances: dict[Outcome, Fraction]
    rolls: int

    @property
    def margin(self) -> float:
        """Nineteen times in twenty, a chance is no further than this from the truth."""
        return 0.98 / math.sqrt(self.rolls)


def simulated_odds(mechanic: Callable[[Dice], Outcome]) -> Estimate[Outcome]:
    """Estimate a mechanic's odds from up to 10,000 rolls, which are the same ones every time."""
    dice = Scratch()
    seen: Counter[Outcome] = Counter()
    used = rolls = reported = 0
    while rolls < MOST_ROLLS and used < _MOST_DICE * (10 if rolls < FEWEST_ROLLS else 1):
        seen[mechanic(dice)] += 1
        rolls += 1
        used += len(dice.drawn)
        dice.drawn.clear()
        by_dice = min(used * _REPORTS // _MOST_DICE, rolls * _REPORTS // FEWEST_ROLLS)
        if (done := max(rolls * _REPORTS // MOST_ROLLS, by_dice)) > reported:
            reported = done
            report(min(done, _REPORTS), _REPORTS)
    return Estimate({outcome: Fraction(n, rolls) for outcome, n in seen.items()}, rolls)
