"""Asks a player at a live table which character they play."""

from __future__ import annotations

from collections.abc import Mapping

from rules_engine.language import tr
from rules_engine.rosters import at_table
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import NEWCOMER, TrackerPage
from rules_engine.views.markup import Html, tag

SIT, BRING = "@sit", "@bring"
# The draft that has who was in the game when it was last drawn.
CAST = "cast"


def seat_newcomer(page: TrackerPage, acted: bool) -> None:
    """Give a player who chose to be a new character the one that they have just added."""
    if not page.seat:
        return
    known = page.drafts.get(CAST, {})
    page.drafts[CAST] = dict.fromkeys(page.cast, "")
    if acted and page.seat["who"] == NEWCOMER:
        page.seat["who"] = next((key for key in page.cast if key not in known), NEWCOMER)


def picker(page: TrackerPage, brought: Mapping[str, object]) -> Html:
    """The sheet that asks whom the reader plays. `brought` has ways to add their own character."""
    assert page.seat
    taken = page.seat["taken"]
    cast = [
        layout.press_button(
            [
                tag("span", name),
                # Translators: Beside a character whom another player has chosen.
                [" ", tag("small", tr("chosen already"))] if key in taken else None,
            ],
            SIT,
            who=key,
        )
        for key, name in page.cast.items()
    ]
    newcomer = layout.press_button(tr("I will add a character"), SIT, who=NEWCOMER)
    others = [
        *(layout.press_button(at_table(way), BRING, way=way) for way in brought),
        None if page.session.tracker.has_fixed_cast else newcomer,
    ]
    body = tag(
        "div.rb-sheet-body",
        tag("div.rb-grid", cast, data_columns=2) if cast else None,
        others,
        map(layout.problem_text, page.refused.values()),
    )
    watch = Press(SIT, values={"who": ""})
    return layout.sheet(tr("Who are you?"), watch, body, kind="seats", closes=tr("Just watch"))
