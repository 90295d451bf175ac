"""Works out how many turns it takes, on average, to remove so many points."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from rules_engine.dice.distribution import Distribution
from rules_engine.errors import RulesError
from rules_engine.language import tr


def turns_to_finish(harm: Callable[[int], Distribution], start: int) -> Fraction:
    """The exact average number of turns to remove `start` points.

    `harm` gives the odds of the points that one turn removes when so many are left.
    """
    turns = [Fraction(0)]
    for left in range(1, start + 1):
        odds = harm(left)
        if not odds.at_least(1):
            raise RulesError(tr("This can do no harm, so it would never finish."))
        onward = sum(chance * turns[max(0, left - n)] for n, chance in odds.items() if n > 0)
        turns.append((1 + onward) / odds.at_least(1))
    return turns[start]
