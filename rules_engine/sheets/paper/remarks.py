"""Prints what belongs to no field: values from an earlier edition, and warnings."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.language import tr
from rules_engine.sheets.characters import Entry
from rules_engine.sheets.kinds.rows import RowsField
from rules_engine.sheets.paper.measures import Block
from rules_engine.sheets.paper.panels import Panel
from rules_engine.sheets.paper.writing import paragraphs
from rules_engine.sheets.reading import Reading


def entry_text(entry: Entry) -> str:
    """What is written under a name that the sheet no longer has."""
    items = (f"{e.name} ({e.cells_in_words})" if e.cells_in_words else e.name for e in entry.items)
    return f"{entry.key}: {entry.text or ', '.join(items)}"


def remarks(reading: Reading) -> dict[str, str]:
    """Each kind that a character has, under its heading."""
    left = [*map(entry_text, reading.leftovers())]
    for field in (each for each in reading.sheet.fields.values() if isinstance(each, RowsField)):
        for item, row in zip(field.held(reading), field.rows(reading), strict=True):
            left += [f"{item.name}, {entry_text(each)}" for each in row.leftovers()]
    said = {tr("No longer on the sheet"): left, "": reading.warnings()}
    return {title: "\n".join(texts) for title, texts in said.items() if texts}


def remark_panels(said: dict[str, str], room: float) -> Iterator[Panel]:
    """A panel for each of those."""
    return (Panel(title, [Block([*paragraphs(text, room)])]) for title, text in said.items())
