"""A fighter as an exchange sees them: what is in hand, what is worn, and their perks."""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from rules_engine.games.new_combat.rules.gear import Armour, Shield, Weapon
from rules_engine.games.new_combat.rules.house import HouseNumbers

POUNDS_PER_STAMINA = 10
WINS_TO_HARDEN = 5
LOW_HEALTH = Fraction(25, 100)
ADRENALINE = Fraction(20, 100)
INVIGORATED = Fraction(10, 100)


class Perk(Enum):
    """The earned perks. The two situational ones come by themselves."""

    SWORD = "Sword mastery"
    AXE = "Axe mastery"
    BLUDGEON = "Bludgeon mastery"
    POLEARM = "Polearm mastery"
    SWING = "Swing mastery"
    THRUST = "Thrust mastery"
    ONE_HAND = "One-hand form"
    WITH_SHIELD = "Shield form"
    TWO_HANDS = "Two-hand form"
    EVASION = "Evasion mastery"
    PARRY = "Parry mastery"
    SHIELD = "Shield mastery"
    INVIGORATED = "Invigorated"
    KEEP_SWINGING = "Keep swinging"
    ADEPT = "Magical adept"


class Stance(NamedTuple):
    """One side of an exchange."""

    weapon: Weapon
    armour: Armour
    shield: Shield | None = None
    perks: frozenset[Perk] = frozenset()
    hardened: bool = False
    disadvantage: int = 0

    @property
    def in_both_hands(self) -> bool:
        """A polearm is held in both hands unless there is a shield in one."""
        return self.weapon.is_large and self.shield is None

    @property
    def weight(self) -> Fraction:
        """The armour and what is in hand. Stowed gear does not count."""
        return self.armour.weight + self.weapon.weight + (self.shield.weight if self.shield else 0)

    @property
    def evade_cost(self) -> Fraction:
        """One stamina for every ten pounds."""
        return self.weight / POUNDS_PER_STAMINA

    def pays(self, cost: Fraction, house: HouseNumbers) -> int:
        """A cost in tenths of stamina, after any mastery of this form."""
        form = (
            Perk.WITH_SHIELD
            if self.shield
            else Perk.TWO_HANDS
            if self.in_both_hands
            else Perk.ONE_HAND
        )
        return tenths(cost * (1 - house.form_mastery) if form in self.perks else cost)


def rounded(value: Fraction | int) -> int:
    """Round half up."""
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


def tenths(stamina: Fraction | int) -> int:
    """Stamina is tracked in whole tenths."""
    return rounded(stamina * 10)


def stamina_text(in_tenths: int) -> str:
    """Write tenths of stamina as a player reads them."""
    return f"{in_tenths / 10:g}"
