"""Answers the worker's JSON requests."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from rules_engine import fetched, progress
from rules_engine.dice.resumed import Resumed
from rules_engine.dice.sources import RandomDice
from rules_engine.errors import RulesError
from rules_engine.language import ENGLISH, Language, speaking
from rules_engine.views.inline import inline_roll
from rules_engine.views.part import Page

_language = ENGLISH


def speak(catalogue: str) -> None:
    """Answer in a language from now on, or in English if there is none."""
    global _language
    _language = Language(**json.loads(catalogue)) if catalogue else ENGLISH


def answer(message: str, report: Callable[[float], object] | None = None) -> str:
    """Answer one request. `report` hears how far slow work has come."""
    request = json.loads(message)
    progress.listen(report)
    try:
        with speaking(_language):
            reply = _roll(request) if "expression" in request else _ask_tool(request)
    except RulesError as error:
        reply = {"error": error.shown}
    finally:
        progress.listen(None)
    return json.dumps(reply)


def _roll(request: dict[str, Any]) -> dict[str, Any]:
    dice = Resumed(request.get("faces", ()), RandomDice(request.get("seed")))
    return inline_roll(request["expression"], dice)


def _ask_tool(data: dict[str, Any]) -> dict[str, Any]:
    # Imported here, so that a first roll of inline dice does not wait for the tools.
    from rules_engine.tools.game import load_game
    from rules_engine.tools.screens.request import Press, Request

    for file, text in data.pop("files", {}).items():
        fetched.hand_over(file, text)
    game, name = load_game(data.pop("module")), data.pop("tool")
    page, press = Page(**data.pop("page")), data.pop("press", None)
    return vars(game.answer(name, Request(page, press=press and Press(**press), **data)))
