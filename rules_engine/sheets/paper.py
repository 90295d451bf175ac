"""A sheet on paper, blank or filled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.language import tr, tr_n
from rules_engine.rules.amounts import written
from rules_engine.sheets.characters import Entry, Hero, Item
from rules_engine.sheets.items import size_of
from rules_engine.sheets.model import Deed, Field, Kind, Sheet
from rules_engine.sheets.values import Reading
from rules_engine.tools.screens.paper.parts import Box, Paper, on_paper, print_button
from rules_engine.views import Facts, Note, Part
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import Page

_USUAL_LINES, _MOST_LINES = 6, 30
# Longer text takes the width of the page, and a longer choice is written in and not ticked.
_SHORT_TEXT, _MOST_TICKS = 40, 12


@dataclass
class Printable(Part):
    """A button that prints, and the sheets that only paper shows. None stands for a blank one."""

    label: str
    sheet: Sheet
    readings: Sequence[Reading | None]

    def html(self, page: Page) -> Html:
        papers = (_paper(self.sheet, each) for each in self.readings)
        return join(tag("div.rb-row", print_button(self.label)), on_paper(papers, page))


def shown(reading: Reading, field: Field) -> str:
    """A field in a few words."""
    if field.kind in (Kind.TEXT, Kind.CHOICE):
        return reading.text(field)
    if field.kind is Kind.CHECK:
        return tr("yes") if reading.value(field.key) else tr("no")
    if field.most_name not in field.names:
        return figure(reading, field.key)
    both = [figure(reading, name) for name in (field.key, field.most_name)]
    return (" / " if "/" in "".join(both) else "/").join(both)


def figure(reading: Reading, name: str) -> str:
    """A value as its sheet shows it."""
    coin = reading.sheet.givers[name].coin
    return "?" if reading.fault(name) else written(reading.value(name), coin)


def item_text(item: Item, field: Field) -> str:
    """An item, with its note and any size but the usual."""
    slots = size_of(item, field)
    # Plurals are known only for whole numbers, and a fraction mostly goes as two does.
    count = slots if isinstance(slots, int) else 2
    size = (
        tr_n("{n} slot", "{n} slots", count, n=written(slots)) if field.most and slots != 1 else ""
    )
    if item.note.startswith(item.name):
        return item.note
    notes = ", ".join(filter(None, (item.note, size)))
    return f"{item.name} ({notes})" if notes else item.name


def entry_text(entry: Entry) -> str:
    """What is written under a name that the sheet no longer has."""
    return f"{entry.key}: {entry.text or ', '.join(item.name for item in entry.items)}"


def _paper(sheet: Sheet, reading: Reading | None) -> Paper:
    left = [entry_text(each) for each in reading.leftovers()] if reading else []
    deeds = {deed.name: _deed_text(sheet, deed) for deed in (*sheet.rolls, *sheet.buttons)}
    parts = [
        *(_box(sheet, field, reading) for field in sheet.fields.values()),
        Box(tr("No longer on the sheet"), left) if left else None,
        *(Note(fault, "warning") for fault in (reading.warnings() if reading else ())),
        Facts(deeds, listed=True) if deeds else None,
    ]
    return Paper(reading.hero.name if reading else "", parts, title=sheet.title)


def _box(sheet: Sheet, field: Field, reading: Reading | None) -> Box:
    """Paper works nothing out, so a box shows its formula."""
    hint = f"= {field.formula}" if field.formula else f"≤ {field.most}" if field.most else ""
    if field.kind is Kind.LIST:
        known = reading or Reading(sheet, Hero("Blank"))
        free = (known.value(field.most_name) - known.value(field.key)) // 1 if field.most else None
        # A blank sheet cannot know how many slots its character will have.
        room = _USUAL_LINES if free is None else free if reading else max(free, _USUAL_LINES)
        lines = [item_text(item, field) for item in known.items(field)]
        if reading and field.most:
            hint = shown(reading, field)
        return Box(field.label, lines, room=min(room, _MOST_LINES), hint=hint)
    value = _value(field, reading)
    if len(value) > _SHORT_TEXT:
        return Box(field.label, [value], hint=hint)
    return Box(
        field.label, value, width=6 if field.kind in (Kind.TEXT, Kind.CHOICE) else 3, hint=hint
    )


def _value(field: Field, reading: Reading | None) -> str:
    if field.kind is Kind.CHECK:
        return "☒" if reading and reading.value(field.key) else "☐"
    if reading:
        return shown(reading, field)
    if field.kind is Kind.CHOICE and len(field.options) <= _MOST_TICKS:
        return "\u2003".join(f"☐\u00a0{option}" for option in field.options)
    return "/" if field.kind is Kind.TRACK else ""


def _deed_text(sheet: Sheet, deed: Deed) -> str:
    """Its dice, its outcomes, and what each field that it sets becomes."""
    labels = {key: field.label for key, field in sheet.fields.items()}
    lines = [
        deed.dice,
        *(f"{band}: {says}" for band, says in deed.outcomes.items()),
        *(f"{labels.get(name, name)} = {formula}" for name, formula in deed.sets.items()),
    ]
    return "\n".join(filter(None, lines))
