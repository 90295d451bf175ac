"""Makes a form's field for each value that a rule is rolled with."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rules_engine import RulesError
from rules_engine.dice.letter import as_d, lettered
from rules_engine.language import tr
from rules_engine.rules.amounts import written
from rules_engine.rules.model import Ask, DiceAsk, Rule
from rules_engine.rules.quantity import Quantity
from rules_engine.tools import Toggle
from rules_engine.tools.forms.inputs import Filled, Input
from rules_engine.views.markup import Html, tag
from rules_engine.words import sentence

# Before each field's name, so that none hides an attribute of the tool. Shared links have it.
PREFIX = "with_"
# The most letters that a menu can show in half of a phone's width.
_NARROW = 14


def asked(rule: Rule) -> dict[str, Ask | DiceAsk]:
    """A rule's inputs, and a plain number for each value that its roll borrows."""
    return rule.inputs | {
        name: Ask(name, sentence(name.replace("_", " "))) for name in rule.borrows
    }


def as_preset(
    asks: Mapping[str, Ask | DiceAsk], values: Mapping[str, str], lends: Mapping[str, str]
) -> dict[str, Ask | DiceAsk]:
    """Inputs that start at a page's values, and go by the names of the values lent to them."""
    preset = dict(asks)
    for name, text in values.items():
        if isinstance(ask := asks[name], DiceAsk):
            preset[name] = ask._replace(text=ask.read(text))
        else:
            preset[name] = ask._replace(default=ask.read(text))
    for name, lent in lends.items():
        preset[name] = asks[name]._replace(name=lent, label=sentence(lent.replace("_", " ")))
    return preset


def field_for(ask: Ask | DiceAsk) -> Input[Any]:
    """The field for one of those."""
    if isinstance(ask, DiceAsk):
        return _Dice(ask)
    if ask.kind == "check":
        return Toggle(ask.label, bool(ask.default))
    if ask.kind == "choice":
        return _Menu(ask)
    return Quantity(ask.label, ask.default, ask.low, ask.high)


class _Dice(Input[str]):
    """Dice notation, which stays as text once it is known to be such."""

    def __init__(self, ask: DiceAsk) -> None:
        super().__init__(ask.label, ask.text)
        self.ask = ask

    def describe(self) -> str:
        return "dice"

    def read(self, text: str, form: Filled) -> str:
        return self.settled(self.ask.read(text), form)

    def settled(self, text: str, form: Filled) -> str:
        # An event must read the same in every language.
        return as_d(text, is_sure=True)

    def control(self, text: str, form: Filled, **attributes: object) -> Html:
        return super().control(text, form, autocapitalize="off", spellcheck="false", **attributes)


class _Menu(Input[str]):
    """A choice among options that go by their whole names, since +1 and -1 have one key."""

    def __init__(self, ask: Ask) -> None:
        self.ask, self.options = ask, [*ask.options]
        super().__init__(ask.label, self.options[int(ask.default)])
        self.width = "wide" if max(map(len, self.options)) > _NARROW else "half"

    def read(self, text: str, form: Filled) -> str:
        return self.options[int(self.ask.read(text))]

    def still_offered(self, text: str, form: Filled) -> str:
        try:
            return self.read(text, form)
        except RulesError:
            return self.default

    def control(self, text: str, form: Filled, **attributes: object) -> Html:
        options = (tag("option", each, value=each, selected=each == text) for each in self.options)
        return tag("select", options, **attributes)


def in_words(ask: Ask | DiceAsk, text: str) -> str:
    """A value as its field shows it."""
    if isinstance(ask, DiceAsk):
        return lettered(ask.read(text))
    value = ask.unbounded.read(text)
    if ask.kind == "check":
        return tr("on") if value else tr("off")
    return [*ask.options][int(value)] if ask.kind == "choice" else written(value)
