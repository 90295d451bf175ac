"""A character: an ideal, a form, a body and some luck."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from rules_engine import require
from rules_engine.rosters import Member

LEVELS = ("none", "minor", "moderate", "major")
MAJOR = len(LEVELS) - 1
STARTING_LUCK = 2
MOST_LUCK = 3


class Ideal(Enum):
    """What a character is best at."""

    ATTACKER = "Attacker"
    DEFENDER = "Defender"
    HEALER = "Healer"


class Form(Enum):
    """How a character's body copes. The draft spells Tenacity as Tanacity."""

    TANACITY = "Tanacity"
    MIDRANGE = "Midrange"
    BULKY = "Bulky"


class BodyPart(Enum):
    """Something that can be damaged. Only the Bulky have a shield."""

    SHIELD = "shield"
    HEAD = "head"
    ARMS = "arms"
    LEGS = "legs"
    CORE = "core"


LIMBS = (BodyPart.HEAD, BodyPart.ARMS, BodyPart.LEGS)


@dataclass(frozen=True)
class Character(Member):
    """A character, with the damage level of each part."""

    ideal: Ideal
    form: Form
    look: str = ""
    luck: int = STARTING_LUCK
    shield: int = 0
    head: int = 0
    arms: int = 0
    legs: int = 0
    core: int = 0
    # What the shield could take when it was last harmed, so that no ruling breaks or mends it.
    _shield_hits: int = 0

    def __post_init__(self) -> None:
        require(0 <= self.luck <= MOST_LUCK, f"Luck is from 0 to {MOST_LUCK}.")
        require(all(0 <= self.level(part) <= MAJOR for part in BodyPart), "Damage stops at major.")
        require(0 <= self._shield_hits <= MAJOR, "Damage stops at major.")
        require(self.form is Form.BULKY or not self.shield, "Only the Bulky form has a shield.")
        require(self.disabled or not self.core, "The core is safe until another part is disabled.")

    @property
    def parts(self) -> list[BodyPart]:
        """The parts that this character has."""
        return [part for part in BodyPart if part is not BodyPart.SHIELD or self.form is Form.BULKY]

    @property
    def disabled(self) -> list[BodyPart]:
        """Which of the head, arms and legs are at major damage."""
        return [part for part in LIMBS if self.level(part) == MAJOR]

    @property
    def knocked_out(self) -> bool:
        """Whether the core is disabled."""
        return self.core == MAJOR

    @property
    def is_hurt(self) -> bool:
        """Whether there is anything to heal."""
        return any(map(self.level, BodyPart))

    def level(self, part: BodyPart) -> int:
        """A part's damage level."""
        level: int = getattr(self, part.value)
        return level

    def shield_takes(self, ruled: int) -> int:
        """How many hits break the shield. A ruling on that holds from the shield's next hit."""
        return self._shield_hits if self.shield and self._shield_hits else ruled

    def is_broken(self, part: BodyPart, shield_hits: int) -> bool:
        """Whether a part is a shield that has taken all its hits."""
        return part is BodyPart.SHIELD and self.shield >= self.shield_takes(shield_hits)

    def with_shield(self, level: int, hits: int) -> Character:
        """The character with so much damage to a shield that takes so many hits."""
        return replace(self, shield=level, _shield_hits=hits)

    def at_level(self, part: BodyPart, level: int) -> Character:
        """The character with one part at a new level."""
        return replace(self, **{part.value: level})  # type: ignore[arg-type]
