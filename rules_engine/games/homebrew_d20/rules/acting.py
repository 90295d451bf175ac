"""The roll to act, and its chance of success."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules_engine import Dice, exact_odds
from rules_engine.games.homebrew_d20.rules.characters import BodyPart, Character, Form, Ideal

IDEAL_BONUS = 2
TARGETS = {"Easy": 5, "Medium": 10, "Hard": 15}
MEDIUM = TARGETS["Medium"]


class Deed(Enum):
    """The kinds of action."""

    ATTACK = "attack"
    DEFEND = "defend"
    HEAL = "heal"
    OTHER = "something else"


_IDEAL_FOR = {Deed.ATTACK: Ideal.ATTACKER, Deed.DEFEND: Ideal.DEFENDER, Deed.HEAL: Ideal.HEALER}


@dataclass(frozen=True)
class Attempt:
    """A roll about to be made. `resisted` means that Tanacity has lifted the penalty."""

    target: int
    bonus: int = 0
    hampered: bool = False
    resisted: bool = False


def attempt(character: Character, deed: Deed, part: BodyPart, target: int) -> Attempt:
    """What a character rolls to do something with a part of their body."""
    bonus = IDEAL_BONUS if _IDEAL_FOR.get(deed) is character.ideal else 0
    resisted = character.form is Form.TANACITY and character.disabled == [part]
    return Attempt(target, bonus, part in character.disabled and not resisted, resisted)


class Outcome(NamedTuple):
    """A roll that has been made, with its dice from high to low."""

    faces: tuple[int, ...]
    total: int
    success: bool


def act(dice: Dice, trial: Attempt) -> Outcome:
    """Roll a d20, or the lower of two with a disabled part. Matching the target is a success."""
    faces = dice.pool(2 if trial.hampered else 1, 20)
    total = min(faces) + trial.bonus
    return Outcome(faces, total, total >= trial.target)


@lru_cache(maxsize=256)
def chance(trial: Attempt, *, luck: bool = False) -> Fraction:
    """The chance of success. Luck repeats the whole roll once after a failure."""
    once = exact_odds(lambda dice: act(dice, trial).success).get(True, Fraction(0))
    return once + (1 - once) * once if luck else once
