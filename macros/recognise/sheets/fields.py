"""Reads one field of a sheet, as its author wrote it."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from macros.recognise.sheets.stock import Stock, units_in
from rules_engine import RulesError, quoted, require, unknown
from rules_engine.language import english
from rules_engine.rules.amounts import MAX_AMOUNT, Amount, Units, amount_in, storable, written
from rules_engine.sheets.model import Field, Kind
from rules_engine.words import sentence, slug

Written = Mapping[str, Any]

NUMBERS = (Kind.NUMBER, Kind.TRACK, Kind.CHECK)
_COINS = "coins"
_TICKS = {"true": "1", "false": "0"}
_IMPLIED = {"formula": Kind.FORMULA, "options": Kind.CHOICE, "slots": Kind.LIST}
_SETTINGS = {
    Kind.NUMBER: {"default", "roll", "min", "max", "exact"},
    Kind.TRACK: {"default", "roll", "min", "max", "exact"},
    Kind.TEXT: {"default", "roll"},
    Kind.CHOICE: {"default", "roll", "options", "from"},
    Kind.CHECK: {"default"},
    Kind.LIST: {"roll", "slots", "from"},
    Kind.FORMULA: {"formula", "exact"},
}


def kind_of(given: Written) -> Kind:
    """A field's kind. Money is a number, or a formula if it has one."""
    if given.get("type") == _COINS:
        return Kind.FORMULA if "formula" in given else Kind.NUMBER
    implied = (kind for setting, kind in _IMPLIED.items() if setting in given)
    return Kind(given["type"]) if "type" in given else next(implied, Kind.NUMBER)


def stray_settings(given: Written) -> list[str]:
    """Those that a field of its kind does not take."""
    return [
        each for each in given if each not in {"type", "label", "was", *_SETTINGS[kind_of(given)]}
    ]


def own_units(given: Written) -> list[str]:
    """The units that a number's own settings are written in."""
    texts = (str(given[each]) for each in ("default", "min", "max") if each in given)
    return units_in(texts) if kind_of(given) in NUMBERS else []


def read_field(name: str, given: Written, stock: Stock | None, coins: Units) -> Field:
    """A field, with all but what its `roll` takes from tables."""
    kind, default = kind_of(given), str(given.get("default", ""))
    field = Field(name.lower(), kind, given.get("label") or sentence(name.replace("_", " ")))
    field.was = [each.lower() for each in as_list(given.get("was", []))]
    field.default = _TICKS.get(default.lower(), default) if kind in NUMBERS else default
    field.formula = str(given.get("formula", ""))
    require(field.formula or kind is not Kind.FORMULA, "Give its formula.")
    if given.get("type") == _COINS or coins.keys() & set(own_units(given)):
        field.coins = coins
    if kind in (Kind.TRACK, Kind.LIST):
        field.most = str(given.get("max", given.get("slots", "")))
    has_parts = kind in NUMBERS and _read_bounds(field, given)
    field.is_exact = given.get("exact", bool(field.coins) or has_parts)
    if kind is Kind.LIST and stock:
        field.stock, field.columns = stock.items(coins), stock.columns(coins)
    if kind is Kind.CHOICE:
        _read_options(field, given.get("options") or [*dict.fromkeys(stock.names if stock else ())])
    return field


def _read_bounds(field: Field, given: Written) -> bool:
    """Give a number its bounds, its default and its roll. Tell whether any is a fraction."""

    def amount(setting: str, usual: Amount, advice: str = "") -> Amount:
        text = field.default if setting == "default" else str(given.get(setting, ""))
        found = amount_in(text, field.coins) if text else usual
        if found is None or not -MAX_AMOUNT <= found <= MAX_AMOUNT:
            says = f"{quoted(setting)} must be a number, up to {MAX_AMOUNT:,}. {advice}"
            raise RulesError(says.strip())
        return storable(found)

    field.low = amount("min", -MAX_AMOUNT if field.kind is Kind.NUMBER else 0)
    if field.kind is not Kind.TRACK:
        most = 1 if field.kind is Kind.CHECK else MAX_AMOUNT
        field.high = amount("max", most, "Only a track's maximum can be a formula.")
    require(field.low <= field.high, "Its min is above its max.")
    default = amount("default", max(field.low, min(0, field.high)))
    low, high = (english(written(each)) for each in (field.low, field.high))
    is_sound = field.kind is not Kind.CHECK or default in (0, 1)
    require(
        is_sound and field.low <= default <= field.high,
        f"Its default must be from {low} to {high}.",
    )
    # A track with no default starts full.
    field.default = field.stored(default) if field.default or field.kind is not Kind.TRACK else ""
    field.rolled = [[str(given["roll"])]] if "roll" in given else []
    return any(isinstance(each, Fraction) for each in (field.low, field.high, default))


def _read_options(field: Field, options: list[str] | Mapping[str, object]) -> None:
    require(options, "Give its options, or a data file to take them from.")
    if isinstance(options, Mapping):
        field.options = {name: amount_in(str(text)) for name, text in options.items()}
        for name in (name for name, number in field.options.items() if number is None):
            raise RulesError(f"The option {quoted(name)} must be given a number.")
    else:
        field.options = {name: amount_in(name) for name in options}
    is_clear = len({slug(each) for each in options if slug(each)}) == len(options)
    require(is_clear, "Its options must differ in their letters or digits.")
    field.default = field.default or next(iter(options))
    if field.default not in field.options:
        raise unknown("option", field.default, field.options)


def as_list(names: str | list[str]) -> list[str]:
    """One name or several."""
    return [names] if isinstance(names, str) else names
