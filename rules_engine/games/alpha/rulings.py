"""Alpha 2.0's switches."""

from __future__ import annotations

from collections.abc import Mapping

from rules_engine.games.alpha.rules.attack import Readings, Swing, Weapon
from rules_engine.games.alpha.rules.attack_odds import damage_odds
from rules_engine.tools import Rulings, Switch
from rules_engine.views import Value

_HEAD = Swing().shape[-1]


def _aiming_effect(rulings: AlphaRulings) -> Mapping[str, Value]:
    effect = {}
    for die, weapon in (("d2", Weapon.LIGHT), ("d4", Weapon.HEAVY_TWO_HANDED)):
        odds = damage_odds(Swing(weapon=weapon, aim=_HEAD, readings=rulings.readings), landed=True)
        effect[f"A landed {die}, aimed at the head, does damage"] = odds.at_least(1)
    return effect


def _strength_effect(rulings: AlphaRulings) -> Mapping[str, Value]:
    odds = damage_odds(Swing(strength=2, readings=rulings.readings), landed=True)
    return {"Average damage of a landed d2, with str +2": float(odds.mean)}


class AlphaRulings(Rulings):
    """The rival readings of Alpha 2.0's draft."""

    aim_or_miss = Switch("An aimed blow that strays is a miss", _aiming_effect)
    aimed_minimum = Switch("An aimed blow does at least 1 damage", _aiming_effect)
    strength_damage = Switch("Str adds to damage", _strength_effect)

    @property
    def readings(self) -> Readings:
        """The switches, as an attack takes them."""
        return Readings(self.aim_or_miss, self.aimed_minimum, self.strength_damage)
