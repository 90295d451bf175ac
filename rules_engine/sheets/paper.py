"""Draws a sheet for printing, blank or filled in."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rules_engine.language import remembered, tr
from rules_engine.rules.views.figures import titled
from rules_engine.rules.views.printed import rule_in_words
from rules_engine.rules.views.spelling import Speller
from rules_engine.sheets.characters import Entry, Hero
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.model import Sheet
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
    deeds: Collection[SheetRule]
    readings: Sequence[Reading | None]

    def html(self, page: Page) -> Html:
        rules = {each.deed.name: _deed_text(each) for each in self.deeds}
        papers = (_paper(self.sheet, rules, each) for each in self.readings)
        button = tag("div.rb-row", print_button(self.label)) if self.label else None
        return join(button, on_paper(papers, page))


def entry_text(entry: Entry) -> str:
    """What is written under a name that the sheet no longer has."""
    return f"{entry.key}: {entry.text or ', '.join(item.name for item in entry.items)}"


def _paper(sheet: Sheet, rules: Mapping[str, str], reading: Reading | None) -> Paper:
    known = reading or Reading(sheet, Hero(""))
    left = [*map(entry_text, known.leftovers())]
    parts = [
        *(_box(field, reading) for field in sheet.fields.values()),
        Box(tr("No longer on the sheet"), left) if left else None,
        *(Note(fault, "warning") for fault in (reading.warnings() if reading else ())),
        Facts(rules, listed=True) if rules else None,
    ]
    return Paper(known.hero.name, parts, title=sheet.title)


def _box(field: Field, reading: Reading | None) -> Box:
    if isinstance(field, ListField):
        return Box(field.label, [*map(field.line, field.held(reading))] if reading else [], room=4)
    return Box(field.label, field.summary(reading) if reading else "", width=3)


@remembered(256)
def _deed_text(deed: SheetRule) -> str:
    """Its rule, with the sheet's own words for what that takes from the character."""
    sheet, called, fixed = deed.sheet, {}, []
    for name, text in deed.sources.items():
        key, ask = text.lower(), deed.rule.asks.get(name)
        if key in sheet.givers or key in sheet.choices:
            is_own = key in sheet.fields or key == sheet.givers[key].most_name
            called[name] = sheet.label_of(key) if is_own else key.replace("_", " ")
        elif ask and ask.options:
            # The rule's own words test it by its options, so the player is told which it is.
            fixed.append(titled(ask.label, text))
        else:
            called[name] = text if text.isalnum() else f"({text})"
    parts = rule_in_words(Speller(deed.rule, called.get))
    return "\n".join([*fixed, *(each.words for part in parts for each in part)])
