"""The six attributes."""

from collections.abc import Sequence
from enum import Enum

from rules_engine import require
from rules_engine.words import listed, signed

HIGHEST = 5
LOWEST = -5
STARTING_SPREAD = (2, 1, 0, 0, -1, -2)
# The draft's sample character, in the order of `Attribute`.
SAMPLE_SPREAD = (-1, 2, 1, 0, -2, 0)


class Attribute(Enum):
    """An attribute, by the draft's short name."""

    SPD = "spd"
    STR = "str"
    STA = "sta"
    WIL = "wil"
    INT = "int"
    LUCK = "luck"

    @property
    def place(self) -> int:
        """Where it comes in a list of scores."""
        return list(Attribute).index(self)


def check_spread(scores: Sequence[int]) -> None:
    """A new character has one each of +2, +1, −1 and −2, and two at 0."""
    missing, extra = list(STARTING_SPREAD), []
    for score in scores:
        if score in missing:
            missing.remove(score)
        else:
            extra.append(score)
    require(
        not missing,
        f"Start with {listed(map(signed, STARTING_SPREAD))}. "
        f"Change {listed(map(signed, extra))} to {listed(map(signed, missing))}.",
    )
