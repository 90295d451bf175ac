"""Draws the panel in which two rolled numbers change places."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine.language import tr
from rules_engine.sheets.field import Field
from rules_engine.sheets.making import Swap, swappable
from rules_engine.sheets.places import Drawn, Panel
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.scene import Scene
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import SET
from rules_engine.views import Note
from rules_engine.views.markup import Html, tag

# The draft that has the key of the `first` of the two.
_HELD = "swap"


def swapping(scene: Scene, reading: Reading, keys: Sequence[str]) -> Panel:
    """A tile for each of some fields. A tap takes one up, and a tap on another swaps them."""
    fields, draft = swappable(reading.sheet, keys), scene.page.draft(_HELD)
    if scene.acted:
        draft.clear()
    first = next((each for each in fields if each.key == draft.get("first")), None)

    def tile(field: Field) -> Html:
        if first and field is not first:
            press = scene.press(Swap(who=reading.hero, one=first.key, other=field.key))
        else:
            press = Press(SET, _HELD, {"first": "" if first else field.key})
        return layout.button(
            [tag("small", field.label), " ", tag("b", reading.own_figure(field.key))],
            press,
            aria_pressed=str(field is first).lower(),
            disabled=bool(first and first.rolled != field.rolled),
        )

    tiles = tag("div.rb-swaps", map(tile, fields), data_steady=True)
    return Panel(Swap.verb, [Note(tr("Tap two numbers to swap them.")), Drawn(tiles)], stays=True)
