"""Draws every character as a card, with their vitals and conditions. A tap opens one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from rules_engine.language import tr
from rules_engine.sheets.field import Field
from rules_engine.sheets.figures import subtitle_of
from rules_engine.sheets.kinds.choices import ChoicesField
from rules_engine.sheets.kinds.numbers import CheckField
from rules_engine.sheets.places import goes
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.editing.glance import glance
from rules_engine.sheets.screen.scene import Scene
from rules_engine.tools.screens import layout
from rules_engine.views.markup import Html, tag


def everyone(scene: Scene, readings: Mapping[str, Reading]) -> Html:
    """The cards, given each character by their label."""
    return tag("div.rb-everyone", (_card(scene, *each) for each in readings.items()))


def _card(scene: Scene, label: str, reading: Reading) -> Html:
    sheet, under = reading.sheet, subtitle_of(reading, scene.layout.subtitle)
    shown = [sheet.fields[key] for key in sheet.overview]
    states = [
        each
        for each in sheet.fields.values()
        if isinstance(each, CheckField | ChoicesField)
        and (each.key in sheet.overview or (each.in_play and not each.is_hidden))
    ]
    # Translators: Said of a character whose player has not finished making them.
    flags = [tr("Being made")] if reading.hero.is_unfinished else [*_that_are_on(reading, states)]
    content = [
        tag("span.rb-who", tag("b", label), " ", tag("small", under) if under else None, " "),
        glance(reading, [each for each in shown if each not in states]),
        tag("span.rb-flags", ([tag("span", each), " "] for each in flags)) if flags else None,
    ]
    key = reading.hero.key
    return layout.button(content, goes("play", key), "rb-character-card", data_key=key)


def _that_are_on(reading: Reading, fields: Sequence[Field]) -> Iterator[str]:
    for field in fields:
        yield from (field.label_of(name) for name in field.saved if reading.value(name))
