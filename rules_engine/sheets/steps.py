"""Finds the steps in which a character is made, whether or not the sheet's author wrote any."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from rules_engine.language import run_on, tr
from rules_engine.sheets.arrangement import Arrangement
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.words import LongTextField
from rules_engine.sheets.model import NAME, Sheet, Step
from rules_engine.sheets.needs import Value, needed_by

# A section with more fields than this is cut into several steps.
_LONGEST = 18
# On a sheet with no sections, so many fields of words are asked for with the name.
_WITH_THE_NAME = 5


def steps_of(sheet: Sheet, layout: Arrangement) -> list[Step]:
    """The author's steps, or else one for each section. One of them asks for the name."""
    if not sheet.steps:
        return [*_from_sections(sheet, layout)]
    first, *rest = sheet.steps
    is_named = any(NAME in each.keys for each in sheet.steps)
    return [first if is_named else first._replace(keys=[NAME, *first.keys]), *rest]


def _from_sections(sheet: Sheet, layout: Arrangement) -> Iterator[Step]:
    """The subtitle goes with the name. Vitals come last, since they tend to hang on the stats."""
    left = {key for key, each in sheet.fields.items() if _is_chosen(each, layout)}

    def taken(keys: Sequence[str]) -> list[str]:
        own = [key for key in dict.fromkeys(keys) if key in left]
        left.difference_update(own)
        return own

    # Translators: The first step in making a character.
    yield Step(tr("Who are you?"), "", [NAME, *taken(layout.subtitle or _identity(sheet))])
    sections = [(e.title, taken([k for g in e.groups for k in g.keys])) for e in layout.sections]
    if len(sections) == 1 and not sheet.sections:
        sections = [(tr("Stats"), sections[0][1])]
    sections = [each for each in sections if each[1]] or [(tr("Stats"), [])]
    sections[0][1].extend(taken(layout.vitals))
    for title, keys in (each for each in sections if each[1]):
        size = math.ceil(len(keys) / math.ceil(len(keys) / _LONGEST))
        for number, start in enumerate(range(0, len(keys), size), 1):
            called = run_on([title, str(number)]) if number > 1 else title
            yield Step(called, "", keys[start : start + size])


def _identity(sheet: Sheet) -> list[str]:
    """The first few lines of text and choices among words, if the author has placed nothing."""
    words = (e for e in sheet.fields.values() if e.kind in ("text", "choice") and not e.names)
    return [] if sheet.sections else [each.key for each in words][:_WITH_THE_NAME]


def _is_chosen(field: Field, layout: Arrangement) -> bool:
    """Whether a new character has a say in a field. Stress and conditions only come with play."""
    if field.is_hidden or not field.saved:
        return False
    is_stat = field.kind == "number" and field.key in layout.taps
    is_owned = field.is_list or field.coins or isinstance(field, LongTextField)
    has_own_most = field.most_name in field.saved
    return bool(not field.in_play or field.rolled or is_stat or is_owned or has_own_most)


def derived_from(sheet: Sheet, keys: Sequence[str]) -> list[Field]:
    """The other fields whose value or maximum is worked out from some fields."""
    known: dict[Value, bool] = {}

    def hangs(value: Value) -> bool:
        if value not in known:
            is_own = (value.within or sheet.field_of(value.name).key) in keys
            known[value] = is_own or any(map(hangs, needed_by(sheet, value)))
        return known[value]

    others = (e for e in sheet.fields.values() if e.key not in keys and not e.is_hidden)
    return [each for each in others if each.key in each.names and hangs(Value("", each.key))]
