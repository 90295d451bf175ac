"""Joins a table that was printed in parts, one below another."""

import re
from collections.abc import Iterable

from macros.recognise.phrases import Phrase
from macros.recognise.tables.printed import Origin, Printed
from macros.recognise.tables.shapes import shapes_of
from macros.recognise.tables.trial import Reading, read_table

_BETWEEN_HALVES = re.compile(r"|.{0,60}\bcont(?:inued|'d|d)?\b.{0,3}", re.IGNORECASE)


def joined(tables: Iterable[Printed], phrases: list[Phrase]) -> list[Printed]:
    """Some tables, with each that continues the one before it made a part of that."""
    wholes: list[Printed] = []
    for table in tables:
        if wholes and _continues(wholes[-1], table, phrases):
            wholes[-1].elements += table.elements
            wholes[-1].rows += table.rows
        else:
            wholes.append(table)
    return wholes


def _continues(first: Printed, second: Printed, phrases: list[Phrase]) -> bool:
    last, table = first.elements[-1], second.elements[0]
    if first.is_list or second.is_list or not last.parent or last.parent is not table.parent:
        return False
    siblings = last.parent.elements
    between = siblings[siblings.index(last) + 1 : siblings.index(table)]
    if not all(
        _BETWEEN_HALVES.fullmatch(each.text) and not each.attrs.get("src") for each in between
    ):
        return False
    shapes = [
        next((s for s in shapes_of(each) if not s.is_turned), None) for each in (first, second)
    ]
    if not (shapes[0] and shapes[1]) or len(first.rows[0]) != len(second.rows[0]):
        return False
    heads = [[cell.text.lower() for cell in shape.head] for shape in shapes if shape]
    bands = [[b for cell, _ in s.scales[0].rows for b in cell.bands] for s in shapes if s]
    if not all(bands) or (step := min(bands[1]).low - max(b.high for b in bands[0])) < 1:
        return False
    if any(heads[1]):
        return heads[0] == heads[1]
    # With no header to tie them, only a table that lacks rows goes on. A span is only a guess.
    alone = read_table(first, phrases, is_sure=False)
    if not isinstance(alone, Reading) or alone.faults:
        return True
    return step == 1 and alone.named[0].origin is Origin.SPAN
