"""Finds the kind of each field that an author wrote, and has that kind read its settings."""

from macros.recognise.sheets.stock import Stock, units_in
from rules_engine.rules.amounts import Units
from rules_engine.sheets.field import Field, Settings
from rules_engine.sheets.kinds import KINDS
from rules_engine.words import sentence

_COINS = "coins"


def kind_of(given: Settings) -> type[Field]:
    """A field's kind. Money is a number, or a formula if it has one."""
    if given.get("type") == _COINS:
        return KINDS["formula" if "formula" in given else "number"]
    implied = (kind for kind in KINDS.values() if kind.implied_by and kind.implied_by in given)
    return KINDS[given["type"]] if "type" in given else next(implied, KINDS["number"])


def stray_settings(given: Settings) -> list[str]:
    """The settings that a field of its kind does not take."""
    taken = {"type", "label", "was", *kind_of(given).settings}
    return [each for each in given if each not in taken]


def own_units(given: Settings) -> list[str]:
    """The units that a number's own settings are written in."""
    texts = (str(given[each]) for each in ("default", "min", "max") if each in given)
    return units_in(texts) if kind_of(given).is_number else []


def read_field(name: str, given: Settings, stock: Stock | None, coins: Units) -> Field:
    """A field, with all but what its `roll` takes from tables."""
    label = given.get("label") or sentence(name.replace("_", " "))
    was = [each.lower() for each in as_list(given.get("was", []))]
    is_money = given.get("type") == _COINS or coins.keys() & set(own_units(given))
    field = kind_of(given)(name.lower(), label, was, coins if is_money else {})
    field.configure(given, stock, coins)
    return field


def as_list(names: str | list[str]) -> list[str]:
    """One name or several."""
    return [names] if isinstance(names, str) else names
