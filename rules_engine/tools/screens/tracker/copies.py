"""Takes in another copy of a game, from a link or a file: by merging, adding or replacing."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules_engine.errors import RulesError, require
from rules_engine.language import run_on, tr
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.base import PAGE_RULINGS
from rules_engine.tools.screens.board.parts import CHOSEN
from rules_engine.tools.screens.board.screen import COPY
from rules_engine.tools.screens.tracker.comparison import Comparison
from rules_engine.tools.screens.tracker.open_game import OpenGame
from rules_engine.tools.state import merging, saves, transfer, undoing
from rules_engine.tools.state.session import Session


def arrive(game: OpenGame, linked: Session[Any], *, joins: bool) -> None:
    """Take in a link's game at once, unless that could cost the reader something."""
    own = game.own
    if game.store.unread is not None:
        return
    try:
        joined = joins and own.tracker.joined(own.state, linked.state)
    except RulesError:
        return
    comparison = game.compared(linked)
    if joined:
        _add(game, own, linked, joined, tr("Brought to the table."))
    elif own.is_blank and not (game.is_live or comparison.is_same_game):
        adopt(game)
    elif comparison.can_merge and (comparison.merge.is_change or _can_add(comparison)):
        game.drafts.setdefault(CHOSEN, {})["sheet"] = COPY
    elif comparison.is_same_game or len(comparison.shared) == comparison.cast > 0:
        game.release()
        game.warnings.append(layout.notice(tr("Your game already has all that is in that link.")))
    game.reply.acted = False


def ask_about(game: OpenGame, other: Session[Any]) -> None:
    """Put a copy on screen, with the panel that asks what to do with it."""
    game.hold(other)
    game.drafts.setdefault(CHOSEN, {})["sheet"] = COPY


def import_file(game: OpenGame, text: str) -> None:
    """Open an exported game. It replaces a blank one, and otherwise the reader is asked."""
    try:
        imported = saves.read(game.store.blank, text)
    except RulesError as problem:
        says = tr("That file was not imported. {reason}", reason=problem.shown)
        raise RulesError(says) from problem
    if game.own.is_blank and not merging.is_same_game(game.own, imported):
        game.held = None
        replace_game(game, imported, tr("Imported."))
        game.release()
    else:
        ask_about(game, imported)


def adopt(game: OpenGame) -> None:
    """Make the copy on screen the reader's own game."""
    require(game.held, tr("There is no other copy to merge."))
    # A link puts its rulings in force. A file has them only in its game.
    held = game.session.under(game.rulings) if PAGE_RULINGS in game.drafts else game.session
    game.held = None
    try:
        replace_game(game, held, tr("This is now your game."))
    except RulesError:
        game.held = held
        raise
    game.release()


def replace_game(game: OpenGame, new: Session[Any], says: str) -> None:
    """Put another game in place of the one on screen, in a way that undo can take back."""
    old, stamp = game.session, game.store.stamp()
    told = says if old.is_blank else run_on([says, tr("Undo brings back the old game.")])
    if game.is_live and not game.held:
        # It stays one game for the table, so this is an event like any other.
        is_gm = game.request.seat and game.request.seat["is_gm"]
        require(is_gm, tr("Only the GM can replace the table's game. Leave the table first."))
        game.keep(old.changed_to(new.state, says, **stamp), told)
    else:
        new = replace(new, keeps_rulings=new.rulings.changes() != game.own_rulings.changes())
        game.keep(undoing.replaced(old, new, told, **stamp), told)


def merge(game: OpenGame, way: str) -> None:
    """Merge the copy on screen into the reader's game, and add from it in any `way` chosen."""
    require(game.held, tr("There is no other copy to merge."))
    comparison = game.compared(other := game.session)
    if way:
        ways = comparison.ways()
        require(way in ways, tr("Your game has changed. Choose again."))
        _add(game, comparison.result, other, ways[way], tr("From a link: {change}.", change=way))
        return
    require(comparison.can_merge, tr("They are different games, and not copies of one."))
    if comparison.takes_whole:
        game.store.set_aside(game.own)
    if comparison.merge.is_change:
        game.store.save_merge(comparison.result, is_live=game.is_live)
    game.release()
    game.announce(tr("Merged."))


def _add(game: OpenGame, mine: Session[Any], theirs: Session[Any], state: Any, says: str) -> None:
    added = transfer.adding(mine, theirs, state, says, **game.store.stamp())
    game.release()
    if mine is game.own:
        game.store.save(added)
    else:
        game.store.save_merge(added, is_live=game.is_live)
    game.announce(says)


def _can_add(comparison: Comparison) -> bool:
    with suppress(RulesError):
        return bool(comparison.ways())
    return False
