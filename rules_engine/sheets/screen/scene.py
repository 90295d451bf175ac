"""What the parts of a playing screen share as they are drawn, and the presses that they send."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules_engine import RulesError
from rules_engine.sheets.arrangement import Arrangement
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.field import Actions, Field
from rules_engine.sheets.places import opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.bar import BAR, AnyAsk, answer_to, is_shared
from rules_engine.sheets.screen.chances import Chance, chance_of
from rules_engine.tools.forms.form import Texts
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker.actions import TAKEN
from rules_engine.tools.screens.tracker_page import ASKS, TrackerPage, action_name
from rules_engine.tools.state.tracker import Action

# The kinds of panel that are about something on the sheet.
ABOUT, ASKING, CHOOSING = "about", "asking", "choosing"
EDITOR, PAD, SETTING, SWAPPING = "edit", "pad", "setting", "swapping"


class Tap(NamedTuple):
    """A roll or a button as it is offered. Its press rolls at once, or opens a panel that asks."""

    deed: SheetRule
    press: Press
    chance: Chance


@dataclass
class Scene:
    """One drawing of a sheet. `shared` are the inputs that its bar asks for.

    If it has `acted`, the press that is being answered came to something.
    """

    page: TrackerPage
    deeds: Mapping[str, SheetRule]
    actions: Actions
    layout: Arrangement
    shared: Mapping[str, AnyAsk]
    acted: bool = False
    _taps: dict[str, Tap] = field(default_factory=dict)

    def deed_of(self, field: Field) -> SheetRule | None:
        """What a tap on a field rolls."""
        if not field.within:
            return self.deeds.get(self.layout.taps.get(field.key, ""))
        return next((e for e in self.in_rows(field.within) if e.deed.of_field == field.key), None)

    def in_rows(self, key: str) -> Sequence[SheetRule]:
        """The rolls and buttons that each of some rows has, or with no key the sheet itself."""
        return [each for each in self.deeds.values() if each.deed.within == key]

    def deeds_at(self, reading: Reading, key: str) -> Sequence[SheetRule]:
        """All that can be rolled where a section names a field or a deed."""
        field = reading.sheet.fields.get(key)
        deed = self.deed_of(field) if field else self.deeds[key]
        return [deed] if deed else self.in_rows(key)

    def own_asks(self, deed: SheetRule) -> list[str]:
        """The names of a deed's inputs that the bar does not answer."""
        shared = {} if deed.deed.is_button or not deed.rule.lines else self.shared
        return [name for name, ask in deed.asks.items() if not is_shared(ask, shared)]

    def tap(self, deed: SheetRule, reading: Reading) -> Tap:
        """How a character or a row is offered a deed, as the bar now stands."""
        if (key := address(reading, deed.key)) not in self._taps:
            asks = self.own_asks(deed)
            press = opens(ASKING, key) if asks else self.roll(deed, reading, BAR)
            # The odds of a button mean nothing until it has been told how much.
            is_known = not (asks and deed.deed.is_button)
            chance = self.chance(deed, reading, self.page.draft(BAR)) if is_known else Chance()
            self._taps[key] = Tap(deed, press, chance)
        return self._taps[key]

    def chance(self, deed: SheetRule, reading: Reading, typed: Texts) -> Chance:
        """A deed's chance with what is typed. One that cannot be rolled says why if tried."""
        try:
            asked = {name: answer_to(ask, typed) for name, ask in deed.asks.items()}
            return chance_of(deed, {**deed.answers(reading), **asked})
        except RulesError:
            return Chance("?")

    def roll(self, deed: SheetRule, reading: Reading, form: str, **given: str) -> Press:
        """The press that takes a deed, with what a form has for any input that is not given."""
        values = {TAKEN + self.input_of(deed, n): n for n in deed.asks if n not in given}
        values |= {self.input_of(deed, name): text for name, text in given.items()}
        action = self.actions[deed.key](**reading.whose)
        # One that takes nothing from the bar leaves that as it is.
        return self.press(action, form if deed.asks else "", **values)

    def input_of(self, deed: SheetRule, name: str) -> str:
        """What a deed's action calls one of its rule's inputs."""
        names: Mapping[str, str] = vars(self.actions[deed.key])["fields"]
        return names[name]

    def press(self, action: Action[Any, Any], form: str = "", /, **values: str) -> Press:
        """The press that takes an action, with real dice if the reader has chosen those."""
        real = {ASKS: "on"} if action.rolls and self.page.real_dice else {}
        return Press(action_name(action), form, action.texts | values | real)


def address(reading: Reading, key: str) -> str:
    """What a panel's press calls a field or a deed, on the sheet or in a row."""
    return "/".join([reading.sheet.within, reading.row.key, key]) if reading.row else key


def found_at(whole: Reading, where: str) -> tuple[Reading, str]:
    """The reading and the key that an address has. One in a row that has gone is refused."""
    within, _, rest = where.partition("/")
    if not rest or within not in whole.sheet.fields:
        return whole, where
    row, _, key = rest.rpartition("/")
    return whole.of_row(within, row), key
