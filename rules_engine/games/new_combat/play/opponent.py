"""Chooses the computer's moves, one exchange ahead, without seeing its rival's choice."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from rules_engine.games.new_combat.rules.attacks import RIPOSTE, Attack, attacks_of, why_no_attack
from rules_engine.games.new_combat.rules.damage import hit_damage
from rules_engine.games.new_combat.rules.defences import (
    DEFENCES,
    STAND_GROUND,
    Defence,
    why_no_defence,
)
from rules_engine.games.new_combat.rules.duel import Duel
from rules_engine.games.new_combat.rules.exchange import Outcome, exchange
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.stance import Stance

# As shares of a typical blow: what a level of disadvantage loses, and what a riposte gains.
_DISADVANTAGE_RISK = 0.16
_RIPOSTE_GAIN = 0.5
# What a point of stamina is worth, as a share of a typical blow, when rested and when spent.
_CHEAP, _DEAR = 0.03, 0.1


class Prospect(NamedTuple):
    """An exchange's worth to the attacker in points of damage, and each side's cost in tenths."""

    worth: float
    attack_cost: int
    defence_cost: int


Prospects = dict[Attack, dict[Defence, Prospect]]


@lru_cache(maxsize=256)
def prospects(
    attacker: Stance, defender: Stance, tight: bool, house: HouseNumbers
) -> tuple[Prospects, float]:
    """Every legal attack against every legal defence, and the size of a typical blow."""
    reply = hit_damage(defender, RIPOSTE, attacker.armour, house)
    found: Prospects = {}
    for attack in attacks_of(attacker.weapon):
        for defence in DEFENCES.values():
            if why_no_attack(attacker, attack, tight) or why_no_defence(defender, defence):
                continue
            clash = exchange(attacker, attack, defender, defence, house)
            worth = sum(
                float(chance)
                * (
                    clash.damage(outcome)
                    - clash.damage_back(outcome)
                    - reply * _DISADVANTAGE_RISK * clash.disadvantage(outcome)
                    - reply * _RIPOSTE_GAIN * (outcome is Outcome.PARRIED)
                )
                for outcome, chance in clash.odds.items()
            )
            found.setdefault(attack, {})[defence] = Prospect(
                worth, clash.attack_cost, clash.defence_cost
            )
    return found, (reply + hit_damage(attacker, RIPOSTE, defender.armour, house)) / 2


def _price(stamina: int, blow: float, house: HouseNumbers) -> float:
    """What a tenth of stamina is worth to a fighter. It rises as they tire."""
    spent = max(0, 1 - stamina / (10 * house.stamina))
    return blow * (_CHEAP + (_DEAR - _CHEAP) * spent) / 10


class _Position(NamedTuple):
    """All that the computer weighs. Stamina is in tenths."""

    attacker: Stance
    defender: Stance
    stamina: int
    foe_stamina: int
    free_swing: bool
    tight: bool

    @staticmethod
    def of(duel: Duel) -> _Position:
        me, foe = duel.attacker, duel.defender
        return _Position(me.stance, foe.stance, me.stamina, foe.stamina, me.free_swing, duel.tight)


@lru_cache(maxsize=4096)
def _safest(at: _Position, house: HouseNumbers) -> tuple[Attack, float, Defence]:
    """Each side's best choice against the worst that could come, and that attack's worth."""
    table, blow = prospects(at.attacker, at.defender, at.tight, house)
    mine, theirs = _price(at.stamina, blow, house), _price(at.foe_stamina, blow, house)
    payoffs = {}
    for attack, row in table.items():
        free = at.free_swing and not attack.is_thrust
        cost = 0 if free else row[STAND_GROUND].attack_cost
        if cost <= at.stamina:
            payoffs[attack] = {
                defence: each.worth - mine * cost + theirs * each.defence_cost
                for defence, each in row.items()
                if each.defence_cost <= at.foe_stamina
            }
    attack = max(payoffs, key=lambda each: min(payoffs[each].values()))
    defence = min(payoffs[attack], key=lambda each: max(row[each] for row in payoffs.values()))
    return attack, min(payoffs[attack].values()), defence


def choose_attack(duel: Duel, house: HouseNumbers) -> Attack:
    """The safest attack, or a riposte if that does better."""
    attack, worth, _ = _safest(_Position.of(duel), house)
    if duel.attacker.why_no_attack(RIPOSTE, duel.tight, house):
        return attack
    return (
        RIPOSTE if duel.planned(RIPOSTE, STAND_GROUND, house).expected_damage >= worth else attack
    )


def choose_defence(duel: Duel, house: HouseNumbers) -> Defence:
    """The safest defence."""
    return _safest(_Position.of(duel), house)[2]
