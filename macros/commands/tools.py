"""`rollbook tools` lists the tools, or shows the inputs of one."""

import json
from argparse import Namespace
from typing import Any

from macros.commands.loading import games_of
from rules_engine.tools import Game
from rules_engine.tools.forms.form import Form
from rules_engine.tools.game import AnyTool, tool_in
from rules_engine.tools.state.tracker import action_key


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
