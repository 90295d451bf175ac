"""New Combat's switches, and the inputs for its house numbers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache
from typing import Any

from rules_engine.games.new_combat.rules.attacks import ATTACKS, attack_cost
from rules_engine.games.new_combat.rules.damage import hit_damage
from rules_engine.games.new_combat.rules.defences import Guard, guard_chance
from rules_engine.games.new_combat.rules.duel import Duel
from rules_engine.games.new_combat.rules.gear import ARMOURS, SHIELDS, WEAPONS, Shield, Weapon
from rules_engine.games.new_combat.rules.house import (
    OUR_PRICES,
    OUR_SPEEDS,
    PRICE_RANGE,
    PRICES,
    SPEED_RANGE,
    SPEEDS,
    HouseNumbers,
    Ours,
    Unit,
)
from rules_engine.games.new_combat.rules.stance import Stance
from rules_engine.tools import Amount, Number, Percentage, Rulings, Switch, with_inputs
from rules_engine.views import Value
from rules_engine.words import slug

USUAL = Stance(WEAPONS["Arming Sword"], ARMOURS["Gambeson"])


def _prose_effect(rulings: CombatRulings) -> Mapping[str, Value]:
    house = rulings.house
    longsword = USUAL._replace(weapon=WEAPONS["Longsword"])
    thrusts = {
        f"Longsword {name.lower()} on gambeson": hit_damage(
            longsword, ATTACKS[name], USUAL.armour, house
        )
        for name in ("Arm thrust", "Advancing thrust")
    }
    return {
        **thrusts,
        "Stamina for its shoulder swing": attack_cost(longsword, ATTACKS["Shoulder swing"], house)
        / 10,
    }


def _shield_effect(rulings: CombatRulings) -> Mapping[str, Value]:
    house = rulings.house
    return {
        f"{name} blocks a sword's elbow swing": guard_chance(
            Guard.BLOCK,
            USUAL,
            ATTACKS["Elbow swing"],
            USUAL._replace(shield=SHIELDS.get(name)),
            house,
        )
        for name in ("Round Shield", "Kite Shield", "A sword")
    }


def _grip_effect(rulings: CombatRulings) -> Mapping[str, Value]:
    house = rulings.house
    spear = USUAL._replace(weapon=WEAPONS["Spear"])
    return {
        "Spear's advancing thrust on gambeson": hit_damage(
            spear, ATTACKS["Advancing thrust"], USUAL.armour, house
        )
    }


def _key(kind: str, item: Weapon | Shield) -> str:
    return f"{kind}_{slug(item.name).replace('-', '_')}"


def _input(ours: Ours) -> Any:
    kinds: dict[Unit, Any] = {Unit.WHOLE: Number, Unit.AMOUNT: Amount, Unit.PERCENT: Percentage}
    return kinds[ours.unit](ours.label, ours.usual, ours.low, ours.high, fold=ours.group)


_NUMBERS = {each.name: each.metadata[Ours] for each in fields(HouseNumbers) if each.metadata}
_SPEEDS = {_key("speed", weapon): weapon for weapon in OUR_SPEEDS}
_PRICES = {_key("price", item): item for item in OUR_PRICES}
_INPUTS = {
    **{key: _input(ours) for key, ours in _NUMBERS.items()},
    **{
        key: Amount(f"{w.name.capitalize()} speed", OUR_SPEEDS[w], *SPEED_RANGE, fold=SPEEDS)
        for key, w in _SPEEDS.items()
    },
    **{
        key: Number(f"{item.name.capitalize()} price", OUR_PRICES[item], *PRICE_RANGE, fold=PRICES)
        for key, item in _PRICES.items()
    },
}


@with_inputs(_INPUTS)
class CombatRulings(Rulings):
    """The house numbers, and the rival readings of the design document."""

    prose_multipliers = Switch("Use the prose's multipliers, not the table's", _prose_effect)
    shield_bonus = Switch("Block Chance is a bonus on a base", _shield_effect)
    bonus_by_grip = Switch("Anything held in two hands gets the bonus", _grip_effect)

    @property
    def house(self) -> HouseNumbers:
        """These rulings, as the rules take them."""
        return _house(self)

    def during(self, duel: Duel) -> HouseNumbers:
        """The same for a duel, whose full health and stamina are those that it began with."""
        if not duel.start:
            return self.house
        kept = {"health": str(duel.start.health), "stamina": str(duel.start.stamina)}
        return _house(self.filled(kept))


# The rules remember their results by the very object, so equal rulings must give the same one.
@lru_cache(maxsize=32)
def _house(rulings: CombatRulings) -> HouseNumbers:
    values = {key: getattr(rulings, key) for key in rulings.inputs}
    speeds = {weapon: values.pop(key) for key, weapon in _SPEEDS.items()}
    prices = {item: values.pop(key) for key, item in _PRICES.items()}
    return HouseNumbers(speeds=speeds, prices=prices, **values)
