"""The sheet fields that hold words: a text, a long text, dice and a choice."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from rules_engine import Dice, RulesError, quoted, require, unknown
from rules_engine.language import tr
from rules_engine.rules.amounts import Amount, Units, amount_in
from rules_engine.rules.model import Ask
from rules_engine.sheets.characters import Entry
from rules_engine.sheets.field import (
    ROLLED,
    TAPPED,
    Fill,
    Settings,
    Values,
    Worked,
    amounts,
    default_in,
)
from rules_engine.sheets.kinds.single import SingleField
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.stock import StockFile
from rules_engine.tools import Choice, Parsed
from rules_engine.tools.forms.inputs import MAX_TEXT, Input
from rules_engine.tools.state.records import MAX_STRING
from rules_engine.words import slug

_IN_THE_LOG = 60


class TextField(SingleField):
    """A line of free text."""

    kind = "text"
    settings: ClassVar[Sequence[str]] = ("default", "roll")
    in_overview = False

    @property
    def names(self) -> list[str]:
        return []

    def fits(self, entry: Entry) -> bool:
        return not entry.items

    def held(self, reading: Values, name: str) -> str:
        return reading.text(self)

    def roll(self, reading: Values, dice: Dice, fill: Fill) -> dict[str, str]:
        return {self.key: fill(self.rolled[0])[:MAX_TEXT]}

    def inputs(self, name: str) -> dict[str, Input[Any]]:
        return {"value": Parsed(self.label, "", str.strip)}

    def edited(self, reading: Reading, name: str, form: Any) -> tuple[Reading, str]:
        return reading.changed({name: form.value}), form.value or tr("none")

    def summary(self, reading: Values) -> str:
        return reading.text(self)


class LongTextField(TextField):
    """Free text of several lines."""

    kind = "long text"
    is_played = True

    def inputs(self, name: str) -> dict[str, Input[Any]]:
        return {"value": Parsed(self.label, "", str.strip, lines=MAX_STRING // MAX_TEXT)}

    def edited(self, reading: Reading, name: str, form: Any) -> tuple[Reading, str]:
        after, text = super().edited(reading, name, form)
        start = " ".join(text.split())
        return after, start if len(start) <= _IN_THE_LOG else f"{start[:_IN_THE_LOG]}…"


class DiceField(TextField):
    """Dice, which may name the character's values and be followed by a few words."""

    kind = "dice"
    settings = ("default", *TAPPED)

    @property
    def dice_names(self) -> list[str]:
        return [self.key]

    def dice_in(self, reading: Values, name: str) -> str:
        return reading.as_dice(self, reading.text(self))

    def edited(self, reading: Reading, name: str, form: Any) -> tuple[Reading, str]:
        try:
            reading.as_dice(self, form.value)
        except RulesError as problem:
            # So that what was typed stays, with the problem beside it.
            problem.field = "value"
            raise
        return super().edited(reading, name, form)


@dataclass
class ChoiceField(TextField):
    """One of some `options`, each with any number that formulas get for it."""

    kind = "choice"
    settings = ("default", "roll", "options", "from", *ROLLED)
    implied_by = "options"
    in_overview = True

    options: Mapping[str, Amount | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.options = amounts(self.options)

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        self.options = options_in(given, stock)
        self.default = default_in(given) or next(iter(self.options))
        if self.default not in self.options:
            raise unknown("option", self.default, self.options)

    @property
    def names(self) -> list[str]:
        return [] if all(number is None for number in self.options.values()) else [self.key]

    @property
    def as_choice(self) -> Ask | None:
        # In `1d6 + size = 8`, the 8 is a total and not an option.
        has_words = all(amount_in(option) is None for option in self.options)
        return Ask(self.key, self.label, "choice", options=self.options) if has_words else None

    def fits(self, entry: Entry) -> bool:
        return not entry.items and entry.text in self.options

    def work_out(self, reading: Values, name: str) -> Worked:
        return Worked(self.options.get(reading.text(self)) or 0)

    def roll(self, reading: Values, dice: Dice, fill: Fill) -> dict[str, str]:
        text = super().roll(reading, dice, fill)[self.key]
        return {self.key: next((each for each in self.options if slug(each) == slug(text)), text)}

    def inputs(self, name: str) -> dict[str, Input[Any]]:
        return {"value": Choice(self.label, list(self.options))}


def options_in(given: Settings, stock: StockFile | None) -> dict[str, Amount | None]:
    """The options that an author has written or named the source of, each with any number."""
    written = given.get("options") or [*dict.fromkeys(stock.names if stock else ())]
    require(written, "Give its options, or a data file to take them from.")
    if isinstance(written, Mapping):
        options = {name: amount_in(str(text)) for name, text in written.items()}
        for name in (name for name, number in options.items() if number is None):
            raise RulesError(f"The option {quoted(name)} must be given a number.")
    else:
        options = {name: amount_in(name) for name in written}
    is_clear = len({slug(each) for each in written if slug(each)}) == len(written)
    require(is_clear, "Its options must differ in their letters or digits.")
    return options
