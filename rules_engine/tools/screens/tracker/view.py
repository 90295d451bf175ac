"""Draws a tracker's view, as a board or in a plain box."""

from __future__ import annotations

import json

from rules_engine.dice.real import FACES_FIELD
from rules_engine.language import tr
from rules_engine.rosters import BaseParty, key_of, labelled
from rules_engine.tools.screens import keypad, layout
from rules_engine.tools.screens.base import LINK_GAME, PAGE_RULINGS, RULINGS_OWNER
from rules_engine.tools.screens.board.parts import CHOSEN, Board
from rules_engine.tools.screens.board.screen import FILES, LOG, SHARE, BoardScreen
from rules_engine.tools.screens.frame import WHOLE_LOG, Frame
from rules_engine.tools.screens.live import table
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker.comparison import PICKS
from rules_engine.tools.screens.tracker_page import NEWCOMER, SET, TrackerPage
from rules_engine.tools.tool import FACES_HINT
from rules_engine.views import View
from rules_engine.views.blocks import fold
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import as_html

# The drafts that hold a roll which waits for its real dice, and the last event that was drawn.
WAITING, _SEEN = "keypad", "seen"
_LASTING = {LINK_GAME, PICKS, PAGE_RULINGS, RULINGS_OWNER, CHOSEN, _SEEN, *table.LASTING}


def draw(page: TrackerPage, frame: Frame, acted: bool) -> Html:
    """The whole contents of a tracker."""
    session = page.session
    now = {"event": f"{session.history.count} {[e.event.id for e in session.history.recent[-1:]]}"}
    seen = page.drafts.get(_SEEN, now)
    is_same = seen.get("event") == now["event"]
    has_moved_on = not (is_same or page.has_heard)
    page.taken_back = page.taken_back or (seen.get("taken_back", "") if is_same else "")
    if has_moved_on:
        page.drafts.pop(WHOLE_LOG, None)
    page.drafts[_SEEN] = now | ({"taken_back": page.taken_back} if page.taken_back else {})
    cover = None if has_moved_on else _keypad_sheet(page)
    view = session.tracker.view(session.state, session.rulings)
    board = view[0] if len(view) == 1 and isinstance(view[0], Board) else None
    cast = _cast(board, session.state)
    page.cast = cast or {}
    table.seat_newcomer(page, acted)
    # A player is asked again once their character has gone, as with a new scene.
    if cast is not None and page.seat and page.seat["who"] not in ("", NEWCOMER, *cast):
        cover = table.picker(page, frame.brought)
    if board:
        page.is_board = True
        html = BoardScreen(board, page, frame, acted=acted).html(cover)
    else:
        html = join(_box(view, page, frame), cover or _sharing_sheet(page, frame))
    # A form that is out of sight when the game moves on may have lost its subject.
    for key in page.drafts.keys() - page.drawn - _LASTING if has_moved_on else ():
        del page.drafts[key]
    return html


def _cast(board: Board | None, state: object) -> dict[str, str] | None:
    """Those whom a player could be. A clock has none, and no place for any."""
    if board:
        return {key: piece.name for key, piece in board.pieces.items() if piece.tone == "good"}
    if isinstance(state, BaseParty):
        return {key_of(each): name for name, each in labelled(state.characters).items()}
    return None


def _sharing_sheet(page: TrackerPage, frame: Frame) -> Html | None:
    if page.drafts.get(CHOSEN, {}).get("sheet") != SHARE:
        return None
    body = tag("div.rb-sheet-body", frame.sharing())
    return layout.sheet(SHARE, Press(SET, CHOSEN, {"sheet": ""}), body, kind="share")


def _box(view: View, page: TrackerPage, frame: Frame) -> Html:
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
        frame.ways(),
        [layout.problem_text(problem) for problem in page.refused.values()],
        tag("div.rb-screen", None if page.has_outcome else page.take_outcome(), body),
        fold(tr("More"), join(more, folds)) if more else folds,
        tag("div.rb-foot", frame.unsaved(), last),
    )


def _keypad_sheet(page: TrackerPage) -> Html | None:
    draft, session = page.drafts.get(WAITING, {}), page.session
    if not draft.get("press"):
        return None
    press = Press(**json.loads(draft["press"]))
    action = session.action(press.action).filled(press.values)
    action = action.on(session.state, session.rulings).within(session.tracker)
    hint = FACES_HINT if action.problems() else action.faces_hint()
    problems = list(filter(None, [page.refused.pop(WAITING, None)]))
    form = layout.form_tag(
        WAITING,
        layout.faces_field(f"{page.anchor}--{WAITING}", draft.get(FACES_FIELD, ""), hint, problems),
        layout.stray_problems(action, problems, action.inputs),
        keypad.keypad(lambda dice: session.act(action, dice), draft, press),
        layout.button(tr("Roll for me this time"), press),
        data_submit=draft["press"],
    )
    cancel = Press(SET, WAITING, {"press": ""})
    return layout.sheet(tr("Your dice"), cancel, tag("div.rb-sheet-body", form), kind="keypad")
