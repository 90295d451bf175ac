"""An exchange: one attack against one defence."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache

from rules_engine import Dice, exact_odds
from rules_engine.games.new_combat.rules import damage
from rules_engine.games.new_combat.rules.attacks import RIPOSTE, Attack, attack_cost, hit_chance
from rules_engine.games.new_combat.rules.defences import (
    STAND_GROUND,
    Defence,
    Guard,
    defence_cost,
    guard_chance,
)
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.stance import Stance


class Outcome(Enum):
    """How an exchange ends."""

    MISSED = "Missed"
    EVADED = "Evaded"
    COUNTERED = "Countered"
    COUNTER_WOUND = "Countered and wounded"
    BLOCKED = "Blocked"
    PARRIED = "Parried"
    HIT = "Hit"


STOPPED_BY = {
    Guard.EVADE: Outcome.EVADED,
    Guard.COUNTER: Outcome.COUNTERED,
    Guard.BLOCK: Outcome.BLOCKED,
    Guard.PARRY: Outcome.PARRIED,
}


@dataclass(frozen=True)
class Exchange:
    """An exchange with its chances, costs and damage worked out, ready to be rolled."""

    attack: Attack
    defence: Defence
    on_target: Fraction
    guards: tuple[tuple[Guard, Fraction], ...]
    counter_wounds: Fraction
    attack_cost: int
    defence_cost: int
    hit_damage: int
    blocked_damage: int
    counter_damage: int

    def roll(self, dice: Dice) -> Outcome:
        """Roll to hit, then each guard in turn. The first thing that stops the attack ends it."""
        if not dice.chance(self.on_target, "to hit"):
            return Outcome.MISSED
        for guard, chance in self.guards:
            if dice.chance(chance, guard.value):
                wounds = guard is Guard.COUNTER and dice.chance(self.counter_wounds, "wound")
                return Outcome.COUNTER_WOUND if wounds else STOPPED_BY[guard]
        return Outcome.HIT

    def damage(self, outcome: Outcome) -> int:
        """What the defender loses."""
        return {Outcome.HIT: self.hit_damage, Outcome.BLOCKED: self.blocked_damage}.get(outcome, 0)

    def damage_back(self, outcome: Outcome) -> int:
        """What the attacker loses."""
        return self.counter_damage if outcome is Outcome.COUNTER_WOUND else 0

    def disadvantage(self, outcome: Outcome) -> int:
        """Anything short of a clean hit earns the attack's penalty."""
        return 0 if outcome is Outcome.HIT else self.attack.penalty

    @cached_property
    def odds(self) -> dict[Outcome, Fraction]:
        """The exact chance of each outcome that can happen."""
        chances = exact_odds(self.roll)
        return {outcome: chances[outcome] for outcome in Outcome if outcome in chances}

    @cached_property
    def expected_damage(self) -> Fraction:
        """What the defender loses on average."""
        return sum((p * self.damage(outcome) for outcome, p in self.odds.items()), Fraction(0))


@lru_cache(maxsize=4096)
def exchange(
    attacker: Stance, attack: Attack, defender: Stance, defence: Defence, house: HouseNumbers
) -> Exchange:
    """Work out an exchange. A riposte meets no defence, and so none is paid for."""
    if attack is RIPOSTE:
        defence = STAND_GROUND
    hit, blocked, countered = _damages(attacker, attack, defender, house)
    return Exchange(
        attack=attack,
        defence=defence,
        on_target=hit_chance(attacker, attack, defender, house),
        guards=tuple(
            (g, _guard_chance(g, attacker, attack, defender, house)) for g in defence.guards
        ),
        counter_wounds=house.counter_wounds,
        attack_cost=attack_cost(attacker, attack, house),
        defence_cost=_defence_cost(defender, defence, house),
        hit_damage=hit,
        blocked_damage=blocked,
        counter_damage=countered,
    )


# A grid of exchanges shares most of its arithmetic.
_guard_chance = lru_cache(maxsize=1024)(guard_chance)
_defence_cost = lru_cache(maxsize=1024)(defence_cost)


@lru_cache(maxsize=1024)
def _damages(
    attacker: Stance, attack: Attack, defender: Stance, house: HouseNumbers
) -> tuple[int, int, int]:
    return (
        damage.hit_damage(attacker, attack, defender.armour, house),
        damage.blocked_damage(attacker, attack, defender, house),
        damage.counter_damage(defender, attacker.armour, house),
    )
