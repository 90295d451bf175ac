"""Shares a sheet's panels among its columns, and gives what is left over to writing room."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, groupby
from typing import NamedTuple

from rules_engine.language import tr
from rules_engine.sheets.paper.measures import LINE, RULED, Block
from rules_engine.sheets.paper.panels import Panel
from rules_engine.views.markup import Html, tag

# What a panel's frame, its heading and the space above it take.
FRAME_WIDTH, _FRAME_HEIGHT = 1.6, 3.4
# To part a panel is as bad as to leave so much of a column with nothing to write on.
_PARTING = 22
# A block that is parted has at least so many strips on each side.
_FEWEST_STRIPS = 2
_FEWEST_NOTES = 3 * LINE


class Placed(NamedTuple):
    """A block, with the place and the title of its panel."""

    panel: int
    title: str
    block: Block
    height: float

    def with_block(self, block: Block) -> Placed:
        """Another block in the same panel."""
        return _placed(self.panel, self.title, block)


Column = Sequence[Placed]


def in_order(panels: Iterable[Panel]) -> list[Placed]:
    """Every block of some panels."""
    return [_placed(at, e.title, block) for at, e in enumerate(panels) for block in e.blocks]


def shared(blocks: Column, rooms: Sequence[float]) -> Sequence[Column] | None:
    """Some blocks in columns of these heights, if they fit. None is parted that need not be."""
    return _balanced(blocks, rooms) or _packed(blocks, rooms)


def column_html(column: Column, room: float) -> Html:
    """A column, filled to its foot."""
    left = room - height_of(column)
    more = dict.fromkeys(range(len(column)), 0)
    # The one that has grown least goes next.
    while fitting := [at for at in more if _can_grow(column[at].block, more[at], left)]:
        at = min(fitting, key=lambda at: more[at] * _spare_height(column[at].block))
        more[at], left = more[at] + 1, left - _spare_height(column[at].block)
    grown = [_grown(each, more[at]) for at, each in enumerate(column)]
    if left >= _FRAME_HEIGHT + _FEWEST_NOTES:
        lines = [RULED] * int((left - _FRAME_HEIGHT) // LINE)
        grown.append(_placed(-1, tr("Notes"), Block(lines)))
    return tag("div", (_panel_html([*own]) for _, own in groupby(grown, lambda each: each.panel)))


def _placed(panel: int, title: str, block: Block) -> Placed:
    height = sum(each.height for each in (block.head, *block.strips) if each)
    return Placed(panel, title, block, height)


def _spare_height(block: Block) -> float:
    return block.spare.height if block.spare else math.inf


def _can_grow(block: Block, grown: int, room: float) -> bool:
    return grown < block.most_spare and _spare_height(block) <= room


def _grown(placed: Placed, count: int) -> Placed:
    block = placed.block
    more = [block.spare] * count if block.spare else []
    return placed.with_block(block._replace(strips=[*block.strips, *more]))


def height_of(column: Column) -> float:
    """That of some blocks, with their panels' frames."""
    return sum(each.height for each in column) + _FRAME_HEIGHT * len({e.panel for e in column})


def _panel_html(own: Column) -> Html:
    title = own[0].title
    return tag(
        "div.rb-framed",
        tag("div.rb-framed-title", title) if title else None,
        (each.block.whole.html for each in own),
        style=f"flex-grow:{sum(each.height for each in own):.0f}",
    )


def _balanced(blocks: Column, rooms: Sequence[float]) -> Sequence[Column] | None:
    """The sharing of whole blocks that leaves the most room where there is most to write."""

    @cache
    def best(start: int, column: int) -> tuple[float, tuple[Column, ...]]:
        if column == len(rooms):
            return 0 if start == len(blocks) else math.inf, ()
        found: tuple[float, tuple[Column, ...]] = math.inf, ()
        for end in range(start, len(blocks) + 1):
            own = blocks[start:end]
            left = rooms[column] - height_of(own)
            if own and left < 0:
                break
            cost, rest = best(end, column + 1)
            cost += max(left, 0) ** 2 / (1 + sum(bool(each.block.spare) for each in own))
            if own and end < len(blocks) and blocks[end].panel == own[-1].panel:
                cost += _PARTING**2 * bool(own[-1].title)
            if cost <= found[0]:
                found = cost, (own, *rest)
        return found

    cost, columns = best(0, 0)
    return columns if cost < math.inf else None


def _packed(blocks: Column, rooms: Sequence[float]) -> Sequence[Column] | None:
    """Each column filled in turn, with the block at its foot going on in the next."""
    waiting, columns = [*reversed(blocks)], list[Column]()
    for room in rooms:
        column = list[Placed]()
        while waiting and height_of([*column, waiting[-1]]) <= room:
            column.append(waiting.pop())
        if waiting:
            placed = waiting[-1]
            block, over = placed.block, height_of([*column, placed]) - room
            # How many strips must go on, for the rest to fit.
            heights = accumulate(each.height for each in reversed(block.strips))
            going = max(1 + sum(height < over for height in heights), _FEWEST_STRIPS)
            if len(block.strips) - going >= (_FEWEST_STRIPS if column else 1):
                column.append(placed.with_block(Block(block.strips[:-going], block.head)))
                waiting[-1] = placed.with_block(block._replace(strips=block.strips[-going:]))
        columns.append(column)
    return None if waiting else columns
