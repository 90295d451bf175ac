"""The odds of an attack."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from rules_engine import Distribution, exact_odds
from rules_engine.games.alpha.rules import attack as rules
from rules_engine.games.alpha.rules.attack import Blow, Swing
from rules_engine.games.alpha.rules.bodies import Location
from rules_engine.games.alpha.rules.checks import contest_chance


@lru_cache(maxsize=128)
def blows(swing: Swing) -> dict[Blow, Fraction]:
    """The chance of each blow, once the contest is won."""
    return exact_odds(lambda dice: rules.land(dice, swing))


def win_chance(swing: Swing) -> Fraction:
    """The chance of winning the contest."""
    return contest_chance(
        swing.strength - swing.speed + rules.armour_cost(len(swing.armour)), swing.advantage
    )


def damage_odds(swing: Swing, *, landed: bool = False) -> Distribution:
    """The odds of the damage of one attack, or of one that has `landed`."""
    won = Fraction(1) if landed else win_chance(swing)
    chances = {0: 1 - won}
    for blow, chance in blows(swing).items():
        chances[blow.damage] = chances.get(blow.damage, Fraction(0)) + won * chance
    return Distribution.of(chances)


def blow_chance(swing: Swing, test: Callable[[Blow], object]) -> Fraction:
    """The chance that a landed blow passes a test."""
    return sum((chance for blow, chance in blows(swing).items() if test(blow)), Fraction(0))


def effect_chance(swing: Swing, location: Location) -> Fraction:
    """The chance that a landed blow has its effect on one location."""
    return blow_chance(swing, lambda blow: blow.has_effect and blow.location == location)
