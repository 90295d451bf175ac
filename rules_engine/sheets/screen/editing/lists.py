"""Draws a list or some rows for editing: each can be opened, moved and removed."""

from __future__ import annotations

from rules_engine.language import run_on, tr
from rules_engine.sheets.characters import Item
from rules_engine.sheets.kinds.lists import DropItem, ListField, MoveItem
from rules_engine.sheets.places import opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import items, marks
from rules_engine.sheets.screen.editing.leftovers import LEFT_OVER
from rules_engine.sheets.screen.scene import EDITOR, Scene
from rules_engine.tools.screens import layout
from rules_engine.views.markup import Content, Html, tag


def whose_item(reading: Reading, field: ListField, item: Item) -> dict[str, object]:
    """The inputs that tell an action which item it is for."""
    return {"who": reading.hero, "within_list": field.key, "item": item}


def list_editor(scene: Scene, reading: Reading, field: ListField, die: Html | None = None) -> Html:
    """A line for each item, over the button that adds one and any that rolls them all."""
    held = field.held(reading)
    lines = [_line(scene, reading, field, each) for each in held]
    label = tr("Add to {list}", list=field.label)
    add = marks.opener(["+ ", tr("Add")], opens(EDITOR, field.key), "rb-button", aria_label=label)
    return tag("div.rb-items", lines, tag("div.rb-add-line", add, die), data_key=field.key)


def mover(scene: Scene, reading: Reading, field: ListField, item: Item) -> list[Html]:
    """The buttons that move an item up and down, unless it is the only one."""
    held, given = field.held(reading), whose_item(reading, field, item)
    return [
        layout.button(
            arrow,
            scene.press(MoveItem(**given, places=places)),
            "rb-icon",
            aria_label=says,
            disabled=item.key == end.key,
            data_key=arrow,
        )
        for arrow, places, end, says in (
            ("↑", -1, held[0], tr("Move {name} up", name=item.name)),
            ("↓", 1, held[-1], tr("Move {name} down", name=item.name)),
        )
        if len(held) > 1
    ]


def _line(scene: Scene, reading: Reading, field: ListField, item: Item) -> Html:
    about = _about(reading, field, item)
    content = [
        tag("span.rb-called", item.name),
        [" ", tag("span.rb-values", about)] if about else None,
    ]
    editor, edits = opens(EDITOR, field.key, item.key), tr("Edit {name}", name=item.name)
    drop = scene.press(DropItem(**whose_item(reading, field, item)))
    return tag(
        "div.rb-listed",
        marks.opener(content, editor, "rb-face", aria_label=edits),
        mover(scene, reading, field, item),
        layout.button("✕", drop, "rb-icon", aria_label=tr("Remove {name}", name=item.name)),
        data_key=item.key,
    )


def _about(reading: Reading, field: ListField, item: Item) -> Content:
    if not field.parts:
        return field.remarks(item)
    row = reading.of_row(field.key, item.key)
    if any(row.leftovers()):
        return run_on(["⚠", LEFT_OVER])
    return items.values_of(
        row, [each for each in field.parts.values() if items.is_shown(row, each)]
    )
