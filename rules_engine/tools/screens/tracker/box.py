"""Draws a tracker that is no board in a plain box, with its log and its save folded away."""

from __future__ import annotations

from rules_engine.language import tr
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.board.parts import CHOSEN
from rules_engine.tools.screens.board.screen import FILES, LOG, SHARE
from rules_engine.tools.screens.frame import Frame
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import SET, TrackerPage
from rules_engine.views import View
from rules_engine.views.blocks import fold
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import as_html


def box(view: View, page: TrackerPage, frame: Frame, cover: Html | None) -> Html:
    """The box, under a `cover` such as the keypad, or under the ways to share it."""
    session, body = page.session, as_html(view, page)
    title = tag("span.rb-title", session.tracker.title)
    more = as_html(session.tracker.more(session.state), page)
    history = session.history
    has_past = history.recent or history.undo or history.redo
    log = fold(LOG, frame.log(is_brief=True)) if history.recent else None
    folds, last = join(log, fold(FILES, frame.files())), frame.last() if has_past else None
    return join(
        tag(
            "div.rb-head",
            title,
            frame.real_dice() if page.rolls else None,
            frame.link("rb-link"),
            layout.button(SHARE, Press(SET, CHOSEN, {"sheet": SHARE}), "rb-link"),
            data_key="head",
        ),
        frame.presence(),
        frame.notices,
        frame.copy_panel and frame.copy_panel(),
        [layout.problem_text(problem) for problem in page.refused.values()],
        tag("div.rb-screen", None if page.has_outcome else page.take_outcome(), body),
        fold(tr("More"), join(more, folds)) if more else folds,
        tag("div.rb-foot", frame.unsaved(), last),
        cover or _sharing_sheet(page, frame),
    )


def _sharing_sheet(page: TrackerPage, frame: Frame) -> Html | None:
    if page.drafts.get(CHOSEN, {}).get("sheet") != SHARE:
        return None
    body = tag("div.rb-sheet-body", frame.sharing())
    return layout.sheet(SHARE, Press(SET, CHOSEN, {"sheet": ""}), body, kind="share")
