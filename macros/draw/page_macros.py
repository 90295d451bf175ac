"""The macros that a page can call. Each is a plain method, and none knows of MkDocs."""

from collections.abc import Mapping, Sequence
from typing import Any

from macros.data.files import title_of
from macros.draw.data_tables import data_table
from macros.draw.dice import dice_button
from macros.draw.odds_macros import OddsMacros
from macros.draw.tools import tool_element
from macros.games.registry import BASICS
from macros.markdown.jinja import macro_line
from rules_engine.basics.roller import rollable
from rules_engine.basics.rule.form import RuleForm
from rules_engine.basics.rule.moves import check_move, fitted, move_preset
from rules_engine.tools import Game
from rules_engine.tools.game import EXAMPLE, RULINGS, tool_in
from rules_engine.views import Part
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page
from rules_engine.words import slug

NAMES = (
    *("chance", "number", "odds", "odds_table", "chart", "roll", "table", "stat_block"),
    *("move", "tool", "example", "switch", "house_numbers", "figure", "offline"),
    *("generator", "rule", "sheet", "clock", "counter", "catalogue"),
)


class Macros(OddsMacros):
    """The macros of one page."""

    def roll(self, dice: str, label: str = "") -> Html:
        """Inline dice in the full notation, with words of your own if you like."""
        return dice_button(rollable(dice).text, label)

    def table(self, file: str, caption: str = "", *, dice: str = "", encoding: str = "") -> Html:
        """A table from a data file. It sorts and filters, and rolls if it is a random one."""
        data = self._data.read(self._page.folder, file, encoding)
        return self._with_dice(data_table(data, caption or title_of(file), dice, self._page))

    def move(
        self,
        title: str,
        dice: str,
        outcomes: Mapping[str, str],
        inputs: Mapping[str, Sequence[int]] | None = None,
    ) -> Html:
        """A roller with odds, from dice, inputs and outcome bands."""
        written, values = move_preset(title, dice, outcomes, inputs), self._index.values
        at, basics = self._page.diagnostics.place(macro_line()), self._games.get(BASICS)

        def draw(place: Page) -> str:
            check_move(preset := fitted(written, values.setting))
            return tool_element(basics, RuleForm.id, preset, place)

        values.moves.append((written, at))
        anchor = self._page.claim(slug(title) or "move")
        return self._tools.later(self._page, basics, RuleForm.id, anchor, at, draw)

    def tool(self, name: str, /, *, anchor: str = "", **preset: object) -> Html:
        """A game's tool or tracker, with any of its inputs preset."""
        game, tool = self._games.split(name, "tool")
        if game.save_name(tool):
            return self._tracker(game, tool, preset, anchor)
        return self._tool(game, tool, preset, anchor or tool)

    def example(self, name: str) -> Html:
        """A worked example, which must end as it says."""
        game, example = self._games.split(name, "example")
        self._index.examples.add(name)
        game.example(example).check(game.rulings())
        return self._tools.now(self._page, game, EXAMPLE + example, {}, f"example-{example}")

    def switch(self, name: str) -> Html:
        """A rival reading that the reader can turn on, with its effect on the odds."""
        game, switch = self._games.split(name, "switch")
        return self._tools.now(
            self._page,
            game,
            RULINGS,
            {"switch": switch.replace("-", "_")},
            f"switch-{slug(switch)}",
        )

    def house_numbers(self, game: str) -> Html:
        """An editor for all of a game's house numbers."""
        return self._tools.now(
            self._page, self._games.get(game), RULINGS, {}, "house-number-editor"
        )

    def figure(self, name: str, /, *args: object, **kwargs: object) -> object:
        """One of a game's own figures: a table or a chart, or a value for `chance` or `number`."""
        game, figure = self._games.split(name, "figure")
        self._page.output.figures_of.add(game.id)
        value = game.figure(figure)(*args, **kwargs)
        view: list[Any] = value if isinstance(value, list) else [value]
        return self._show(view, game) if view and isinstance(view[0], Part) else value

    def offline(self) -> Html:
        """The control that saves the book for use offline."""
        return tag("rb-offline")

    def _tool(self, game: Game, name: str, preset: Mapping[str, Any], anchor: str) -> Html:
        kind = tool_in(game.tool(name))
        assert kind
        kind.for_preset(preset).under(game.rulings()).check()
        return self._tools.now(self._page, game, name, preset, anchor)

    def _tracker(self, game: Game, name: str, preset: dict[str, Any], anchor: str) -> Html:
        """Draw a tracker. It uses its game's save unless it has presets or is here already."""
        given, page = slug(str(preset.pop("save", ""))), self._page
        anchor = anchor or slug(str(preset.get("title", ""))) or name
        is_plain = not (preset or (game.id, name) in page.output.trackers)
        if not (given or preset):
            page.output.trackers.add((game.id, name))
        return self._saved(game, name, preset, anchor, given, is_plain=is_plain)
