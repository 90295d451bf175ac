"""Draws the panels that are about a whole sheet: its characters, its menu, and what that opens."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from rules_engine.language import Wording, tr
from rules_engine.sheets.places import Drawn, Goes, Panel, goes, opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen.result import SHOWS_AGAIN, waiting_roll
from rules_engine.sheets.screen.scene import Scene
from rules_engine.sheets.trials import trials
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.board.screen import COPY, FILES, LOG, MENU, SHARE
from rules_engine.tools.screens.frame import Frame
from rules_engine.tools.screens.paper.parts import print_button
from rules_engine.tools.screens.sharing import table_button
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import as_html

CHARACTERS = Wording("Characters")
# Translators: All of a sheet's characters, at a glance.
EVERYONE = Wording("Everyone")


def characters(readings: Mapping[str, Reading], chosen: Reading | None) -> Panel:
    """The panel that switches to another character, given each by their label."""
    each = [
        layout.button(label, goes("play", one.hero.key), aria_current=one is chosen and "true")
        for label, one in readings.items()
    ]
    others = [layout.button(tr("New character"), goes("new"))]
    others += [layout.button(EVERYONE, goes("everyone"))] if len(readings) > 1 else []
    grids = (
        tag("div.rb-grid.rb-whom", row, data_columns=n) for n, row in enumerate([each, others], 1)
    )
    return Panel(CHARACTERS, [Drawn(join(grids))])


def menu(scene: Scene, frame: Frame, reading: Reading | None, prints: str) -> Panel:
    """The way to all that is not play. `prints` is the label of its button for printing."""
    page = scene.page
    named = as_html([Goes(each, opens(each)) for each in (SHARE, LOG, FILES)], page)
    again = layout.button(tr("Last roll"), SHOWS_AGAIN) if waiting_roll(scene, reading) else None
    grid = tag(
        "div.rb-grid",
        named,
        frame.link(),
        print_button(prints),
        frame.real_dice(),
        again,
        data_columns=2,
    )
    tried = trials(scene.deeds.values(), reading) if reading else None
    parts = [Drawn(join(None if frame.is_copy else table_button(), grid)), tried]
    return Panel(MENU, [*parts, Drawn(frame.last())], stays=True)


def of_the_game(frame: Frame, opened: str) -> Panel | None:
    """The panel for the log, the save file, sharing or an opened copy, by its English title."""
    draw: dict[str, Callable[[], Html | None]] = {
        LOG: lambda: join(frame.last(), frame.log()),
        FILES: frame.files,
        SHARE: frame.sharing,
        COPY: frame.copy_panel or (lambda: None),
    }
    title = next((each for each in draw if each == opened), None)
    drawn = draw[title]() if title else None
    return Panel(title, [Drawn(drawn)], stays=title == LOG) if title and drawn else None
