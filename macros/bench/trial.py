"""Draws a bench's rule as its tool would, with sweeps and comparisons, and with no character."""

from __future__ import annotations

from typing import Any

from macros.bench.study import Study
from macros.bench.versions import Version
from rules_engine import RulesError
from rules_engine.basics.rule.form import RuleForm
from rules_engine.basics.rule.hand import Hand
from rules_engine.basics.rule.screen import RuleScreen
from rules_engine.dice.walking.limits import TooBig
from rules_engine.language import remembered, tr
from rules_engine.rules.fields import PREFIX, asked
from rules_engine.rules.model import Ask, DiceAsk, Rule
from rules_engine.rules.odds.chances import rule_odds
from rules_engine.rules.reading import with_values
from rules_engine.rules.views import in_brief, odds_view
from rules_engine.tools import Rulings, Tool
from rules_engine.tools.forms.form import Texts
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Request
from rules_engine.tools.screens.tool.screen import FORM
from rules_engine.views import Fold, Note, View
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import as_html

# The draft that has where each input started, as the rule was last read.
_STARTS = "starts"


class _Trial(RuleForm):
    def odds(self) -> View:
        # Its screen works these out, if it is to show them.
        return ()


class TrialScreen(RuleScreen):
    """Answers for the last good rule. Without `has_odds`, it leaves those on screen alone.

    Attributes:
        gist: The odds in one line, once it has been drawn.
    """

    def __init__(
        self, request: Request, changed: Version, original: Version, *, has_odds: bool
    ) -> None:
        super().__init__(_Trial, Rulings, request)
        self.changed, self.original, self.has_odds = changed, original, has_odds
        self.gist = ""
        _follow_defaults(self.drafts, self.preset.rule)
        if changed.is_new:
            self.hold(None)

    def share(self, hand: Hand) -> None:
        """Offer no link to a roll, since that would not hold the rule."""

    def draw(self, tool: Tool[Any], odds: View, problems: list[RulesError]) -> Html:
        assert isinstance(tool, RuleForm)
        study = Study(tool.rule, self.original.rule, self.drafts.get(FORM, {}))
        if self.has_odds and not (tool.problems() or study.problems()):
            try:
                odds = self._odds(tool.values(), study)
            except RulesError as problem:
                problems = [*problems, problem]
        return layout.form_tag(
            FORM,
            layout.fields(tool, self.page.anchor, problems),
            tag("div.rb-study", layout.fields(study, self.page.anchor, study.problems())),
            self._stale_notice(),
            tag(
                "div.rb-odds",
                as_html(odds, self.page),
                data_key="odds",
                data_keep=not self.has_odds,
            ),
            layout.stray_problems(tool, problems),
            layout.submit(tool.verb),
            self.result(tool),
            self.real_dice(tool, problems),
        )

    def _odds(self, values: Texts, study: Study) -> View:
        own, self.gist = _own_odds(study.rule, *values.items())
        charts = study.view(values)
        return [*charts, Fold(tr("This rule's own odds"), own)] if charts else own

    def _stale_notice(self) -> Html | None:
        if self.changed.mistake:
            says = tr("Out of date: this is the rule as it was before the mistake.")
        elif self.original.mistake:
            says = tr("Out of date: the original has a mistake.")
        else:
            return None
        return tag("div.rb-stale.rb-notice", says, data_tone="warning")


@remembered(8)
def _own_odds(rule: Rule, *values: tuple[str, str]) -> tuple[View, str]:
    """A rule's odds in full and in one line, from one working out."""
    rule, given = with_values(rule, dict(values))
    try:
        odds = rule_odds(rule, given)
    except TooBig as too_big:
        return [Note(too_big.shown, "warning")], ""
    return odds_view(rule, given, odds), in_brief(rule, given, odds)


def _follow_defaults(drafts: dict[str, Texts], rule: Rule) -> None:
    """Drop what was typed in any input whose default has just been edited."""
    starts = {PREFIX + name: _start(ask) for name, ask in asked(rule).items()}
    for name, before in drafts.get(_STARTS, {}).items():
        if starts.get(name, before) != before:
            drafts.get(FORM, {}).pop(name, None)
    drafts[_STARTS] = starts


def _start(ask: Ask | DiceAsk) -> str:
    return f"dice {ask.text}" if isinstance(ask, DiceAsk) else f"{ask.kind} {ask.default}"
