"""The actions of a duel: preparing a defence, and the five that take a turn."""

from dataclasses import replace
from enum import Enum

from rules_engine import Dice, RulesError, require
from rules_engine.games.new_combat.play import explain, opponent
from rules_engine.games.new_combat.play.arena import Move
from rules_engine.games.new_combat.rules import duel as rules
from rules_engine.games.new_combat.rules.arena import Arena
from rules_engine.games.new_combat.rules.attacks import Attack
from rules_engine.games.new_combat.rules.damage import Harm, resisted
from rules_engine.games.new_combat.rules.defences import DEFENCES, STAND_GROUND, Defence
from rules_engine.games.new_combat.rules.duel import UNSEEN, Duel, Fighter
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.loadout import Hands
from rules_engine.games.new_combat.rules.stance import Perk, stamina_text, tenths
from rules_engine.tools import Amount, Choice, Done, Name, Number, Toggle
from rules_engine.views import Faces, Facts, Step, Steps, Verdict, View, verdict_of
from rules_engine.words import percent


def awaits_defence(duel: Duel) -> bool:
    """A player commits to a defence before the other side acts. The computer needs no prompt."""
    return not duel.defender.computer and not duel.guard


class _InDuel(Move):
    stops_early = True

    @property
    def duel(self) -> Duel:
        if self.state.duel is None or self.state.duel.winner is not None:
            raise RulesError("No duel is being fought.")
        return self.state.duel

    @property
    def house(self) -> HouseNumbers:
        return self.rulings.during(self.duel)

    def faces_hint(self) -> str:
        return explain.D100_HINT

    def ends_as(self, duel: Duel, says: str, view: View = ()) -> Done[Arena]:
        """Finish the turn."""
        arena = self.state.after(duel)
        if duel.winner is not None:
            says += f" {duel.fighters[duel.winner].name} wins."
        return Done(arena, says, view)

    def exchanged(self, attack: Attack, defence: Defence, dice: Dice) -> Done[Arena]:
        """Play the turn's exchange, and explain it."""
        duel, house = self.duel, self.house
        after, outcome = rules.fight(duel, attack, defence, dice, house)
        clash = duel.planned(attack, defence, house)
        steps = [explain.costs(duel.attacker.cost_of(attack, house), clash.defence_cost)]
        for was, now in zip(duel.fighters, after.fighters, strict=True):
            if now.had_rush and not was.had_rush:
                steps.append(Step(f"{now.name} feels a rush of adrenaline.", "perks#situational"))
            if now.free_swing and not was.free_swing:
                steps.append(
                    Step(f"{now.name}'s next swing is free.", "perks#keep-swinging", house=True)
                )
        stances = duel.attacker.stance, duel.defender.stance
        view = explain.explain(
            clash, outcome, stances, dice.drawn, house, *steps, who=f"{duel.attacker.name}'s "
        )
        verdict = verdict_of(view)
        assert verdict
        if duel.attacker.computer and verdict.tone == "good":
            verdict.tone = "bad"
        return self.ends_as(after, f"{verdict.detail}: {verdict.headline}.", view)


class Prepare(_InDuel):
    """Commit to a defence without seeing the attack."""

    verb = "Defend"
    rolls = True
    defence = Choice("Defence", DEFENCES.values())

    def apply(self, dice: Dice) -> Done[Arena]:
        duel = self.duel
        require(awaits_defence(duel), "It is time to act, not to defend.")
        reason = duel.defender.why_no_defence(self.defence, self.house)
        require(not reason, reason)
        if duel.attacker.computer:
            return self.exchanged(opponent.choose_attack(duel, self.house), self.defence, dice)
        guarded = replace(self.state, duel=replace(duel, guard=self.defence.name))
        return Done(guarded, f"{duel.defender.name} is ready.")


class _OnTurn(_InDuel):
    @property
    def me(self) -> Fighter:
        require(
            not awaits_defence(self.duel), f"{self.duel.defender.name} must choose a defence first."
        )
        require(not self.duel.declared, f"{self.duel.defender.name} must show their defence first.")
        return self.duel.attacker

    def spent_on(self, fighter: Fighter, says: str, foe: Fighter | None = None) -> Done[Arena]:
        """End a turn that was not an attack. A defence that met nothing costs nothing."""
        return self.ends_as(
            self.duel.passed(fighter, foe or self.duel.defender, self.house),
            f"{fighter.name} {says}",
        )


class Strike(_OnTurn):
    """Attack."""

    verb = "Attack"
    rolls = True
    attack: Choice[Attack] = Choice("Attack", lambda form: form.me.attacks())

    def odds(self) -> View:
        clash = self.duel.planned(self.attack, STAND_GROUND, self.house)
        return [Facts({"On target": clash.on_target, "Damage": clash.hit_damage})]

    def apply(self, dice: Dice) -> Done[Arena]:
        duel, house = self.duel, self.house
        reason = self.me.why_no_attack(self.attack, duel.tight, house)
        require(not reason, reason)
        if duel.guard == UNSEEN:
            declared = replace(self.state, duel=replace(duel, declared=self.attack.name))
            return Done(declared, f"{self.me.name} attacks: {self.attack.name}.")
        defence = DEFENCES[duel.guard] if duel.guard else opponent.choose_defence(duel, house)
        return self.exchanged(self.attack, defence, dice)


class ShowDefence(_InDuel):
    """Meet an attack that was made on another device, which did not know the defence."""

    verb = "Show the defence"
    rolls = True
    defence = Choice("Defence", DEFENCES.values())

    def apply(self, dice: Dice) -> Done[Arena]:
        duel = self.duel
        require(duel.declared, "No attack has been made.")
        require(duel.guard in (UNSEEN, self.defence.name), "Another defence was prepared.")
        attack = next(each for each in duel.attacker.attacks() if each.name == duel.declared)
        # A defence that was prepared stands, whatever it has come to cost.
        reason = duel.defender.why_no_defence(self.defence, self.house)
        require(duel.guard != UNSEEN or not reason, reason)
        return self.exchanged(attack, self.defence, dice)


class ChangeHands(_OnTurn):
    """Spend the turn changing hand configuration."""

    verb = "Change hands"
    hands: Choice[Hands] = Choice("Hands", lambda form: form.me.loadout.configurations())

    def apply(self, dice: Dice) -> Done[Arena]:
        require(not self.me.planted, "Lift the pavise first.")
        require(self.hands != self.me.hands, "That is already in hand.")
        return self.spent_on(
            replace(self.me.after_other_action(), hands=self.hands),
            f"changes to: {self.hands.name}.",
        )


class Plant(_OnTurn):
    """Spend the turn planting the pavise, or lifting it."""

    verb = "Plant or lift the pavise"

    def apply(self, dice: Dice) -> Done[Arena]:
        changed = replace(self.me.after_other_action(), planted=not self.me.planted)
        return self.spent_on(changed, f"{'plants' if changed.planted else 'lifts'} the pavise.")


class Flee(_OnTurn):
    """Try to get away."""

    verb = "Flee"
    rolls = True

    def odds(self) -> View:
        cost = stamina_text(rules.flee_cost(self.me, self.house))
        return [Facts({"Chance": rules.flee_chance(self.duel, self.house), "Stamina": cost})]

    def apply(self, dice: Dice) -> Done[Arena]:
        name, after = self.me.name, rules.flee(self.duel, dice, self.house)
        step = Step(
            f"The chance was {percent(rules.flee_chance(self.duel, self.house))}.",
            "turns#fleeing",
            house=True,
        )
        view = [
            Verdict("Escaped" if after.fled else "Caught"),
            Faces.drawn(dice.drawn),
            Steps([step]),
        ]
        return self.ends_as(
            after, f"{name} {'flees' if after.fled else 'fails to get away'}.", view
        )


class Effect(Enum):
    """What a spell or an item does."""

    MAGIC = "magic damage"
    FIRE = "fire damage"
    PLAIN = "plain damage"
    HEALING = "healing"
    OTHER = "something else"


_HARM = {Effect.MAGIC: Harm.MAGIC, Effect.FIRE: Harm.FIRE, Effect.PLAIN: Harm.PLAIN}


class _Effect(_OnTurn):
    name = Name("Name")
    effect = Choice("Effect", Effect)
    amount = Number("Amount", 5, 1, 999, shown=lambda form: form.effect is not Effect.OTHER)

    def worked(self, cost: int, verb: str) -> Done[Arena]:
        me, foe, house = self.me.after_other_action(cost), self.duel.defender, self.house
        result = ""
        if self.effect is Effect.HEALING:
            me = replace(me, health=max(me.health, min(house.health, me.health + self.amount)))
            result = f", and has {me.health} health"
        elif self.effect in _HARM:
            harm = resisted(self.amount, _HARM[self.effect], foe.stance.armour)
            foe, result = foe.hurt(harm, house), f" for {harm}"
        return self.spent_on(me, f"{verb} {self.name}{result}.", foe)


class CastSpell(_Effect):
    """Cast a spell, entered as an effect and a cost. An adept pays nothing."""

    verb = "Cast"
    cost = Amount("Stamina", 4, 0, 500, shown=lambda form: Perk.ADEPT not in form.me.loadout.perks)

    def apply(self, dice: Dice) -> Done[Arena]:
        return self.worked(0 if Perk.ADEPT in self.me.loadout.perks else tenths(self.cost), "casts")


class UseItem(_Effect):
    """Use an item, entered as an effect and a cost."""

    verb = "Use"
    cost = Amount("Stamina", 0, 0, 500)
    magical = Toggle("It is magical", shown=lambda form: form.effect is Effect.HEALING)

    def apply(self, dice: Dice) -> Done[Arena]:
        require(
            self.effect is not Effect.HEALING or self.magical, "Only magic can heal in a fight."
        )
        return self.worked(tenths(self.cost), "uses")
