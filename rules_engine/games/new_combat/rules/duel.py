"""The state of a duel, and how each turn changes it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from rules_engine import Dice, require
from rules_engine.games.new_combat.rules.attacks import (
    RIPOSTE,
    Attack,
    attack_cost,
    attacks_of,
    why_no_attack,
)
from rules_engine.games.new_combat.rules.defences import (
    DEFENCES,
    Defence,
    defence_cost,
    why_no_defence,
)
from rules_engine.games.new_combat.rules.exchange import Exchange, Outcome, exchange
from rules_engine.games.new_combat.rules.gear import ARMOURS, PAVISE
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.loadout import Hands, Loadout
from rules_engine.games.new_combat.rules.stance import (
    ADRENALINE,
    INVIGORATED,
    LOW_HEALTH,
    Perk,
    Stance,
    stamina_text,
    tenths,
)

MOST_DISADVANTAGE = 2
UNSEEN = "?"


@dataclass(frozen=True)
class Fighter:
    """One side of a duel. Stamina is in tenths.

    Attributes:
        riposte: Whether a parry has set up a riposte for their next action.
        swung: Whether their last action was a swing.
        free_swing: Whether Keep swinging makes their next swing free.
        had_rush: Whether they have had this fight's rush of adrenaline.
    """

    loadout: Loadout
    hands: Hands
    health: int
    stamina: int
    computer: bool = False
    disadvantage: int = 0
    planted: bool = False
    riposte: bool = False
    swung: bool = False
    free_swing: bool = False
    had_rush: bool = False

    @property
    def name(self) -> str:
        """What they are called."""
        return self.loadout.name

    @cached_property
    def stance(self) -> Stance:
        """How they stand in an exchange."""
        return self.loadout.stance(self.hands, planted=self.planted, disadvantage=self.disadvantage)

    def check(self) -> None:
        """Refuse a fighter whose state the rules could not have reached."""
        require(self.hands in self.loadout.configurations(), "That is not a way to hold this gear.")
        holds_pavise = self.hands.with_shield and self.loadout.shield == PAVISE.name
        require(holds_pavise or not self.planted, "Only a pavise in hand can be planted.")
        sound = min(self.health, self.stamina) >= 0 and 0 <= self.disadvantage <= MOST_DISADVANTAGE
        require(sound, f"{self.name}'s health or stamina is damaged.")

    def hurt(self, damage: int, house: HouseNumbers) -> Fighter:
        """The fighter after losing health. Falling low brings one rush of adrenaline."""
        if not damage:
            return self
        health = max(0, self.health - damage)
        if health and not self.had_rush and health < house.health * LOW_HEALTH:
            return replace(
                self,
                health=health,
                stamina=self.stamina + tenths(house.stamina * ADRENALINE),
                had_rush=True,
            )
        return replace(self, health=health)

    def cost_of(self, attack: Attack, house: HouseNumbers) -> int:
        """What an attack costs them now."""
        return (
            0
            if self.free_swing and not attack.is_thrust
            else attack_cost(self.stance, attack, house)
        )

    def attacks(self) -> list[Attack]:
        """The attacks on their menu, barred or not."""
        return [*([RIPOSTE] if self.riposte else []), *attacks_of(self.stance.weapon)]

    def why_no_attack(self, attack: Attack, tight: bool, house: HouseNumbers) -> str:
        """Why they cannot make an attack now."""
        if attack is RIPOSTE and not self.riposte:
            return "A riposte follows a parry."
        return why_no_attack(self.stance, attack, tight) or self.cannot_pay(
            self.cost_of(attack, house)
        )

    def why_no_defence(self, defence: Defence, house: HouseNumbers) -> str:
        """Why they cannot choose a defence now."""
        return why_no_defence(self.stance, defence) or self.cannot_pay(
            defence_cost(self.stance, defence, house)
        )

    def cannot_pay(self, cost: int) -> str:
        """You cannot choose what you cannot pay for."""
        return f"Needs {stamina_text(cost)} stamina." if cost > self.stamina else ""

    def after_other_action(self, cost: int = 0) -> Fighter:
        """The fighter after any action but an attack, which lets a riposte slip."""
        require(cost <= self.stamina, self.cannot_pay(cost))
        return replace(self, stamina=self.stamina - cost, riposte=False, swung=False)


def ready(
    loadout: Loadout, hands: Hands, house: HouseNumbers, *, hurt: int = 0, computer: bool = False
) -> Fighter:
    """A fighter at the start of a duel."""
    require(hurt < house.health, f"{loadout.name} needs some health to fight.")
    extra = INVIGORATED if Perk.INVIGORATED in loadout.perks else 0
    return Fighter(
        loadout, hands, house.health, tenths(house.stamina * (1 + extra)), computer
    ).hurt(hurt, house)


@dataclass(frozen=True)
class Start:
    """How a duel began. Its fighters keep that full health and stamina to the end.

    Attributes:
        surprised: The side that was, if one was.
        wounds: What each side had lost already.
    """

    health: int
    stamina: int
    surprised: int | None = None
    wounds: tuple[int, ...] = (0, 0)

    def __post_init__(self) -> None:
        is_sound = len(self.wounds) == 2 and self.surprised in (None, 0, 1)
        require(is_sound and min(self.health, self.stamina) > 0, "The duel's terms are damaged.")


@dataclass(frozen=True)
class Duel:
    """Two fighters.

    Attributes:
        active: Whose turn it is.
        guard: The defence that awaits them. It is `UNSEEN` on any device but the defender's.
        declared: The attack that they have made against an unseen defence, until that is shown.
        start: How it began. An older save does not say.
    """

    merged_as = "whole"

    fighters: tuple[Fighter, ...]
    active: int = 0
    turn: int = 1
    tight: bool = False
    guard: str = ""
    fled: bool = False
    declared: str = ""
    start: Start | None = None

    def check(self) -> None:
        """Refuse a duel whose state the rules could not have reached."""
        require(len(self.fighters) == 2 and self.active in (0, 1), "A duel has two fighters.")
        require(self.guard in ("", UNSEEN, *DEFENCES), "The chosen defence is damaged.")
        attacks = (each.name for each in self.attacker.attacks())
        require(not self.declared or (self.guard and self.declared in attacks), "No such attack.")
        for fighter in self.fighters:
            fighter.check()

    @property
    def attacker(self) -> Fighter:
        """The fighter whose turn it is."""
        return self.fighters[self.active]

    @property
    def defender(self) -> Fighter:
        """The other one."""
        return self.fighters[1 - self.active]

    @property
    def round(self) -> int:
        """Each round is a turn for each fighter."""
        return (self.turn + 1) // 2

    @property
    def winner(self) -> int | None:
        """Who is left standing, or left on the field."""
        if self.fled or not self.attacker.health:
            return 1 - self.active
        return None if self.defender.health else self.active

    def planned(self, attack: Attack, defence: Defence, house: HouseNumbers) -> Exchange:
        """The exchange that an attack and a defence would make."""
        return exchange(self.attacker.stance, attack, self.defender.stance, defence, house)

    def passed(self, attacker: Fighter, defender: Fighter, house: HouseNumbers) -> Duel:
        """End the turn. The other fighter recovers their footing and some stamina."""
        active, turn = self.active, self.turn
        if attacker.health and defender.health:
            rested = max(
                defender.stamina,
                min(defender.stamina + tenths(house.recovery), tenths(house.stamina)),
            )
            defender = replace(defender, stamina=rested, disadvantage=0)
            active, turn = 1 - active, turn + 1
        fighters = (defender, attacker) if self.active else (attacker, defender)
        return Duel(fighters, active, turn, self.tight, start=self.start)


def first_turn(dice: Dice, surprised: int | None) -> int:
    """A surprised fighter goes second. Otherwise a coin decides."""
    return dice.roll(2, "first turn") - 1 if surprised is None else 1 - surprised


def fight(
    duel: Duel, attack: Attack, defence: Defence, dice: Dice, house: HouseNumbers
) -> tuple[Duel, Outcome]:
    """Play a turn in which one fighter attacks. Both pay in full, whatever happens."""
    attacker, defender, clash = duel.attacker, duel.defender, duel.planned(attack, defence, house)
    outcome = clash.roll(dice)
    turned = outcome in (Outcome.PARRIED, Outcome.COUNTERED, Outcome.COUNTER_WOUND)
    attacker = replace(
        attacker,
        stamina=attacker.stamina - attacker.cost_of(attack, house),
        disadvantage=clash.disadvantage(outcome),
        riposte=False,
        swung=attack.is_swing,
        free_swing=attacker.free_swing and attack.is_thrust,
    )
    keeps_swinging = turned and defender.swung and Perk.KEEP_SWINGING in defender.loadout.perks
    defender = replace(
        defender,
        # A house number may have raised the cost since the defence was chosen.
        stamina=max(0, defender.stamina - clash.defence_cost),
        riposte=outcome is Outcome.PARRIED,
        free_swing=defender.free_swing or keeps_swinging,
    )
    attacker = attacker.hurt(clash.damage_back(outcome), house)
    defender = defender.hurt(clash.damage(outcome), house)
    return duel.passed(attacker, defender, house), outcome


def flee_chance(duel: Duel, house: HouseNumbers) -> Fraction:
    """The less hampered fighter is the likelier to get away."""
    mine, theirs = (
        ARMOURS[each.loadout.armour].movement for each in (duel.attacker, duel.defender)
    )
    return max(Fraction(0), min(house.flee + theirs - mine, house.cap))


def flee_cost(fighter: Fighter, house: HouseNumbers) -> int:
    """Fleeing costs as much as an evade."""
    return fighter.stance.pays(fighter.stance.evade_cost, house)


def flee(duel: Duel, dice: Dice, house: HouseNumbers) -> Duel:
    """Play a turn in which one fighter tries to get away."""
    require(not duel.attacker.planted, "Lift the pavise first.")
    runner = duel.attacker.after_other_action(flee_cost(duel.attacker, house))
    if dice.chance(flee_chance(duel, house), "flee"):
        return replace(duel, fled=True, guard="")
    return duel.passed(replace(runner, disadvantage=house.flee_disadvantage), duel.defender, house)
