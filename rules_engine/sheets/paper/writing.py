"""Draws a long text or a list, with ruled room for more."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.sheets.characters import Item
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.paper.measures import (
    LEADING,
    RULED,
    Block,
    Span,
    Strip,
    caption,
    in_columns,
    length,
    line,
    lines_for,
    share,
    side_by_side,
    width_of,
    words,
)
from rules_engine.sheets.paper.values import Copy
from rules_engine.views.markup import tag

# The least lines that a field has, and the least of them that are empty.
_USUAL_LINES, _SPARE_LINES = 4, 2
# A list with much to choose from, as spells have, is likely to grow long.
_OFFERS_TO_A_LINE, _MOST_USUAL_LINES = 10, 16
# A blank sheet cannot know how many slots a formula will give its character.
_USUAL_SLOTS, _MOST_SLOTS = 8, 30
# A longer list stands in two columns.
_SHORT_LIST = 8
# A paragraph is cut after about so many letters, so that it can go on in the next column.
_PASSAGE = 900


def spare_lines(field: Field, used: int) -> int:
    """The least that a field has left to write on, once so many lines are used."""
    usual = max(_USUAL_LINES, min(len(field.stock) // _OFFERS_TO_A_LINE, _MOST_USUAL_LINES))
    return max(usual - used, _SPARE_LINES)


def long_text(copy: Copy, field: Field, room: float) -> Block:
    """Its paragraphs, and then ruled lines."""
    written = [*paragraphs(copy.value(field), room)]
    return Block([*written, *[RULED] * spare_lines(field, len(written))], spare=RULED)


def paragraphs(text: str, room: float) -> Iterator[Strip]:
    """Some text as it was typed."""
    for paragraph in text.splitlines():
        for passage in _passages(paragraph):
            height = LEADING * lines_for(width_of(passage), room) if passage else 0
            yield Strip(tag("div.rb-writ-text", passage, dir="auto"), height + 0.3)


def _passages(text: str) -> Iterator[str]:
    while len(text) > _PASSAGE:
        end = text.rfind(". ", 0, _PASSAGE) + 1 or text.rfind(" ", 0, _PASSAGE) + 1 or _PASSAGE
        yield text[:end]
        text = text[end:].lstrip()
    yield text


def free_slots(copy: Copy, field: ListField) -> int | None:
    """How many more lines a list has slots for, unless it has no limit or a high one."""
    if not field.most:
        return None
    if copy.is_blank and not copy.is_fixed(field):
        usual = max(int(copy.reading.value(field.most_name)), _USUAL_SLOTS)
        return usual if usual <= _MOST_SLOTS else None
    used = 0 if copy.is_blank else copy.reading.value(field.key)
    free = int(copy.reading.value(field.most_name) - used)
    return max(free, 0) if free <= _MOST_SLOTS else None


def item_list(copy: Copy, field: ListField, room: float) -> Block:
    """Its items, and a line for each free slot or else as many as there is room for."""
    items = [] if copy.is_blank else [_item(field, each) for each in field.held(copy.reading)]
    free = free_slots(copy, field)
    empty = spare_lines(field, len(items)) if free is None else free
    is_short = 2 * sum(length(each) <= share(room, 2) for each in items) >= len(items)
    across = 2 if len(items) + empty > _SHORT_LIST and is_short else 1
    strips = [*(line(each, share(room, across)) for each in items), *[RULED] * empty]
    if free is not None:
        return Block(in_columns(strips, across))
    strips += [RULED] * (len(strips) % across)
    return Block(in_columns(strips, across), spare=side_by_side([RULED] * across, across))


def _item(field: ListField, item: Item) -> list[Span]:
    """Its name, and in smaller print whatever is noted of it."""
    text = field.line(item)
    note = text.removeprefix(f"{item.name} (")
    return [words(text)] if note == text else [words(item.name), caption(f"({note}")]
