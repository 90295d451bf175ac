"""Pairs markup with the room that it will take on paper, in ems, as paper.css draws it.

No browser is there to ask, so a size is an estimate, and errs on the large side.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules_engine.views.markup import Html, join, tag

# A line of print, and a ruled line to write on.
LEADING, LINE = 1.3, 1.8
# Between the parts of a line, and between things that stand side by side.
SPACE, GAP = 0.5, 0.9
SMALL, BOLD = 0.8, 1.08
# What is lost at the ends of lines, as text wraps.
_RAGGED = 1.06
# The letters that are far from the usual width, and the first of those of East Asia.
_NARROW, _WIDE, _FIRST_SQUARE = " fijlrtI.,:;()/", "mwMW", "\u2e80"


class Span(NamedTuple):
    """A part of a line."""

    html: Html
    width: float


class Strip(NamedTuple):
    """Something that has the whole width of its place."""

    html: Html
    height: float


class Block(NamedTuple):
    """The strips of a field, or of several like ones.

    Attributes:
        head: What stands above them, and again wherever they go on in another column.
        spare: A strip to write on, of which it can take `most_spare` more.
    """

    strips: Sequence[Strip]
    head: Strip | None = None
    spare: Strip | None = None
    most_spare: float = math.inf

    @property
    def whole(self) -> Strip:
        """All of it as one strip."""
        return stacked([self.head, *self.strips])


RULED = Strip(tag("div.rb-writ"), LINE)


@lru_cache(2048)
def width_of(text: str) -> float:
    """That of some text on one line, in Arial or its like."""
    narrow, wide = sum(map(text.count, _NARROW)), sum(map(text.count, _WIDE))
    width = 0.57 * len(text) + 0.27 * (wide - narrow) + 0.14 * sum(map(str.isupper, text))
    if not text.isascii():
        width += sum(0.45 if each >= _FIRST_SQUARE else 0.03 for each in text if each > "~")
    return width


def widest_word(text: str) -> float:
    """The least width that some text can wrap to."""
    return max(map(width_of, text.split()), default=0)


def lines_for(width: float, room: float) -> int:
    """How many lines some text of this width wraps to."""
    return 1 if width <= room else math.ceil(width * _RAGGED / room)


def words(text: str, selector: str = "span", scale: float = 1) -> Span:
    """Some text, in an element that sets it at this scale."""
    return Span(tag(selector, text), width_of(text) * scale)


def caption(text: str) -> Span:
    """The small label of a place to write."""
    return words(text, "span.rb-writ-cue", SMALL)


def length(spans: Sequence[Span]) -> float:
    """The width of some parts on one line."""
    return sum(each.width + SPACE for each in spans) - SPACE


def wrapped(widths: Iterable[float], room: float, gap: float) -> list[list[float]]:
    """Some widths in the rows that they wrap to."""
    rows, left = list[list[float]](), -math.inf
    for width in widths:
        if width > left:
            rows, left = [*rows, []], room
        rows[-1].append(width)
        left -= width + gap
    return rows


def line(spans: Sequence[Span], room: float) -> Strip:
    """Some parts on a ruled line, which is taller if they wrap."""
    rows = wrapped((each.width for each in spans), room, SPACE)
    more = sum(lines_for(max(row), room) for row in rows) - 1
    return Strip(tag("div.rb-writ", (each.html for each in spans)), LINE + LEADING * max(more, 0))


def stacked(strips: Iterable[Strip | None]) -> Strip:
    """Some strips as one, which no column's end will part."""
    there = [each for each in strips if each]
    return Strip(join(each.html for each in there), sum(each.height for each in there))


def share(room: float, across: int) -> float:
    """The width of each of so many things side by side."""
    return (room - GAP * (across - 1)) / across


def side_by_side(strips: Sequence[Strip], across: int) -> Strip:
    """Some strips in one, each with its `share` of the width."""
    if across == 1:
        return stacked(strips)
    rest = [tag("div")] * (across - len(strips))
    html = tag("div.rb-abreast", (each.html for each in strips), rest)
    return Strip(html, max(each.height for each in strips))


def in_columns(strips: Sequence[Strip], across: int) -> list[Strip]:
    """Some strips in so many columns, to be read down each."""
    rows = math.ceil(len(strips) / across)
    return [side_by_side(strips[row::rows], across) for row in range(rows)]
