"""Draws rows as a ruled table. A field that is too wide for a column stands under its row."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rules_engine.sheets.characters import Item
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.marks import ProgressField
from rules_engine.sheets.kinds.numbers import TrackField
from rules_engine.sheets.kinds.rows import RowsField
from rules_engine.sheets.kinds.words import ChoiceField, LongTextField, TextField
from rules_engine.sheets.paper import values
from rules_engine.sheets.paper.lines import line_of, lines, spans_of
from rules_engine.sheets.paper.measures import (
    BOLD,
    LEADING,
    LINE,
    RULED,
    SMALL,
    Block,
    Span,
    Strip,
    caption,
    lines_for,
    stacked,
    widest_word,
    width_of,
    words,
)
from rules_engine.sheets.paper.values import Copy
from rules_engine.sheets.paper.writing import free_slots, paragraphs, spare_lines
from rules_engine.views.markup import Html, tag

# The least widths of a row's name and of each kind of cell, and the most of any.
_NAME, _NUMBER, _DICE, _TRACK, _TEXT, _WIDEST = 7, 2, 4.5, 6, 8, 10
_PADDING = 0.6
_PENCIL = "\N{EM SPACE}"
# A taller row may go on in the next column.
_TALLEST_ROW = 12


class Table:
    """One field's rows, in a place of this width."""

    def __init__(self, copy: Copy, field: RowsField, room: float) -> None:
        self.copy, self.field, self.room = copy, field, room
        self._empty = Copy(copy.reading.with_row(field.key, Item("")), is_blank=True)
        parts = [each for each in field.parts.values() if not each.is_hidden]
        has_wide = any(self._width(each) > _WIDEST for each in parts)
        self.columns: list[tuple[Field, float]] = []
        self.under: list[Field] = []
        self.name_width = room
        for part in parts:
            width = self._width(part)
            is_ticked = has_wide and values.ticks(self._empty, part)
            if is_ticked or width > min(_WIDEST, self.name_width - _NAME):
                self.under.append(part)
            else:
                self.columns.append((part, width))
                self.name_width -= width
        # Text shares the name's spare width.
        texts = [part.key for part, _ in self.columns if part.kind == TextField.kind]
        more = round((self.name_width - _NAME) / (len(texts) + 1), 1)
        self.columns = [(e, width + more * (e.key in texts)) for e, width in self.columns]
        self.name_width -= more * len(texts)

    def block(self, label: Span | None) -> Block:
        """Its headings, its rows and some empty ones."""
        copy, spare = self.copy, stacked(self._row(self._empty))
        rows = [] if copy.is_blank else self.field.rows(copy.reading)
        strips = []
        for row in rows:
            own = [*self._row(Copy(row, is_blank=False))]
            strips += own if stacked(own).height > _TALLEST_ROW else [stacked(own)]
        free = free_slots(copy, self.field)
        lines_to_a_row = 2 if self.under else 1
        least = spare_lines(self.field, len(rows) * lines_to_a_row) // lines_to_a_row
        strips += [spare] * (least if free is None else free)
        names = [label or words(""), *(caption(each.label) for each, _ in self.columns)]
        head = self._cells(names, is_head=True) if label or self.columns else None
        return Block(strips, head, spare if free is None else None, 2 * spare_lines(self.field, 0))

    def _width(self, part: Field) -> float:
        if isinstance(part, LongTextField | ChoicesField | ProgressField):
            return self.room
        if marks := values.marked(self._empty, part):
            width = marks.width
        elif isinstance(part, ChoiceField):
            width = min(max(map(width_of, part.options)), _TEXT)
        elif values.is_words(part):
            width = _TEXT
        elif isinstance(part, TrackField):
            width = _TRACK
        else:
            width = _DICE if values.is_wide(part) else _NUMBER
        width += (_NUMBER + 1) * bool(part.modifier)
        return round(max(width, widest_word(part.label) * SMALL) + _PADDING, 1)

    def _row(self, row: Copy) -> Iterator[Strip]:
        name = row.reading.row.name if row.reading.row else ""
        first = words(name, "b", BOLD) if self.under else words(name)
        yield self._cells([first, *(_cell(row, each) for each, _ in self.columns)])
        for part in self.under:
            yield from self._under(row, part)

    def _under(self, row: Copy, part: Field) -> Iterator[Strip]:
        """The only one of its kind in a row needs no label."""
        is_alone = [each.kind for each in self.under].count(part.kind) == 1
        if isinstance(part, LongTextField):
            text = row.value(part) if is_alone else f"{part.label}: {row.value(part)}"
            yield from paragraphs(text, self.room)
            yield from [RULED] * (not row.value(part))
        elif isinstance(part, ProgressField) and is_alone:
            yield line_of(part, spans_of(row, part)[1:], self.room)
        else:
            yield from lines(row, [part], self.room)

    def _cells(self, cells: Sequence[Span], *, is_head: bool = False) -> Strip:
        widths = [self.name_width, *(width for _, width in self.columns)]
        # A little is allowed for, since a column was made just wide enough for its heading.
        rooms = (width - _PADDING + 0.1 for width in widths)
        tallest = max(map(lines_for, (each.width for each in cells), rooms))
        html = tag(
            "div.rb-ledger",
            (tag("div", each.html) for each in cells),
            style=" ".join(["--rb-cells:1fr", *(f"{width:.1f}em" for width in widths[1:])]),
            data_head=is_head,
            data_opens=bool(self.under) and not is_head,
        )
        return Strip(html, LINE + LEADING * (tallest - 1))


def _cell(row: Copy, part: Field) -> Span:
    text = row.value(part)
    if isinstance(part, TrackField):
        is_unused = (text, row.most(part)) == ("0", "0")
        now, most = ("", "") if is_unused else (text, row.most(part))
        text = f"{now}{_PENCIL}/ {most or _PENCIL}"
    html, width = values.marked(row, part) or words(text)
    if part.modifier:
        modifier = values.boxed(row.modifier(part))
        return Span(Html(html + modifier.html), width + modifier.width)
    return Span(html, width)
