"""The actions that every sheet has, and the base of those that its fields and buttons add."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from rules_engine import Dice, require
from rules_engine.language import Wording, run_on, tr
from rules_engine.sheets.characters import Hero, Troupe
from rules_engine.sheets.field import Actions
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.random_character import rolled_up
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.thresholds import Crossing, crossed, crossed_in_making
from rules_engine.tools import Action, Done, Name, Parsed, Personal, Rulings
from rules_engine.tools.forms.form import value_of
from rules_engine.views import View


def sheet_of(action: Action[Any, Any]) -> Sheet:
    """The sheet that an action is taken on."""
    sheet: Sheet = vars(action.tracker)["sheet"]
    return sheet


class OnHero(Personal[Troupe, Hero, Rulings]):
    """Something that is done to one character, or to one of the rows that it is `in_rows` of."""

    in_rows: ClassVar[str] = ""

    @property
    def reading(self) -> Reading:
        """The character's values, or the row's."""
        reading = Reading(sheet_of(self), self.who)
        return reading.of_row(self.in_rows, value_of(self, "row")) if self.in_rows else reading

    def leaves(self, after: Reading, says: str, view: View = ()) -> Done[Troupe]:
        """The result of changing their values, with any thresholds that this crosses."""
        return self.after_crossing(*crossed(self.reading, after), says, view)

    def after_crossing(
        self, after: Reading, crossings: Sequence[Crossing], says: str, view: View = ()
    ) -> Done[Troupe]:
        """The same, given the thresholds that were crossed."""
        said = run_on([says, *(each.says for each in crossings)])
        return self.done(after.hero, said, [*view, *(each.note for each in crossings)])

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
        sheet = sheet_of(self)
        made, crossings = crossed_in_making(Reading(sheet, rolled_up(sheet, self.new_id, dice)))
        # Translators: A character has been made at random.
        says = tr("{name} is rolled up.", name=made.hero.name)
        return Done(self.state.joined_by(made.hero), run_on([says, *(e.says for e in crossings)]))


class Discard(OnHero):
    """Throw away a value that has no field left."""

    verb = Wording("Discard")
    key = Parsed("Its name", "", str)
    # A row's value names its rows and its row too.
    within_list = Parsed("List", "", str, shown=lambda form: form.text_of("row"))
    row = Parsed("Row", "", str, shown=lambda form: form.text_of("row"))

    def apply(self, dice: Dice) -> Done[Troupe]:
        reading = self.reading
        is_there = not self.row or self.within_list in reading.sheet.fields
        reading = reading.of_row(self.within_list, self.row) if is_there else reading
        require(
            is_there and self.key in [each.key for each in reading.leftovers()],
            # Translators: Only a value whose field has gone from the sheet can be discarded.
            Wording("That is not left over."),
        )
        says = tr("{name} no longer has {field}.", name=self.who.name, field=self.key)
        return self.done(reading.without(self.key).hero, says)


def action_for(key: str, base: type[OnHero], within: str = "", /, **body: object) -> Actions:
    """An action that is made for one field or button, under its key. A row's names its row."""
    row = {"in_rows": within, "row": Parsed("Row", "", str)} if within else {}
    return {key: type(key, (base,), {"known_as": key, **row, **body})}
