"""Handles a tracker's requests at a live table: its messages, and whom the reader plays."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from rules_engine.errors import require
from rules_engine.language import tr
from rules_engine.rosters import at_table
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.board.parts import CHOSEN
from rules_engine.tools.screens.live.disputes import OVERRULED
from rules_engine.tools.screens.live.table import LiveTable
from rules_engine.tools.screens.request import Seat
from rules_engine.tools.screens.tracker.comparison import Comparison
from rules_engine.tools.screens.tracker.open_game import OpenGame
from rules_engine.tools.screens.tracker_page import NEWCOMER
from rules_engine.tools.state import transfer, undoing
from rules_engine.tools.state.history import as_json
from rules_engine.tools.state.steps import Step

# A screen reader is told no more than this of all that a table has done.
_MOST_TOLD = 5


def listen(game: OpenGame, seat: Seat) -> None:
    """Take in what the table has said. Another game that the reader had is kept."""
    game.table = table = LiveTable(seat, game.own, game.store.stamp())
    if table.session is not game.own:
        game.store.save_tables_game(table.session)
    for step in table.overruled:
        game.drafts.setdefault(OVERRULED, {})[step.mark] = as_json(step.written())
    if not table.is_live:
        game.warnings.append(layout.notice(tr("This is your own game, until the table's arrives.")))
    game.shown, game.reply.announce = table.shown, " ".join(table.news[-_MOST_TOLD:])


def sit(game: OpenGame, seat: Seat, who: str) -> None:
    """Note whom the reader plays. A newcomer is shown the form for a new character."""
    seat["who"] = who
    if who == NEWCOMER:
        game.drafts.setdefault(CHOSEN, {})["sheet"] = NEWCOMER


def ways_to_bring(game: OpenGame) -> tuple[Comparison, Mapping[str, Any]]:
    """The game that made way for the table's, and the ways to add a character from it."""
    earlier = game.store.kept_game("".join(each["page"] for each in game.store.kept[-1:]))
    comparison = Comparison(game.own, earlier, {}, game.store.stamp(), is_live=True)
    return comparison, {way: state for way, state in comparison.ways().items() if at_table(way)}


def bring(game: OpenGame, way: str) -> None:
    """Add the reader's character from their earlier game, and play them."""
    (both, ways), seat = ways_to_bring(game), game.request.seat
    require(way in ways and seat, tr("The game has changed. Choose again."))
    assert seat
    seat["who"], says = NEWCOMER, tr("A player brings their character.")
    game.keep(transfer.adding(both.result, both.other, ways[way], says, **game.store.stamp()), says)


def insist(game: OpenGame, mark: str) -> None:
    """Make again a change of the reader's that another player's has overruled."""
    text = game.drafts.get(OVERRULED, {}).pop(mark, "")
    require(text and not game.held, tr("The game has changed. Choose again."))
    step = Step.read(json.loads(text))
    game.keep(undoing.insisted(game.own, step, id=game.store.stamp()["id"]), step.says)
