"""Draws the panel in which a reader changes a game's switches and house numbers."""

from __future__ import annotations

from rules_engine.errors import RulesError, unknown
from rules_engine.language import tr, tr_as
from rules_engine.tools.forms.inputs import for_reader
from rules_engine.tools.forms.rulings import Rulings, Switch
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.base import PAGE_RULINGS, RULINGS_OWNER, Screen
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.request import Reply
from rules_engine.views import Table
from rules_engine.views.markup import Html, join, tag

FORM = "rulings"
# What each field held when the reader went into it. The page's script notes this.
BEFORE = "before"


class RulingsScreen(Screen):
    """Shows the switch named by the preset's `switch`, or else every house number."""

    def open_link(self, link: Link) -> None:
        """Do nothing, since a link brings only rulings and every screen takes those."""

    def answer(self) -> Reply:
        self.take_link()
        inputs, switch = self.rulings_kind.inputs, self.request.preset.get("switch")
        switches = [name for name, field in inputs.items() if isinstance(field, Switch)]
        if switch is not None and switch not in switches:
            raise unknown("switch", switch, switches)
        shown = [switch] if switch else [name for name in inputs if name not in switches]
        action = self.request.press.action if self.request.press else ""
        typed = self.drafts.pop(FORM, {})
        if action == "reset":
            typed = {name: inputs[name].default for name in shown}
        # A saved game's rulings are changed in its tracker.
        is_fixed = RULINGS_OWNER in self.drafts or self.is_ruled
        typed = {name: typed[name] for name in shown if name in typed and not is_fixed}
        shown_now = self.rulings.filled(typed)
        problems, reply = shown_now.problems(), Reply("", self.drafts)
        rulings = self._sound(shown_now, problems)
        if problems:
            self.drafts[FORM] = {problem.field: typed[problem.field] for problem in problems}
        if action == "adopt" and not is_fixed:
            # The link says nothing of the reader's other switches.
            taken = rulings.changes() | {name: rulings.text_of(name) for name in shown}
            rulings = shown_now = self.own_rulings.filled(taken)
            self.set_page_rulings(None)
        elif PAGE_RULINGS in self.drafts:
            self.drafts[PAGE_RULINGS], typed = rulings.changes(), {}
        if typed or (action == "adopt" and not is_fixed):
            self.own_rulings = rulings
            reply.rulings, reply.announce = rulings.changes(), tr("Rulings changed.")
        problems = [_with_value(each, rulings) for each in problems]
        form = layout.form_tag(
            FORM,
            layout.fields(shown_now, self.page.anchor, problems, set(inputs) - set(shown)),
            self._effect(switch) if switch else layout.press_button(tr("Reset all"), "reset"),
        )
        link = Link(self.page.anchor, rulings=rulings.changes())
        # Translators: A switch is an optional rule. House numbers are a group's to change.
        title = tr("Switch") if switch else tr("House numbers")
        panel = tag("fieldset.rb-panel", form, disabled=is_fixed)
        reply.html = join(layout.heading(title, link), self.notices(), panel)
        return reply

    def _sound(self, typed: Rulings, problems: list[RulesError]) -> Rulings:
        """The rulings with each refused number put back, so 600 does not leave the 60 before it."""
        before = self.rulings.filled(self.drafts.get(BEFORE, {}))
        unsound = {problem.field for problem in before.problems()} if problems else set()
        kept = ((p.field, self.rulings if p.field in unsound else before) for p in problems)
        return typed.filled({name: rulings.text_of(name) for name, rulings in kept})

    def rulings_notice(self) -> Html | None:
        if RULINGS_OWNER in self.drafts:
            return super().rulings_notice()
        if self.is_ruled and PAGE_RULINGS not in self.drafts:
            return layout.notice(
                tr("The GM's rulings hold while you are at the table."), tone="house"
            )
        if PAGE_RULINGS not in self.drafts:
            return None
        return layout.notice(
            tag("span", tr("These rulings come from a link. Yours are unchanged.")),
            layout.press_button(tr("Make them mine"), "adopt"),
            layout.press_button(tr_as("rulings", "Back to mine"), "leave-link"),
            tone="house",
        )

    def _effect(self, name: str) -> Html:
        switch = self.rulings_kind.inputs[name]
        assert isinstance(switch, Switch)
        settings: list[Rulings] = [self.rulings.filled({name: text}) for text in ("off", "on")]
        off, on = map(switch.effect, settings)
        rows = [[measure, off[measure], on[measure]] for measure in off]
        return Table("", [tr("Effect"), tr("Off"), tr("On")], rows).html(self.page)


def _with_value(problem: RulesError, rulings: Rulings) -> RulesError:
    value = for_reader(rulings.inputs[problem.field], rulings.text_of(problem.field))
    says = tr("{reason} It stays at {value}.", reason=problem.shown, value=value)
    return RulesError(says, field=problem.field)
