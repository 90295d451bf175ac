"""Draws dots, boxes, ticks and scales as figures, since a printer may leave out backgrounds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

from rules_engine.rules.amounts import Amount, written
from rules_engine.sheets.paper.measures import SMALL, Span, width_of
from rules_engine.views.markup import Html, tag

# The side of each mark's square, in ems.
_DOT, _BOX, LARGE_BOX, RING = 1.1, 1.3, 2.2, 1.75
# That side in a drawing's own units, and half the side of the mark within it.
_SIDE, _HALF = 20, 8
# A longer row than the first is in groups of the second, which are easier to count.
_UNGROUPED, _GROUP = 10, 5
# The ticks that fill a plain box, and make a cross.
_CROSS = 2


@lru_cache(256)
def dots(filled: int, count: int) -> Span:
    """A rating."""

    def drawn(places: range) -> Html:
        rings = (
            tag("circle", cx=_middle(at), cy=_middle(0), r=_HALF, data_on=place < filled)
            for at, place in enumerate(places)
        )
        return _drawing(len(places), _DOT, *rings)

    return _row([*map(drawn, _groups(count))], count * _DOT, f"{filled}/{count}")


def boxes(filled: int, count: int) -> Span:
    """A row of boxes, of which the first are crossed."""
    return _boxes(filled * _CROSS, count, _CROSS, _BOX, f"{filled}/{count}")


def progress(ticks: int, count: int, to_a_box: int) -> Span:
    """A row of large boxes, each with its share of the ticks."""
    return _boxes(ticks, count, to_a_box, LARGE_BOX, f"{ticks}/{count * to_a_box}")


def scale(steps: range, value: Amount | None) -> Span:
    """Each value that a track can have, with a heavy ring round the present one."""
    rings = (tag("i", written(step), data_on=step == value) for step in steps)
    return Span(tag("span.rb-rings", rings), RING * len(steps))


def tick(option: str, *, is_on: bool, is_small: bool) -> Span:
    """An option with its box."""
    html = tag(
        "span.rb-option", boxes(int(is_on), 1).html, tag("span", option), data_small=is_small
    )
    return Span(html, (_BOX + 0.6 + width_of(option)) * (SMALL if is_small else 1))


@lru_cache(256)
def _boxes(ticks: int, count: int, to_a_box: int, side: float, says: str) -> Span:
    def drawn(places: range) -> Html:
        shapes = (
            _box(_middle(at), max(0, ticks - place * to_a_box), to_a_box)
            for at, place in enumerate(places)
        )
        return _drawing(len(places), side, tag("path", d="".join(shapes)))

    return _row([*map(drawn, _groups(count))], count * side, says)


def _box(middle: int, ticks: int, most: int) -> str:
    """Its strokes cross at its middle. Every other one comes first, so that two make a cross."""
    path = f"M{middle - _HALF} {_middle(0) - _HALF}h{2 * _HALF}v{2 * _HALF}h{-2 * _HALF}z"
    for turn in [*range(0, most, 2), *range(1, most, 2)][:ticks]:
        angle = math.pi * (turn / most + 0.25)
        x, y = (round((_HALF - 1) * each(angle)) for each in (math.cos, math.sin))
        path += f"M{middle + x} {_middle(0) + y}l{-2 * x} {-2 * y}"
    return path


def _middle(place: int) -> int:
    return place * _SIDE + _SIDE // 2


def _groups(count: int) -> list[range]:
    size = _GROUP if count > _UNGROUPED else _UNGROUPED
    return [range(start, min(start + size, count)) for start in range(0, count, size)]


def _drawing(count: int, side: float, *shapes: Html) -> Html:
    return tag("svg", shapes, width=f"{count * side:.1f}em", viewBox=f"0 0 {count * _SIDE} {_SIDE}")


def _row(groups: Sequence[Html], width: float, says: str) -> Span:
    html = tag("span.rb-inked", groups, role="img", aria_label=says)
    # A row of groups wraps only between them, which loses room.
    return Span(html, width * (1.15 if len(groups) > 1 else 1))
