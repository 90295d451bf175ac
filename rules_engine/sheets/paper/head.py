"""Draws the top of a printed sheet: the name, what stands under it, and the vitals."""

from __future__ import annotations

from rules_engine.language import tr
from rules_engine.sheets.arrangement import Arrangement
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.numbers import TrackField
from rules_engine.sheets.kinds.words import LongTextField
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.paper import values
from rules_engine.sheets.paper.measures import (
    LEADING,
    SPACE,
    Strip,
    caption,
    line,
    lines_for,
    share,
    side_by_side,
    stacked,
    width_of,
    words,
)
from rules_engine.sheets.paper.tiles import can_be_tile, fitted_tiles
from rules_engine.sheets.paper.values import Copy
from rules_engine.views.markup import tag

# How much larger than the rest each of these is set.
_NAME, _NAME_AGAIN, _TITLE, _UNDER = 2.4, 1.3, 1.3, 1.2
_MOST_ACROSS = 4


def subtitle(sheet: Sheet, arrangement: Arrangement) -> list[Field]:
    """The fields that are written under the name."""
    fields = (sheet.fields[key] for key in arrangement.subtitle if key in sheet.fields)
    return [e for e in fields if not (e.is_list or isinstance(e, LongTextField | ChoicesField))]


def vitals(sheet: Sheet, arrangement: Arrangement) -> list[Field]:
    """The fields that have large boxes."""
    fields = (sheet.fields[key] for key in arrangement.vitals if key in sheet.fields)
    return [each for each in fields if can_be_tile(each)]


def first_head(copy: Copy, arrangement: Arrangement, room: float) -> Strip:
    """That of the first page."""
    sheet, inner = copy.reading.sheet, room / _UNDER
    fields = subtitle(sheet, arrangement)
    across = max(min(len(fields), _MOST_ACROSS), 1)
    written = [_written(copy, each, share(inner, across)) for each in fields]
    rows = [side_by_side(written[at : at + across], across) for at in range(0, len(fields), across)]
    html, height = stacked([*rows, *fitted_tiles(copy, vitals(sheet, arrangement), inner)])
    under = Strip(tag("div.rb-folio-top", html), (height + SPACE) * _UNDER) if html else None
    return stacked([_name(copy, _NAME, room), under])


def later_head(copy: Copy, room: float) -> Strip:
    """That of every other page, so that loose ones can be told apart."""
    return _name(copy, _NAME_AGAIN, room)


def _written(copy: Copy, field: Field, room: float) -> Strip:
    most = f" / {copy.most(field)}" if isinstance(field, TrackField) and not copy.is_blank else ""
    spans = [caption(field.label), values.marked(copy, field) or words(copy.value(field) + most)]
    return line([*spans, values.boxed(copy.modifier(field))] if field.modifier else spans, room)


def _name(copy: Copy, size: float, room: float) -> Strip:
    name, title = copy.reading.hero.name, copy.reading.sheet.title
    html = tag(
        "div.rb-folio-name",
        caption(tr("Name")).html if copy.is_blank else None,
        tag("b", name, style=f"font-size:{size}em"),
        tag("span", title),
    )
    # Both are in the book's own face, which may be a wide one.
    width = (width_of(name) * size + width_of(title) * _TITLE) * 1.35
    return Strip(html, size * LEADING * lines_for(width, room) + SPACE)
