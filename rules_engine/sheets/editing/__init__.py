"""Draws what stands in the place of a sheet's sections: editing, a new character and everyone."""

from __future__ import annotations

from collections.abc import Mapping

from rules_engine.language import tr
from rules_engine.sheets import actions
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.lists import DropItem, ListField
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.places import Panel
from rules_engine.sheets.reading import Reading
from rules_engine.tools import Ask, Button, Rename, Retire, removal
from rules_engine.views import Fold, Table, Value, View
from rules_engine.views.blocks import Styled


def edit_view(reading: Reading) -> View:
    """A form for each of a character's fields."""
    who, fields = reading.hero, [e for e in reading.sheet.fields.values() if not e.is_hidden]
    mosts = [part for each in fields for part in each.maximum_controls(reading)]
    return [
        Styled("rb-boxes", [each.control(reading) for each in fields if not each.is_list]),
        *(each.control(reading) for each in fields if each.is_list),
        Fold(tr("Maximums"), [Styled("rb-boxes", mosts)]) if mosts else None,
        *removal(who.name, Rename(who=who), Retire(who=who)),
    ]


def new_view(sheet: Sheet) -> View:
    """The ways to make a character."""
    if not (sheet.rolled_name or any(each.rolled for each in sheet.fields.values())):
        return [Ask(actions.Create())]
    return [
        Button(actions.RollUp.verb, actions.RollUp(), tone="great"),
        # Translators: "One" is a character sheet.
        Fold(tr("Or fill one in"), [Ask(actions.Create())]),
    ]


def everyone_view(sheet: Sheet, readings: Mapping[str, Reading]) -> View:
    """All the characters at a glance, given each by their label."""
    fields = [sheet.fields[key] for key in sheet.overview]
    rows: list[list[Value]] = [
        [label, *(field.summary(reading) for field in fields)]
        for label, reading in readings.items()
    ]
    return [Table("", [tr("Name"), *(field.label for field in fields)], rows)]


def editor(reading: Reading, field: Field, item_key: str) -> Panel | None:
    """The panel that edits a field or one of its rows, or that adds to a list."""
    if not isinstance(field, ListField):
        return Panel(field.label, [field.control(reading)])
    if not item_key:
        add = field.actions[f"add-{field.key}"](who=reading.hero)
        return Panel(tr("Add to {list}", list=field.label), [Ask(add)])
    for row in reading.rows(field):
        if row.row and row.row.key == item_key:
            drop = DropItem(who=reading.hero, within_list=field.key, item=row.row)
            forms = Styled("rb-boxes", [each.control(row) for each in field.parts.values()])
            return Panel(row.row.name, [forms, Button(tr("Drop"), drop)], stays=True)
    return None
