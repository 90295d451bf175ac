"""Damage: of a clean hit, of a blocked one, and of a counter."""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from rules_engine.games.new_combat.rules.attacks import RIPOSTE, Attack, attacks_of, why_no_attack
from rules_engine.games.new_combat.rules.gear import Armour, Force, Metal, Weapon
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.stance import Perk, Stance, rounded

TWO_HANDED_BONUS = Fraction(14, 10)
WEAPON_BLOCK_ABSORBS = Fraction(75, 100)
THRUST_BLUNT = Force.LOW


class Harm(Enum):
    """The kinds of damage that come from no weapon."""

    MAGIC = "magic"
    FIRE = "fire"
    TERRAIN = "terrain"
    PLAIN = "plain"


class Edge(NamedTuple):
    """One way that a blow can hurt: its verb, its nominal damage, and the armour's resistance."""

    verb: str
    nominal: Fraction
    resisted: Fraction

    @property
    def through(self) -> Fraction:
        """The damage that gets through the armour."""
        return self.nominal * (1 - self.resisted)


def pierce_resistance(weapon: Weapon, armour: Armour, house: HouseNumbers) -> Fraction:
    """A point that pierces mail meets less resistance in mail, and a little less in plate."""
    if not weapon.pierces_mail or armour.mail is Metal.NONE:
        return armour.pierce
    return max(
        Fraction(0),
        armour.pierce - (house.pierce_mail if armour.mail is Metal.MAIL else house.pierce_plate),
    )


def edges(
    attacker: Stance, armour: Armour, house: HouseNumbers, *, thrust: bool
) -> tuple[Edge, Edge]:
    """The sharp way and the blunt way that a swing or a thrust can hurt."""
    weapon = attacker.weapon
    two_handed = attacker.in_both_hands if house.bonus_by_grip else weapon.two_handed
    bonus = TWO_HANDED_BONUS if two_handed else 1
    if thrust:
        point = Edge(
            "pierces", house.damage(weapon.pierce) * bonus, pierce_resistance(weapon, armour, house)
        )
        return point, Edge("jolts", house.damage(THRUST_BLUNT) * bonus, armour.blunt)
    edge = Edge("cuts", house.damage(weapon.cut) * bonus, armour.cut)
    return edge, Edge("strikes", house.damage(weapon.blunt) * bonus, armour.blunt)


def best_edge(attacker: Stance, attack: Attack, armour: Armour, house: HouseNumbers) -> Edge:
    """Whichever way does more after armour. A riposte takes the best of any attack's."""
    usable = [
        each for each in attacks_of(attacker.weapon) if not why_no_attack(attacker, each, False)
    ]
    kinds = sorted({each.is_thrust for each in (usable if attack is RIPOSTE else [attack])})
    ways = [edge for thrust in kinds for edge in edges(attacker, armour, house, thrust=thrust)]
    return max(ways, key=lambda edge: edge.through)


def force(attacker: Stance, attack: Attack, house: HouseNumbers) -> Fraction:
    """The attack's multiplier, with the attacker's perks. Any mastery helps a riposte."""
    masteries = (
        {Perk.THRUST}
        if attack.is_thrust
        else {Perk.SWING}
        if attack.is_swing
        else {Perk.SWING, Perk.THRUST}
    )
    mastery = house.attack_mastery if masteries & attacker.perks else 0
    return attack.multiplier(house) * (
        1 + mastery + (house.hardened_damage if attacker.hardened else 0)
    )


def hit_damage(attacker: Stance, attack: Attack, armour: Armour, house: HouseNumbers) -> int:
    """A clean hit, which always does at least 1."""
    return max(
        1,
        rounded(
            best_edge(attacker, attack, armour, house).through * force(attacker, attack, house)
        ),
    )


def blocked_damage(attacker: Stance, attack: Attack, defender: Stance, house: HouseNumbers) -> int:
    """A block stops edge and point, and takes some of the blunt force."""
    _, blunt = edges(attacker, defender.armour, house, thrust=attack.is_thrust)
    absorbed = defender.shield.blunt if defender.shield else WEAPON_BLOCK_ABSORBS
    return rounded(blunt.through * force(attacker, attack, house) * (1 - absorbed))


def counter_damage(defender: Stance, armour: Armour, house: HouseNumbers) -> int:
    """A counter that wounds does a share of the counterer's best damage."""
    best = best_edge(defender, RIPOSTE, armour, house).through * force(defender, RIPOSTE, house)
    return max(1, rounded(best * house.counter_damage))


def resisted(damage: int, kind: Harm, armour: Armour) -> int:
    """What is left of damage from magic, fire or terrain after an armour's special properties."""
    shares = {
        Harm.MAGIC: armour.magic,
        Harm.FIRE: armour.fire,
        Harm.TERRAIN: Fraction(armour.terrain_proof),
        Harm.PLAIN: Fraction(0),
    }
    return rounded(damage * (1 - shares[kind]))
