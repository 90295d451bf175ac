"""Draws the items of a list, and rows, as compact lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rules_engine.dice.letter import lettered
from rules_engine.language import run_on, tr
from rules_engine.sheets.characters import Item
from rules_engine.sheets.field import Field
from rules_engine.sheets.figures import in_words
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.lists import ListField, RollItem, dice_named
from rules_engine.sheets.kinds.marks import DotsField, ProgressField
from rules_engine.sheets.kinds.numbers import CheckField, NumberField, TrackField
from rules_engine.sheets.kinds.rows import SLOTS
from rules_engine.sheets.kinds.words import DiceField, LongTextField, TextField
from rules_engine.sheets.places import opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import cells, marks
from rules_engine.sheets.screen.chances import Legend
from rules_engine.sheets.screen.figures import chance_text, changed_mark
from rules_engine.sheets.screen.scene import ABOUT, EDITOR, Scene, Tap, address
from rules_engine.tools.screens import layout
from rules_engine.views.markup import Content, Html, tag


def lines(scene: Scene, reading: Reading, field: ListField, legend: Legend) -> Html:
    """All that a character has in a list or in some rows."""
    if field.parts:
        drawn = [_row(scene, row, field, legend) for row in reading.rows(field)]
    else:
        drawn = [_item(scene, reading, field, item) for item in field.held(reading)]
    empty = tag("small.rb-listed", tr("Nothing yet."))
    return tag("div.rb-items", drawn or empty, data_key=field.key)


def adder(field: Field) -> Html:
    """The button that opens the editor on a new item or row."""
    label = tr("Add to {list}", list=field.label)
    content = tag("span", "+ ", tr("Add"))
    return marks.opener(content, opens(EDITOR, field.key), "rb-adder", aria_label=label)


def main_tap(scene: Scene, row: Reading, field: Field) -> Tap | None:
    """What a tap on a row rolls: its own rule, or else that of its progress."""
    tracks = (key for key, each in field.parts.items() if isinstance(each, ProgressField))
    deeds = {each.deed.of_field: each for each in scene.in_rows(field.key)}
    return next((scene.tap(deeds[key], row) for key in (field.key, *tracks) if key in deeds), None)


def other_taps(scene: Scene, row: Reading, field: Field) -> list[Tap]:
    """A row's other rolls and buttons, without any for dice that it has not got."""
    main = main_tap(scene, row, field)
    taps = (scene.tap(each, row) for each in scene.in_rows(field.key))
    return [each for each in taps if each is not main and _has_dice(row, each)]


def _item(scene: Scene, reading: Reading, field: ListField, item: Item) -> Html:
    given, dice = {"who": reading.hero, "within_list": field.key, "item": item}, dice_named(item)
    # A long name is kept whole as the note.
    is_long = item.note.startswith(item.name)
    content = _named(item.note, "") if is_long else _named(item.name, field.remarks(item))
    link, editor = field.stocked(item).link, opens(EDITOR, field.key, item.key)
    return tag(
        "div.rb-listed",
        tag("a.rb-face" if link else "div.rb-face", content, href=scene.page.address(link)),
        layout.button(lettered(dice), scene.press(RollItem(**given))) if dice else None,
        cells.pencil(item.name, editor) if field.in_play else None,
        data_key=item.key,
    )


def _named(name: str, values: Content) -> Content:
    return [tag("span.rb-called", name), " ", tag("span.rb-values", values) if values else None]


def _row(scene: Scene, row: Reading, field: ListField, legend: Legend) -> Html:
    assert row.row
    name, main = row.row.name, main_tap(scene, row, field)
    parts = [each for each in field.parts.values() if is_shown(row, each)]
    # Dice that the row's own roll throws are rolled alone only from its panel.
    thrown = [each.lower() for each in main.deed.sources.values()] if main else []
    taps = [
        each
        for each in other_taps(scene, row, field)
        if not (each.deed.deed.is_plain and each.deed.deed.of_field in thrown)
    ]
    rolled = {each.deed.deed.of_field for each in taps}
    told = [each for each in parts if not _is_marked(row, each) and each.key not in rolled]
    content = [_named(name, values_of(row, told)), main and chance_text(main.chance, legend)]
    press = main.press if main else opens(ABOUT, address(row, ""))
    is_played = field.in_play
    return tag(
        "div.rb-listed",
        marks.opener(content, press, "rb-face", data_rolls=bool(main)),
        [row_button(row, each) for each in taps],
        [_control(scene, row, each) for each in parts if _is_marked(row, each)],
        cells.pencil(name, opens(EDITOR, field.key, row.row.key)) if is_played else None,
        data_key=row.row.key,
    )


def is_shown(row: Reading, field: Field) -> bool:
    """A track that holds nothing is one that this row has no use for."""
    is_idle = isinstance(field, TrackField) and not field.low and not row.value(field.most_name)
    return not (field.is_hidden or is_idle)


def values_of(row: Reading, fields: Iterable[Field]) -> list[Content]:
    """Those of some of a row's values that say anything, in a line."""
    # What is worked out is what a player looks for, and the line may be cut short.
    told = sorted(fields, key=lambda each: (bool(each.saved), not isinstance(each, DiceField)))
    return [*_separated(filter(None, (_value(row, each) for each in told)))]


def _has_dice(row: Reading, tap: Tap) -> bool:
    field = row.sheet.fields.get(tap.deed.deed.of_field)
    return not isinstance(field, DiceField) or bool(row.text(field))


def _is_marked(row: Reading, field: Field) -> bool:
    """Whether a row's field has a control of its own, and is not one of its values."""
    is_played = isinstance(field, NumberField | ChoicesField) and field.in_play
    return is_played or isinstance(field, ProgressField)


def _separated(values: Iterator[Content]) -> Iterator[Content]:
    for place, value in enumerate(values):
        yield [" · " if place else None, value]


def _value(row: Reading, field: Field) -> Content:
    """One of a row's values, unless it says nothing."""
    if isinstance(field, LongTextField):
        return row.text(field).partition("\n")[0]
    if isinstance(field, TextField | ChoicesField):
        words = in_words(row, field) if isinstance(field, DiceField) else field.summary(row)
        return run_on([field.label, words]) if words[:1].isdigit() else words
    if isinstance(field, CheckField):
        return field.label if row.value(field.key) and field.default != "1" else None
    if isinstance(field, DotsField):
        return marks.pips(row.value(field.key), field.high, cells.mark_style(field))
    if (
        field.kind == "number"
        and not field.modifier
        and row.value(field.key) == (field.key == SLOTS)
    ):
        return None
    return [field.label, " ", tag("b", in_words(row, field), changed_mark(row, field.gives))]


def row_button(row: Reading, tap: Tap) -> Html:
    """The button for one of a row's other rolls."""
    field = row.sheet.fields.get(tap.deed.deed.of_field)
    detail = in_words(row, field) if isinstance(field, DiceField) else tap.chance.named
    label = [tag("span", field.label if field else tap.deed.deed.name), " ", tag("small", detail)]
    return marks.opener(label, tap.press, "rb-button")


def _control(scene: Scene, row: Reading, field: Field) -> Html:
    if isinstance(field, ProgressField):
        return marks.progress(scene, row, field)
    if isinstance(field, CheckField):
        return marks.switch(scene, row, field, field.key, field.label)
    is_only = (
        sum(_is_marked(row, each) for each in row.sheet.fields[field.within].parts.values()) == 1
    )
    if is_only and (count := cells.box_count(row, field)):
        return marks.boxes(scene, row, field, count, cells.mark_style(field))
    return cells.cell(scene, row, field, (), is_tile=False)
