"""Draws a tool as it first appears, with the code that the browser will run."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from macros.book.index import DrawnTracker, Index
from macros.book.page import BookPage
from macros.book.saves.placed import Placed
from macros.book.waiting import Waiting
from macros.games.registry import Games
from macros.problems import Place
from rules_engine.language import speaking
from rules_engine.tools.forms.inputs import as_text
from rules_engine.tools.game import Game, uses_character, works_apart
from rules_engine.tools.screens.request import Request
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page

Preset = Mapping[str, Any]


class Tools:
    """Draws the tools of one book, each now or once the book is indexed."""

    def __init__(self, games: Games, index: Index) -> None:
        self.games, self.index, self.waiting = games, index, Waiting()

    def view_of(self, page: BookPage, game: Game | None = None, anchor: str = "rb") -> Page:
        """Where a view of a game's is shown."""
        has_rules = game and game.id in self.index.games_with_rules
        rules = f"{page.root}{game.id}/" if game and has_rules else None
        return Page(rules, self.index.settings.flat, anchor, page.ids, page.root)

    def now(self, page: BookPage, game: Game, name: str, preset: Preset, anchor: str) -> Html:
        """Draw a tool that needs nothing from other pages."""
        page.needs.games.add(game.id)
        return tool_element(game, name, preset, self.view_of(page, game, page.claim(anchor)))

    def later(
        self,
        page: BookPage,
        game: Game,
        name: str,
        anchor: str,
        at: Place,
        draw: Callable[[Page], str],
    ) -> Html:
        """Keep a tool's place, under an anchor that has been claimed. A fault is reported `at`."""
        page.needs.games.add(game.id)

        def drawn() -> str:
            return draw(self.view_of(page, game, anchor))

        return tag("rb-tool", id=anchor, data_later=self.put_off(page, name, at, drawn))

    def put_off(self, page: BookPage, name: str, at: int | Place, draw: Callable[[], str]) -> str:
        """Have something drawn once the book is indexed, and give its number for `data-later`."""
        place = page.diagnostics.place(at)

        def guarded() -> str:
            try:
                with speaking(page.language):
                    return draw()
            except Exception as error:
                page.diagnostics.failed(place, name, error)
                return ""

        return self.waiting.add(guarded)

    def saved(
        self, page: BookPage, game: Game, name: str, placed: Placed, preset: Callable[[], Preset]
    ) -> Html:
        """Keep the place of a tool with a save, whose name may depend on every other."""

        def draw(view: Page) -> str:
            return self.with_save(page, game, name, placed, preset(), view)

        return self.later(page, game, name, placed.anchor, placed.place, draw)

    def with_save(
        self, page: BookPage, game: Game, name: str, placed: Placed, preset: Preset, view: Page
    ) -> Html:
        """Draw such a tool, once the saves have their names."""
        save = self.index.saves.name(placed)
        formerly = self.index.saves.former_names(save)
        if game.save_name(name) and not page.is_excerpt:
            tracker = DrawnTracker(game.id, name, _written(preset), save, formerly, placed)
            self.index.trackers.append(tracker)
        return tool_element(game, name, preset, view, save, formerly)


def tool_data(game: Game, name: str, preset: Preset, page: Page, **saved: object) -> dict[str, Any]:
    """The attributes that tell the page's script which tool to work."""
    return {
        "data_game": game.id,
        "data_tool": name,
        "data_preset": _written(preset) if preset else None,
        "data_save": game.save_name(name),
        **saved,
        "data_personal": uses_character(game, name, preset),
        "data_apart": works_apart(game, name),
        "data_ruled": page.rules is not None,
    }


def tool_element(
    game: Game, name: str, preset: Preset, page: Page, save: str = "", formerly: str = ""
) -> Html:
    """An `<rb-tool>`. `save` names a tracker's save, or the last result that another tool keeps."""
    saved = {"data_save" if game.save_name(name) else "data_kept": save} if save else {}
    data = tool_data(game, name, preset, page, **saved, data_formerly=formerly or None)
    # The browser will get the preset as JSON, so the build reads it that way too.
    reply = game.answer(name, Request(page, json.loads(data["data_preset"] or "{}")))
    return tag("rb-tool", Html(reply.html), id=page.anchor, **data, data_search_exclude=True)


def _written(preset: Preset) -> str:
    return json.dumps(preset, separators=(",", ":"), default=as_text, ensure_ascii=False)
