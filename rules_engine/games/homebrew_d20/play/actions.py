"""The actions that change the party without a roll."""

from dataclasses import replace
from typing import Unpack

from rules_engine import Dice, tools
from rules_engine.games.homebrew_d20.play import explain
from rules_engine.games.homebrew_d20.rules import luck
from rules_engine.games.homebrew_d20.rules.characters import (
    LIMBS,
    MAJOR,
    MOST_LUCK,
    STARTING_LUCK,
    BodyPart,
    Character,
    Form,
    Ideal,
)
from rules_engine.games.homebrew_d20.rules.damage import hit
from rules_engine.games.homebrew_d20.rules.party import Foe, Party
from rules_engine.games.homebrew_d20.rulings import D20Rulings
from rules_engine.rosters import free_name, updated, with_ids
from rules_engine.tools import Action, Choice, Done, Layout, Name, Number, Toggle, added_unseen

Personal = tools.Personal[Party, Character, D20Rulings]


def form_input(default: Form) -> Choice[Form]:
    """The input for a form, which takes the usual spelling of Tanacity too."""
    return Choice("Form", Form, default, aliases={"tenacity": "tanacity"})


class Create(Action[Party, D20Rulings]):
    """Choose an ideal and a form."""

    verb = "Create character"
    name = Name("Name")
    look = Name("Look", optional=True)
    ideal = Choice("Ideal", Ideal)
    form = form_input(Form.TANACITY)

    def apply(self, dice: Dice) -> Done[Party]:
        character = Character(self.name, self.ideal, self.form, self.look, id=self.new_id)
        party = self.state.joined_by(character)
        return Done(party, f"{self.name} joins: {self.ideal.value}, {self.form.value}.")


class Hit(Personal):
    """Deal one level of damage to a part."""

    verb = "Hit"
    part = Choice("Part", BodyPart)

    def apply(self, dice: Dice) -> Done[Party]:
        hurt = hit(self.who, self.part, self.rulings.shield_hits)
        state = explain.condition(hurt, self.part, self.rulings)
        says = f"{hurt.name}'s {self.part.value}: {state}."
        if hurt.knocked_out:
            says += " Knocked out."
        return Done(luck.after_hit(self.state, hurt), says)


class AwardLuck(Personal):
    """Reward something impressive."""

    verb = "Award luck"

    def apply(self, dice: Dice) -> Done[Party]:
        lucky = luck.award(self.who)
        return self.becomes(lucky, f"has {lucky.luck} luck.")


def _damage_input(part: BodyPart, **layout: Unpack[Layout]) -> Number:
    return Number(f"{part.value.capitalize()} damage", 0, 0, MAJOR, **layout)


class Correct(Personal):
    """Rewrite a sheet, to put a slip right."""

    verb = "Correct the sheet"
    ideal = Choice("Ideal", Ideal)
    form = form_input(Form.TANACITY)
    look = Name("Look", optional=True)
    luck = Number("Luck", STARTING_LUCK, 0, MOST_LUCK)
    shield = _damage_input(BodyPart.SHIELD, shown=lambda form: form.form is Form.BULKY)
    head, arms, legs, core = map(_damage_input, (*LIMBS, BodyPart.CORE))

    def apply(self, dice: Dice) -> Done[Party]:
        written = {name: getattr(self, name) for name in self.inputs if name != "who"}
        corrected = replace(self.who, **written)
        if corrected.shield != self.who.shield:
            corrected = corrected.with_shield(corrected.shield, self.rulings.shield_hits)
        party = self.state.moved_on(corrected).with_character(corrected)
        return Done(party, f"{corrected.name}'s sheet is corrected.")


class AddFoe(Action[Party, D20Rulings]):
    """Add a foe that takes so many hits."""

    verb = "Add foe"
    name = Name("Foe", "Foe")
    hits = Number("Hits it can take", MAJOR, 1, 99)
    hidden = Toggle("Hidden from the players")

    def apply(self, dice: Dice) -> Done[Party]:
        party = self.state
        others = (*party.foes, *party.hidden) if self.hidden else party.foes
        foe = Foe(free_name(others, self.name), self.hits, self.hits, id=self.new_id)
        if self.hidden:
            return added_unseen(party, foe)
        return Done(party.faced_by(foe), f"{foe.name} appears.")


class _OnFoe(Action[Party, D20Rulings]):
    foe: Choice[Foe] = Choice("Foe", lambda form: form.state.foes)


class HitFoe(_OnFoe):
    """Mark a successful attack."""

    verb = "Hit"

    def apply(self, dice: Dice) -> Done[Party]:
        return Done(*self.state.with_hit_on(self.foe))


class RenameFoe(_OnFoe):
    """Give a foe another name."""

    verb = "Rename"
    name = Name("New name")

    def apply(self, dice: Dice) -> Done[Party]:
        party = replace(self.state, foes=updated(self.state.foes, self.foe.renamed(self.name)))
        return Done(party, f"{self.foe.name} is now {self.name}.")


class RemoveFoe(_OnFoe):
    """Take away a foe who has fled, or was added by mistake."""

    verb = "Remove"

    def apply(self, dice: Dice) -> Done[Party]:
        return Done(self.state.without_foe(self.foe), f"{self.foe.name} leaves.")


_OUR_PARTY = (
    Character("Mara", Ideal.ATTACKER, Form.TANACITY),
    Character("Odo", Ideal.DEFENDER, Form.BULKY),
    Character("Pip", Ideal.HEALER, Form.MIDRANGE),
)
_OUR_FOES = (Foe("Guard", 2, 2), Foe("Ogre", 4, 4))


class StartScene(Action[Party, D20Rulings]):
    """Begin a ready-made fight of ours, with three characters if there are none yet."""

    verb = "Start a ready-made scene"

    def apply(self, dice: Dice) -> Done[Party]:
        characters = self.state.characters or with_ids(_OUR_PARTY, self.new_id)
        foes = with_ids(_OUR_FOES, f"{self.new_id}-foe")
        party = Party(characters, foes, hidden=self.state.hidden)
        return Done(party, "A guard and an ogre bar the way.")


class NextFight(Action[Party, D20Rulings]):
    """Clear away the foes. Damage stays until it is healed."""

    verb = "Next fight"

    def apply(self, dice: Dice) -> Done[Party]:
        return Done(Party(self.state.characters, hidden=self.state.hidden), "The fight is over.")
