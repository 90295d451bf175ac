"""What games share when players keep character sheets and the GM sees them all."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from rules_engine.dice.source import Dice
from rules_engine.tools.controls import Ask, Tabs
from rules_engine.tools.inputs import Choice
from rules_engine.tools.roster import Named, check_roster, together, updated, without
from rules_engine.tools.tracker import Action, Done, R
from rules_engine.views import Fold, Note, View

C = TypeVar("C", bound=Named)


@dataclass(frozen=True)
class BaseParty(Generic[C]):
    """Saved characters. A game declares `characters` again, so that a save knows their type."""

    characters: tuple[C, ...] = ()

    def __post_init__(self) -> None:
        check_roster(self.characters, "characters")

    def joined_by(self, character: C) -> Self:
        """The party with a new character first, so that theirs is the sheet that opens."""
        return replace(self, characters=(character, *self.characters))

    def with_character(self, character: C) -> Self:
        """The party with one character changed."""
        return replace(self, characters=updated(self.characters, character))

    def with_arrivals(self, characters: Iterable[C]) -> Self:
        """The party with characters from a link, each in place of any that has its name."""
        return replace(self, characters=together(self.characters, characters))

    def without_character(self, character: C) -> Self:
        """The party once a character has left."""
        return replace(self, characters=without(self.characters, character))


P = TypeVar("P", bound=BaseParty[Any])


class Personal(Action[P, R], Generic[P, C, R]):
    """Something that one character does, or has done to them."""

    who: Choice[C] = Choice("Who", lambda form: form.state.characters)

    def becomes(self, character: C, says: str, view: View = ()) -> Done[P]:
        """Finish by changing that character. `says` follows their name in the log."""
        return Done(self.state.with_character(character), f"{character.name} {says}", view)


class Retire(Personal[BaseParty[Named], Named, Any]):
    """Take a character out of play."""

    verb = "Remove"

    def apply(self, dice: Dice) -> Done[BaseParty[Named]]:
        return Done(self.state.without_character(self.who), f"{self.who.name} leaves.")


def character_sheets(
    sheets: Mapping[str, View], create: Action[Any, Any], advice: str = ""
) -> View:
    """A tab for each sheet, and the form for a new character, which is open until there is one."""
    form = [Note(advice) if advice else None, Ask(create)]
    return [Tabs("Character", sheets), Fold("New character", form, open=not sheets)]
