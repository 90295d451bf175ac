"""The input for an amount, which may be a fraction or a sum of coins."""

from __future__ import annotations

from typing import Unpack

from rules_engine import RulesError
from rules_engine.language import current, tr
from rules_engine.rules.amounts import Amount, Units, read_by_reader, storable, written
from rules_engine.tools.forms.inputs import Filled, Input, Layout, stepper
from rules_engine.views.markup import Html, tag
from rules_engine.words import plain


class Quantity(Input[Amount]):
    """An exact amount within bounds, which may be typed in any of its `units`."""

    width = "small"

    def __init__(
        self,
        label: str,
        default: Amount,
        low: Amount,
        high: Amount,
        units: Units | None = None,
        **layout: Unpack[Layout],
    ) -> None:
        super().__init__(label, str(default), **layout)
        self.low, self.high, self.units = low, high, units

    def describe(self) -> str:
        return f"a number from {written(self.low)} to {written(self.high)}"

    def read(self, text: str, form: Filled) -> Amount:
        amount = read_by_reader(text, self.units)
        if amount is not None and self.low <= amount <= self.high:
            return storable(amount)
        bounds = {"low": written(self.low), "high": written(self.high)}
        raise RulesError(
            tr("{label} must be a number from {low} to {high}.", label=self.label, **bounds)
        )

    def settled(self, text: str, form: Filled) -> str:
        # An event must read the same in every language, as 9/8 does and 1.125 does not.
        amount = read_by_reader(text, self.units)
        return text if amount is None else str(amount)

    def control(self, text: str, form: Filled, **attributes: object) -> Html:
        # A browser's own field for numbers drops keys without a word, so that 1/2 becomes 12.
        # An iPhone's keys for decimals have no minus, so a number below zero gets all the keys.
        attributes |= {
            "inputmode": None if text.startswith("-") else "decimal",
            "data_point": current().signs[0],
            "data_low": f"{float(self.low):.9g}",
            "data_high": f"{float(self.high):.9g}",
        }
        return stepper(tag("input", type="text", value=text, autocomplete="off", **attributes))


def as_typed(amount: Amount) -> str:
    """An amount as its field holds it."""
    return plain(str(written(amount)))
