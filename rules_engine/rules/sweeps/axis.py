"""Chooses the values that an input is swept over."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules_engine.dice.bands import Band, read_bands
from rules_engine.errors import quoted, require, unknown
from rules_engine.rules.amounts import MAX_AMOUNT, Amount, exact, written
from rules_engine.rules.model import Ask, Rule
from rules_engine.rules.sweeps.versions import Version, input_name
from rules_engine.rules.views.figures import yes_or_no
from rules_engine.views.trends import round_numbers
from rules_engine.words import sentence

MAX_POINTS = 40
# How far a number with no bounds is swept, at the least.
_USUAL_REACH = 10


class Axis(NamedTuple):
    """An input and its values. `skips` says that there were too many for all to be shown."""

    ask: Ask
    values: Sequence[Amount | str]
    skips: bool = False

    @property
    def labels(self) -> list[str]:
        """What a reader calls each value."""
        return [label_of(self.ask, value) for value in self.values]


def label_of(ask: Ask, value: Amount | str) -> str:
    """A number, the name of an option, or whether a check is ticked."""
    if ask.kind == "check":
        return yes_or_no(value)
    return value if isinstance(value, str) else written(value)


def sweepable(rule: Rule) -> dict[str, Ask]:
    """A rule's inputs, and then the values that it borrows."""
    borrowed = {name: Ask(name, sentence(name.replace("_", " "))) for name in rule.borrows}
    return {**rule.asks, **borrowed}


def axis_of(versions: Sequence[Version], over: str, span: str = "") -> Axis:
    """Every value that either version allows, or those in a `span` such as `0-3` or `1, 5, 9`."""
    name, known = input_name(over), [sweepable(each.rule) for each in versions]
    is_dice = any(name in each.rule.dice_asks for each in versions)
    require(not is_dice, f"{quoted(name)} holds dice, so it cannot be swept. Give it one value.")
    if not (asks := [each[name] for each in known if name in each]):
        raise unknown("input", over, {name for each in known for name in each})
    ask = asks[-1]
    if ask.kind != "number":
        require(not span, f"Only a number takes a range, and {quoted(name)} is a {ask.kind}.")
        options = [*dict.fromkeys(option for each in asks for option in each.options)]
        return Axis(ask, options or [0, 1])
    held = [Ask(name, name).read(each.values[name]) for each in versions if name in each.values]
    usual = held[-1] if held else ask.default
    low, high = _ends(min(each.low for each in asks), max(each.high for each in asks), usual)
    # An input that is written with fractions is swept in them.
    parts = 1 if span else math.lcm(low.denominator, high.denominator, ask.default.denominator)
    whole = Band(math.floor(low * parts), math.ceil(high * parts))
    bands = [_closed(band, whole) for band in read_bands(span)] if span else [whole]
    steps = _thinned(bands)
    skips = any(sum(map(band.holds, steps)) <= band.high - band.low for band in bands)
    return Axis(ask, [exact(Fraction(step, parts)) for step in steps], skips)


def _ends(low: Amount, high: Amount, usual: Amount) -> tuple[Amount, Amount]:
    """Bounds, with one that is missing put well past the usual value."""
    if low == -MAX_AMOUNT:
        low = max(low, min(0, 2 * usual, high - _USUAL_REACH))
    if high == MAX_AMOUNT:
        high = min(high, max(2 * usual, max(low, 0) + _USUAL_REACH))
    return low, high


def _closed(band: Band, whole: Band) -> Band:
    """A range such as `10+`, ended where the input ends."""
    if not band.is_open:
        return band
    if band.high > -band.low:
        return Band(band.low, max(band.low, whole.high))
    return Band(min(band.high, whole.low), band.high)


def _thinned(bands: Sequence[Band]) -> list[int]:
    """All of their numbers if those fit, or else the round ones and the ends."""
    share = MAX_POINTS // len(bands)
    if sum(high - low + 1 for low, high in bands) <= MAX_POINTS:
        return sorted({n for low, high in bands for n in range(low, high + 1)})
    require(share > 2, f"A sweep has at most {MAX_POINTS} values. List fewer.")
    return sorted({n for band in bands for n in (*band, *round_numbers(*band, share - 2))})
