"""Draws fields as ruled lines, two abreast where they are short."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.marks import DotsField, ProgressField
from rules_engine.sheets.kinds.numbers import CheckField, TrackField
from rules_engine.sheets.paper import values
from rules_engine.sheets.paper.marks import LARGE_BOX, RING
from rules_engine.sheets.paper.measures import (
    LEADING,
    Span,
    Strip,
    caption,
    in_columns,
    length,
    line,
    lines_for,
    share,
    width_of,
    words,
)
from rules_engine.sheets.paper.values import Copy
from rules_engine.views.markup import tag

# The least room that is left for a few words to be written in.
_HANDWRITING = 8
_OVERLONG = 1.3
# The height of the marks that are taller than print.
_MARKS = {ProgressField.kind: LARGE_BOX, TrackField.kind: RING}


def lines(copy: Copy, fields: Sequence[Field], room: float) -> Iterator[Strip]:
    """A line for each field. Like ones that are short enough stand in two columns."""
    half = share(room, 2)
    for _, alike in groupby(fields, lambda each: (_is_rating(each), values.is_words(each))):
        drawn = [(each, spans_of(copy, each)) for each in alike]
        lengths = sorted(length(spans) for _, spans in drawn)
        # A few long labels wrap, so as not to break up the columns of the rest.
        longest = half * (_OVERLONG if lengths[len(lengths) * 3 // 4] <= half else 1)
        sized = [(length(spans) <= longest, field, spans) for field, spans in drawn]
        for is_short, some in groupby(sized, lambda each: each[0]):
            run = [*some]
            across = 2 if is_short and len(run) > 1 else 1
            strips = [line_of(field, spans, share(room, across)) for _, field, spans in run]
            yield from in_columns(strips, across)


def line_of(field: Field, spans: Sequence[Span], room: float) -> Strip:
    """A field's parts on their line."""
    html, height = line(spans, room)
    more = _MARKS.get(field.kind, LEADING) - LEADING
    height += more * lines_for(max(each.width for each in spans), room)
    return Strip(html, height)


def spans_of(copy: Copy, field: Field) -> list[Span]:
    """A field's label and all that is written or marked in it."""
    label = words(field.label, "span.rb-writ-label")
    modifier = [values.boxed(copy.modifier(field))] if field.modifier else []
    if marks := values.marked(copy, field) or values.scaled(copy, field):
        return [marks, label, *modifier] if _is_rating(field) else [label, marks, *modifier]
    if not values.is_words(field):
        return [label, *values.figures(copy, field), *modifier]
    is_open = copy.is_blank or field.in_play or bool(field.within)
    ticks = values.ticks(copy, field) if is_open or isinstance(field, ChoicesField) else []
    text = copy.value(field)
    written = Span(tag("span.rb-penned", text), max(width_of(text), _HANDWRITING))
    return [caption(field.label), *(ticks or [written]), *modifier]


def _is_rating(field: Field) -> bool:
    return isinstance(field, DotsField | CheckField)
