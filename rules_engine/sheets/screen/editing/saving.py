"""Draws the forms that save as they change, and tells of any value that was left unsaved."""

from __future__ import annotations

from typing import Any

from rules_engine import RulesError
from rules_engine.dice.sources import Scratch
from rules_engine.language import run_on, tr
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.action_form import ActionForm
from rules_engine.tools.screens.tracker_page import TrackerPage
from rules_engine.tools.state.tracker import Action, take
from rules_engine.views.markup import Content, Html

# The draft that has what is wrong with each form's typing, by the form's key.
_FAULTS = "faults"


class SavingForm:
    """The form for one of an action's inputs, which starts at what is `saved`.

    What is typed over words stays even if someone else rewrites those. Over a number, it gives way.

    Attributes:
        text: What its control holds.
        problem: Why that cannot be saved, if it cannot.
    """

    def __init__(
        self, page: TrackerPage, action: Action[Any, Any], name: str, saved: str, *, is_words: bool
    ) -> None:
        self._form = form = ActionForm(action, {} if is_words else {name: saved}, page)
        self.name, self.id, self.input = name, f"{form.prefix}--{name}", action.inputs[name]
        if form.draft.get(name) == saved:
            del form.draft[name]
        self.text, self._is_typed = form.draft.get(name, saved), name in form.draft
        self.problem = page.refused.pop(form.key, None) or self._foreseen()
        page.drafts.get(_FAULTS, {}).pop(form.key, None)
        if self.problem and self._is_typed:
            page.drafts.setdefault(_FAULTS, {})[form.key] = self.problem.shown

    def _foreseen(self) -> RulesError | None:
        try:
            if self._is_typed:
                take(self._form.action, Scratch())
        except RulesError as problem:
            return problem
        return None

    @property
    def attributes(self) -> dict[str, object]:
        """Those of its control."""
        return {
            "id": self.id,
            "name": self.name,
            "aria_invalid": "true" if self.problem else None,
            "aria_describedby": f"{self.id}-help",
        }

    def control(self, **more: object) -> Html:
        """Its input's own control."""
        return self.input.control(self.text, self._form.action, **self.attributes, **more)

    def html(self, *content: Content) -> Html:
        """The form. The page's script sends one that is unsent, as after a reload."""
        return layout.form_tag(
            self._form.key,
            content,
            data_submit=layout.written(self._form.press),
            data_instant=True,
            data_local=True,
            data_unsent=self._is_typed and not self.problem,
        )


def report_unsaved(page: TrackerPage) -> None:
    """Refuse each bad value whose form has gone from the screen. Call it once all are drawn."""
    faults = page.draft(_FAULTS)
    for key in [key for key in faults if key not in page.drawn]:
        page.refused[key] = RulesError(run_on([tr("Not saved."), faults.pop(key)]))
        page.drafts.pop(key, None)
