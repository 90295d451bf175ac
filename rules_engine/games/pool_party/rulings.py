"""Pool Party's switches."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rules_engine.games.pool_party.rules.colours import ANY
from rules_engine.games.pool_party.rules.creatures import Creature, creature_named
from rules_engine.games.pool_party.rules.fight import OnTable
from rules_engine.games.pool_party.rules.patterns import Pattern, Slot, Target, read_target
from rules_engine.games.pool_party.rules.plans import Attack
from rules_engine.games.pool_party.rules.pools import read_pool
from rules_engine.games.pool_party.rules.solver import wound_odds
from rules_engine.tools import Rulings, Switch
from rules_engine.views import Value

GHOUL = creature_named("ghoul")


def _ghoul_effect(rulings: PoolRulings) -> Mapping[str, Value]:
    attack = rulings.attack([rulings.target(GHOUL)])
    return {
        f"{pool} fells it": wound_odds(read_pool(pool), attack).at_least(2)
        for pool in ("Physical: 3d6; Magical: 1d6", "Physical: 3d6; Magical: 2d6")
    }


def _order_effect(rulings: PoolRulings) -> Mapping[str, Value]:
    attack = rulings.attack([read_target([], "Any: 6, 4, 2")])
    odds = wound_odds(read_pool("Physical: 4d6"), attack)
    return {
        "4d6 takes a wound from “Any: 6, 4, 2”": odds.at_least(1),
        "It takes all three": odds.at_least(3),
    }


class PoolRulings(Rulings):
    """The rival readings of Pool Party's draft."""

    ghoul_any = Switch("Any colour wounds the ghoul", _ghoul_effect)
    ordered_wounds = Switch("Wounds fall from left to right", _order_effect)

    def at_roll(self, roll: OnTable) -> PoolRulings:
        """The rulings that a roll was made under, by which it is judged for good."""
        return (
            self
            if roll.switches is None
            else PoolRulings().filled(dict.fromkeys(roll.switches, "on"))
        )

    def target(self, creature: Creature, left: Pattern | None = None) -> Target:
        """What a pool faces in a creature that has these wounds left."""
        target = creature.target(left)
        if self.ghoul_any and creature == GHOUL:
            return target._replace(wounds=tuple(Slot(ANY, slot.need) for slot in target.wounds))
        return target

    def attack(self, targets: Sequence[Target], *, horde: bool = False) -> Attack:
        """An attack on these targets."""
        return Attack(tuple(targets), horde, self.ordered_wounds)
