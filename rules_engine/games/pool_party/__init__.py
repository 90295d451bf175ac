"""Pool Party: coloured dice pools against patterns."""

from collections.abc import Iterable

from rules_engine import Distribution
from rules_engine.games.pool_party.rules.matching import Resolution, best_match
from rules_engine.games.pool_party.rules.patterns import read_target
from rules_engine.games.pool_party.rules.plans import Attack
from rules_engine.games.pool_party.rules.pools import read_pool, read_roll
from rules_engine.games.pool_party.rules.solver import wound_odds

__all__ = ["Resolution", "odds", "resolve"]


def odds(
    pool: str, thresholds: Iterable[str] = (), wounds: str = "", horde: bool = False
) -> Distribution:
    """Give the exact odds of the wounds that a pool deals.

    Args:
        pool: Dice by colour, such as `Magical: 7d6; Physical: 1d6`.
        thresholds: Patterns of which any one must be met. There may be none.
        wounds: The pattern that spillover fills, such as `Magical: 4, 4, 4`.
        horde: Whether the pool must pay a threshold for each wound.
    """
    return wound_odds(read_pool(pool), Attack((read_target(thresholds, wounds),), horde))


def resolve(
    pool: str, thresholds: Iterable[str] = (), wounds: str = "", horde: bool = False
) -> Resolution:
    """Find the best use of rolled dice, such as `Physical: 5, 3, 1; Magical: 3`.

    The other arguments are those of `odds`.
    """
    return best_match(read_roll(pool), Attack((read_target(thresholds, wounds),), horde))
