"""Words a change that the player has just made to one field, more briefly than the log does."""

from __future__ import annotations

from contextlib import suppress

from rules_engine import RulesError
from rules_engine.language import run_on
from rules_engine.sheets.characters import Troupe
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.marks import ProgressField
from rules_engine.sheets.kinds.numbers import NumberField
from rules_engine.sheets.reading import Reading
from rules_engine.tools.state.steps import Event


def receipt(reading: Reading, before: Troupe, event: Event) -> str:
    """Such as “HP 40 → 33”. It is empty unless the event wrote a number or ticked a box."""
    heroes = [each for each in before.characters if each.key == reading.hero.key]
    written = [
        (field, name)
        for field in reading.sheet.all_fields
        for name in field.saved
        if event.action == f"set-{field.path(name)}"
        and isinstance(field, NumberField | ChoicesField)
    ]
    if not (heroes and written and event.values.get("who") == reading.hero.key):
        return ""
    (field, name), row = written[0], event.values.get("row", "")
    with suppress(RulesError):
        was, now = (
            e.of_row(field.within, row) for e in (Reading(reading.sheet, heroes[0]), reading)
        )
        change = field.change_in_words(was, now, name)
        if isinstance(field, ProgressField) and field.summary(was) != field.summary(now):
            change = f"{field.label} {was.figure(field.key)} → {field.summary(now)}"
        return run_on([now.row.name, change], " · ") if now.row else change
    return ""
