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
    default_in,
    unworkable,
)
from rules_engine.sheets.kinds.single import SingleField
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.stock import FROM, UNCHOSEN, Stocked, StockFile, amounts
from rules_engine.tools import Choice, OptionalChoice, Parsed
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
        return after, shortened(text)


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
        # This refuses what cannot be rolled.
        reading.as_dice(self, form.value)
        return super().edited(reading, name, form)


@dataclass
class ChoiceField(TextField):
    """One of some `options`, each with any number that formulas get for it.

    An option from a source brings what it has in each column too.
    """

    kind = "choice"
    settings = ("default", "roll", "options", "optional", *FROM, *ROLLED)
    implied_by = "options"
    in_overview = True

    options: Mapping[str, Amount | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.options = amounts(self.options)

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        self.options = options_in(given, stock)
        self.stock, self.columns = stock.read(coins) if stock else ({}, {})
        default = default_in(given)
        none = next((each for each in self.options if slug(each) == slug(UNCHOSEN)), "")
        # A data file's first row is the default, as the first of an author's own options is.
        is_optional = given.get("optional", bool(stock and not stock.is_of_files))
        self.is_optional = is_optional and not none
        self.default = default or (none if is_optional else next(iter(self.options)))
        if default and default not in self.options:
            raise unknown("option", default, self.options)

    @property
    def names(self) -> list[str]:
        has_numbers = any(number is not None for number in self.options.values())
        return [*([self.key] if has_numbers else []), *self.column_names(of_dice=False)]

    @property
    def place_name(self) -> str:
        """The name of the chosen option's place, which a change sets as it would any number."""
        return f"{self.key}__place"

    def name_for(self, option: str) -> str:
        """A name for the place of an option, so that a change can choose it."""
        name = f"{self.key}__{self._in_order.index(option)}"
        self.worded |= {self.place_name: self.label, name: option or UNCHOSEN}
        return name

    @property
    def _in_order(self) -> list[str]:
        return [*([""] if self.is_optional else []), *self.options]

    @property
    def settable(self) -> list[str]:
        return [self.place_name] if self.worded else []

    def given_number(self, reading: Values, name: str, amount: Amount) -> tuple[str, str]:
        options = self._in_order
        return self.key, options[max(0, min(amount // 1, len(options) - 1))]

    def change_in_words(self, before: Values, after: Values, name: str) -> str:
        return f"{self.label}: {after.text(self) or tr('none')}"

    @property
    def dice_names(self) -> list[str]:
        return self.column_names(of_dice=True)

    @property
    def as_choice(self) -> Ask | None:
        # In `1d6 + size = 8`, the 8 is a total and not an option.
        has_words = all(amount_in(option) is None for option in self.options)
        none = 0 if self.key in self.names else None
        options = {**self.options, UNCHOSEN: none} if self.is_optional else self.options
        return Ask(self.key, self.label, "choice", options=options) if has_words else None

    def has_fractions(self, name: str) -> bool:
        return any(each.has_fraction(self.column_of(name)) for each in self.stock.values())

    def is_used(self, name: str) -> bool:
        # A column's fault shows in whatever is worked out from it.
        return not self.column_of(name)

    def fits(self, entry: Entry) -> bool:
        is_offered = entry.text in self.options or (self.is_optional and not entry.text)
        return not entry.items and is_offered

    def about(self, reading: Values) -> Stocked:
        return self.stocked(reading.text(self))

    def work_out(self, reading: Values, name: str) -> Worked:
        if name == self.place_name:
            return Worked(self._in_order.index(reading.text(self)))
        if name in self.worded:
            return Worked(int(name.rpartition("_")[2]))
        if name == self.key:
            return Worked(self.options.get(reading.text(self)) or 0)
        number = self.about(reading).numbers.get(self.column_of(name), 0)
        if number is None:
            return Worked(0, unworkable(self, self._lacking(reading, name)))
        return Worked(number)

    def dice_in(self, reading: Values, name: str) -> str:
        if (dice := self.about(reading).dice.get(self.column_of(name), "")) is None:
            raise self._lacking(reading, name)
        return dice

    def _lacking(self, reading: Values, name: str) -> RulesError:
        return RulesError(self.columns[self.column_of(name)].lacking(reading.text(self)))

    def roll(self, reading: Values, dice: Dice, fill: Fill) -> dict[str, str]:
        text = self.rolled_entry(self.rolled[0], dice, fill)[:MAX_TEXT]
        return {self.key: next((each for each in self.options if slug(each) == slug(text)), text)}

    def inputs(self, name: str) -> dict[str, Input[Any]]:
        kind = OptionalChoice[str] if self.is_optional else Choice[str]
        return {"value": kind(self.label, list(self.options))}

    def edited(self, reading: Reading, name: str, form: Any) -> tuple[Reading, str]:
        return reading.changed({name: form.value or ""}), form.value or tr("none")


def options_in(given: Settings, stock: StockFile | None) -> dict[str, Amount | None]:
    """The options that an author has written or named the source of, each with any number."""
    written = given.get("options") or [*dict.fromkeys(stock.names if stock else ())]
    require(written, "Give its options, or take them “from” a data file or the book.")
    if isinstance(written, Mapping):
        options = {name: amount_in(str(text)) for name, text in written.items()}
        for name in (name for name, number in options.items() if number is None):
            raise RulesError(f"The option {quoted(name)} must be given a number.")
    else:
        options = {name: amount_in(name) for name in written}
    is_clear = len({slug(each) for each in written if slug(each)}) == len(written)
    require(is_clear, "Its options must differ in their letters or digits.")
    return options


def shortened(text: str) -> str:
    """As much of a text as a line in the log has room for."""
    start = " ".join(text.split())
    return start if len(start) <= _IN_THE_LOG else f"{start[:_IN_THE_LOG]}…"
