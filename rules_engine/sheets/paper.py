"""Draws a sheet for printing, blank or filled in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.language import tr
from rules_engine.sheets.characters import Entry, Hero
from rules_engine.sheets.model import Deed, Sheet
from rules_engine.sheets.reading import Reading
from rules_engine.tools.screens.paper.parts import Box, Paper, on_paper, print_button
from rules_engine.views import Facts, Note, Part
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import Page


@dataclass
class Printable(Part):
    """A button that prints, and the sheets that only paper shows. None stands for a blank one."""

    label: str
    sheet: Sheet
    readings: Sequence[Reading | None]

    def html(self, page: Page) -> Html:
        papers = (_paper(self.sheet, each) for each in self.readings)
        return join(tag("div.rb-row", print_button(self.label)), on_paper(papers, page))


def entry_text(entry: Entry) -> str:
    """What is written under a name that the sheet no longer has."""
    return f"{entry.key}: {entry.text or ', '.join(item.name for item in entry.items)}"


def _paper(sheet: Sheet, reading: Reading | None) -> Paper:
    known = reading or Reading(sheet, Hero(""))
    left = [*map(entry_text, known.leftovers())]
    deeds = {deed.name: _deed_text(sheet, deed) for deed in (*sheet.rolls, *sheet.buttons)}
    parts = [
        *(field.box(known, is_blank=not reading) for field in sheet.fields.values()),
        Box(tr("No longer on the sheet"), left) if left else None,
        *(Note(fault, "warning") for fault in (reading.warnings() if reading else ())),
        Facts(deeds, listed=True) if deeds else None,
    ]
    return Paper(known.hero.name, parts, title=sheet.title)


def _deed_text(sheet: Sheet, deed: Deed) -> str:
    """Its dice, its outcomes, and what each field that it sets becomes."""
    labels = {key: field.label for key, field in sheet.fields.items()}
    lines = [
        deed.dice,
        *(f"{band}: {says}" for band, says in deed.outcomes.items()),
        *(f"{labels.get(name, name)} = {formula}" for name, formula in deed.sets.items()),
    ]
    return "\n".join(filter(None, lines))
