"""The kinds of sheet field. To add one, subclass `Field`, list it here and extend the schema."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import MISSING, asdict, fields
from typing import Any

from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.kinds.look_ups import LookUpField
from rules_engine.sheets.kinds.marks import BoxesField, DotsField, ProgressField
from rules_engine.sheets.kinds.numbers import CheckField, FormulaField, NumberField, TrackField
from rules_engine.sheets.kinds.rows import RowsField
from rules_engine.sheets.kinds.words import ChoiceField, DiceField, LongTextField, TextField
from rules_engine.sheets.stock import Column, Stocked

KINDS: Mapping[str, type[Field]] = {
    each.kind: each
    for each in (
        NumberField,
        TrackField,
        CheckField,
        FormulaField,
        TextField,
        ChoiceField,
        # Rows may have `slots` too, so they are looked for first.
        RowsField,
        ListField,
        DotsField,
        BoxesField,
        ProgressField,
        ChoicesField,
        LongTextField,
        DiceField,
        LookUpField,
    )
}


def field_data(field: Field) -> Any:
    """A field as its page has it, where a fraction is text. Its empty settings are left out."""
    empty = {each.name for each in fields(field) if each.default in ("", (), False, MISSING)}
    settings = {each.name: getattr(field, each.name) for each in fields(field)}
    data = {name: each for name, each in settings.items() if each or name not in empty}
    return json.loads(json.dumps({"kind": field.kind, **data}, default=_as_data))


def field_in(data: Mapping[str, Any]) -> Field:
    """Read a field from a page."""
    settings = {name: each for name, each in data.items() if name != "kind"}
    settings |= {"fields": [*map(field_in, data["fields"])]} if "fields" in data else {}
    settings["stock"] = {name: Stocked.read(each) for name, each in data.get("stock", {}).items()}
    settings["columns"] = {key: Column.read(each) for key, each in data.get("columns", {}).items()}
    return KINDS[data["kind"]](**settings)


def _as_data(value: object) -> object:
    if isinstance(value, Field):
        return field_data(value)
    if isinstance(value, Stocked):
        return value.written()
    return asdict(value) if isinstance(value, Column) else str(value)
