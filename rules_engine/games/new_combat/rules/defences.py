"""The defences: the ten options, what they cost, and how likely each part is to work."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from rules_engine.games.new_combat.rules.attacks import Attack, Speed, overpowers, reach_of
from rules_engine.games.new_combat.rules.gear import FIST, PLANTED_PAVISE, Family
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.stance import Perk, Stance


class Guard(Enum):
    """One part of a defence, in the order that the parts are rolled."""

    EVADE = "evade"
    COUNTER = "counter"
    BLOCK = "block"
    PARRY = "parry"


@dataclass(frozen=True, eq=False)
class Defence:
    """One of the ten options, with its guards in the order that they are rolled."""

    name: str
    guards: tuple[Guard, ...]


# In the author's two columns: each option without evading, and then with.
_OPTIONS = (
    Defence("Stand ground", ()),
    Defence("Evade", (Guard.EVADE,)),
    Defence("Block", (Guard.BLOCK,)),
    Defence("Evade and block", (Guard.EVADE, Guard.BLOCK)),
    Defence("Parry", (Guard.PARRY,)),
    Defence("Evade and parry", (Guard.EVADE, Guard.PARRY)),
    Defence("Counter", (Guard.COUNTER,)),
    Defence("Evade and counter", (Guard.EVADE, Guard.COUNTER)),
    Defence("Block and counter", (Guard.COUNTER, Guard.BLOCK)),
    Defence("Evade, block and counter", (Guard.EVADE, Guard.COUNTER, Guard.BLOCK)),
)
DEFENCES = {each.name: each for each in _OPTIONS}
STAND_GROUND = DEFENCES["Stand ground"]


def why_no_defence(defender: Stance, defence: Defence) -> str:
    """Why a defence cannot be chosen, or nothing if it can."""
    guards, weapon = defence.guards, defender.weapon
    if Guard.BLOCK in guards and not defender.shield and weapon is FIST:
        return "Fists cannot block."
    if Guard.BLOCK in guards and Guard.EVADE in guards and defender.shield is PLANTED_PAVISE:
        return "A planted pavise cannot evade."
    if Guard.PARRY in guards and not weapon.parry:
        return f"The {weapon.name.lower()} cannot parry."
    if Guard.PARRY in guards and weapon.family is Family.POLEARM and defender.shield:
        return "A polearm in one hand cannot parry."
    if Guard.COUNTER in guards and defender.disadvantage:
        return "No counter at a disadvantage."
    return ""


def defence_cost(defender: Stance, defence: Defence, house: HouseNumbers) -> int:
    """A defence's cost in tenths, which is the sum of its parts'."""
    costs = {
        Guard.EVADE: defender.evade_cost,
        Guard.COUNTER: defender.weapon.stamina * house.counter_cost,
        Guard.BLOCK: (defender.shield or defender.weapon).stamina,
        Guard.PARRY: defender.weapon.stamina,
    }
    return sum(defender.pays(costs[guard], house) for guard in defence.guards)


def guard_chance(
    guard: Guard, attacker: Stance, attack: Attack, defender: Stance, house: HouseNumbers
) -> Fraction:
    """The chance that one part of a defence stops an attack that is on target."""
    chance = _BASE_CHANCES[guard](attacker, attack, defender, house)
    mastery = {Guard.EVADE: Perk.EVASION, Guard.PARRY: Perk.PARRY}.get(guard)
    if (Perk.SHIELD if guard is Guard.BLOCK and defender.shield else mastery) in defender.perks:
        chance *= 1 + house.defence_mastery
    if defender.hardened:
        chance *= 1 + house.hardened_defence
    speeds = {
        Speed.FAST: house.against_fast,
        Speed.MEDIUM: house.against_medium,
        Speed.SLOW: house.against_slow,
    }
    chance *= speeds[attack.speed] / house.speed(attacker.weapon)
    return max(
        Fraction(0), min(chance * house.disadvantage_defence**defender.disadvantage, house.cap)
    )


def _evade(attacker: Stance, attack: Attack, defender: Stance, house: HouseNumbers) -> Fraction:
    base = house.evade_thrust if attack.is_thrust else house.evade_swing
    return base * (1 - defender.armour.movement) * (1 - defender.weight / house.evade_weight)


def _counter(attacker: Stance, attack: Attack, defender: Stance, house: HouseNumbers) -> Fraction:
    if defender.disadvantage:
        return Fraction(0)
    return house.counter + house.counter_reach * (
        reach_of(defender.weapon) - reach_of(attacker.weapon, attack)
    )


def _block(attacker: Stance, attack: Attack, defender: Stance, house: HouseNumbers) -> Fraction:
    if house.shield_bonus:
        shield = house.shield_base_thrust if attack.is_thrust else house.shield_base_swing
        weapon = house.block_switched_thrust if attack.is_thrust else house.block_switched_swing
    else:
        shield = -house.shield_thrust if attack.is_thrust else Fraction(0)
        weapon = house.block_thrust if attack.is_thrust else house.block_swing
    if defender.shield:
        return (
            shield
            + defender.shield.block
            + house.shield_reach * (1 - reach_of(attacker.weapon, attack))
        )
    return weapon + house.block_per_pound * (defender.weapon.weight - attacker.weapon.weight)


def _parry(attacker: Stance, attack: Attack, defender: Stance, house: HouseNumbers) -> Fraction:
    if attacker.weapon.family is Family.BLUDGEON or overpowers(attacker.weapon, attack, house):
        return Fraction(0)
    return (house.parry_thrust if attack.is_thrust else house.parry_swing) * defender.weapon.parry


_BASE_CHANCES = {
    Guard.EVADE: _evade,
    Guard.COUNTER: _counter,
    Guard.BLOCK: _block,
    Guard.PARRY: _parry,
}
