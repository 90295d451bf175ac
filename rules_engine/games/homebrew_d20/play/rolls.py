"""The actions that are rolled for: acting, healing, and trying again with luck."""

from __future__ import annotations

from dataclasses import replace

from rules_engine import Dice, require
from rules_engine.games.homebrew_d20.play import explain
from rules_engine.games.homebrew_d20.play.actions import Personal
from rules_engine.games.homebrew_d20.rules import acting, luck
from rules_engine.games.homebrew_d20.rules.acting import MEDIUM, Deed
from rules_engine.games.homebrew_d20.rules.characters import LIMBS, BodyPart, Character
from rules_engine.games.homebrew_d20.rules.party import Foe, Party, Try
from rules_engine.rosters import named, without
from rules_engine.tools import Choice, Done, Number, OptionalChoice
from rules_engine.views import Facts, Step, View

ELSEWHERE = "An ally on another device"


class _Rolled(Personal):
    rolls = repeats = True

    def planned(self) -> Try:
        raise NotImplementedError

    def able(self) -> Try:
        require(not self.who.knocked_out, f"{self.who.name} is knocked out, and cannot act.")
        return self.planned()

    def odds(self) -> View:
        return [explain.odds_view(self.able().attempt, luck=self.who.luck > 0)]

    def faces_hint(self) -> str:
        return "Type both d20." if self.planned().attempt.hampered else "Type your d20."

    def apply(self, dice: Dice) -> Done[Party]:
        party = self.state.moved_on(self.who)
        if party.foes and self.planned().deed is not Deed.DEFEND:
            party = party.acted_by(self.who)
        elif foe := party.striking:
            party = replace(party, acted=(*party.acted, foe.key))
        elif not party.foes:
            # Out of a fight there are no turns, and only who rolled last matters.
            party = replace(party, acted=(self.who.key,))
        return self.play(party, dice, may_retry=True)

    def play(self, party: Party, dice: Dice, *steps: Step, may_retry: bool) -> Done[Party]:
        action = self.able()
        outcome = acting.act(dice, action.attempt)
        more: list[Step] = []
        if not outcome.success and may_retry:
            party = luck.after_failure(party, action)
        if outcome.success and action.deed is Deed.HEAL:
            party, more = self.healed(party, action)
        elif outcome.success and action.deed is Deed.ATTACK:
            foe = next((each for each in party.foes if each.key == action.foe), None)
            party, result = party.with_hit_on(foe) if foe else (party, "Tell the GM: one hit.")
            more = [Step(result, "acting#fights", house=True)]
        elif not outcome.success and action.deed is Deed.DEFEND:
            more = [Step("Take one level of damage. The GM picks the part.", "acting#fights")]
        verdict = "succeeds" if outcome.success else "fails"
        figures = f"{outcome.total} against {action.attempt.target}"
        lucky = "" if may_retry else "spends luck and "
        # Those who hear of it later, or by link, get this line and not the roll.
        effects = [step.says for step in more if outcome.success and (action.foe or action.patient)]
        says = " ".join(
            [f"{self.who.name} {lucky}{verdict} ({action.deed.value}, {figures}).", *effects]
        )
        return Done(party, says, explain.explain(action.attempt, outcome, *steps, *more))

    def healed(self, party: Party, action: Try) -> tuple[Party, list[Step]]:
        if not action.patient:
            return party, [
                Step("Your ally can tap “Be healed” on their own sheet.", "healing#amount")
            ]
        patient, ally = named(party.characters, action.patient), action.patient != action.who
        healing = self.rulings.healing(patient, action.order, ally=ally)
        return party.with_character(healing.patient), explain.healing_steps(healing)


def target_input() -> Number:
    """The input for a target number."""
    samples = ", ".join(f"{name.lower()}\u00a0{target}" for name, target in acting.TARGETS.items())
    return Number("Target", MEDIUM, 1, 30, hint=samples.capitalize())


class Act(_Rolled):
    """Attack, defend, or do anything else."""

    verb = "Roll"
    deed = Choice("Action", (Deed.ATTACK, Deed.DEFEND, Deed.OTHER))
    part = Choice("Using", LIMBS, BodyPart.ARMS)
    target = target_input()
    foe = OptionalChoice[Foe](
        "Foe",
        lambda form: [*form.state.foes, None],
        none="Unlisted",
        shown=lambda form: form.deed is Deed.ATTACK and bool(form.state.foes),
    )

    def planned(self) -> Try:
        attempt = acting.attempt(self.who, self.deed, self.part, self.target)
        foe = self.foe.key if self.foe else ""
        return Try(self.who.key, self.deed, attempt, foe=foe)


def _patients(form: Personal) -> list[Character | None]:
    party = [form.who, *without(form.state.characters, form.who)]
    return [*(c for c in party if c.is_hurt), None, *(c for c in party if not c.is_hurt)]


def _hurt_limbs(form: Heal | ReceiveHealing) -> list[BodyPart]:
    levels = {part: form.patient.level(part) for part in LIMBS} if form.patient else {}
    return sorted((part for part in levels if levels[part]), key=lambda part: -levels[part])


def _other_hurt_limbs(form: Heal | ReceiveHealing) -> list[BodyPart]:
    return [part for part in _hurt_limbs(form) if part is not form.first]


def _order_inputs() -> tuple[Choice[BodyPart], Choice[BodyPart]]:
    return (
        Choice("Start with", _hurt_limbs, shown=lambda form: len(_hurt_limbs(form)) > 1),
        Choice("Then", _other_hurt_limbs, shown=lambda form: len(_hurt_limbs(form)) > 2),
    )


def _order(form: Heal | ReceiveHealing) -> tuple[BodyPart, ...]:
    return (form.first, form.then) if len(_hurt_limbs(form)) > 1 else ()


def _require_hurt(patient: Character) -> None:
    require(patient.is_hurt, f"{patient.name} has no damage to heal.")


class Heal(_Rolled):
    """Heal yourself or a nearby ally."""

    verb = "Roll to heal"
    patient = OptionalChoice[Character]("Patient", _patients, none=ELSEWHERE)
    first, then = _order_inputs()
    target = target_input()

    def planned(self) -> Try:
        attempt = acting.attempt(self.who, Deed.HEAL, BodyPart.ARMS, self.target)
        if self.patient is None:
            return Try(self.who.key, Deed.HEAL, attempt)
        return Try(self.who.key, Deed.HEAL, attempt, self.patient.key, _order(self))

    def able(self) -> Try:
        if self.patient:
            _require_hurt(self.patient)
        return super().able()


class ReceiveHealing(Personal):
    """Take the healing of an ally whose sheet is on another device."""

    verb = "Healed by an ally"
    first, then = _order_inputs()

    @property
    def patient(self) -> Character:
        """The one who is healed."""
        return self.who

    def apply(self, dice: Dice) -> Done[Party]:
        _require_hurt(self.who)
        healing = self.rulings.healing(self.who, _order(self), ally=True)
        says = " ".join(step.says for step in explain.healing_steps(healing))
        return Done(self.state.with_character(healing.patient), says)


class SpendLuck(_Rolled):
    """Reroll a failed action, once."""

    verb = "Spend 1 luck to reroll"

    def planned(self) -> Try:
        return luck.to_reroll(self.state, self.who)

    def odds(self) -> View:
        failed = self.able()
        chance = acting.chance(failed.attempt)
        what = f"{failed.deed.value.capitalize()} against {failed.attempt.target}"
        return [Facts({"Chance that luck helps": chance, "Failed": what})]

    def apply(self, dice: Dice) -> Done[Party]:
        self.able()
        party = luck.spend(self.state, self.who)
        step = Step(f"One luck is spent, which leaves {self.who.luck - 1}.", "luck#spending")
        return self.play(party, dice, step, may_retry=False)
