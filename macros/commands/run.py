"""`rollbook run` runs a tool, or takes one action on a tracker."""

import json
import secrets
import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import chain
from typing import Any

from macros.commands.loading import COMMAND, games_of, opened
from macros.problems import BookError
from macros.writing import write_over
from rules_engine import RulesError
from rules_engine.errors import quoted
from rules_engine.tools import Game, Session, Tool, require
from rules_engine.tools.game import tool_in
from rules_engine.tools.state import saves
from rules_engine.tools.state.tracker import hyphenated
from rules_engine.tools.tool import dice_for, rolled
from rules_engine.views import Note, Part
from rules_engine.views.part import as_data, as_text

Views = dict[str, Sequence[Part | None]]


def run(arguments: Namespace) -> int:
    """Run a tool. A tracker takes action=NAME, and keeps its state in --save."""
    games = games_of(arguments.config_file)
    try:
        status = _run(*games.split(arguments.tool, "tool"), arguments)
    except Exception as error:
        if not isinstance(error, RulesError | OSError):
            for problem in filter(None, chain([games.located(error)], games.faulty_tools())):
                raise BookError(problem) from error
        raise
    for note in games.advice():
        print(note._replace(message=f"Note: {note.message}"), file=sys.stderr)
    return status


def _run(game: Game, name: str, arguments: Namespace) -> int:
    values = _values(arguments.values)
    changed = {key: values.pop(key) for key in list(values) if key.startswith("ruling.")}
    texts = {key.removeprefix("ruling."): text for key, text in changed.items()}
    rulings = game.rulings.read(texts)
    if kind := tool_in(game.tool(name)):
        require(not kind.in_pages_only, f"{arguments.tool} takes its contents from a page.")
        views = _run_tool(kind.for_preset(values).under(rulings).checked(), arguments)
    else:
        views = _run_tracker(game.session(name), values, texts, arguments)
    if arguments.json:
        shown = {key: as_data(view) for key, view in views.items()}
        print(json.dumps({"tool": arguments.tool, **shown}))
    else:
        print("\n\n".join(filter(None, map(as_text, views.values()))) or "Nothing to show yet.")
    return 0


def _run_tool(tool: Tool[Any], arguments: Namespace) -> Views:
    only_odds = arguments.odds or not tool.rolls
    try:
        views: Views = {"odds": tool.odds()}
    except RulesError as too_much:
        if only_odds:
            raise
        views = {"odds": [Note(str(too_much))]}
    if not only_odds:
        views["result"] = rolled(tool, dice_for(arguments.faces, arguments.seed))
    return views


def _run_tracker(
    session: Session[Any], values: dict[str, str], rulings: dict[str, str], arguments: Namespace
) -> Views:
    if arguments.save and arguments.save.exists():
        session = opened(session, arguments.save)
    views: Views = {}
    wanted = hyphenated(values.pop("action", ""))
    if wanted in ("undo", "redo"):
        session = session.undone() if wanted == "undo" else session.redone()
    elif wanted or values:
        session = session.under(session.rulings.filled(rulings))
        action = type(session.action(wanted))(**values)
        if arguments.odds:
            action = action.on(session.state, session.rulings).within(session.tracker)
            return {"odds": action.checked().odds()}
        dice = dice_for(arguments.faces, arguments.seed)
        # No two games or newcomers may share an id.
        id = "" if arguments.seed is not None else secrets.token_hex(4)
        session = session.act(action, dice, id=id, by=COMMAND)
        assert session.done
        views["result"] = [Note(session.done.says), *session.done.view]
    if arguments.save and wanted:
        write_over(arguments.save, saves.dump(session).encode(), 0o600)
    return views | {"state": session.tracker.view(session.state, session.rulings.filled(rulings))}


def _values(pairs: Sequence[str]) -> dict[str, str]:
    for pair in pairs:
        require("=" in pair, f"Write each input as name=value, not {quoted(pair)}.")
    return {
        name.replace("-", "_"): text for name, _, text in (pair.partition("=") for pair in pairs)
    }
