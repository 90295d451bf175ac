"""The rolls that are made from a sheet: checks, contests and attacks."""

from __future__ import annotations

from dataclasses import replace

from rules_engine import Dice, require, tools
from rules_engine.games.alpha.play import explain, explain_attack
from rules_engine.games.alpha.play.forms import HUMAN_PLACES, Aiming, difficulty, score
from rules_engine.games.alpha.rules import checks
from rules_engine.games.alpha.rules.attack import Blow, Swing, attack
from rules_engine.games.alpha.rules.attributes import Attribute
from rules_engine.games.alpha.rules.bodies import Shape, read_shape
from rules_engine.games.alpha.rules.characters import SKILL_BONUS, Character, Party, Skill, Trait
from rules_engine.games.alpha.rulings import AlphaRulings
from rules_engine.rosters import updated, without
from rules_engine.tools import Button, Choice, Choices, Done, Name, Number, OptionalChoice, Toggle
from rules_engine.views import Facts, Row, Step, Steps, Tone, Verdict, View, verdict_of
from rules_engine.words import signed

UNLISTED = "Unlisted"
_FOR_THE_PARTY: dict[Tone, Tone] = {"good": "bad", "bad": "good"}


Personal = tools.Personal[Party, Character, AlphaRulings]


def _said(view: View) -> str:
    verdict = verdict_of(view)
    return verdict.text() if verdict else ""


class MakeCheck(Personal):
    """Roll an attribute against a difficulty or an opponent."""

    verb = "Roll"
    rolls = repeats = True
    attribute = Choice("Attribute", Attribute)
    against = Choice("Against", ("a difficulty", "an opponent"))
    difficulty = difficulty(shown=lambda form: not form.opposed)
    theirs = Number("Their modifier", 0, -10, 10, shown=lambda form: form.opposed)
    bonus = Number("Other bonus", 0, -10, 10)
    trait = OptionalChoice[Trait](
        "Trait", lambda form: form.who.traits, shown=lambda form: bool(form.who.traits)
    )
    skill = OptionalChoice[Skill](
        "Skill", lambda form: form.who.skills, shown=lambda form: bool(form.who.skills)
    )
    advantage = Toggle("Advantage", shown=lambda form: form.trait is None)

    @property
    def opposed(self) -> bool:
        """Whether it is a contest."""
        return self.against == "an opponent"

    def terms(self) -> tuple[int, bool, list[Step]]:
        """The modifier, whether there is advantage, and the reasons for both."""
        modifier = self.who.modifier(self.attribute)
        reasons = [
            Step(
                f"{self.who.name}'s {self.attribute.value} is {signed(modifier)}.",
                "characters#attributes",
            )
        ]
        if self.skill:
            modifier += SKILL_BONUS
            reasons.append(
                Step(f"{self.skill.name} adds {SKILL_BONUS}.", "characters#skills", house=True)
            )
        if self.trait:
            reasons.append(Step(f"{self.trait.name} gives advantage.", "characters#traits"))
        return modifier + self.bonus, self.advantage or bool(self.trait), reasons

    def odds(self) -> View:
        modifier, advantage, _ = self.terms()
        if self.opposed:
            chance = checks.contest_chance(modifier - self.theirs, advantage)
        else:
            chance = checks.check_chance(modifier, self.difficulty, advantage)
        return [Facts({"Chance": chance, "Modifier": signed(modifier)})]

    def apply(self, dice: Dice) -> Done[Party]:
        modifier, advantage, reasons = self.terms()
        if self.opposed:
            view = explain.roll_contest(dice, modifier, self.theirs, advantage, *reasons)
        else:
            view = explain.roll_check(dice, modifier, self.difficulty, advantage, *reasons)
        return self.becomes(self.who, f"rolls {self.attribute.value}: {_said(view)}", view)


class UseTrait(Personal):
    """Take a trait's one automatic success of the day."""

    verb = "Use"
    trait: Choice[Trait] = Choice("Trait", lambda form: form.who.traits)

    def apply(self, dice: Dice) -> Done[Party]:
        require(
            not self.trait.used, f"{self.trait.name} has been used today. It returns after a rest."
        )
        spent = replace(self.who, traits=updated(self.who.traits, replace(self.trait, used=True)))
        step = Step(f"{self.trait.name} gives one automatic success a day.", "characters#traits")
        view = [
            Verdict("Success", "good", self.trait.daily and f"You {self.trait.daily}."),
            Steps([step]),
        ]
        return self.becomes(spent, f"uses {self.trait.name} for today.", view)


def _targets(form: Personal) -> list[Character | None]:
    others = sorted(
        without(form.state.characters, form.who),
        key=lambda each: (each.is_foe == form.who.is_foe, not each.hit_points),
    )
    rivals = [each for each in others if each.is_foe != form.who.is_foe]
    return [*rivals, None, *others[len(rivals) :]]


def _unlisted(form: _Targeted) -> bool:
    return form.target is None


class ApplyEffect(Personal):
    """Mark an effect that fits the scene."""

    verb = "Apply effect"
    effect = Name("Effect")

    def apply(self, dice: Dice) -> Done[Party]:
        require(self.effect not in self.who.effects, f"{self.who.name} already has that effect.")
        affected = replace(self.who, effects=(*self.who.effects, self.effect))
        return self.becomes(affected, f"has an effect: {self.effect}.")


class EndEffect(Personal):
    """Take an effect off once it has passed."""

    verb = "End effect"
    effect = Name("Effect")

    def apply(self, dice: Dice) -> Done[Party]:
        require(self.effect in self.who.effects, f"{self.who.name} does not have that effect.")
        others = tuple(each for each in self.who.effects if each != self.effect)
        return self.becomes(replace(self.who, effects=others), f"is free of {self.effect}.")


class _Targeted(Personal):
    target = OptionalChoice[Character]("Target", _targets, none=UNLISTED)
    speed = score("Their spd", shown=_unlisted)
    armour = Choices("Covered", HUMAN_PLACES, fold="Their armour", shown=_unlisted)


class Strike(Aiming, _Targeted):
    """Make a whole attack, and take its damage off the target."""

    verb = "Attack"
    rolls = repeats = stops_early = True

    def shape(self) -> Shape:
        return read_shape(self.target.body) if self.target else super().shape()

    def planned(self) -> Swing:
        """The attack, from both sheets."""
        speed, armour = self.speed, self.armour
        if self.target:
            speed, armour = self.target.current[Attribute.SPD.place], self.target.armour
        return self.swing(
            self.who.modifier(Attribute.STR), speed, self.who.weapon, armour, self.rulings.readings
        )

    def odds(self) -> View:
        return [explain_attack.stakes(self.planned())]

    def apply(self, dice: Dice) -> Done[Party]:
        made, after, more = attack(dice, self.planned()), self.state, []
        if self.target and made.blow and made.blow.damage:
            hurt = self.target.harmed(made.blow.damage)
            after = after.with_character(hurt)
            left = (
                f"has {hurt.hit_points} hp left"
                if hurt.hit_points
                else "is at 0 hp: serious harm begins"
            )
            more.append(Step(f"{hurt.name} {left}.", "combat#hit-points"))
        verdict, *rest = explain_attack.explain(self.planned(), made, *more)
        if self.who.is_foe and isinstance(verdict, Verdict):
            # The colour says how it went for the party.
            verdict = replace(verdict, tone=_FOR_THE_PARTY.get(verdict.tone, verdict.tone))
        view = [verdict, self._offer(made.blow), *rest]
        target = f" {self.target.name}" if self.target else ""
        after = after.acted_by(self.who) if self.target else after
        return Done(after, f"{self.who.name} attacks{target}: {_said(view)}", view)

    def _offer(self, blow: Blow | None) -> Row | None:
        """Whether an effect fits the scene is the DM's call, so it is offered and not applied."""
        effect = blow.effect if blow else ""
        if not self.target or effect in ("", *self.target.effects):
            return None
        if self.target.is_foe and blow and blow.damage >= self.target.hit_points:
            return None
        mark = ApplyEffect(who=self.target, effect=effect)
        return Row([Button(f"Apply {effect} to {self.target.name}", mark)])
