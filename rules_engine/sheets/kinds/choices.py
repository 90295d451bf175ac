"""The sheet field with several options, of which any number can be on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rules_engine import Dice, require, unknown
from rules_engine.language import tr
from rules_engine.rules.amounts import Amount, Units
from rules_engine.sheets.characters import Entry
from rules_engine.sheets.field import Fill, Settings, Values, Worked
from rules_engine.sheets.kinds.single import SingleField
from rules_engine.sheets.kinds.words import options_in
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.stock import FROM, StockFile, amounts
from rules_engine.tools import Toggle
from rules_engine.tools.forms.inputs import Input
from rules_engine.words import slug


@dataclass
class ChoicesField(SingleField):
    """Each option is saved as a tick box is. Its value is the sum of those that are on.

    Attributes:
        options: Each with its number. One that has none counts as 1.
        starting: The options that are on to begin with.
    """

    kind = "choices"
    settings = ("default", "roll", "options", "max", *FROM)
    formula_setting = "max"
    is_number = is_played = True
    takes_rolls = "several"

    options: Mapping[str, Amount | None] = field(default_factory=dict)
    starting: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.options = amounts(self.options)

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        self.options, self.most = options_in(given, stock), str(given.get("max", ""))
        self.stock = stock.read(coins)[0] if stock else {}
        require(not (self.most and self.most_name in self.by_name), "Rename the option “Max”.")
        default = given.get("default") or []
        self.starting = [default] if isinstance(default, str) else [*default]
        for option in (each for each in self.starting if each not in self.options):
            raise unknown("option", option, self.options)

    def name_of(self, option: str) -> str:
        """What formulas and saves call an option."""
        return f"{self.key}_{slug(option).replace('-', '_')}"

    @cached_property
    def by_name(self) -> dict[str, str]:
        """Each option under that name."""
        return {self.name_of(option): option for option in self.options}

    @property
    def names(self) -> list[str]:
        return [self.key, *([self.most_name] if self.most else []), *self.by_name]

    @property
    def saved(self) -> list[str]:
        return [*self.by_name]

    def label_of(self, name: str) -> str:
        return self.by_name.get(name) or super().label_of(name)

    def formula_for(self, name: str) -> str:
        return self.most if name == self.most_name else ""

    def fits(self, entry: Entry) -> bool:
        return not entry.items and entry.text in ("0", "1")

    def is_nothing(self, entry: Entry) -> bool:
        return entry.text == "0" and entry.key.startswith(f"{self.key}_")

    def bounded(self, name: str, amount: Amount) -> Amount:
        return int(amount >= 1)

    def chosen(self, reading: Values) -> list[str]:
        """The options that a character has ticked."""
        return [option for name, option in self.by_name.items() if reading.own(name)]

    def work_out(self, reading: Values, name: str) -> Worked:
        if name in self.by_name:
            entry = reading.entry(self, name)
            return Worked(int(entry.text if entry else self.by_name[name] in self.starting))
        if name == self.most_name:
            return reading.evaluate(self, self.most)
        numbers = (self.options[option] for option in self.chosen(reading))
        return Worked(sum(1 if number is None else number for number in numbers))

    def roll(self, reading: Values, dice: Dice, fill: Fill) -> dict[str, Amount]:
        rolled = {self.name_of(self.rolled_entry(recipe, dice, fill)) for recipe in self.rolled}
        return {
            name: int(name in rolled)
            for name in self.by_name
            if name in rolled or reading.own(name)
        }

    def inputs(self, name: str) -> dict[str, Input[Any]]:
        return {"value": Toggle(self.by_name[name])}

    def edited(self, reading: Reading, name: str, form: Any) -> tuple[Reading, str]:
        after = reading.changed({name: int(form.value)})
        if self.most and form.value:
            says = tr(
                "{label} stops at {value}.", label=self.label, value=after.figure(self.most_name)
            )
            require(after.own(self.key) <= after.value(self.most_name), says)
        return after, (tr("off"), tr("on"))[form.value]

    def change_in_words(self, before: Values, after: Values, name: str) -> str:
        return f"{self.by_name[name]}: {tr('on') if after.own(name) else tr('off')}"

    def summary(self, reading: Values) -> str:
        return ", ".join(self.chosen(reading))
