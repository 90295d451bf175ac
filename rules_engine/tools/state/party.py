"""The actions on a party's characters that any game can use: renaming and removing."""

from __future__ import annotations

from typing import Any, Generic, TypeVar

from rules_engine.dice.sources import Dice
from rules_engine.language import Wording, tr
from rules_engine.rosters import BaseParty, Member, Named
from rules_engine.tools.forms.choices import Choice
from rules_engine.tools.forms.inputs import Name
from rules_engine.tools.state.tracker import Action, Done, R
from rules_engine.views import View

C = TypeVar("C", bound=Named)
P = TypeVar("P", bound=BaseParty[Any])


class Personal(Action[P, R], Generic[P, C, R]):
    """Something that one of a party's characters does, or has done to them."""

    who: Choice[C] = Choice(Wording("Who"), lambda form: form.state.characters)

    def becomes(self, character: C, says: str, view: View = ()) -> Done[P]:
        """The result of changing that character. `says` follows their name in the log."""
        return Done(self.state.with_character(character), f"{character.name} {says}", view)


class Rename(Personal[BaseParty[Member], Member, Any]):
    """Give a character another name."""

    verb = Wording("Rename")
    name = Name(Wording("New name"))

    def apply(self, dice: Dice) -> Done[BaseParty[Member]]:
        party = self.state.with_character(self.who.renamed(self.name))
        # Translators: A character or a clock has been renamed.
        return Done(party, tr("{old} is now {new}.", old=self.who.name, new=self.name))


class Retire(Personal[BaseParty[Named], Named, Any]):
    """Take a character out of play."""

    verb = Wording("Remove")

    def apply(self, dice: Dice) -> Done[BaseParty[Named]]:
        says = tr("{name} leaves.", name=self.who.name)
        return Done(self.state.without_character(self.who), says)
