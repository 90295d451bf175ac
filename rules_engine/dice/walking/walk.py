"""Exact odds for any mechanic, by running it once for every way that its dice can fall."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import TypeVar

from rules_engine.dice.sources import Dice
from rules_engine.dice.walking.steps import Steps

Outcome = TypeVar("Outcome", bound=Hashable)


def exact_odds(mechanic: Callable[[Dice], Outcome]) -> dict[Outcome, Fraction]:
    """Give the exact chance of each thing that a mechanic can return.

    The mechanic must depend on its dice alone. One that can go on for ever is followed until
    less than 1e-12 is left, and its chances may fall short of 1 by that much. One that is too big
    is refused, and a note on the error names the call that would merge its branches.
    """
    return odds_of(mechanic, ())


def odds_of(rule: Callable[..., Outcome], args: tuple[object, ...]) -> dict[Outcome, Fraction]:
    """The same for `rule(dice, *args)`, which saves a call on every branch."""
    ways, total = Steps(rule, args).odds()
    return {outcome: Fraction(count, total) for outcome, count in ways.items()}
