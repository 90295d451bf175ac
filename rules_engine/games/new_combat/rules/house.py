"""The numbers that the design document lacks. All are ours, and a reader can change each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple

from rules_engine.games.new_combat.rules.gear import (
    FIST,
    PAVISE,
    PLANTED_PAVISE,
    SHIELDS,
    WEAPONS,
    Force,
    Shield,
    Weapon,
)

_FIGHTER, _DAMAGE, _CHANCES = "Health and stamina", "Damage", "Attacks and defences"
SPEEDS, _PERKS, PRICES = "Speeds", "Perks", "Prices"
SPEED_RANGE = 0.1, 5
PRICE_RANGE = 0, 99_999

# The speeds that the author left open.
OUR_SPEEDS = {
    WEAPONS["Fist"]: 1.2,
    WEAPONS["Spear"]: 1,
    WEAPONS["Handaxe"]: 0.9,
    WEAPONS["Mace"]: 0.9,
    WEAPONS["Greatsword"]: 0.9,
    WEAPONS["Dane Axe"]: 0.8,
    WEAPONS["Halberd"]: 0.8,
}
OUR_PRICES: dict[Weapon | Shield, int] = {
    WEAPONS["Club"]: 10,
    WEAPONS["Quarterstaff"]: 20,
    WEAPONS["Handaxe"]: 60,
    WEAPONS["Spear"]: 150,
    WEAPONS["Mace"]: 250,
    WEAPONS["Arming Sword"]: 300,
    WEAPONS["Dane Axe"]: 400,
    WEAPONS["Longsword"]: 600,
    WEAPONS["Greatsword"]: 900,
    WEAPONS["Halberd"]: 1200,
    SHIELDS["Round Shield"]: 40,
    SHIELDS["Kite Shield"]: 90,
    SHIELDS["Pavise"]: 150,
    SHIELDS["Heater Shield"]: 250,
    SHIELDS["Buckler"]: 300,
}


class Unit(Enum):
    """How a house number is written. A percentage is held as a fraction of 1."""

    WHOLE = "whole"
    AMOUNT = "amount"
    PERCENT = "percent"


class Ours(NamedTuple):
    """What we chose for a house number, and how far a reader may change it."""

    unit: Unit
    group: str
    label: str
    usual: float
    low: float
    high: float


def _whole(group: str, label: str, usual: int, low: int, high: int) -> Any:
    return field(metadata={Ours: Ours(Unit.WHOLE, group, label, usual, low, high)})


def _amount(group: str, label: str, usual: float, low: float, high: float) -> Any:
    return field(metadata={Ours: Ours(Unit.AMOUNT, group, label, usual, low, high)})


def _percent(group: str, label: str, usual: int, low: int = 0, high: int = 100) -> Any:
    return field(metadata={Ours: Ours(Unit.PERCENT, group, label, usual, low, high)})


@dataclass(frozen=True, eq=False, kw_only=True)
class HouseNumbers:
    """Every house number, and the rival readings of the design document."""

    health: int = _whole(_FIGHTER, "Health", 30, 1, 500)
    stamina: int = _whole(_FIGHTER, "Stamina", 20, 1, 500)
    recovery: Fraction = _amount(_FIGHTER, "Stamina regained each turn", 2, 0, 100)
    spell_cost: Fraction = _amount(_FIGHTER, "Stamina for a spell", 4, 0, 100)
    counter_cost: Fraction = _amount(_FIGHTER, "Counter costs weapon ×", 2, 0, 10)

    very_low: Fraction = _amount(_DAMAGE, "Very low damage", 2, 0.1, 100)
    low: Fraction = _amount(_DAMAGE, "Low damage", 4, 0.1, 100)
    medium: Fraction = _amount(_DAMAGE, "Medium damage", 6, 0.1, 100)
    high: Fraction = _amount(_DAMAGE, "High damage", 8, 0.1, 100)
    overpowering: Fraction = _amount(_DAMAGE, "Force that beats a parry", 11, 0.1, 100)
    pierce_mail: Fraction = _percent(_DAMAGE, "Piercing mail takes off", 25)
    pierce_plate: Fraction = _percent(_DAMAGE, "Piercing plate takes off", 10)
    counter_damage: Fraction = _percent(_DAMAGE, "A counter's share of best damage", 50)

    base_hit: Fraction = _percent(_CHANCES, "Base hit", 85, low=5)
    cap: Fraction = _percent(_CHANCES, "Cap on any chance", 95, low=5, high=99)
    riposte_hit: Fraction = _percent(_CHANCES, "Riposte hit", 95, low=5)
    evade_swing: Fraction = _percent(_CHANCES, "Evade a swing", 25)
    evade_thrust: Fraction = _percent(_CHANCES, "Evade a thrust", 35)
    evade_weight: int = _whole(_CHANCES, "Pounds that stop all evading", 200, 1, 9_999)
    shield_thrust: Fraction = _percent(_CHANCES, "Shield loses against thrusts", 5)
    shield_reach: Fraction = _percent(_CHANCES, "Shield, for each step of reach", 5)
    shield_base_swing: Fraction = _percent(_CHANCES, "Switched shield base, swing", 30)
    shield_base_thrust: Fraction = _percent(_CHANCES, "Switched shield base, thrust", 20)
    block_swing: Fraction = _percent(_CHANCES, "Weapon block, swing", 15)
    block_thrust: Fraction = _percent(_CHANCES, "Weapon block, thrust", 5)
    block_switched_swing: Fraction = _percent(_CHANCES, "Switched weapon block, swing", 30)
    block_switched_thrust: Fraction = _percent(_CHANCES, "Switched weapon block, thrust", 10)
    block_per_pound: Fraction = _percent(_CHANCES, "Weapon block, for each pound", 1)
    parry_swing: Fraction = _percent(_CHANCES, "Parry a swing", 25)
    parry_thrust: Fraction = _percent(_CHANCES, "Parry a thrust", 40)
    counter: Fraction = _percent(_CHANCES, "Counter", 20)
    counter_reach: Fraction = _percent(_CHANCES, "Counter, for each step of reach", 5)
    counter_wounds: Fraction = _percent(_CHANCES, "Counters that wound", 50)
    disadvantage_defence: Fraction = _percent(_CHANCES, "Defence kept at each disadvantage", 50)
    disadvantage_hit: Fraction = _percent(_CHANCES, "Foe's hit for each disadvantage", 5)
    flee: Fraction = _percent(_CHANCES, "Flee", 50)
    flee_disadvantage: int = _whole(_CHANCES, "Disadvantage for failing to flee", 1, 0, 2)

    against_fast: Fraction = _amount(SPEEDS, "Defences against fast ×", 0.8, *SPEED_RANGE)
    against_medium: Fraction = _amount(SPEEDS, "Defences against medium ×", 1, *SPEED_RANGE)
    against_slow: Fraction = _amount(SPEEDS, "Defences against slow ×", 1.2, *SPEED_RANGE)

    weapon_mastery: Fraction = _percent(_PERKS, "Weapon mastery, hit", 5)
    attack_mastery: Fraction = _percent(_PERKS, "Attack mastery, damage", 10)
    form_mastery: Fraction = _percent(_PERKS, "Form mastery, stamina saved", 20)
    defence_mastery: Fraction = _percent(_PERKS, "Defence mastery", 15)
    hardened_hit: Fraction = _percent(_PERKS, "Battle hardened, hit", 5)
    hardened_damage: Fraction = _percent(_PERKS, "Battle hardened, damage", 10)
    hardened_defence: Fraction = _percent(_PERKS, "Battle hardened, defences", 10)

    speeds: Mapping[Weapon, Fraction]
    prices: Mapping[Weapon | Shield, int]

    prose_multipliers: bool
    shield_bonus: bool
    bonus_by_grip: bool

    def damage(self, force: Force) -> Fraction:
        """The number for one of the author's damage words."""
        return {
            Force.NONE: Fraction(0),
            Force.VERY_LOW: self.very_low,
            Force.LOW: self.low,
            Force.MEDIUM: self.medium,
            Force.HIGH: self.high,
        }[force]

    def speed(self, weapon: Weapon) -> Fraction:
        """A weapon's speed: the author's, or else ours."""
        return weapon.speed or self.speeds[weapon]

    def price(self, item: Weapon | Shield) -> int:
        """What a weapon or a shield costs. Fists are free."""
        return 0 if item is FIST else self.prices[PAVISE if item is PLANTED_PAVISE else item]
