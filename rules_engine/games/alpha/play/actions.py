"""The actions that change a sheet without dice."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules_engine import Dice, require
from rules_engine.games.alpha.play import explain
from rules_engine.games.alpha.play.forms import Scores, score
from rules_engine.games.alpha.play.rolls import Personal
from rules_engine.games.alpha.rules import magic
from rules_engine.games.alpha.rules.attack import Weapon, armour_cost
from rules_engine.games.alpha.rules.attributes import Attribute, check_spread
from rules_engine.games.alpha.rules.bodies import places_in
from rules_engine.games.alpha.rules.characters import (
    SKILLS,
    TRAITS,
    Character,
    Party,
    Skill,
    Spell,
    Trait,
)
from rules_engine.games.alpha.rulings import AlphaRulings
from rules_engine.rosters import name_of, updated
from rules_engine.tools import Action, Choice, Choices, Done, Name, Number, OptionalChoice
from rules_engine.views import Facts, Step, Steps, Verdict, View
from rules_engine.words import signed

OWN = "Your own"

_USE, _MISUSE = "use: up 1", "misuse: down 1"
LOSE, REGAIN, BYPASS = "lose hp", "regain hp", "harm that bypasses hp"


class Armed(Action[Party, AlphaRulings]):
    """The inputs that a new character and a new foe share."""

    name = Name("Name")
    weapon = Choice("Weapon", Weapon)


class Create(Scores, Armed):
    """Make a character from a legal spread."""

    verb = "Create character"

    def apply(self, dice: Dice) -> Done[Party]:
        check_spread(self.scores())
        character = Character(self.name, self.scores(), weapon=self.weapon, id=self.new_id)
        party = self.state.joined_by(character)
        return Done(party, f"{self.name} joins, with {character.hit_points} hp.")


def _own(form: AddTrait | LearnSkill) -> bool:
    return form.pick is None


class AddTrait(Personal):
    """Choose a trait, or invent one."""

    verb = "Add trait"
    pick = OptionalChoice[Trait]("Trait", [*TRAITS, None], none=OWN)
    name = Name("Name", shown=_own)
    daily = Name("Once a day, you can", optional=True, shown=_own)

    def apply(self, dice: Dice) -> Done[Party]:
        trait = self.pick or Trait(self.name, self.daily)
        return self.becomes(
            replace(self.who, traits=(*self.who.traits, trait)), f"is {trait.name}."
        )


class LearnSkill(Personal):
    """Learn a skill whose prerequisite is met."""

    verb = "Learn skill"
    pick = OptionalChoice[Skill]("Skill", [*SKILLS, None], none=OWN)
    name = Name("Name", shown=_own)
    does = Name("It lets you", optional=True, shown=_own)
    needs = OptionalChoice[Attribute]("Prerequisite", Attribute, shown=_own)
    at_least = score("At least", shown=lambda form: _own(form) and form.needs is not None)

    def apply(self, dice: Dice) -> Done[Party]:
        skill = self.pick or Skill(self.name, self.does, self.needs, self.at_least)
        if skill.needs:
            has = self.who.scores[skill.needs.place]
            wanted = f"{skill.name} needs {skill.needs.value} {signed(skill.at_least)}"
            require(has >= skill.at_least, f"{wanted}, and {self.who.name} has {signed(has)}.")
        return self.becomes(
            replace(self.who, skills=(*self.who.skills, skill)), f"learns {skill.name}."
        )


class Forget(Personal):
    """Strike a trait, a skill, a spell or an injury off the sheet."""

    verb = "Strike it off"
    entry: Choice[str] = Choice("Entry", lambda form: list(entries(form.who)))

    def apply(self, dice: Dice) -> Done[Party]:
        kind, index = entries(self.who)[self.entry]
        items = getattr(self.who, kind)
        return self.becomes(
            replace(self.who, **{kind: items[:index] + items[index + 1 :]}), f"loses {self.entry}."
        )


class RenameEntry(Forget):
    """Give a trait, a skill, a spell or an injury another name."""

    verb = "Rename it"
    name = Name("New name")

    def apply(self, dice: Dice) -> Done[Party]:
        kind, index = entries(self.who)[self.entry]
        items = list(getattr(self.who, kind))
        items[index] = self.name if kind == "injuries" else replace(items[index], name=self.name)
        changed: dict[str, Any] = {kind: tuple(items)}
        return self.becomes(replace(self.who, **changed), f"calls {self.entry} {self.name}.")


def entries(character: Character) -> dict[str, tuple[str, int]]:
    """All that can be struck off a sheet, with the list that it is in and its place there."""
    kinds = {"traits": "trait", "skills": "skill", "spells": "spell", "injuries": "injury"}
    return {
        f"the {one} {name_of(item)}": (kind, index)
        for kind, one in kinds.items()
        for index, item in enumerate(getattr(character, kind))
    }


class Train(Personal):
    """Raise an attribute through use, or lower it through misuse."""

    verb = "Change attribute"
    attribute = Choice("Attribute", Attribute)
    change = Choice("Through", (_USE, _MISUSE))

    def apply(self, dice: Dice) -> Done[Party]:
        trained = self.who.trained(self.attribute, 1 if self.change == _USE else -1)
        return self.becomes(
            trained,
            f"now has {self.attribute.value} {signed(trained.scores[self.attribute.place])}.",
        )


class Equip(Personal):
    """Change weapon and armour."""

    verb = "Equip"
    weapon = Choice("Weapon", Weapon)
    armour = Choices("Armour", lambda form: places_in(form.who.body))

    def odds(self) -> View:
        return [Facts({"Cost in spd": armour_cost(len(self.armour))})]

    def apply(self, dice: Dice) -> Done[Party]:
        return self.becomes(
            replace(self.who, weapon=self.weapon, armour=self.armour), "changes gear."
        )


class InventSpell(Personal):
    """Write down a spell and the cost that the DM has set."""

    verb = "Add spell"
    name = Name("Spell")
    cost = Number("Agreed cost", 2, 1, magic.MOST_COST)
    does = Name("Effect", optional=True)

    def apply(self, dice: Dice) -> Done[Party]:
        spell = Spell(self.name, self.cost, self.does)
        return self.becomes(
            replace(self.who, spells=(*self.who.spells, spell)), f"can cast {spell.name}."
        )


class _WithSpell(Personal):
    spell: Choice[Spell] = Choice("Spell", lambda form: form.who.spells)


class Cast(_WithSpell):
    """Cast a spell, and pay for it from the highest attributes."""

    verb = "Cast"
    repeats = True
    ties = Choice("On a tie, spend", Attribute)

    def odds(self) -> View:
        return [
            explain.drain_facts(
                self.who.current, magic.drain(self.who.current, self.spell.cost, self.ties)
            )
        ]

    def apply(self, dice: Dice) -> Done[Party]:
        after = magic.drain(self.who.current, self.spell.cost, self.ties)
        drained = tuple(full - now for full, now in zip(self.who.scores, after, strict=True))
        spells = updated(self.who.spells, replace(self.spell, casts=self.spell.casts + 1))
        summary = explain.drain_summary(self.who.current, after)
        step = Step(
            f"It costs {self.spell.cost}, paid from the highest scores: now {summary}.",
            "magic#drain",
        )
        view = [Verdict(self.spell.name, "good", self.spell.does), Steps([step])]
        return self.becomes(
            replace(self.who, drained=drained, spells=spells),
            f"casts {self.spell.name}: {summary}.",
            view,
        )


class Practise(_WithSpell):
    """With the DM's leave, make a well-used spell cheaper or stronger."""

    verb = "Improve spell"
    gain = Choice("It becomes", ("cheaper", "stronger"))

    def apply(self, dice: Dice) -> Done[Party]:
        spell = self.spell
        require(spell.casts, f"Practice comes from casting, and {spell.name} has not been cast.")
        better = (
            replace(spell, cost=spell.cost - 1)
            if self.gain == "cheaper"
            else replace(spell, power=spell.power + 1)
        )
        return self.becomes(
            replace(self.who, spells=updated(self.who.spells, better)),
            f"makes {spell.name} {self.gain}.",
        )


class Rest(Personal):
    """A night's rest lifts magic's drain and brings back each trait's daily use."""

    verb = "Rest for the night"

    def apply(self, dice: Dice) -> Done[Party]:
        traits = tuple(replace(trait, used=False) for trait in self.who.traits)
        return self.becomes(
            replace(self.who, drained=(0,) * len(Attribute), traits=traits), "rests."
        )


class Harm(Personal):
    """Take off hit points, restore them, or do harm that bypasses them."""

    verb = "Apply"
    kind = Choice("Change", (LOSE, REGAIN, BYPASS))
    points = Number("Hit points", 1, 1, 999, shown=lambda form: form.kind != BYPASS)
    injury = Name("The harm", shown=lambda form: form.kind == BYPASS)

    def apply(self, dice: Dice) -> Done[Party]:
        if self.kind == BYPASS:
            return self.becomes(
                replace(self.who, injuries=(*self.who.injuries, self.injury)),
                f"suffers: {self.injury}.",
            )
        after = self.who.harmed(self.points if self.kind == LOSE else -self.points)
        return self.becomes(after, f"has {after.hit_points} hp.")
