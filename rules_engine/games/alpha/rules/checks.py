"""Checks and contests."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules_engine import Dice, exact_odds
from rules_engine.words import decimal, signed

EASIEST, HARDEST = 2, 6


class Throw(NamedTuple):
    """One side's dice, from high to low, and its modifier."""

    faces: tuple[int, ...]
    modifier: int

    @property
    def total(self) -> int:
        """The best die plus the modifier."""
        return self.faces[0] + self.modifier

    @property
    def double_six(self) -> bool:
        """Whether advantage gave two sixes."""
        return self.faces == (6, 6)

    def __str__(self) -> str:
        working = f" ({self.faces[0]} {signed(self.modifier)[0]} {abs(self.modifier)})"
        return decimal(self.total) + (working if self.modifier else "")


def throw(dice: Dice, modifier: int, advantage: bool = False, label: str = "") -> Throw:
    """Roll a d6, or the higher of two with advantage."""
    return Throw(dice.pool(2 if advantage else 1, 6, label), modifier)


def passes(mine: Throw, difficulty: int) -> bool:
    """Meeting the difficulty succeeds, and so does a double six."""
    return mine.total >= difficulty or mine.double_six


def wins(mine: Throw, theirs: Throw) -> bool:
    """Ties go to the defender."""
    return mine.total > theirs.total


@lru_cache(maxsize=256)
def check_chance(modifier: int, difficulty: int, advantage: bool = False) -> Fraction:
    """The chance of passing a check."""
    odds = exact_odds(lambda dice: passes(throw(dice, modifier, advantage), difficulty))
    return odds.get(True, Fraction(0))


@lru_cache(maxsize=256)
def contest_chance(lead: int, advantage: bool = False, against_advantage: bool = False) -> Fraction:
    """The chance of winning a contest, with a modifier so much above the defender's."""
    odds = exact_odds(
        lambda dice: wins(throw(dice, lead, advantage), throw(dice, 0, against_advantage))
    )
    return odds.get(True, Fraction(0))
