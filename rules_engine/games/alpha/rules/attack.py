"""An attack: the contest, the location, the damage and the effect."""

from enum import Enum
from typing import NamedTuple

from rules_engine import Dice
from rules_engine.games.alpha.rules.bodies import FACES, HUMANOID, Location, Shape, read_shape
from rules_engine.games.alpha.rules.checks import Throw, throw, wins

AIMING_PENALTY = 2
ARMOUR = 1
TRIP_DIFFICULTY = 4


class Weapon(Enum):
    """The four classes of weapon."""

    LIGHT = "light, one hand"
    HEAVY = "heavy, one hand"
    LIGHT_TWO_HANDED = "light, two hands"
    HEAVY_TWO_HANDED = "heavy, two hands"


DAMAGE_DIE = {
    Weapon.LIGHT: 2,
    Weapon.HEAVY: 3,
    Weapon.LIGHT_TWO_HANDED: 3,
    Weapon.HEAVY_TWO_HANDED: 4,
}


class Readings(NamedTuple):
    """The rival readings that bear on an attack."""

    aim_or_miss: bool = False
    aimed_minimum: bool = False
    strength_damage: bool = False


class Swing(NamedTuple):
    """An attack about to be made. `speed` is the defender's before their armour slows them."""

    strength: int = 0
    speed: int = 0
    weapon: Weapon = Weapon.LIGHT
    advantage: bool = False
    aim: Location | None = None
    armour: frozenset[str] = frozenset()
    shape: Shape = read_shape(HUMANOID)
    readings: Readings = Readings()


class Blow(NamedTuple):
    """Where a winning attack lands and what it does. An aimed one may land nowhere."""

    face: int
    location: Location | None = None
    rolled: int = 0
    damage: int = 0
    has_effect: bool = False

    @property
    def effect(self) -> str:
        """The effect that it suggests, if any."""
        return self.location.effect if self.location and self.has_effect else ""


class Attack(NamedTuple):
    """An attack that has been made. It has no blow if the defender won."""

    mine: Throw
    theirs: Throw
    blow: Blow | None


def armour_cost(covered: int) -> int:
    """Armour costs 1 spd for every two locations, rounded up."""
    return (covered + 1) // 2


def attack(dice: Dice, swing: Swing) -> Attack:
    """Roll d6 + str against d6 + spd. If the attacker is higher, the blow lands."""
    mine = throw(dice, swing.strength, swing.advantage, "attacker")
    theirs = throw(dice, swing.speed - armour_cost(len(swing.armour)), label="defender")
    return Attack(mine, theirs, land(dice, swing) if wins(mine, theirs) else None)


def land(dice: Dice, swing: Swing) -> Blow:
    """Roll a blow's location and its damage."""
    face = dice.roll(FACES, "location")
    on_target = swing.aim is not None and swing.aim.aimed.holds(face)
    if swing.aim and not on_target and swing.readings.aim_or_miss:
        return Blow(face)
    location = (
        swing.aim
        if swing.aim and on_target
        else next(each for each in swing.shape if each.band.holds(face))
    )

    damage = rolled = dice.roll(DAMAGE_DIE[swing.weapon], "damage")
    if swing.readings.strength_damage:
        damage += swing.strength
    if swing.aim:
        damage = max(damage - AIMING_PENALTY, 1 if swing.readings.aimed_minimum else 0)
    if location.name in swing.armour:
        damage -= ARMOUR
    return Blow(face, location, rolled, max(damage, 0), has_effect=damage > 0 or on_target)
