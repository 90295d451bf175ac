"""Draws a few of a character's values in a line, only to be read."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine.sheets.field import Field
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.figures import figure
from rules_engine.views.markup import Html, tag


def glance(reading: Reading, fields: Sequence[Field]) -> Html | None:
    """Each field's value under its label."""
    values = [
        tag("span", tag("small", each.label), " ", _value(reading, each), " ") for each in fields
    ]
    return tag("span.rb-glance", values) if values else None


def _value(reading: Reading, field: Field) -> Html:
    is_words = field.kind in ("text", "long text", "choice", "choices", "check")
    words = tag("span.rb-written", field.summary(reading) or "—")
    return words if is_words and not field.modifier else figure(reading, field)
