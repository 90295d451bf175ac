"""Draws the form of a tracker's action, with what is typed in it, its faults and its odds."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from rules_engine.dice.real import FACES_FIELD
from rules_engine.errors import RulesError
from rules_engine.tools.forms.choices import Choice
from rules_engine.tools.forms.form import Texts
from rules_engine.tools.forms.inputs import as_text
from rules_engine.tools.screens import keypad, layout
from rules_engine.tools.screens.tracker_page import TrackerPage, press_for
from rules_engine.tools.state.tracker import Action, take
from rules_engine.tools.tool import FACES_HINT
from rules_engine.views import View
from rules_engine.views.markup import Content, Html, join

# After a form's key, the draft that has what it was last drawn with.
PRESET = "@preset"


class ActionForm:
    """An action, filled in from its preset and from what the reader has typed."""

    def __init__(
        self, action: Action[Any, Any], preset: Mapping[str, object], page: TrackerPage
    ) -> None:
        self.page, self.fixed, session = page, action.texts, page.session
        self.press = press_for(action, page, asks=page.is_board)
        self.press.preset = {name: as_text(value) for name, value in preset.items()}
        self.key, self.prefix = self.press.form, f"{page.anchor}--{self.press.form}"
        self.draft = self._current_draft(self.press.preset)
        bound = action.on(session.state, session.rulings).within(session.tracker)
        self.action = bound.filled(self.press.preset | self.draft | self.fixed).refreshed()

    def _current_draft(self, preset: Texts) -> Texts:
        """What has been typed, without what was typed over a preset that has since changed."""
        draft, basis = self.page.draft(self.key), self.page.draft(self.key + PRESET)
        for name in [name for name in basis if basis[name] != preset.get(name)]:
            draft.pop(name, None)
        if preset:
            self.page.drafts[self.key + PRESET] = preset
        return draft

    def assessed(self) -> tuple[View, list[RulesError]]:
        """Its odds, and the problems to show."""
        action, refusal = self.action, self.page.refused.pop(self.key, None)
        faults, barred, odds = action.problems(), self._barred(), list[Any]()
        # A field that is merely still empty is no mistake until the form is sent.
        problems = [f for f in faults if refusal or f.field in barred or action.text_of(f.field)]
        if not faults:
            try:
                odds += action.odds()
            except RulesError as problem:
                problems.append(problem)
        if refusal and str(refusal) not in map(str, problems):
            problems.append(refusal)
        return odds, problems

    def fields(
        self,
        problems: list[RulesError],
        hidden: Collection[str] = (),
        folded: Collection[str] | None = None,
    ) -> tuple[Html, Html]:
        """Its inputs, and the problems that belong to none of them."""
        hidden = {*hidden, *self.fixed, *self._barred()}
        return (
            layout.fields(self.action, self.prefix, problems, hidden, folded),
            join(layout.stray_problems(self.action, problems, hidden)),
        )

    def faces_entry(self, problems: list[RulesError]) -> Html:
        """The field for real dice, under a keypad if the reader has chosen those."""
        is_sound = not self.action.problems()
        hint = self.action.faces_hint() if is_sound else FACES_HINT
        return join(
            keypad.keypad(lambda dice: take(self.action, dice), self.draft, self.press)
            if is_sound and self.page.real_dice
            else None,
            layout.faces_field(self.prefix, self.draft.get(FACES_FIELD, ""), hint, problems),
        )

    def html(self, *content: Content, instant: bool = False) -> Html:
        """The form that sends it."""
        sent = {"data_submit": layout.written(self.press), "data_instant": instant}
        return layout.form_tag(self.key, content, **sent)

    def _barred(self) -> set[str]:
        """The choices that a rule leaves with no option. Its reason is shown in their place."""
        return {
            name
            for name, each in self.action.inputs.items()
            if isinstance(each, Choice) and each.offered(self.action) is None
        }
