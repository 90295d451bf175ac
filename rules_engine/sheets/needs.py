"""Finds the values that each of a sheet's values is worked out from."""

from __future__ import annotations

from typing import NamedTuple

from rules_engine.sheets.model import Sheet


class Value(NamedTuple):
    """A name on the sheet, or in each of the rows that it is `within`."""

    within: str
    name: str


def needed_by(sheet: Sheet, value: Value) -> list[Value]:
    """Those that its formula, its sum and the effects on it name."""
    own, name = sheet.seen_from(value.within), value.name
    field = own.field_of(name)
    is_capped = name == field.key and field.most_name in field.names and field.takes_rolls == "dice"
    names = [field.most_name] if is_capped else own.needs(field.formula_for(name), field)
    start = own.needs(field.start, field) if name in field.saved else ()
    found = [_value(own, each) for each in (*names, *start, *field.reads)]
    if summed := field.sums(name):
        found.append(Value(field.key, summed))
    for effect in own.effects_on(name):
        scope = sheet.seen_from(effect.within)
        named = (*scope.formula(effect.condition).names, *scope.needs(effect.formula, field))
        found += [_value(scope, each) for each in named if each != name]
    return found


def _value(scope: Sheet, name: str) -> Value:
    return Value(scope.field_of(name).within, name)
