"""Puts a field's value and its name into words, for the screen and for paper alike."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine import RulesError
from rules_engine.dice.letter import lettered
from rules_engine.language import run_on, tr
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.words import DiceField
from rules_engine.sheets.reading import Reading


def signed(reading: Reading, name: str) -> str:
    """A value with a + unless it is below 0."""
    is_plain = reading.fault(name) or reading.value(name) < 0
    return reading.figure(name) if is_plain else f"+{reading.figure(name)}"


def in_words(reading: Reading, field: Field) -> str:
    """A field's value in a few words. If it has a modifier, that is the one that matters."""
    if isinstance(field, DiceField):
        return lettered(dice_of(reading, field))
    if field.modifier:
        return signed(reading, field.modifier_name)
    return signed(reading, field.key) if field.is_signed else field.summary(reading)


def subtitle_of(reading: Reading, keys: Sequence[str]) -> str:
    """Some fields in a line under a name. Words stand alone, and a number follows its label."""
    fields = (reading.sheet.fields[key] for key in keys)
    said = ((each.label, each.summary(reading)) for each in fields)
    parts = (text if text[:1].isalpha() else f"{label} {text}" for label, text in said if text)
    return run_on(parts, " · ")


def dice_of(reading: Reading, field: DiceField) -> str:
    """Dice with the character's numbers in them, or as they were written if they cannot be read."""
    try:
        return reading.dice(field.key)
    except RulesError:
        return reading.text(field)


def label_in_full(field: Field, name: str) -> str:
    """What a formula's reader calls one of a field's values, where a modifier is not its field."""
    if name == field.modifier_name:
        # Translators: What a stat adds to a roll, as in "Strength modifier".
        return tr("{label} modifier", label=field.label)
    return field.label_of(name)
