"""The exchange resolver, and the tool for armour's special properties."""

from rules_engine import Dice, RulesError, require
from rules_engine.games.new_combat.play import explain
from rules_engine.games.new_combat.rules.attacks import RIPOSTE, Attack, attacks_of, why_no_attack
from rules_engine.games.new_combat.rules.damage import Harm, resisted
from rules_engine.games.new_combat.rules.defences import DEFENCES, why_no_defence
from rules_engine.games.new_combat.rules.duel import MOST_DISADVANTAGE
from rules_engine.games.new_combat.rules.exchange import Exchange, exchange
from rules_engine.games.new_combat.rules.gear import ARMOURS, SHIELDS, WEAPONS, Shield
from rules_engine.games.new_combat.rules.stance import Perk, Stance
from rules_engine.games.new_combat.rulings import USUAL, CombatRulings
from rules_engine.tools import Choice, Choices, Number, OptionalChoice, Toggle, Tool
from rules_engine.views import Facts, Fold, Note, View

_RESISTED = (Harm.MAGIC, Harm.FIRE, Harm.TERRAIN)


class Pair(Tool[CombatRulings]):
    """The inputs for two fighters. The first attacks, where that matters."""

    weapon = Choice("Weapon", WEAPONS.values(), USUAL.weapon)
    foe_weapon = Choice("Foe's weapon", WEAPONS.values(), USUAL.weapon)
    armour = Choice("Armour", ARMOURS.values(), USUAL.armour)
    foe_armour = Choice("Foe's armour", ARMOURS.values(), USUAL.armour)
    shield = OptionalChoice[Shield]("Shield", SHIELDS.values())
    foe_shield = OptionalChoice[Shield]("Foe's shield", SHIELDS.values())
    tight = Toggle("A tight space", fold="Ground and perks")
    perks = Choices("Perks", Perk, fold="Ground and perks")
    hardened = Toggle("Battle hardened", fold="Ground and perks")
    foe_perks = Choices("Foe's perks", Perk, fold="Ground and perks")
    foe_hardened = Toggle("The foe is battle hardened", fold="Ground and perks")

    def stances(self) -> tuple[Stance, Stance]:
        """Both fighters."""
        mine = Stance(self.weapon, self.armour, self.shield, frozenset(self.perks), self.hardened)
        foe = Stance(
            self.foe_weapon,
            self.foe_armour,
            self.foe_shield,
            frozenset(self.foe_perks),
            self.foe_hardened,
        )
        for stance, field in ((mine, "shield"), (foe, "foe_shield")):
            if stance.weapon.two_handed and stance.shield:
                raise RulesError(f"The {stance.weapon.name.lower()} needs both hands.", field=field)
        return mine, foe


def _attacks(form: Pair) -> list[Attack]:
    return [*attacks_of(form.weapon), *([RIPOSTE] if form.weapon.parry else [])]


class Resolver(Pair):
    """Choose two fighters, an attack and a defence. See the odds, then roll."""

    id = "exchange"
    stops_early = True
    title = "Resolve an exchange"
    attack = Choice("Attack", _attacks)
    defence = Choice("Foe's defence", DEFENCES.values())
    disadvantage = Number("Foe's disadvantage", 0, 0, MOST_DISADVANTAGE, fold="Ground and perks")

    def stances(self) -> tuple[Stance, Stance]:
        attacker, defender = super().stances()
        return attacker, defender._replace(disadvantage=self.disadvantage)

    def barred(self) -> str:
        """Why this exchange cannot happen, if it cannot."""
        attacker, defender = self.stances()
        return why_no_attack(attacker, self.attack, self.tight) or why_no_defence(
            defender, self.defence
        )

    def planned(self) -> Exchange:
        """The exchange that the inputs describe."""
        require(not self.barred(), self.barred())
        attacker, defender = self.stances()
        return exchange(attacker, self.attack, defender, self.defence, self.rulings.house)

    def odds(self) -> View:
        shown = [Note(self.barred(), "bad")] if self.barred() else explain.odds_view(self.planned())
        return [
            *shown,
            Fold(
                "Every attack against every defence",
                explain.grid(*self.stances(), self.tight, self.rulings.house),
            ),
        ]

    def faces_hint(self) -> str:
        return explain.D100_HINT

    def roll(self, dice: Dice) -> View:
        clash = self.planned()
        paid = explain.costs(clash.attack_cost, clash.defence_cost)
        return explain.explain(
            clash, clash.roll(dice), self.stances(), dice.drawn, self.rulings.house, paid
        )


class Wards(Tool[CombatRulings]):
    """See what an armour's special properties heal and resist."""

    id = "wards"
    title = "Armour's special properties"
    armour = Choice("Armour", ARMOURS.values(), "magic armor")
    steps = Number("Steps walked", 20, 0, 9_999)
    harm = Number("Damage coming in", 12, 0, 999)

    def odds(self) -> View:
        healed = self.steps // self.armour.steps_per_health if self.armour.steps_per_health else 0
        taken = {
            f"Taken from {kind.value}": resisted(self.harm, kind, self.armour) for kind in _RESISTED
        }
        return [Facts({"Health regained": healed, **taken})]
