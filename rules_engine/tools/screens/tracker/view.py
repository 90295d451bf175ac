"""Draws a tracker after its request: as a board, in its own frame or in a plain box."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from rules_engine.errors import RulesError
from rules_engine.language import run_on, tr
from rules_engine.rosters import BaseParty, key_of, labelled
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.base import LINK_GAME, PAGE_RULINGS, RULINGS_OWNER
from rules_engine.tools.screens.board.parts import CHOSEN, Board, board_in
from rules_engine.tools.screens.board.screen import BoardScreen
from rules_engine.tools.screens.frame import WHOLE_LOG, Frame
from rules_engine.tools.screens.live import seats
from rules_engine.tools.screens.live.disputes import OVERRULED, disputes
from rules_engine.tools.screens.request import Receipt
from rules_engine.tools.screens.tracker.box import box
from rules_engine.tools.screens.tracker.comparison import PICKS
from rules_engine.tools.screens.tracker.dice_sheet import dice_sheet
from rules_engine.tools.screens.tracker.open_game import OpenGame
from rules_engine.tools.screens.tracker.own_frame import OwnFrame
from rules_engine.tools.screens.tracker.preview import preview
from rules_engine.tools.screens.tracker.seat import ways_to_bring
from rules_engine.tools.screens.tracker_page import NEWCOMER, SET, TrackerPage
from rules_engine.tools.state import live, undoing
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import SECRET
from rules_engine.views.markup import Html
from rules_engine.views.part import as_text

# The draft that has the last event that was drawn.
_SEEN = "seen"
_LASTING = {LINK_GAME, PICKS, PAGE_RULINGS, RULINGS_OWNER, CHOSEN, _SEEN, seats.CAST, OVERRULED}


def draw(game: OpenGame, before: Session[Any]) -> None:
    """Put the tracker's HTML in the reply, with what the drawing tells the rest of the page."""
    page, held = _page(game, before), game.held
    character = page.character
    brought: Mapping[str, object] = {}
    with suppress(RulesError):
        brought = ways_to_bring(game)[1] if page.seat and page.seat["who"] is None else {}
    game.warnings += disputes(game.own, game.drafts.get(OVERRULED, {}))
    copy_panel = partial(preview, game.compared(held), page) if held else None
    frame = Frame(page, game.notices(), game.store.kept, copy_panel)
    game.reply.html = _html(page, frame, brought, acted=game.reply.acted)
    game.reply.character = None if held or page.character == character else page.character
    _tell_table(game, page)


def give_receipt(game: OpenGame, before: Session[Any]) -> None:
    """Answer an errand with a few words, in place of the tracker's HTML."""
    page, reply = _page(game, before), game.reply
    page.cast = _cast(None, game.own.state) or {}
    if reply.acted and not (step := game.own.history.recent[-1]).undoes and step.mark:
        reply.receipt = Receipt(says=as_text(game.shown), event=step.event.id, is_undone=False)
    else:
        says = page.latest if reply.acted else reply.announce
        reply.receipt = Receipt(says=says, event="", is_undone=reply.acted and bool(step.undoes))
    _tell_table(game, page)


def _tell_table(game: OpenGame, page: TrackerPage) -> None:
    if table := game.table:
        game.reply.table = table.tell(game.own, page)
        game.reply.copy = live.copy_of(game.own, table.behind) if game.is_live else None


def _page(game: OpenGame, before: Session[Any]) -> TrackerPage:
    request, acted, session = game.request, game.reply.acted, game.session.under(game.rulings)
    page = TrackerPage(
        **vars(game.page),
        session=session,
        before=before.state,
        drafts=game.drafts,
        refused=game.refused,
        real_dice=request.real_dice,
        character=request.characters.get("own"),
        seat=request.seat if game.is_live and not game.held else None,
        has_heard=bool(game.table and game.table.news) and not acted,
        taken_back="" if game.held else _taken_back(before, session),
    )
    page.outcome = layout.result(game.shown, page) if game.shown else None
    # The last result stays until the game moves on, or the reader turns to another piece.
    press = request.press
    chosen = press.values if press and press.action == SET else {}
    turns = "who" in chosen and not chosen.get("offer")
    was_secret = any(step.event.action == SECRET for step in session.history.recent[-1:])
    is_stale = page.has_heard and (game.shown or not was_secret)
    page.keeps_outcome = bool((request.changed or press) and not (acted or turns or is_stale))
    return page


def _html(page: TrackerPage, frame: Frame, brought: Mapping[str, object], *, acted: bool) -> Html:
    session = page.session
    now = {"event": f"{session.history.count} {[e.event.id for e in session.history.recent[-1:]]}"}
    seen = page.drafts.get(_SEEN, now)
    is_same = seen.get("event") == now["event"]
    has_moved_on = not (is_same or page.has_heard)
    page.taken_back = page.taken_back or (seen.get("taken_back", "") if is_same else "")
    if has_moved_on:
        page.drafts.pop(WHOLE_LOG, None)
    page.drafts[_SEEN] = now | ({"taken_back": page.taken_back} if page.taken_back else {})
    cover = None if has_moved_on else dice_sheet(page)
    view = session.tracker.view(session.state, session.rulings)
    board = board_in(view)
    cast = _cast(board, session.state)
    page.cast = cast or {}
    seats.seat_newcomer(page, acted)
    # A player is asked again once their character has gone, as with a new scene.
    if cast is not None and page.seat and page.seat["who"] not in ("", NEWCOMER, *cast):
        cover = seats.picker(page, brought)
    if board:
        page.is_board = True
        html = BoardScreen(board, page, frame, acted=acted).html(cover)
    elif view and isinstance(view[0], OwnFrame):
        page.is_board = True
        html = view[0].framed(frame, cover, acted=acted)
    else:
        html = box(view, page, frame, cover)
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


def _taken_back(before: Session[Any], after: Session[Any]) -> str:
    """What was undone between two states of one game, unless more has happened since."""
    recent, added = after.history.recent, after.history.count - before.history.count
    steps = recent[-added:] if added > 0 and before.origin == after.origin else ()
    if not steps or not all(step.undoes for step in steps):
        return ""
    undone = {step.undoes for step in steps}
    gone = {
        s.mark: s.says for s in (undoing.next_undone(before), *recent) if s and s.mark in undone
    }
    return run_on([tr("Taken back: {action}", action=says) for says in gone.values() if says])
