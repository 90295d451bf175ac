"""Draws what is written or marked in one field, for a line, a tile or a table to place."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from rules_engine.dice.notation.syntax import Operation
from rules_engine.sheets.field import Field
from rules_engine.sheets.figures import in_words, signed
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.marks import MAX_MARKS, BoxesField, DotsField, ProgressField
from rules_engine.sheets.kinds.numbers import CheckField, TrackField
from rules_engine.sheets.kinds.words import ChoiceField, DiceField, TextField
from rules_engine.sheets.paper import marks
from rules_engine.sheets.paper.measures import BOLD, Span, width_of, words
from rules_engine.sheets.reading import Reading
from rules_engine.views.markup import tag

# With more options than these, the chosen ones are written in and not ticked.
_MOST_OF_ONE, _MOST_OF_SEVERAL = 12, 40
_MOST_STEPS = 17
# A blank sheet cannot know how many boxes a formula will give its character.
_USUAL_BOXES = 10
# The least width of a box for a number, and what is added for one that changes in play.
_FIGURE, _PENCIL = 2.6, 3


class Copy(NamedTuple):
    """One copy of a sheet, or of a row. A blank one is read as a new character is."""

    reading: Reading
    is_blank: bool

    def value(self, field: Field) -> str:
        """What is written in a field, with what it would be without any effects."""
        reading, key = self.reading, field.key
        if self.is_blank:
            return ""
        if key not in field.names or isinstance(field, TextField | ChoicesField):
            return in_words(reading, field) if field.dice_names == [key] else field.summary(reading)
        now = signed(reading, key) if field.is_signed else reading.figure(key)
        return f"{now} ({reading.own_figure(key)})" if reading.effects_on(key) else now

    def modifier(self, field: Field) -> str:
        """What a field adds to a roll."""
        return "" if self.is_blank else signed(self.reading, field.modifier_name)

    def most(self, field: Field) -> str:
        """A field's maximum. A blank sheet has it only if it is the same for everyone."""
        is_known = not self.is_blank or self.is_fixed(field)
        return self.reading.figure(field.most_name) if is_known else ""

    def is_fixed(self, field: Field) -> bool:
        """Whether a field's maximum is the same for everyone."""
        return bool(field.most) and not self.reading.sheet.needs(field.most, field)

    def shown(self, field: Field) -> Hashable:
        """All that a field's drawing depends on, which is much quicker to find than to draw."""
        reading = self.reading
        if self.is_blank:
            return None
        numbers = [(reading.own(n), reading.value(n), reading.fault(n)) for n in field.gives]
        saved = [reading.entry(field, name) for name in field.saved]
        rows = [Copy(each, is_blank=False) for each in reading.rows(field)] if field.parts else []
        cells = [row.shown(part) for row in rows for part in field.parts.values()]
        # Dice and what is looked up are words that depend on other fields.
        text = self.value(field) if field.dice_names or not field.saved else ""
        return *numbers, *saved, *cells, text

    def count(self, name: str) -> int:
        """How many marks a value is."""
        return 0 if self.is_blank else int(self.reading.value(name))


def is_words(field: Field) -> bool:
    """Whether a field is written along a line, and not in a box."""
    has_figure = field.key in field.names and not isinstance(field, TextField | ChoicesField)
    return not has_figure and not isinstance(field, DiceField)


def boxed(text: str, *, is_played: bool = False) -> Span:
    """A figure in a box, which has room beside it for a pencil if it changes in play."""
    width = max(_FIGURE, width_of(text) * BOLD + 0.8) + _PENCIL * is_played
    return Span(tag("b.rb-boxed", text, data_played=is_played), width)


def figures(copy: Copy, field: Field) -> list[Span]:
    """A field's value in a box, with any maximum."""
    is_played = field.in_play
    own = boxed(copy.value(field), is_played=is_played or (copy.is_blank and is_wide(field)))
    return [own, words("/"), boxed(copy.most(field))] if isinstance(field, TrackField) else [own]


def is_wide(field: Field) -> bool:
    """Whether a field's figure takes more room than a small number does."""
    return bool(field.coins) or isinstance(field, DiceField)


def marked(copy: Copy, field: Field) -> Span | None:
    """The dots or the boxes of a field that has them."""
    if isinstance(field, CheckField):
        draw = marks.dots if field.modifier else marks.boxes
        return draw(copy.count(field.key), 1)
    if isinstance(field, DotsField):
        filled = copy.count(field.key)
        return marks.dots(filled, max(filled, int(field.high)))
    if isinstance(field, ProgressField):
        return marks.progress(copy.count(field.ticks_name), field.boxes, field.ticks)
    if isinstance(field, BoxesField):
        count = int(copy.reading.value(field.most_name))
        if copy.is_blank and _ceiling(copy, field) is None:
            count = max(count, _USUAL_BOXES)
        return marks.boxes(copy.count(field.key), count) if 0 < count <= MAX_MARKS else None
    return None


def scaled(copy: Copy, field: Field) -> Span | None:
    """The scale of a short track that ends at the same number for everyone."""
    if not isinstance(field, TrackField) or field.is_exact or field.modifier:
        return None
    top = _ceiling(copy, field)
    if top is None or not 0 < top - field.low < _MOST_STEPS:
        return None
    value = None if copy.is_blank else copy.reading.value(field.key)
    top = max(top, copy.count(field.most_name), copy.count(field.key))
    steps = range(min(int(field.low), copy.count(field.key)), top + 1)
    return marks.scale(steps, value) if len(steps) <= _MOST_STEPS else None


def ticks(copy: Copy, field: Field) -> list[Span]:
    """Each of a field's options with its box, unless it has too many."""
    reading = copy.reading
    if isinstance(field, ChoicesField) and len(field.options) <= _MOST_OF_SEVERAL:
        on = {option: copy.count(name) > 0 for name, option in field.by_name.items()}
    elif isinstance(field, ChoiceField) and len(field.options) <= _MOST_OF_ONE:
        on = {each: not copy.is_blank and each == reading.text(field) for each in field.options}
    else:
        return []
    return [
        marks.tick(option, is_on=is_on, is_small=bool(field.within)) for option, is_on in on.items()
    ]


def _ceiling(copy: Copy, field: Field) -> int | None:
    """The number that a maximum is, or that it takes something from, as `10 - wounds` does."""
    root = copy.reading.sheet.formula(field.most, field).root if field.most else None
    while isinstance(root, Operation) and root.symbol == "-":
        root = root.left
    return root if isinstance(root, int) else None
