"""Chooses the panel for something on a sheet that the player has tapped."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine.language import tr
from rules_engine.rules.model import Ask
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.numbers import NumberField
from rules_engine.sheets.places import Drawn, Panel
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.asking import asking
from rules_engine.sheets.screen.cells import switches
from rules_engine.sheets.screen.editing.panels import editor
from rules_engine.sheets.screen.editing.swapping import swapping
from rules_engine.sheets.screen.items import is_shown, other_taps, row_button
from rules_engine.sheets.screen.origins import told_of
from rules_engine.sheets.screen.pad import bar_pad, field_pad
from rules_engine.sheets.screen.scene import (
    ABOUT,
    ASKING,
    CHOOSING,
    EDITOR,
    PAD,
    SETTING,
    SWAPPING,
    Scene,
    found_at,
)
from rules_engine.views.markup import tag


def panel_for(scene: Scene, whole: Reading, kind: str, keys: Sequence[str]) -> Panel | None:
    """A kind of panel on what some keys name, unless the sheet no longer has that."""
    reading, key = found_at(whole, keys[0])
    field = reading.sheet.fields.get(key)
    if kind == ABOUT:
        return _about(scene, reading, keys if not reading.row else [key])
    if kind == ASKING and key in scene.deeds:
        return asking(scene, reading, scene.deeds[key])
    if kind == SETTING and isinstance(ask := scene.shared.get(key), Ask):
        return bar_pad(scene.page, ask)
    if kind == EDITOR and field:
        return editor(scene, reading, field, keys[1:])
    if kind == SWAPPING:
        return swapping(scene, reading, keys)
    if kind == PAD and isinstance(field, NumberField):
        return field_pad(scene, reading, field)
    if kind == CHOOSING and isinstance(field, ChoicesField):
        about = told_of(reading, field, scene.page, is_titled=False)
        return Panel(
            field.label, [Drawn(switches(scene, reading, field)), Drawn(about)], stays=True
        )
    return None


def _about(scene: Scene, reading: Reading, keys: Sequence[str]) -> Panel | None:
    """All that there is to say of some fields. With no key, it is said of a whole row."""
    fields, page = reading.sheet.fields, scene.page
    told = [fields[key] for key in keys if key in fields]
    if reading.row and not told:
        rows = fields[reading.sheet.within]
        shown = (e for e in rows.parts.values() if is_shown(reading, e) and e.summary(reading))
        parts = [told_of(reading, each, page) for each in shown]
        buttons = [row_button(reading, each) for each in other_taps(scene, reading, rows)]
        drawn = [tag("div.rb-pad-actions", buttons)] if buttons else []
        drawn += [told_of(reading, rows, page, is_titled=False), *parts]
        return Panel(reading.row.name, [*map(Drawn, drawn)])
    drawn = [told_of(reading, each, page) for each in told]
    return Panel(tr("About"), [*map(Drawn, drawn)]) if drawn else None
