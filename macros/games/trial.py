"""Tries out a book's own tools, so that their author meets a fault before a player does."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from macros.html.tree import parse
from rules_engine import RulesError
from rules_engine.tools import Game, Name, Number, Tool, Tracker
from rules_engine.tools.forms.form import Form, Texts
from rules_engine.tools.game import AnyTool, tool_in
from rules_engine.tools.screens.request import Press, Request
from rules_engine.tools.screens.tracker_page import action_name
from rules_engine.tools.state.records import check_record
from rules_engine.tools.tool import dice_for
from rules_engine.views.part import Page, as_html, as_text

_SEEDS = range(3)
# Stands for the address of the game's pages, so that links to them can be told from others.
_RULES = "rules:"


def try_out(kind: AnyTool, game: Game) -> list[str]:
    """Use a tool or a tracker a little, and give the rules that it linked to.

    A refusal by its rules is no fault, but a crash is.
    """
    if not hasattr(kind, "title"):
        raise TypeError(f"{getattr(kind, '__name__', kind.id)} needs a title.")
    if not (tool := tool_in(kind)):
        drawn = _play(game.session(kind.id).tracker, game)
    else:
        drawn = iter(()) if tool.in_pages_only else _roll(tool, game)
    return sorted({rule for markup in set(drawn) for rule in _rules_linked(markup)})


def _rules_linked(markup: str) -> Iterator[str]:
    """Each as `page#anchor`, or as `page` alone."""
    for element in parse(markup).descendants():
        if (address := element.attrs.get("href", "")).startswith(_RULES):
            link = urlsplit(address)
            yield f"{link.path.removesuffix('/')}#{link.fragment}".removesuffix("#")


def _roll(kind: type[Tool[Any]], game: Game) -> Iterator[str]:
    # Odds at the extremes could take long, and a roll goes through the same rule.
    for texts in _settings(kind) if kind().rolls else ():
        for seed in _SEEDS:
            with suppress(RulesError):
                view = kind(**texts).under(game.rulings()).checked().roll(dice_for(None, seed))
                yield str(as_html(view, Page(_RULES)))
                as_text(view)


def _play(kind: Tracker[Any, Any], game: Game) -> Iterator[str]:
    check_record(type(kind.start()))
    save, pages = None, dict[str, str]()
    # Twice round, since one action often makes another possible.
    for seed, action in enumerate([*kind.actions] * 2):
        for texts in _settings(action):
            press = Press(action_name(action), values=texts)
            request = Request(Page(_RULES), press=press, save=save, pages=pages, seed=seed)
            reply = game.answer(kind.id, replace(request, has_all_pages=True))
            save, pages = reply.save or save, pages | reply.pages
            yield str(reply.html)


def _settings(form: type[Form]) -> Iterator[Texts]:
    """The defaults, and then each number at its lowest and at its highest."""
    usual = {key: f.default or "Trial" for key, f in form.inputs.items() if isinstance(f, Name)}
    yield usual
    for key, field in form.inputs.items():
        if isinstance(field, Number):
            yield from (usual | {key: str(end)} for end in (field.low, field.high))
