"""Draws one field or one button as a cell: what a tap rolls, beside what a tap changes."""

from __future__ import annotations

from rules_engine.language import tr
from rules_engine.rules.amounts import Amount
from rules_engine.sheets.field import Field
from rules_engine.sheets.figures import in_words
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.look_ups import LookUpField
from rules_engine.sheets.kinds.marks import BoxesField, DotsField, ProgressField
from rules_engine.sheets.kinds.numbers import CheckField, NumberField, TrackField
from rules_engine.sheets.kinds.words import DiceField, LongTextField, TextField
from rules_engine.sheets.places import opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import marks
from rules_engine.sheets.screen.chances import Legend
from rules_engine.sheets.screen.figures import chance_text, changed_mark, figure
from rules_engine.sheets.screen.origins import has_more_to_tell
from rules_engine.sheets.screen.scene import ABOUT, CHOOSING, EDITOR, PAD, Scene, Tap, address
from rules_engine.tools.screens.request import Press
from rules_engine.views.markup import Content, Html, tag

# A track with no more than this is a row of boxes, and one that spans no more has a − and a +.
_FEW_BOXES, _FEW_STEPS = 5, 20
# One that spans no more than this needs no pad, so a tap between its − and + can roll it.
_FEW_TAPS = 6
# More boxes than this would fill a phone's screen, so they are counted.
_MOST_BOXES = 20
# More options than this are chosen in a panel.
_FEW_OPTIONS = 6
_SHORT_TEXT = 22
# It shows that a tap on some words changes them.
_PENCIL = tag("span.rb-pencil")


def cell(scene: Scene, reading: Reading, field: Field, legend: Legend, *, is_tile: bool) -> Html:
    """A field that is no list. `legend` is what its group says that chances mean."""
    drawn = _Cell(scene, reading, field, legend, is_tile)
    if isinstance(field, ChoicesField):
        return drawn.choices(field)
    if isinstance(field, ProgressField):
        face = drawn.face(figure(reading, field))
        return drawn.whole("wide", face, marks.progress(scene, reading, field))
    if is_words(field):
        return drawn.words()
    if isinstance(field, CheckField):
        return drawn.check()
    if isinstance(field, NumberField) and field.in_play:
        return drawn.changing(field)
    return drawn.stat()


def is_words(field: Field) -> bool:
    """Whether a field is read as words, and not as a number or as dice."""
    if isinstance(field, LookUpField):
        return field.key not in (*field.names, *field.dice_names)
    return isinstance(field, TextField) and not isinstance(field, DiceField)


def has_panel(field: Field) -> bool:
    """Whether a field that is in play is changed in a panel, which also tells of it."""
    if isinstance(field, ChoicesField):
        return len(field.options) > _FEW_OPTIONS
    return isinstance(field, NumberField) and not isinstance(field, CheckField)


def button_cell(tap: Tap, legend: Legend) -> Html:
    """A roll or a button that is no field's."""
    content = [tag("span.rb-called", tap.deed.deed.name), chance_text(tap.chance, legend)]
    face = marks.opener(content, tap.press, "rb-face", data_rolls=True)
    return tag("div.rb-cell", face, data_as="button", data_key=tap.deed.key)


def box_count(reading: Reading, field: Field, *, is_tile: bool = False) -> int:
    """How many dots or boxes a field is drawn as, if it is."""
    if isinstance(field, DotsField):
        return int(field.high)
    if not isinstance(field, TrackField) or field.low or field.is_exact:
        return 0
    most = int(reading.value(field.most_name))
    room = _MOST_BOXES if isinstance(field, BoxesField) else 0 if is_tile else _FEW_BOXES
    return most if most <= room else 0


def mark_style(field: Field) -> str:
    """Boxes are square, and all other marks are round."""
    return "rb-square" if isinstance(field, BoxesField) else "rb-round"


class _Cell:
    """One field as it is drawn, with a method for each way to draw it."""

    def __init__(
        self, scene: Scene, reading: Reading, field: Field, legend: Legend, is_tile: bool
    ) -> None:
        self.scene, self.reading, self.field, self.legend = scene, reading, field, legend
        self.is_tile, self.where = is_tile, address(reading, field.key)
        self.tap = scene.tap(deed, reading) if (deed := scene.deed_of(field)) else None
        self.label = tag("span.rb-called", field.label)

    def whole(self, shape: str, *parts: Content) -> Html:
        shape = shape or ("tile" if self.is_tile else "line")
        return tag("div.rb-cell", parts, data_as=shape, data_key=self.field.key)

    def face(self, *value: Content, otherwise: Press | None = None) -> Html:
        """Its label and a value. A tap rolls it, or else does `otherwise`, or else tells of it."""
        content = [self.label, " ", value]
        if self.tap:
            is_said = self.tap.chance.named == in_words(self.reading, self.field).replace(" ", "")
            chance = None if is_said else chance_text(self.tap.chance, self.legend)
            return marks.opener([content, chance], self.tap.press, "rb-face", data_rolls=True)
        if not otherwise and has_more_to_tell(self.reading, self.field):
            otherwise = opens(ABOUT, self.where)
        return (
            marks.opener(content, otherwise, "rb-face")
            if otherwise
            else tag("div.rb-face", content)
        )

    def _beside_marks(self) -> Html | None:
        """Marks show a value themselves, so only a modifier or an effect needs more."""
        reading, field = self.reading, self.field
        return figure(reading, field) if field.modifier else changed_mark(reading, field.gives)

    def stat(self) -> Html:
        reading, field = self.reading, self.field
        if not (count := box_count(reading, field, is_tile=True)):
            is_written = isinstance(field, DiceField) and field.in_play
            change = self._pencil() if is_written else None
            shape = "" if self.is_tile or self.tap else "words"
            return self.whole(shape, self.face(figure(reading, field)), change)
        pips = marks.pips(reading.value(field.key), count, mark_style(field))
        number = self._beside_marks()
        return self.whole("", self.face(pips, number))

    def check(self) -> Html:
        reading, field = self.reading, self.field
        number = self._beside_marks()
        if not field.in_play:
            return self.whole(
                "", self.face(marks.pips(reading.value(field.key), 1, "rb-round"), number)
            )
        if not (self.tap or field.modifier):
            label = [field.label, number]
            return self.whole("switch", marks.switch(self.scene, reading, field, field.key, label))
        unseen = tag("span.rb-unseen", field.label)
        switch = marks.switch(self.scene, reading, field, field.key, unseen)
        return self.whole("line", switch, self.face(number))

    def changing(self, field: NumberField) -> Html:
        """A number that changes in play. A tap on it opens the pad."""
        scene, reading, pad = self.scene, self.reading, opens(PAD, self.where)
        if count := box_count(reading, field, is_tile=self.is_tile):
            row = marks.boxes(scene, reading, field, count, mark_style(field))
            return self.whole("boxes", self.face(self._beside_marks(), otherwise=pad), row)
        if not (self.is_tile or self.tap or self._meter(field) or self._takes_steps(field)):
            return self.whole("words", self.face(figure(reading, field), _PENCIL, otherwise=pad))
        value = [figure(reading, field), self._meter(field)]
        is_apart = self.tap and not (self._takes_steps(field) and self._span(field) <= _FEW_TAPS)
        if is_apart:
            unseen = tag("span.rb-unseen", field.label, " ")
            control = marks.opener([unseen, value], pad, "rb-face")
        else:
            control = self.face(value, otherwise=pad)
        if self._takes_steps(field):
            control = marks.stepper(scene, reading, field, control)
        return self.whole("gauge", self.face() if is_apart else None, control)

    def _takes_steps(self, field: NumberField) -> bool:
        if not isinstance(field, TrackField):
            return not field.coins and self._span(field) <= _FEW_STEPS
        if isinstance(field, BoxesField):
            return True
        # A score that wears down is alike on all of a sheet's tiles, whatever was rolled for it.
        is_score = self.tap and not field.most
        return not is_score and self._span(field) <= _FEW_STEPS

    def _span(self, field: NumberField) -> Amount:
        is_track = isinstance(field, TrackField)
        return (self.reading.value(field.most_name) if is_track else field.high) - field.low

    def _meter(self, field: NumberField) -> Html | None:
        if not isinstance(field, TrackField):
            return None
        now, most = (self.reading.value(name) - field.low for name in (field.key, field.most_name))
        share = round(100 * now / most) if most > 0 else 0
        return tag("span.rb-track", tag("span", style=f"width:{share}%"))

    def words(self) -> Html:
        reading, field = self.reading, self.field
        text, is_played = field.summary(reading), field.in_play
        written = tag("span.rb-written", text or "—")
        number = figure(reading, field) if field.modifier else None
        is_long = isinstance(field, LongTextField) or len(text) > _SHORT_TEXT
        change = opens(EDITOR, field.key) if is_played and not self.tap else None
        face = self.face(written, number, _PENCIL if change else None, otherwise=change)
        pencil = self._pencil() if is_played and self.tap else None
        return self.whole("prose" if is_long else "words", face, pencil)

    def _pencil(self) -> Html:
        return pencil(self.field.label, opens(EDITOR, self.field.key))

    def choices(self, field: ChoicesField) -> Html:
        scene, reading = self.scene, self.reading
        if field.in_play and not has_panel(field):
            return self.whole("choices", self.label, switches(scene, reading, field))
        written = tag("span.rb-written", field.summary(reading) or "—")
        choose = opens(CHOOSING, self.where) if field.in_play else None
        return self.whole(
            "prose", self.face(written, _PENCIL if choose else None, otherwise=choose)
        )


def switches(scene: Scene, reading: Reading, field: ChoicesField) -> Html:
    """A switch for each of a field's options."""
    each = (marks.switch(scene, reading, field, name, says) for name, says in field.by_name.items())
    return tag("div.rb-switches", each, role="group", aria_label=field.label, data_steady=True)


def pencil(name: str, press: Press) -> Html:
    """The button that opens something's editor."""
    return marks.opener(None, press, "rb-pencil", aria_label=tr("Edit {name}", name=name))
