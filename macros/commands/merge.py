"""`rollbook merge` merges two copies of a saved game."""

import json
import secrets
from argparse import Namespace
from contextlib import suppress
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any

from macros.commands.loading import COMMAND, built, games_of, opened, opening
from macros.writing import write_over
from rules_engine import RulesError, quoted, require
from rules_engine.tools import Game, Session
from rules_engine.tools.game import tool_in
from rules_engine.tools.screens.tracker.differences import differences
from rules_engine.tools.state import merging, saves, transfer, undoing


def merge(arguments: Namespace) -> int:
    """Merge another copy of a saved game into mine."""
    mine, theirs, config = arguments.mine, arguments.theirs, arguments.config_file
    with opening(mine):
        name = saves.name_in(mine.read_text("utf-8", errors="replace"))
        game, _ = games_of(config).split(name, "save")
        blanks = _blanks(game, name, config)
    pairs = [(opened(blank, mine), opened(blank, theirs)) for blank in blanks]
    # A save does not say which of several sheets or clocks it is of, but its events do.
    pairs = [pair for pair in pairs if all(map(_replays, pair))] or pairs
    own, other = pairs[0]
    require(
        merging.is_same_game(own, other) or transfer.shared(own, other),
        "They are different games, with no character in common.",
    )
    merges = [merging.merge(*pair, id=secrets.token_hex(4), by=COMMAND) for pair in pairs]
    require(
        len({each.session.state for each in merges}) == 1,
        f"Several of the book's tools could have made {mine}. Import the file in its page.",
    )
    if not (merged := merges[0]).is_change:
        print(f"{mine} already has all that is in {theirs}.")
        return 0
    session = undoing.revocable(own, merged.session, "Merged with another copy.", COMMAND)
    write_over(mine, saves.dump(session).encode(), 0o600)
    going, coming, changing = differences(own, session)
    lines = [*(f"Gone: {name}" for name in going), *(f"New: {name}" for name in coming), *changing]
    print("\n".join([*merging.news(own, merged), "", *lines]).strip() or "Merged.")
    return 0


def _blanks(game: Game, name: str, config: Path) -> list[Session[Any]]:
    """A new game on each tracker that could have written a save."""
    tools = [t for t in game.tools if not tool_in(t) and game.save_name(t.id) == name]
    require(tools, f"No tracker is saved as {quoted(name)}.")
    needs_page = getattr(tools[0], "in_pages_only", False)
    if not (needs_page or is_dataclass(tools[0])):
        return [game.session(tools[0].id)]
    # Imported here, so that rolling dice does not wait for it.
    from macros.commands.sources.source import Source

    placed = {
        (each.tool, each.preset)
        for each in (
            built(Source(config)).book.index.trackers if needs_page or config.is_file() else ()
        )
        if each.game == game.id and game.save_name(each.tool) == name
    }
    require(placed or not needs_page, f"No page of {config} has a {tools[0].id}.")
    blanks = [game.session(tool, **json.loads(preset)) for tool, preset in sorted(placed)]
    return blanks or [game.session(tools[0].id)]


def _replays(session: Session[Any]) -> bool:
    with suppress(RulesError):
        return session.replayed().log == session.log
    return False
