"""Draws fields as large boxes, as abilities and vitals are."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.marks import ProgressField
from rules_engine.sheets.kinds.numbers import TrackField
from rules_engine.sheets.paper import values
from rules_engine.sheets.paper.measures import (
    BOLD,
    LEADING,
    SMALL,
    SPACE,
    Span,
    Strip,
    lines_for,
    widest_word,
    width_of,
    words,
    wrapped,
)
from rules_engine.sheets.paper.values import Copy
from rules_engine.views.markup import Html, join, tag

_MOST_ACROSS = 6
_LARGE, _PADDING = 1.6, 0.7
# The height of a tile with one line of label, and of the score under a modifier.
_HEIGHT, _SCORE = 4.4, 1.6
# The least width of a large figure, and what is added for one that changes in play.
_FIGURE, _PENCIL = 2, 1.6


class _Tile(NamedTuple):
    """`width` is the least that it can have."""

    field: Field
    html: Html
    width: float

    def height(self, width: float) -> float:
        label = lines_for(width_of(self.field.label) * SMALL * BOLD, width - _PADDING)
        return _HEIGHT + (label - 1) * LEADING * SMALL + _SCORE * bool(self.field.modifier)


def can_be_tile(field: Field) -> bool:
    """Whether a field is a figure or a few marks."""
    return not (field.is_list or values.is_words(field) or isinstance(field, ProgressField))


def even_tiles(copy: Copy, fields: Sequence[Field], room: float) -> list[Strip]:
    """Tiles of one size, in as few rows as their labels allow."""
    tiles = [_tile(copy, each) for each in fields]
    fit = int((room + SPACE) // (max(each.width for each in tiles) + SPACE))
    across = math.ceil(len(tiles) / math.ceil(len(tiles) / max(1, min(fit, _MOST_ACROSS))))
    width = (room + SPACE) / across - SPACE
    rows = (tiles[start : start + across] for start in range(0, len(tiles), across))
    return [_row(row, [width] * across) for row in rows]


def fitted_tiles(copy: Copy, fields: Sequence[Field], room: float) -> list[Strip]:
    """Tiles of their own widths, in rows that are about as full as each other."""
    drawn = [_tile(copy, each) for each in fields]
    widths = [each.width for each in drawn]
    # The narrowest place that takes no more rows gives the most even ones.
    tries = [wrapped(widths, room * tenths / 10, SPACE) for tenths in range(5, 11)]
    tiles, strips = iter(drawn), []
    for row in next(rows for rows in tries if len(rows) == len(tries[-1])):
        more = max(room + SPACE - sum(row), 0) / len(row) - SPACE
        strips.append(_row([next(tiles) for _ in row], [each + more for each in row], room))
    return strips


def _row(tiles: Sequence[_Tile], widths: Sequence[float], room: float = math.inf) -> Strip:
    columns = " ".join(f"{width:.1f}fr" for width in widths)
    html = tag("div.rb-plates", (each.html for each in tiles), style=f"--rb-cells:{columns}")
    height = max(each.height(width) for each, width in zip(tiles, widths, strict=False))
    return Strip(html, height * lines_for(max(widths), room) + SPACE)


def _tile(copy: Copy, field: Field) -> _Tile:
    marks = values.marked(copy, field) or values.scaled(copy, field)
    large, under = marks or _figure(copy, field), None
    if field.modifier and (marks or isinstance(field, TrackField)):
        under = values.boxed(copy.modifier(field))
    elif field.modifier:
        large, under = _large(copy.modifier(field)), values.boxed(copy.value(field))
    label = tag("span.rb-writ-cue", field.label)
    html = tag("div", label, tag("div", large.html), under and under.html)
    widths = large.width, widest_word(field.label) * SMALL * BOLD, under.width if under else 0
    return _Tile(field, html, max(widths) + _PADDING)


def _figure(copy: Copy, field: Field) -> Span:
    html, width = _large(copy.value(field))
    if field.in_play or (copy.is_blank and values.is_wide(field)):
        html, width = join(html, tag("span.rb-writ-room")), width + _PENCIL
    if isinstance(field, TrackField):
        most = _large(copy.most(field))
        html, width = join(html, tag("span", "/"), most.html), width + most.width + 1
    return Span(html, width)


def _large(text: str) -> Span:
    html, width = words(text, "b", _LARGE * BOLD)
    return Span(html, max(width, _FIGURE))
