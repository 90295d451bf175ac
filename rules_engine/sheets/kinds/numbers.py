"""The sheet fields that hold a number: a plain one, a track, a tick box and a formula."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Literal

from rules_engine import Dice, RulesError, quoted, require
from rules_engine.language import english, tr
from rules_engine.rules.amounts import (
    MAX_AMOUNT,
    Amount,
    Units,
    amount_in,
    exact,
    parts_of,
    storable,
    written,
)
from rules_engine.rules.quantity import Quantity
from rules_engine.sheets.characters import Entry
from rules_engine.sheets.field import (
    ROLLED,
    TICKS,
    Field,
    Fill,
    Settings,
    Values,
    Worked,
    default_in,
)
from rules_engine.sheets.kinds.single import SingleField
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.stock import StockFile
from rules_engine.tools import Toggle
from rules_engine.tools.forms.inputs import Input
from rules_engine.tools.screens.tracker.actions import STEPPED

_STORED = r"-?[0-9]{1,15}(?:/[1-9][0-9]{0,8})?"
# The input that has how far a number was moved by its + or −, if it was not typed.
STEP = f"{STEPPED}value"


@dataclass
class NumberField(SingleField):
    """A number or a sum of money, from `low` to `high`."""

    kind = "number"
    settings: ClassVar[Sequence[str]] = ("default", "roll", "min", "max", "exact", *ROLLED)
    is_number = True
    takes_rolls: ClassVar[Literal["dice", "words", "several"]] = "dice"

    low: Amount = -MAX_AMOUNT
    high: Amount = MAX_AMOUNT

    def __post_init__(self) -> None:
        super().__post_init__()
        self.low, self.high = exact(self.low), exact(self.high)

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        def amount(setting: str, usual: Amount, advice: str = "") -> Amount:
            text = default_in(given) if setting == "default" else str(given.get(setting, ""))
            text = TICKS.get(text.lower(), text) if setting == "default" else text
            found = amount_in(text.removesuffix("%"), self.coins) if text else usual
            if found is None or not -MAX_AMOUNT <= found <= MAX_AMOUNT:
                says = f"{quoted(setting)} must be a number, up to {MAX_AMOUNT:,}. {advice}"
                raise RulesError(says.strip())
            return storable(found)

        self.low = amount("min", self.low)
        if not self.most:
            self.high = amount("max", self.high, "Only a track's maximum can be a formula.")
        require(self.low <= self.high, "Its min is above its max.")
        text = default_in(given)
        is_formula = any(map(str.isalpha, text)) and text.lower() not in TICKS
        self.start = text if is_formula and not parts_of(text) else ""
        default = self.bounded(self.key, 0)
        default = default if self.start else amount("default", default)
        low, high = (english(written(each)) for each in (self.low, self.high))
        is_sound = self.bounded(self.key, default) == default
        require(is_sound, f"Its default must be from {low} to {high}.")
        self.default = self.stored(default)
        self.rolled = [[str(given["roll"])]] if "roll" in given else []
        has_parts = any(isinstance(each, Fraction) for each in (self.low, self.high, default))
        self.is_exact = given.get("exact", bool(self.coins) or has_parts)

    def bounds(self, name: str) -> tuple[Amount, Amount]:
        """The least and the most that may be saved under its key, or as its maximum."""
        return (self.low, self.high) if name == self.key else (0, MAX_AMOUNT)

    def bounded(self, name: str, amount: Amount) -> Amount:
        low, high = self.bounds(name)
        return max(low, min(amount, high))

    def fits(self, entry: Entry) -> bool:
        figure, _, coin = entry.text.partition(" ")
        is_amount = re.fullmatch(_STORED, figure) and (not coin or coin in self.coins)
        return bool(is_amount and not entry.items)

    def amount(self, stored: str) -> Amount:
        """What a saved text that fits is worth."""
        if " " in stored:
            return amount_in(stored, self.coins) or 0
        return exact(stored) if "/" in stored else int(stored or 0)

    def work_out(self, reading: Values, name: str) -> Worked:
        if reading.entry(self):
            return Worked(self.amount(reading.text(self)))
        return self._usual(reading)

    def _usual(self, reading: Values) -> Worked:
        """Its value while none is written."""
        if not self.start:
            return Worked(self.amount(self.default))
        worked = reading.evaluate(self, self.start)
        return worked._replace(amount=self.bounded(self.key, worked.amount))

    @property
    def rolled_dice(self) -> str:
        """The formula that it is rolled up with, if it has one."""
        return str(self.rolled[0][0]) if self.rolled else ""

    def roll(self, reading: Values, dice: Dice, fill: Fill) -> dict[str, Amount]:
        return dict.fromkeys(self.saved, reading.total(self, self.rolled_dice, dice))

    def inputs(self, name: str) -> dict[str, Input[Any]]:
        # A step is an event of its own kind, so that two players' steps add up from any value.
        def is_stepped(form: Any) -> bool:
            return bool(form.texts.get(STEP))

        label, (low, high) = self.label_of(name), self.bounds(name)
        label = f"{label}, {self.coin}" if self.coin else label
        value = Quantity(label, low, low, high, self.coins, shown=lambda form: not is_stepped(form))
        # A sum such as 1221.05 would not fit between the buttons.
        value.width = "wide" if self.coins else value.width
        step = Quantity(label, 0, -MAX_AMOUNT, MAX_AMOUNT, self.coins, shown=is_stepped)
        return {"value": value, STEP: step}

    def edited(self, reading: Reading, name: str, form: Any) -> tuple[Reading, str]:
        before, step = reading.own(name), getattr(form, STEP)
        after = reading.changed({name: before + step if step else form.value})
        now = after.own_figure(name)
        is_done = after.own(name) != before if step else after.own(name) == form.value
        require(is_done, tr("{label} stops at {value}.", label=self.label_of(name), value=now))
        return after, now


@dataclass
class TrackField(NumberField):
    """A number with a maximum. Without a formula for that, each character has their own."""

    kind = "track"
    formula_setting = "max"
    is_played = True

    low: Amount = 0

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        self.most = str(given.get("max", ""))
        super().configure(given, stock, coins)
        # With no default, it starts full.
        self.default = self.default if str(given.get("default", "")) else ""

    @property
    def names(self) -> list[str]:
        return [self.key, self.most_name]

    @property
    def saved(self) -> list[str]:
        return [self.key] if self.most else self.names

    def work_out(self, reading: Values, name: str) -> Worked:
        if name != self.key and self.most:
            return reading.evaluate(self, self.most)
        text, now = reading.text(self), super().work_out(reading, name)
        if name == self.key:
            if fault := now.fault or reading.fault(self.most_name):
                return now if text else Worked(0, fault)
            most = reading.value(self.most_name)
            is_full = not text or (reading.hero.is_unfinished and not (self.most or self.within))
            return Worked(max(self.low, most if is_full else min(now.amount, most)))
        if own := reading.entry(self, name):
            return Worked(self.amount(own.text))
        usual = self._usual(reading)
        return usual._replace(amount=max(now.amount, usual.amount))

    def held(self, reading: Values, name: str) -> Amount:
        # What is over a maximum that an effect has lowered is there again when that ends.
        own = reading.own(name)
        return max(own, reading.unaffected.own(name)) if name == self.key else own

    def overflows(self, reading: Values) -> bool:
        entry = reading.entry(self)
        return bool(entry and self.amount(entry.text) != self.held(reading, self.key))


@dataclass
class CheckField(NumberField):
    """A tick box, which is worth 1 or 0."""

    kind = "check"
    settings = ("default", *ROLLED)
    is_played = True

    low: Amount = 0
    high: Amount = 1

    def bounded(self, name: str, amount: Amount) -> Amount:
        return super().bounded(name, amount // 1)

    def fits(self, entry: Entry) -> bool:
        return not entry.items and entry.text in ("0", "1")

    def inputs(self, name: str) -> dict[str, Input[Any]]:
        return {"value": Toggle(self.label)}

    def edited(self, reading: Reading, name: str, form: Any) -> tuple[Reading, str]:
        # Translators: The two states of a tick box.
        return reading.changed({name: int(form.value)}), (tr("off"), tr("on"))[form.value]

    def change_in_words(self, before: Values, after: Values, name: str) -> str:
        return f"{self.label}: {tr('on') if after.own(name) else tr('off')}"

    def summary(self, reading: Values) -> str:
        return tr("yes") if reading.value(self.key) else tr("no")


class FormulaField(Field):
    """A number that is worked out from others, and never saved."""

    kind = implied_by = formula_setting = "formula"
    settings = ("formula", "exact", *ROLLED)

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        self.formula = str(given.get("formula", ""))
        require(self.formula, "Give its formula.")
        self.is_exact = given.get("exact", bool(self.coins))

    @property
    def saved(self) -> list[str]:
        return []

    def fits(self, entry: Entry) -> bool:
        return False

    def work_out(self, reading: Values, name: str) -> Worked:
        return reading.evaluate(self, self.formula)
