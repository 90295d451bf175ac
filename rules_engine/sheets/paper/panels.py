"""Draws each group of a sheet's fields, choosing a shape for each field by its kind."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from typing import NamedTuple

from rules_engine.language import run_on
from rules_engine.sheets.arrangement import Arrangement
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.kinds.rows import RowsField
from rules_engine.sheets.kinds.words import LongTextField
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.paper import head, values
from rules_engine.sheets.paper.lines import lines
from rules_engine.sheets.paper.measures import (
    BOLD,
    LEADING,
    LINE,
    Block,
    Span,
    Strip,
    lines_for,
    words,
)
from rules_engine.sheets.paper.tables import Table
from rules_engine.sheets.paper.tiles import can_be_tile, even_tiles
from rules_engine.sheets.paper.values import Copy
from rules_engine.sheets.paper.writing import item_list, long_text
from rules_engine.views.markup import tag

# So many figures in a row are tiles, as abilities are. More are lines, as skills are.
_TILES = range(2, 10)


class Panel(NamedTuple):
    """Some blocks in a frame, under a heading that may be empty."""

    title: str
    blocks: Sequence[Block]


@dataclass(eq=False)
class Plan:
    """The groups of fields that a panel has, whoever's sheet it is.

    Attributes:
        taps: The keys of the fields that are rolled.
    """

    title: str
    groups: Sequence[Sequence[Field]]
    taps: Collection[str]


def plans(sheet: Sheet, arrangement: Arrangement) -> Iterator[Plan]:
    """All that is not in the head of the sheet, in order. No field is there twice."""
    on_top = {e.key for e in (*head.subtitle(sheet, arrangement), *head.vitals(sheet, arrangement))}
    left = {key: each for key, each in sheet.fields.items() if key not in on_top}
    for title, named in _titled(arrangement, sheet.title):
        groups = ([left.pop(key) for key in keys if key in left] for keys in named)
        if there := [*filter(None, groups)]:
            yield Plan(title, there, arrangement.taps)


def panel(plan: Plan, copy: Copy, room: float) -> Panel:
    """A plan as a copy fills it in."""
    first = plan.groups[0][0]
    # It needs no label of its own if the heading just above it says the same.
    headed = first if first.label == plan.title else None
    blocks = (_blocks(copy, each, headed, plan.taps, room) for each in plan.groups)
    return Panel(plan.title, [*chain(*blocks)])


def _titled(arrangement: Arrangement, own_title: str) -> Iterator[tuple[str, list[Sequence[str]]]]:
    """Each heading with its groups. First is whatever was meant for the head, and is too large."""
    yield "", [arrangement.subtitle, arrangement.vitals]
    for section in arrangement.sections:
        for title, groups in groupby(section.groups, lambda group: group.title):
            title = title or ("" if section.title == own_title else section.title)
            yield title, [each.keys for each in groups]


def _blocks(
    copy: Copy, fields: Sequence[Field], headed: Field | None, taps: Collection[str], room: float
) -> Iterator[Block]:
    def is_figure(field: Field) -> bool:
        return can_be_tile(field) and not (values.marked(copy, field) or values.scaled(copy, field))

    waiting = list[Field]()
    for are_figures, alike in groupby(fields, is_figure):
        run = [*alike]
        are_rolled = all(each.modifier or each.key in taps for each in run)
        are_stats = are_rolled or len(run) > 2 or run == fields
        if are_figures and are_stats and len(run) in _TILES:
            yield from _of_lines(copy, waiting, headed, room)
            yield Block(even_tiles(copy, run, room))
            waiting = []
        else:
            waiting += run
    yield from _of_lines(copy, waiting, headed, room)


def _of_lines(
    copy: Copy, fields: Sequence[Field], headed: Field | None, room: float
) -> Iterator[Block]:
    for is_long, run in groupby(fields, lambda each: isinstance(each, ListField | LongTextField)):
        if is_long:
            yield from (_long(copy, each, headed, room) for each in run)
        else:
            yield Block([*lines(copy, [*run], room)])


def _long(copy: Copy, field: Field, headed: Field | None, room: float) -> Block:
    """Rows, a list or a long text, under its label."""
    said = ["" if field is headed else field.label, _slots(copy, field)]
    label = words(run_on(filter(None, said)), "b", BOLD) if any(said) else None
    if isinstance(field, RowsField):
        return Table(copy, field, room).block(label)
    block = (
        item_list(copy, field, room)
        if isinstance(field, ListField)
        else long_text(copy, field, room)
    )
    return block._replace(head=label and _subheading(label, room))


def _slots(copy: Copy, field: Field) -> str:
    return f"({field.summary(copy.reading)})" if field.most and not copy.is_blank else ""


def _subheading(label: Span, room: float) -> Strip:
    height = LINE + LEADING * (lines_for(label.width, room) - 1)
    return Strip(tag("div.rb-ledger", tag("div", label.html), data_head=True), height)
