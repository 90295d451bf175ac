"""The roll to heal, and what it restores."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine.games.homebrew_d20.rules.characters import LIMBS, BodyPart, Character, Form


class Mended(NamedTuple):
    """A part that was healed, with its level before and after."""

    part: BodyPart
    was: int
    now: int


class Healing(NamedTuple):
    """A patient after so many levels of healing, and where those went."""

    patient: Character
    levels: int
    mended: list[Mended]


def levels_healed(form: Form, *, ally: bool, bonus_on_self: bool) -> int:
    """One level for yourself, two for an ally, and three for a Midrange ally."""
    return (2 if ally else 1) + (form is Form.MIDRANGE and (ally or bonus_on_self))


def heal(
    patient: Character, levels: int, preferred: Sequence[BodyPart], shield_hits: int
) -> Healing:
    """Heal the core first and the shield last. Healing moves on only when a part is clear."""
    limbs = dict.fromkeys([*(part for part in preferred if part in LIMBS), *LIMBS])
    shield = min(patient.shield, patient.shield_takes(shield_hits))
    patient = patient.at_level(BodyPart.SHIELD, shield)
    left, mended = levels, []
    for part in (BodyPart.CORE, *limbs, BodyPart.SHIELD):
        before = patient.level(part)
        if spent := min(left, before):
            patient, left = patient.at_level(part, before - spent), left - spent
            mended.append(Mended(part, before, before - spent))
    return Healing(patient, levels, mended)
