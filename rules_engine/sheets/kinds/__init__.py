"""The kinds of sheet field. To add one, subclass `Field`, list it here and extend the schema."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.kinds.numbers import CheckField, FormulaField, NumberField, TrackField
from rules_engine.sheets.kinds.words import ChoiceField, TextField

KINDS: Mapping[str, type[Field]] = {
    each.kind: each
    for each in (
        NumberField,
        TrackField,
        CheckField,
        FormulaField,
        TextField,
        ChoiceField,
        ListField,
    )
}


def field_data(field: Field) -> Any:
    """A field as its page has it, where a fraction is text."""
    return json.loads(json.dumps({"kind": field.kind, **asdict(field)}, default=str))


def field_in(data: Mapping[str, Any]) -> Field:
    """Read a field from a page."""
    return KINDS[data["kind"]](**{name: each for name, each in data.items() if name != "kind"})
