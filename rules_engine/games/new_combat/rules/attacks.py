"""The attacks: which a weapon has, what they cost, and how likely they are to land."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules_engine.data import read_csv
from rules_engine.games.new_combat.rules.gear import REACHES, Family, Reach, Weapon
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.stance import Perk, Stance


class Style(StrEnum):
    """The kinds of attack."""

    SWING = "swing"
    POLEARM_SWING = "polearm swing"
    THRUST = "thrust"
    PUNCH = "punch"
    RIPOSTE = "riposte"


class Speed(StrEnum):
    """How quickly an attack comes."""

    FAST = "fast"
    MEDIUM = "medium"
    SLOW = "slow"


@dataclass(frozen=True, eq=False)
class Attack:
    """An attack.

    Attributes:
        cost: What it multiplies the weapon's stamina by.
        penalty: The disadvantage for failing.
        needs_room: The reaches of weapon with which it cannot be made in a tight space.
        shortened: Whether it holds the weapon in the middle.
        brief: Its name at the head of a narrow column.
    """

    name: str
    style: Style
    cost: Fraction
    speed: Speed
    damage: Fraction
    penalty: int
    prose_cost: Fraction
    prose_damage: Fraction
    needs_room: tuple[Reach, ...] = ()
    shortened: bool = False
    brief: str = ""

    @property
    def is_thrust(self) -> bool:
        """Whether it is met as a thrust. Everything else, punches too, is met as a swing."""
        return self.style is Style.THRUST

    @property
    def is_swing(self) -> bool:
        """Whether it counts as a swing for perks."""
        return self.style not in (Style.THRUST, Style.RIPOSTE)

    def multiplier(self, house: HouseNumbers) -> Fraction:
        """Its share of the weapon's nominal damage."""
        return self.prose_damage if house.prose_multipliers else self.damage


ATTACKS = {
    row["name"]: Attack(
        name=row["name"],
        style=Style(row["style"]),
        cost=Fraction(row["cost"]),
        speed=Speed(row["speed"]),
        damage=Fraction(row["damage"]),
        penalty=int(row["penalty"]),
        prose_cost=Fraction(row["prose_cost"] or row["cost"]),
        prose_damage=Fraction(row["prose_damage"] or row["damage"]),
        needs_room=tuple(map(Reach, row["needs_room"])),
        shortened=bool(row["shortened"]),
        brief=row["brief"],
    )
    for row in read_csv(__name__, "attacks.csv")
}
_ONE = Fraction(1)
RIPOSTE = Attack("Riposte", Style.RIPOSTE, _ONE, Speed.FAST, _ONE, 0, _ONE, _ONE)
_MASTERY_OF = {
    Family.SWORD: Perk.SWORD,
    Family.AXE: Perk.AXE,
    Family.BLUDGEON: Perk.BLUDGEON,
    Family.POLEARM: Perk.POLEARM,
}
_STYLES = {
    Family.FIST: (Style.PUNCH,),
    Family.BLUDGEON: (Style.SWING,),
    Family.AXE: (Style.SWING,),
    Family.SWORD: (Style.SWING, Style.THRUST),
    Family.POLEARM: (Style.POLEARM_SWING, Style.THRUST),
}


def attacks_of(weapon: Weapon) -> list[Attack]:
    """The attacks that a weapon can ever make."""
    return [attack for attack in ATTACKS.values() if attack.style in _STYLES[weapon.family]]


def why_no_attack(attacker: Stance, attack: Attack, tight: bool) -> str:
    """Why an attack cannot be made, or nothing if it can."""
    if attack is not RIPOSTE and attack not in attacks_of(attacker.weapon):
        return f"The {attacker.weapon.name.lower()} has no such attack."
    if attack.style is Style.POLEARM_SWING and attacker.shield:
        return "A polearm in one hand only thrusts."
    if tight and attacker.weapon.reach in attack.needs_room:
        return "No room in a tight space."
    return ""


def attack_cost(attacker: Stance, attack: Attack, house: HouseNumbers) -> int:
    """An attack's cost in tenths. An advancing thrust costs no more than an evade."""
    cost = attacker.weapon.stamina * (attack.prose_cost if house.prose_multipliers else attack.cost)
    return attacker.pays(min(cost, attacker.evade_cost) if attack.is_thrust else cost, house)


def reach_of(weapon: Weapon, attack: Attack | None = None) -> int:
    """0 for short, 1 for medium and 2 for long. A middle grip is short."""
    return 0 if attack and attack.shortened else REACHES.index(weapon.reach)


def overpowers(weapon: Weapon, attack: Attack, house: HouseNumbers) -> bool:
    """Whether a swing has too much force to be parried."""
    feet = weapon.feet / 2 if attack.shortened else weapon.feet
    force = feet * weapon.balance * weapon.weight * attack.multiplier(house)
    return attack.is_swing and force >= house.overpowering


def hit_chance(attacker: Stance, attack: Attack, defender: Stance, house: HouseNumbers) -> Fraction:
    """The chance that an attack is on target, before any defence."""
    if attack is RIPOSTE:
        return house.riposte_hit
    chance = house.base_hit + house.disadvantage_hit * defender.disadvantage
    if _MASTERY_OF.get(attacker.weapon.family) in attacker.perks:
        chance += house.weapon_mastery
    if attacker.hardened:
        chance += house.hardened_hit
    return min(chance, house.cap)
