"""The actions that every sheet has, and the base of those that its fields and buttons add."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules_engine import Dice, require
from rules_engine.language import Wording, tr
from rules_engine.sheets.characters import Hero, Troupe
from rules_engine.sheets.field import Actions
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.random_character import rolled_up
from rules_engine.sheets.reading import Reading
from rules_engine.tools import Action, Done, Name, Parsed, Personal, Rulings
from rules_engine.views import View


def sheet_of(action: Action[Any, Any]) -> Sheet:
    """The sheet that an action is taken on."""
    sheet: Sheet = vars(action.tracker)["sheet"]
    return sheet


class OnHero(Personal[Troupe, Hero, Rulings]):
    """Something that is done to one character."""

    @property
    def reading(self) -> Reading:
        """The character's values."""
        return Reading(sheet_of(self), self.who)

    def done(self, hero: Hero, says: str, view: View = ()) -> Done[Troupe]:
        """The result of changing them. Unlike `becomes`, this takes a whole sentence."""
        return Done(self.state.with_character(hero), says, view)


class Create(Action[Troupe, Rulings]):
    """Start a blank sheet."""

    verb = Wording("Start a blank sheet")
    name = Name(Wording("Name"))

    def apply(self, dice: Dice) -> Done[Troupe]:
        troupe = self.state.joined_by(Hero(self.name, id=self.new_id))
        return Done(troupe, tr("{name} joins.", name=self.name))


class RollUp(Action[Troupe, Rulings]):
    """Roll up a character from the sheet's dice and tables."""

    verb = Wording("Roll up a character")
    rolls = True

    def apply(self, dice: Dice) -> Done[Troupe]:
        hero = rolled_up(sheet_of(self), self.new_id, dice)
        # Translators: A character has been made at random.
        return Done(self.state.joined_by(hero), tr("{name} is rolled up.", name=hero.name))


class Discard(OnHero):
    """Throw away a value that has no field left."""

    verb = Wording("Discard")
    key = Parsed("Its name", "", str)

    def apply(self, dice: Dice) -> Done[Troupe]:
        require(
            self.key in [each.key for each in self.reading.leftovers()],
            # Translators: Only a value whose field has gone from the sheet can be discarded.
            Wording("That is not left over."),
        )
        entries = tuple(each for each in self.who.entries if each.key != self.key)
        says = tr("{name} no longer has {field}.", name=self.who.name, field=self.key)
        return self.done(replace(self.who, entries=entries), says)


def action_for(key: str, base: type[OnHero], **body: object) -> Actions:
    """An action that is made for one field or button, under its key."""
    return {key: type(key, (base,), {"known_as": key, **body})}
