"""What casting costs."""

from collections.abc import Sequence

from rules_engine import require
from rules_engine.games.alpha.rules.attributes import LOWEST, Attribute
from rules_engine.words import signed

SAMPLE_PRICES = {"A trick": 1, "Useful": 2, "Powerful": 4, "Astonishing": 6}
MOST_COST = 60


def drain(scores: Sequence[int], cost: int, first_on_ties: Attribute) -> tuple[int, ...]:
    """Pay point by point, each from whichever score is highest at that moment."""
    left = list(scores)
    require(
        sum(score - LOWEST for score in left) >= cost,
        f"The spell fails: no attribute can fall below {signed(LOWEST)}.",
    )
    for _ in range(cost):
        highest = max(Attribute, key=lambda each: (left[each.place], each is first_on_ties))
        left[highest.place] -= 1
    return tuple(left)
