"""Draws the values of a character or a row that no field now reads, so they can be discarded."""

from __future__ import annotations

from rules_engine.language import Wording, tr
from rules_engine.sheets import paper
from rules_engine.sheets.actions import Discard
from rules_engine.sheets.reading import Reading
from rules_engine.tools import Button
from rules_engine.views import Card, Note, Part
from rules_engine.views.blocks import Styled

LEFT_OVER = Wording("No longer on the sheet")


def leftovers(reading: Reading) -> Part | None:
    """Each of them with its button, if there are any."""
    whose = reading.whose | ({"within_list": reading.sheet.within} if reading.row else {})
    lines = [
        Styled(
            "rb-item",
            [Note(paper.entry_text(each)), Button(tr("Discard"), Discard(**whose, key=each.key))],
        )
        for each in reading.leftovers()
    ]
    return Card(LEFT_OVER, lines, tone="warning") if lines else None
