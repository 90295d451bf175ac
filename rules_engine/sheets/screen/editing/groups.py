"""Draws a group of fields for editing, under its heading."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from rules_engine.language import tr
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.model import NAME, Group
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.cells import button_cell
from rules_engine.sheets.screen.editing.fields import Editor
from rules_engine.sheets.screen.editing.lists import list_editor
from rules_engine.sheets.screen.groups import group_head, help_button
from rules_engine.sheets.screen.origins import has_help
from rules_engine.sheets.screen.scene import Scene
from rules_engine.tools import Retire
from rules_engine.tools.screens import layout
from rules_engine.views.markup import Html, join, tag


def edited_group(group: Group, editor_of: Callable[[str], Editor]) -> Iterator[Html]:
    """Its cells, given the editor for each key. A list has a heading of its own."""
    title, editors = group.title, {key: editor_of(key) for key in group.keys}
    for is_list, run in groupby(editors.items(), lambda each: _is_list(*each)):
        if not is_list:
            yield _cells([*run], title)
        elif len(editors) == 1 or not group.title:
            yield join(_list(key, editor, title) for key, editor in run)
        else:
            lists = (_list(key, editor, "") for key, editor in run)
            yield tag("div.rb-inner", group_head(title) if title else None, lists)
        title = ""


def _is_list(key: str, editor: Editor) -> bool:
    return isinstance(editor.reading.sheet.fields.get(key), ListField)


def _cells(run: Sequence[tuple[str, Editor]], title: str) -> Html:
    helped = help_button([key for key, editor in run if _has_more_help(key, editor)], title)
    cells = tag("div.rb-edits", (_cell(*each) for each in run), data_steady=True)
    return tag("div.rb-group", group_head(title, (), helped) if title or helped else None, cells)


def _has_more_help(key: str, editor: Editor) -> bool:
    """Whether a field has help that its own cell does not show."""
    field = editor.reading.sheet.fields.get(key)
    return bool(field and not editor.is_roomy and has_help(editor.reading, field))


def _cell(key: str, editor: Editor) -> Html:
    scene, reading = editor.scene, editor.reading
    if key == NAME:
        return editor.name()
    if field := reading.sheet.fields.get(key):
        return editor.field(field)
    return button_cell(scene.tap(scene.deeds[key], reading), ())


def _list(key: str, editor: Editor, title: str) -> Html:
    reading, field = editor.reading, editor.reading.sheet.fields[key]
    assert isinstance(field, ListField)
    room = tag("small", field.summary(reading)) if field.most else None
    helped = help_button([key] if _has_more_help(key, editor) else [], field.label)
    return tag(
        "div.rb-group",
        group_head(title or field.label, (), room, helped),
        tag("div.rb-edit-help", editor.help(field)),
        list_editor(editor.scene, reading, field, editor.die),
    )


def removal(scene: Scene, reading: Reading) -> Html:
    """The button that removes a character, which can be undone."""
    says, press = tr("Remove {name}", name=reading.hero.name), scene.press(Retire(who=reading.hero))
    return tag("div.rb-removal", layout.button(says, press, data_tone="bad"))
