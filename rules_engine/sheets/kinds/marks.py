"""The sheet fields that are marked and not written: dots, a row of boxes and a progress track."""

from __future__ import annotations

from dataclasses import dataclass

from rules_engine import require
from rules_engine.language import tr
from rules_engine.rules.amounts import Amount, Units, amount_in
from rules_engine.sheets.field import ROLLED, Settings, Values, Worked
from rules_engine.sheets.kinds.numbers import NumberField, TrackField
from rules_engine.sheets.stock import StockFile

MAX_MARKS = 40


@dataclass
class DotsField(NumberField):
    """A rating, of so many dots out of `high`."""

    kind = "dots"
    settings = ("default", "roll", "min", "max", *ROLLED)

    low: Amount = 0
    high: Amount = 5

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        super().configure(given, stock, coins)
        is_sound = self.low >= 0 and self.high in range(1, MAX_MARKS + 1) and not self.is_exact
        require(is_sound, f"Dots are whole numbers from 0 to at most {MAX_MARKS}.")

    def bounded(self, name: str, amount: Amount) -> Amount:
        return super().bounded(name, amount // 1)


class BoxesField(TrackField):
    """A track that starts empty, and is filled a box at a time."""

    kind = "boxes"
    settings = ("default", "roll", "max", *ROLLED)

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        require("max" in given, "Say how many boxes it has, with “max”.")
        super().configure({"default": "0", **given}, stock, coins)
        is_sound = (amount_in(self.most) or 0) <= MAX_MARKS
        require(is_sound, f"A row has at most {MAX_MARKS} boxes. For more, use a track.")

    def bounded(self, name: str, amount: Amount) -> Amount:
        return super().bounded(name, amount // 1)


@dataclass
class ProgressField(NumberField):
    """So many `boxes`, each filled by so many `ticks`. Its value is the boxes that are full.

    Attributes:
        step: The formula for the ticks that one mark of progress is.
    """

    kind = "progress"
    settings = ("boxes", "ticks", "step", *ROLLED)
    is_played = True

    boxes: int = 10
    ticks: int = 4
    step: str = "1"

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        self.boxes, self.ticks = given.get("boxes", self.boxes), given.get("ticks", self.ticks)
        self.step = str(given.get("step", self.step))

    @property
    def ticks_name(self) -> str:
        """What formulas call all its ticks, which are what is saved."""
        return f"{self.key}_ticks"

    @property
    def step_name(self) -> str:
        """What formulas call its step."""
        return f"{self.key}_step"

    @property
    def names(self) -> list[str]:
        return [self.key, self.ticks_name, self.step_name]

    @property
    def saved(self) -> list[str]:
        return [self.ticks_name]

    @property
    def formulas(self) -> dict[str, str]:
        return super().formulas | {"step": self.step}

    def formula_for(self, name: str) -> str:
        own = {self.key: f"floor({self.ticks_name} / {self.ticks})", self.step_name: self.step}
        return own.get(name) or super().formula_for(name)

    def label_of(self, name: str) -> str:
        # Translators: The label is that of a progress track. Several ticks fill one of its boxes.
        return tr("{label} ticks", label=self.label) if name == self.ticks_name else self.label

    def bounds(self, name: str) -> tuple[Amount, Amount]:
        return 0, self.boxes * self.ticks

    def bounded(self, name: str, amount: Amount) -> Amount:
        return super().bounded(name, amount // 1)

    def work_out(self, reading: Values, name: str) -> Worked:
        if name != self.ticks_name:
            return reading.evaluate(self, self.formula_for(name))
        entry = reading.entry(self, name)
        return Worked(self.amount(entry.text) if entry else 0)

    def summary(self, reading: Values) -> str:
        return f"{reading.figure(self.key)}/{self.boxes}"
