"""`rollbook tools` and `rollbook run`."""

from __future__ import annotations

import json
import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import yaml

from macros.games.registry import Games
from macros.problems import BookError, SetupError
from macros.runtime.fetch import write_whole
from rules_engine import RulesError
from rules_engine.errors import quoted
from rules_engine.tools import Game, Session, Tool, require
from rules_engine.tools.forms.form import Form
from rules_engine.tools.game import AnyTool, tool_in
from rules_engine.tools.state import saves
from rules_engine.tools.state.tracker import action_key, hyphenated
from rules_engine.tools.tool import dice_for, rolled
from rules_engine.views import Note, Part
from rules_engine.views.part import as_data, as_text

COMMAND = "command"


def listing(arguments: Namespace) -> int:
    """List every tool, or show the inputs of one."""
    games = games_of(arguments.config_file)
    if arguments.tool:
        game, name = games.split(arguments.tool, "tool")
        found = _describe(game, game.tool(name))
        print(json.dumps(found) if arguments.json else "\n".join(_help(found)))
        return 0
    every = [
        _describe(game, tool)
        for game in games.all()
        for tool in game.tools
        if not getattr(tool, "in_pages_only", False)
    ]
    width = max(len(each["name"]) for each in every)
    print(
        json.dumps(every)
        if arguments.json
        else "\n".join(f"{each['name']:{width}}  {each['about']}" for each in every)
    )
    return 0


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
        print(
            json.dumps(
                {"tool": arguments.tool, **{key: as_data(view) for key, view in views.items()}}
            )
        )
    else:
        print("\n\n".join(filter(None, map(as_text, views.values()))) or "Nothing to show yet.")
    return 0


Views = dict[str, Sequence[Part | None]]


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
        write_whole(arguments.save, saves.dump(session).encode())
    return views | {"state": session.tracker.view(session.state, session.rulings.filled(rulings))}


def opened(blank: Session[Any], path: Path) -> Session[Any]:
    """The game in a save file, as a new copy, since the file may have been copied or put back."""
    with opening(path):
        session = saves.read(blank, path.read_text("utf-8", errors="replace"))
    return session.as_copy(secrets.token_hex(4)) if session.lineage.origin else session


@contextmanager
def opening(path: Path) -> Iterator[None]:
    """Name the file in any problem with it."""
    try:
        yield
    except RulesError as error:
        raise RulesError(f"{path} was not opened. {error}") from error


def _values(pairs: Sequence[str]) -> dict[str, str]:
    for pair in pairs:
        require("=" in pair, f"Write each input as name=value, not {quoted(pair)}.")
    return {
        name.replace("-", "_"): text for name, _, text in (pair.partition("=") for pair in pairs)
    }


def _describe(game: Game, tool: AnyTool) -> dict[str, Any]:
    about = (tool.__doc__ or tool.title).strip().partition("\n")[0]
    found: dict[str, Any] = {"name": f"{game.id}.{tool.id}", "about": about}
    if form := tool_in(tool):
        found["inputs"] = _inputs(form)
    else:
        actions = game.session(tool.id).tracker.actions
        found["actions"] = {action_key(kind): _inputs(kind) for kind in actions}
    return found | {"rulings": _inputs(game.rulings)}


def _inputs(form: type[Form]) -> list[dict[str, str]]:
    return [
        {"name": name, "label": field.label, "takes": field.describe(), "default": field.default}
        for name, field in form.inputs.items()
    ]


def _help(tool: dict[str, Any]) -> list[str]:
    groups = {f"action={name}": inputs for name, inputs in tool.get("actions", {}).items()}
    groups |= {"Inputs": tool["inputs"]} if "inputs" in tool else {}
    groups |= {"Rulings, each as ruling.NAME": tool["rulings"]} if tool["rulings"] else {}
    lines = [f"{tool['name']}: {tool['about']}"]
    for title, inputs in groups.items():
        lines += [
            "",
            title,
            *(f"  {i['name']}={i['default']}  ({i['label']}: {i['takes']})" for i in inputs),
        ]
    return lines


def games_of(config: Path) -> Games:
    """The installed games, and those of the book in this folder if there is one."""
    modules: list[str] = []
    if config.is_file():
        try:
            # This loader builds no objects, so MkDocs' own tags need no support.
            plugins = yaml.load(config.read_bytes(), yaml.BaseLoader).get("plugins") or []
        except (yaml.YAMLError, AttributeError) as error:
            raise SetupError(f"{config} cannot be read: {error}") from error
        for entry in [plugins] if isinstance(plugins, dict) else plugins:
            if isinstance(entry, dict) and isinstance(entry.get("rollbook"), dict):
                modules = entry["rollbook"].get("modules") or []
    games = Games(config.absolute().parent, modules)
    if games.problems:
        raise BookError(*games.problems)
    return games
