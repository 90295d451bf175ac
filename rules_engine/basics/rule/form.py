"""A rule with its inputs filled in, which gives its odds and its roll."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, Self

from rules_engine import Dice, RulesError
from rules_engine.basics.rule.borrowing import reaching, starts, whose
from rules_engine.dice.walking.limits import TooBig
from rules_engine.language import remembered, tr
from rules_engine.rules.amounts import MAX_AMOUNT
from rules_engine.rules.fields import PREFIX, as_preset, asked, field_for
from rules_engine.rules.model import Ask, DiceAsk, Rule
from rules_engine.rules.odds.chances import rule_odds
from rules_engine.rules.play import play
from rules_engine.rules.portable import setting_in
from rules_engine.rules.reading import read_rule, with_values
from rules_engine.rules.views import odds_view, play_view
from rules_engine.sheets.loans import Loan
from rules_engine.tools import Rulings, Tool
from rules_engine.tools.forms.form import Texts, add_inputs, value_of
from rules_engine.tools.forms.inputs import as_text
from rules_engine.views import Note, View
from rules_engine.words import listed


def rule_in(preset: Mapping[str, Any]) -> Rule:
    """The rule of a preset, which has its data under `rule`. A move's is `plain` too."""
    data = [preset.get("rule"), preset.get("sheet", {}), bool(preset.get("plain"))]
    return _read(json.dumps(data, default=str))


# Each keystroke and each tap is a request, and all of a page's rules are drawn for a character.
@remembered(64)
def _read(written: str) -> Rule:
    data, sheet, is_plain = json.loads(written)
    return read_rule(data, setting_in(sheet, is_plain=is_plain))


@remembered(64)
def _lent_to(rule: Rule, *lends: tuple[str, str]) -> Rule:
    """A rule whose results say “Edge 2”, and not “stat 2”, where a phrase says “roll +edge”."""
    lent = as_preset(asked(rule), {}, dict(lends))
    asks = {name: ask._replace(label=lent[name].label) for name, ask in rule.asks.items()}
    dice = {name: ask._replace(label=lent[name].label) for name, ask in rule.dice_asks.items()}
    return replace(rule, asks=asks, dice_asks=dice) if lends else rule


@remembered(16)
def _odds(rule: Rule, *values: tuple[str, str]) -> View:
    rule, given = with_values(rule, dict(values))
    try:
        return odds_view(rule, given, rule_odds(rule, given))
    except TooBig as too_big:
        return [Note(too_big.shown, "warning")]


def title_of(rule: Rule) -> str:
    """What a rule is called, even if its author gave it no name."""
    return rule.title or tr("Roll dice")


class RuleForm(Tool[Rulings]):
    """Roll a rule with a player's values in it.

    Attributes:
        is_plain: Whether it is a move, or the bare dice of a phrase.
        asks: What its fields ask for, by the rule's names.
        lent: The chosen character's values that the rule uses.
        fixed: The inputs that a page has given values, which no character replaces.
        lends: The character's name for each input that has another, as `edge` is for `stat`.
    """

    id = "rule"
    title = "Rule"
    in_pages_only = True
    rule: Rule
    is_plain: bool
    asks: Mapping[str, Ask | DiceAsk]
    lent: Mapping[str, Loan] = {}
    fixed: Collection[str] = ()
    lends: Mapping[str, str] = {}

    @classmethod
    def for_preset(cls, preset: Mapping[str, Any]) -> Self:
        tool, rule = cls(), rule_in(preset)
        tool.fixed, tool.lends = (values := preset.get("values", {})), preset.get("lends", {})
        tool.rule = _lent_to(rule, *tool.lends.items())
        tool.asks = as_preset(asked(rule), values, tool.lends)
        tool.is_plain = bool(preset.get("plain"))
        vars(tool).update(title=title_of(rule))
        add_inputs(tool, {PREFIX + name: field_for(ask) for name, ask in tool.asks.items()})
        return tool

    def borrowing(self, loans: Mapping[str, Loan]) -> Self:
        """A copy that starts at a character's values."""
        called = {name: name for name in loans if name not in self.fixed} | dict(self.lends)
        loans = {name: loans[theirs] for name, theirs in called.items() if theirs in loans}
        other = self.filled({})
        other.asks = {name: reaching(ask, loans.get(name)) for name, ask in self.asks.items()}
        add_inputs(other, {PREFIX + name: field_for(ask) for name, ask in other.asks.items()})
        other = other.filled(starts(other.asks, loans))
        names = [*self.asks, *self.rule.set_borrows]
        other.lent = {name: loans[name] for name in names if name in loans}
        return other

    def values(self) -> Texts:
        """All that a roll would be made with, written alike in every language."""
        known = {name: loan.value for name, loan in self.lent.items() if loan.value is not None}
        values = {
            name: value for name, value in known.items() if -MAX_AMOUNT <= value <= MAX_AMOUNT
        }
        values |= {name: value_of(self, PREFIX + name) for name in self.asks}
        return {name: as_text(value) for name, value in values.items()}

    def reminder(self) -> str | None:
        """Tells a reader to fill in what a phrase has named, if they have no character with it."""
        labels = [self.asks[name].label for name in self.lends if name not in self.lent]
        # Translators: The values are a list of stats, such as "Edge".
        return tr("Set {values}, and then roll.", values=listed(labels)) if labels else None

    def odds(self) -> View:
        values = self.values()
        odds, reminder = _odds(self.rule, *values.items()), self.reminder()
        return [Note(reminder) if reminder else None, whose(self.asks, self.lent, values), *odds]

    def roll(self, dice: Dice) -> View:
        return play_view(play(*with_values(self.rule, self.values()), dice))

    def holds(self, name: str, text: str) -> bool:
        """Whether a field has one of the `values`. A field that is half filled in has none."""
        try:
            return as_text(value_of(self, PREFIX + name)) == text
        except RulesError:
            return False
