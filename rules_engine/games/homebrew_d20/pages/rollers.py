"""The tools that stand beside each rule, and need no saved character."""

from dataclasses import replace
from typing import Any

from rules_engine import Dice, require
from rules_engine.games.homebrew_d20.play import explain, screens
from rules_engine.games.homebrew_d20.play.actions import form_input
from rules_engine.games.homebrew_d20.play.rolls import target_input
from rules_engine.games.homebrew_d20.rules import acting
from rules_engine.games.homebrew_d20.rules.acting import Attempt, Deed
from rules_engine.games.homebrew_d20.rules.characters import (
    LEVELS,
    LIMBS,
    BodyPart,
    Character,
    Form,
    Ideal,
)
from rules_engine.games.homebrew_d20.rules.damage import hits_to_knock_out
from rules_engine.games.homebrew_d20.rulings import D20Rulings
from rules_engine.tools import Choice, Choices, Toggle, Tool
from rules_engine.views import Facts, Step, View


class Roller(Tool[D20Rulings]):
    """Roll to act, with an ideal, disabled parts and luck."""

    id = "act"
    title = "Roll to act"
    deed = Choice("Action", Deed)
    target = target_input()
    ideal = Choice("Ideal", Ideal)
    form = form_input(Form.MIDRANGE)
    part = Choice("Using", LIMBS, BodyPart.ARMS)
    disabled = Choices("Disabled", LIMBS)
    luck = Toggle("Spend luck on a failure")

    def attempt(self) -> Attempt:
        """The roll that the inputs describe."""
        character = Character("You", self.ideal, self.form)
        for part in self.disabled:
            character = character.at_level(part, len(LEVELS) - 1)
        return acting.attempt(character, self.deed, self.part, self.target)

    def odds(self) -> View:
        return [explain.odds_view(self.attempt())]

    def roll(self, dice: Dice) -> View:
        first = acting.act(dice, trial := self.attempt())
        if first.success or not self.luck:
            return explain.explain(trial, first)
        spent = Step(
            f"The first roll came to {first.total}, so one luck was spent.", "luck#spending"
        )
        verdict, faces, steps = explain.explain(
            trial, acting.act(dice, trial), spent, label="Reroll"
        )
        return [verdict, explain.explain(trial, first, label="First roll")[1], faces, steps]


class _Damaged(Tool[D20Rulings]):
    form = form_input(Form.MIDRANGE)
    shield = Choice("Shield", LEVELS, shown=lambda tool: tool.form is Form.BULKY)
    head = Choice("Head", LEVELS)
    arms = Choice("Arms", LEVELS)
    legs = Choice("Legs", LEVELS)
    core = Choice("Core", LEVELS)

    def character(self) -> Character:
        levels: dict[str, Any] = {p.value: LEVELS.index(getattr(self, p.value)) for p in BodyPart}
        return Character("The patient", Ideal.DEFENDER, self.form, **levels)


class BodyChart(_Damaged):
    """See which parts of a damaged body the GM may hit next."""

    id = "body"
    title = "Where can the next hit land?"

    def odds(self) -> View:
        fewest, most = hits_to_knock_out(self.character(), self.rulings.shield_hits)
        left = Facts({"Hits to a knockout": f"{fewest} to {most}" if fewest < most else str(most)})
        return [screens.body(self.character(), self.rulings, tappable=False), left]


class Healing(_Damaged):
    """Roll to heal a damaged body, and see where the healing goes."""

    id = "heal"
    title = "Roll to heal"
    first = Choice("Start with", LIMBS)
    target = target_input()
    ally = Toggle("An ally is healing", True)
    healer = Toggle("They have the Healer ideal")

    def attempt(self) -> Attempt:
        """The healer's roll. One who heals themselves does it with their own arms."""
        healer = Character("Ally", Ideal.DEFENDER, Form.BULKY) if self.ally else self.character()
        require(not healer.knocked_out, "Someone who is knocked out needs an ally.")
        ideal = Ideal.HEALER if self.healer else Ideal.DEFENDER
        return acting.attempt(replace(healer, ideal=ideal), Deed.HEAL, BodyPart.ARMS, self.target)

    def odds(self) -> View:
        self.character()
        return [explain.odds_view(self.attempt())]

    def roll(self, dice: Dice) -> View:
        outcome = acting.act(dice, self.attempt())
        if not outcome.success:
            return explain.explain(self.attempt(), outcome)
        healing = self.rulings.healing(self.character(), (self.first,), ally=self.ally)
        return [
            *explain.explain(self.attempt(), outcome, *explain.healing_steps(healing)),
            screens.body(healing.patient, self.rulings, tappable=False),
        ]
