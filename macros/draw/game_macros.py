"""The macros for a game's data: stat blocks, catalogues, rules, sheets and the like."""

import posixpath
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any
from urllib.parse import unquote

from macros.book.addresses import resolved
from macros.book.page import BookPage
from macros.book.recipes import read_recipe, tables_for
from macros.book.saves.placed import GENERATOR, Placed
from macros.data.files import DATA_FILE, DataFiles, title_of
from macros.draw import catalogue, stat_blocks
from macros.draw.dice import draw_dice
from macros.draw.rules import named_rule
from macros.draw.sheets import SheetInPage
from macros.draw.tools import Tools
from macros.games.registry import BASICS
from macros.html.tree import parse
from macros.markdown.fences import Fence
from macros.markdown.inline import as_markdown_links, inline_markdown
from macros.markdown.jinja import macro_line
from macros.markdown.stash import Parsed
from macros.problems import BookError, Level
from macros.recognise.dice import DiceReader
from macros.recognise.dice_in_code import free_dice
from rules_engine import RulesError, quoted, require
from rules_engine.basics.clocks import MAX_COUNT, MAX_SEGMENTS
from rules_engine.rosters import MAX_NAME
from rules_engine.tables.recipes import Recipe
from rules_engine.tools import Game, StatBlock
from rules_engine.views.markup import Html, join
from rules_engine.words import slug

MAX_LINES = 40


class GameMacros:
    """Those macros, for one page."""

    def __init__(self, page: BookPage, tools: Tools, data: DataFiles) -> None:
        self._page, self._tools, self._data = page, tools, data
        self._games, self._index = tools.games, tools.index

    def stat_block(
        self,
        source: str,
        name: str = "",
        *,
        game: str = "",
        template: str = "",
        encoding: str = "",
        markdown: bool = False,
    ) -> Html:
        """A stat block: a game's own, as in `pool-party.kobold`, or those in a data file."""
        if DATA_FILE.search(source):
            owner = self._games.get(game) if game else None
            data = self._data.read(self._page.folder, source, encoding)
            blocks = stat_blocks.from_file(data, name, owner, self._prose if markdown else join)
        else:
            owner, creature = self._games.split(source, "creature")
            blocks = [stat_blocks.from_game(owner, creature)]
        return self._blocks(
            "".join(map(self._drawer(game=owner, template=template), blocks)), owner
        )

    def catalogue(
        self,
        source: str,
        title: str = "",
        *,
        columns: Sequence[str] = (),
        filters: Sequence[str] = (),
        order: Mapping[str, Sequence[object]] | None = None,
        game: str = "",
        template: str = "",
        encoding: str = "",
        markdown: bool = False,
    ) -> Html:
        """A list to search, filter and sort: of a data file, or of a folder of pages."""
        page, owner = self._page, self._games.get(game) if game else None
        columns, filters = (
            [each] if isinstance(each, str) else each for each in (columns, filters)
        )
        title = title or title_of(source)
        anchor = page.claim(f"{slug(title)}-list".lstrip("-"))
        if DATA_FILE.search(source):
            data = self._data.read(page.folder, source, encoding)
            self._data.check(data, "entries")
            blocks = stat_blocks.from_file(data, "", owner, self._prose if markdown else join)
            entries, draw = catalogue.from_rows(data), self._drawer(game=owner, template=template)
            for entry, block in zip(entries, blocks, strict=True):
                entry.block = self._blocks(draw(block), owner)
        else:
            entries = catalogue.from_folder(
                source, [*self._index.listed.values()], page, [*columns, *filters]
            )
            for entry in entries:
                entry.anchor = page.claim(slug(entry.name) or "entry")
        is_named = isinstance(order, Mapping | None)
        require(is_named, 'Give each order under its column: order={"Size": ["Small", "Large"]}.')
        return catalogue.draw(entries, title, columns, filters, anchor, order or {})

    def generator(self, title: str, text: str | Mapping[str, str]) -> Html:
        """A sentence, or a card of labelled lines, filled from dice and from links to tables."""
        lines = {"": text} if isinstance(text, str) else dict(text)
        require(0 < len(lines) <= MAX_LINES, f"A card has from 1 to {MAX_LINES} lines.")

        page, tables = self._page, self._index.tables

        def preset() -> dict[str, Any]:
            recipes = {
                str(k): self._recipe(str(v), page.file or page.path) for k, v in lines.items()
            }
            has_gaps = any(isinstance(gap, dict) for recipe in recipes.values() for gap in recipe)
            require(has_gaps, "Give it dice, or a link to a table, such as [name](#names).")
            shipped = tables_for(recipes.values(), page.url, tables)
            return {"title": title, "lines": [*recipes.items()], "tables": shipped}

        placed = self._place(GENERATOR, f"{slug(title)}-generator".lstrip("-"))
        return self._tools.saved(page, self._games.get(BASICS), "generator", placed, preset)

    def sheet(self, file: str) -> Html:
        """A character sheet, from a YAML file."""
        return SheetInPage(file, self._page, self._tools, self._data, self._recipe).place()

    def rule(self, name: str, /, *, anchor: str = "", **inputs: object) -> Html:
        """A rule, by its file or by its title, with any of its inputs preset."""
        require(isinstance(name, str), "Give the rule's title, or its file, in quotation marks.")
        at = self._page.diagnostics.place(macro_line())
        return named_rule(name, inputs, anchor, at, self._page, self._tools)

    def clock(self, title: str, segments: int = 4, *, save: str = "") -> Html:
        """A dial of segments, with its own save."""
        is_sound = type(segments) is int and 1 <= segments <= MAX_SEGMENTS
        require(is_sound, f"A clock has from 1 to {MAX_SEGMENTS} segments.")
        return self._clock(title, {"segments": segments}, save)

    def counter(self, title: str, start: int = 0, *, save: str = "") -> Html:
        """A number to keep count with, with its own save."""
        require(
            type(start) is int and abs(start) <= MAX_COUNT, "A counter starts at a whole number."
        )
        return self._clock(title, {"segments": 0, "begins": start}, save)

    def fenced(self, fence: Fence) -> str | None:
        """What stands for one of Obsidian's `statblock` fences. A faulty one stays as code."""
        page = self._page
        if not fence.is_closed:
            return None
        try:
            block = stat_blocks.from_fence(fence.text, page.diagnostics.source.file, self._prose)
            # The ending leaves every anchor that the page had as it was.
            drawn = self._drawer()(block, anchor=f"{slug(block.name)}-stat-block")
        except (BookError, RulesError) as error:
            line, says = fence.line, str(error)
            if isinstance(error, BookError):
                line, says = line + error.problems[0].line, error.problems[0].message
            page.diagnostics.report(line, f"This stat block stays as code. {says}", Level.NOTE)
            return None
        return page.output.stash.token(self._with_dice(drawn) if page.has_dice else drawn)

    def _clock(self, title: str, preset: Mapping[str, int], save: str) -> Html:
        require(
            slug(title) and len(title) <= MAX_NAME, f"Give it a name of at most {MAX_NAME} letters."
        )
        basics, anchor = self._games.get(BASICS), f"{slug(title)}-clock"
        return self._saved(basics, "clock", {"title": title, **preset}, anchor, slug(save))

    def _saved(
        self,
        game: Game,
        name: str,
        preset: Mapping[str, Any],
        anchor: str,
        given: str,
        *,
        is_plain: bool = False,
    ) -> Html:
        placed = self._place(str(game.save_name(name)), anchor, given, is_plain=is_plain)
        return self._tools.saved(self._page, game, name, placed, lambda: preset)

    def _place(self, kind: str, anchor: str, given: str = "", *, is_plain: bool = False) -> Placed:
        page = self._page
        address = f"{resolved('', page.url)}#{page.claim(anchor)}"
        placed = Placed(
            kind,
            page.file or page.path,
            address,
            page.diagnostics.place(macro_line()),
            given,
            is_plain,
        )
        if not page.is_excerpt:
            self._index.saves.add(placed)
        return placed

    def _drawer(self, game: Game | None = None, template: str = "") -> Callable[..., str]:
        layout = stat_blocks.layout_for(self._data, self._page.folder, template)

        def roller(block: StatBlock, anchor: str) -> str:
            return (
                self._tools.now(self._page, game, block.tool, block.preset, anchor) if game else ""
            )

        return partial(stat_blocks.draw, page=self._page, template=layout, roller=roller)

    def _blocks(self, markup: str, owner: Game | None) -> Html:
        if owner:
            self._page.output.figures_of.add(owner.id)
        return Html(markup) if owner else self._with_dice(markup)

    def _recipe(self, text: str, start: str) -> Recipe:
        """A text whose links start from a file."""
        page, tables = self._page, self._index.tables
        if not (find := page.find):
            return read_recipe(text, partial(tables.named, path=start), tables)

        def named(link: str) -> str:
            if (href := find(link, start)) is None:
                raise RulesError(f"{quoted(unquote(link))} leads to no published page.")
            return tables.only_one_at(href, page.url, unquote(link))

        return read_recipe(as_markdown_links(text), named, tables)

    def _prose(self, text: str) -> Html:
        if find := self._page.find:
            return inline_markdown(
                as_markdown_links(text), lambda link: find(link, self._page.file)
            )
        return inline_markdown(text, self._address)

    def _address(self, link: str) -> str:
        file, mark, anchor = link.partition("#")
        found = self._index.listed.get(
            posixpath.normpath(posixpath.join(self._page.folder, unquote(file)))
        )
        return f"{self._page.root}{found.url}{mark}{anchor}" if found else link

    def _with_dice(self, markup: str) -> Html:
        """Make buttons of the dice in an author's data. What only looks like dice is no fault."""
        root = parse(markup)
        reader = DiceReader(self._index.phrases.every, pairs_dice=bool(self._index.pairs_dice))
        if self._index.settings.dice_in_code:
            free_dice(root, self._index.phrases.every)
        draw_dice(reader.read(root), self._page, self._tools)
        return Parsed(root)
