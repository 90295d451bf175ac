"""Draws the step that a new character is at, with its dice, and Back and Next at the thumb."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from rules_engine import RulesError
from rules_engine.dice.letter import lettered
from rules_engine.language import tr
from rules_engine.sheets import making
from rules_engine.sheets.kinds.numbers import NumberField
from rules_engine.sheets.model import NAME, Group
from rules_engine.sheets.places import PLACE, opens
from rules_engine.sheets.random_character import stand_in_name
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import marks
from rules_engine.sheets.screen.editing.fields import Editor
from rules_engine.sheets.screen.editing.glance import glance
from rules_engine.sheets.screen.editing.groups import edited_group, removal
from rules_engine.sheets.screen.scene import SWAPPING, Scene
from rules_engine.sheets.steps import derived_from, steps_of
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import SET
from rules_engine.views import Faces
from rules_engine.views.markup import Html, join, tag

_MOST_DERIVED = 4


class Making:
    """One drawing of a character who is being made. `place` is that of their step, from 0."""

    def __init__(self, scene: Scene, reading: Reading) -> None:
        self.scene, self.reading, self.sheet = scene, reading, reading.sheet
        self.steps, page = steps_of(self.sheet, scene.layout), scene.page
        self._noted_as = f"step-{reading.hero.key}"
        noted = page.drafts[PLACE].get(self._noted_as)
        self.place = next((n for n in range(len(self.steps)) if str(n) == noted), 0)
        self.step = self.steps[self.place]
        shown = page.session.done.view if scene.acted and page.session.done else ()
        self._thrown = {each.key: each for each in shown if isinstance(each, making.Thrown)}
        if self._thrown:
            # Each field shows its own dice.
            page.outcome = None

    def top(self) -> Html:
        """Which step it is, and what its author says."""
        step, count = self.step, len(self.steps)
        done = (tag("i", data_on=n <= self.place) for n in range(count))
        says = tr("Step {n} of {count}", n=self.place + 1, count=count)
        # Translators: To skip the remaining steps in making a character.
        early = layout.button(tr("Finish now"), self._finish, "rb-link")
        title = tag(
            "div", tag("small", says), " ", tag("b", step.title), data_next=True, tabindex=-1
        )
        return tag(
            "div.rb-step-head",
            tag("div.rb-steps-done", done),
            tag("div.rb-step-title", title, None if self._is_last else early),
            tag("p.rb-written", step.say) if step.say else None,
            self._for_the_step(),
        )

    def body(self) -> Html:
        """Its fields, and the numbers that are worked out from those."""
        derived = derived_from(self.sheet, self.step.keys)[:_MOST_DERIVED]
        fields = edited_group(Group("", self.step.keys), self._editor)
        return join(
            tag("div.rb-step-body", fields, glance(self.reading, derived)),
            None if self.place else removal(self.scene, self.reading),
        )

    def bar(self) -> Html:
        """Back, and the way on."""
        back = layout.button(tr("Back"), self._goes_to(self.place - 1), disabled=not self.place)
        label = making.Finish.verb if self._is_last else tr("Next")
        press = self._finish if self._is_last else self._goes_to(self.place + 1)
        return tag("div.rb-mode-bar", back, layout.button(label, press, "rb-button.rb-main"))

    @property
    def _is_last(self) -> bool:
        return self.place == len(self.steps) - 1

    @property
    def _finish(self) -> Press:
        return self.scene.press(making.Finish(who=self.reading.hero))

    def _goes_to(self, place: int) -> Press:
        return Press(SET, PLACE, {self._noted_as: str(place)})

    def _rolls(self, keys: Sequence[str]) -> Press:
        return self.scene.press(making.RollParts(who=self.reading.hero, parts=keys))

    def _for_the_step(self) -> Html | None:
        """The buttons that roll all its parts and swap them. A name, once given, is left alone."""
        keys = [key for key in self.step.keys if making.can_roll(self.sheet, key)]
        if len(keys) <= 1:
            return None
        if NAME in keys and self.reading.hero.name != stand_in_name(self.sheet):
            keys.remove(NAME)
        # Translators: "These" are the parts of a character that are on screen.
        roll = layout.button(tr("Roll these"), self._rolls(keys), "rb-button.rb-rolls")
        swapped = [each.key for each in making.swappable(self.sheet, keys)]
        swap = marks.opener(making.Swap.verb, opens(SWAPPING, *swapped), "rb-button")
        return tag("div.rb-step-actions", roll, swap if swapped else None)

    def _editor(self, key: str) -> Editor:
        if not making.can_roll(self.sheet, key):
            return Editor(self.scene, self.reading, is_roomy=True)
        label = tr("Name") if key == NAME else self.sheet.fields[key].label
        says = tr("Roll {name}", name=label)
        die = layout.button(None, self._rolls([key]), "rb-button.rb-rolls", aria_label=says)
        return Editor(self.scene, self.reading, is_roomy=True, die=die, thrown=self._dice(key))

    def _dice(self, key: str) -> Html:
        """A part's dice. The page keeps those that were rolled for as long as its value stands."""
        field, thrown, shown = self.sheet.fields.get(key), self._thrown.get(key), None
        if thrown:
            shown = Faces(thrown.faces).html(self.scene.page)
        elif isinstance(field, NumberField):
            with suppress(RulesError):
                shown = tag("small", lettered(self.reading.as_dice(field, field.rolled_dice)))
        value = field.summary(self.reading) if field else self.reading.hero.name
        return tag("div.rb-thrown", shown, data_key=f"thrown {value}", data_keep=not thrown)
