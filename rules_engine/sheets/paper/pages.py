"""Lays a sheet out on as few pages as will hold it, in the largest print that fits them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from rules_engine.sheets.arrangement import arranged
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.paper import head
from rules_engine.sheets.paper.columns import (
    FRAME_WIDTH,
    Column,
    column_html,
    height_of,
    in_order,
    shared,
)
from rules_engine.sheets.paper.measures import Strip, share
from rules_engine.sheets.paper.panels import Plan, panel, plans
from rules_engine.sheets.paper.remarks import remark_panels, remarks
from rules_engine.sheets.paper.small_print import SmallPrint
from rules_engine.sheets.paper.values import Copy
from rules_engine.views.markup import Html, join, tag

# A page's least height for its width, which is about that of Letter. On A4, the lines spread.
_SHAPE = 1.31
_COLUMNS = 2
_REMEMBERED = 256


class _Format(NamedTuple):
    """So many pages, each so many ems wide. paper.css sizes the print to make that so.

    Attributes:
        is_brief: Whether the small print leaves out how numbers are worked out.
    """

    pages: int
    across: int
    is_brief: bool = False

    def suits(self, copy: Copy) -> bool:
        """A blank copy needs all its small print, and lines that are tall enough to write on."""
        return not (copy.is_blank and (self.is_brief or self.across > _MOST_FOR_WRITING))


_USUAL, _MOST_FOR_WRITING = 64, 70
# Larger print than that is only for a sheet that fills no more than this of its columns.
_ROOMY = 0.7
# They are tried in this order. On A4, the print is from 11 points down to 7.
_FORMATS = [
    *(_Format(1, across) for across in (48, 56, _USUAL, 70, 75)),
    *(_Format(2, across) for across in (56, _USUAL, 70)),
    *(_Format(2, across, is_brief=True) for across in (70, 75)),
    *(_Format(pages, across) for pages in range(3, 12) for across in (_USUAL, 70)),
]


@dataclass(frozen=True)
class _Filled:
    """A panel as a copy fills it in. It equals any other that shows the same."""

    plan: Plan
    shown: Hashable
    copy: Copy = field(compare=False)


class Pages:
    """Lays out copies of one sheet. It draws again only the panels that show something new."""

    def __init__(self, sheet: Sheet, deeds: Collection[SheetRule]) -> None:
        self._arrangement = arranged(sheet)
        self._plans = [*plans(sheet, self._arrangement)]
        self._small_print = cache(SmallPrint(sheet, deeds).strip)
        self._panel = lru_cache(_REMEMBERED)(lambda each, room: panel(each.plan, each.copy, room))

    def of(self, copy: Copy) -> Html:
        """The pages of a copy."""
        blocks_at = cache(self._drawer(copy))
        head_at = cache(lambda across: head.first_head(copy, self._arrangement, across))
        for pages, across, is_brief in (e for e in _FORMATS if e.suits(copy)):
            foot, height = self._small_print(across, is_brief), across * _SHAPE
            # Most are ruled out without being drawn, as even their least height is too much.
            least = height_of(blocks_at(_USUAL)) * min(_USUAL / across, 1)
            fill = _ROOMY if across < _USUAL else 1
            if least > fill * _COLUMNS * (pages * height - foot.height):
                continue
            heads = [head_at(across), *[head.later_head(copy, across)] * (pages - 1)]
            rooms = [height - each.height for each in heads]
            rooms[-1] -= foot.height
            # Small print that is too long for a page of its own runs on, but only as a last resort.
            if rooms[-1] < 0 and pages <= 2:
                continue
            if columns := shared(blocks_at(across), [*_of_each_column(rooms)]):
                return join(_pages(across, heads, rooms, columns, foot))
        # Beyond those, the browser finds where the pages end.
        blocks = blocks_at(_USUAL)
        halves = [blocks[: len(blocks) // 2], blocks[len(blocks) // 2 :]]
        foot = self._small_print(_USUAL, False)
        return join(_pages(_USUAL, [head_at(_USUAL)], [0], halves, foot))

    def _drawer(self, copy: Copy) -> Callable[[int], Column]:
        """What draws a copy's blocks for a page of some width."""
        filled = [
            _Filled(plan, tuple(copy.shown(e) for group in plan.groups for e in group), copy)
            for plan in self._plans
        ]
        said = {} if copy.is_blank else remarks(copy.reading)

        def drawn(across: int) -> Column:
            room = share(across, _COLUMNS) - FRAME_WIDTH
            return in_order([*(self._panel(e, room) for e in filled), *remark_panels(said, room)])

        return drawn


def _of_each_column(rooms: Sequence[float]) -> Iterator[float]:
    return (room for room in rooms for _ in range(_COLUMNS))


def _pages(
    across: int,
    heads: Sequence[Strip],
    rooms: Sequence[float],
    columns: Sequence[Column],
    foot: Strip,
) -> Iterator[Html]:
    for page, (top, room) in enumerate(zip(heads, rooms, strict=True), 1):
        own = columns[(page - 1) * _COLUMNS : page * _COLUMNS]
        yield tag(
            "div.rb-folio",
            top.html,
            tag("div.rb-abreast", (column_html(each, room) for each in own)),
            foot.html if page == len(heads) else None,
            style=f"--rb-across:{across}",
        )
