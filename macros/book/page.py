"""One page of a book while it is being built."""

from __future__ import annotations

import json
import posixpath
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from macros.book.later import Later, Whole
from macros.games.registry import BASICS
from macros.html.tree import Element, Node, parse
from macros.markdown.positions import Locator, Place, Source
from macros.markdown.verbatim import Hidden
from macros.problems import BookError, Level, Problem
from rules_engine import RulesError
from rules_engine.language import ENGLISH, Language, speaking
from rules_engine.tables.roller import RandomTable
from rules_engine.tools.forms.inputs import as_text
from rules_engine.tools.game import Game, uses_character
from rules_engine.tools.screens.request import Request
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page

_SLOT = re.compile(r"\ue000(\d+)\ue001")


@dataclass
class BookPage:
    """A page's source, what its macros have made, and what is wrong with it.

    Attributes:
        file: Its path from the book's root, for messages.
        path: Its path within the docs folder.
        url: Its address within the site.
        written: Its whole text, front matter included.
        meta: Its front matter.
        ruled: The ids of the games whose rules pages the book has.
        language: What the core speaks in it.
        has_maths: Whether the book has an extension for maths.
        shares_tags: Whether another plugin has had its turn at the page's Jinja.
        lists_tables: Whether `tables` is wanted. Finding each table's line takes a while.
        is_excerpt: Whether it is being shown inside another page, as a blog's posts are.
        pairs_dice: The path of its book's first page that writes dice as in “d8+d8”, if any does.
        games: The ids of the games whose code its tools need.
        printed: The ids of the games whose figures it prints.
        tables: What became of each table that looks random.
        later: By its mark, each tool that waits for the rest of the book.
        values: The names that its character sheets give to rolls.
        rolls: The expressions of the dice in it that can be tapped.
        rollers: The preset of each random table's roller, by its id.
        data_lines: For each data file that it shows as a table, the line of each row.
    """

    file: str
    path: str
    url: str
    written: str
    meta: Mapping[str, Any] = field(default_factory=dict)
    ruled: frozenset[str] = frozenset()
    flat: bool = False
    language: Language = ENGLISH
    has_maths: bool = False
    shares_tags: bool = False
    lists_tables: bool = True
    is_excerpt: bool = False
    pairs_dice: str = ""
    is_finished: bool = False
    ids: set[str] = field(default_factory=set)
    games: set[str] = field(default_factory=set)
    printed: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    tables: list[Problem] = field(default_factory=list)
    later: dict[str, Later] = field(default_factory=dict)
    values: set[str] = field(default_factory=set)
    rolls: set[str] = field(default_factory=set)
    rollers: dict[str, Mapping[str, Any]] = field(default_factory=dict)
    data_lines: dict[str, list[int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.source = Source(self.file, self.written, self.written.split("\n"), lambda _: None)
        self.trackers: set[tuple[str, str]] = set()
        self._slots: list[str] = []
        self._unplaced: list[tuple[list[Problem], Element, str, Level]] = []

    @property
    def root(self) -> str:
        """The way from this page to the top of the site."""
        return "../" * self.url.count("/") or "./"

    @property
    def folder(self) -> str:
        """The folder that it is in, within the docs folder."""
        return posixpath.dirname(self.path)

    def excerpt_in(self, other: BookPage) -> BookPage:
        """This page as it is shown inside another, whose address and ids it takes."""
        shared: dict[str, Any] = {k: getattr(other, k) for k in ("url", "ids", "rolls", "rollers")}
        return replace(self, **shared, is_excerpt=True, problems=[], tables=[])

    def page(self, game: Game | None = None, anchor: str = "rb") -> Page:
        """Where a view of this game's is shown."""
        rules = f"{self.root}{game.id}/" if game and game.id in self.ruled else None
        return Page(rules, self.flat, anchor, self.ids)

    def checkpoint(self) -> Callable[[], None]:
        """Give a way to take back all that macros claim or report from now on."""
        claims: list[set[Any]] = [self.ids, self.games, self.printed, self.trackers]
        before, known = [set(each) for each in claims], len(self.problems)

        waiting = len(self.later)

        def undo() -> None:
            for now, then in zip(claims, before, strict=True):
                now.intersection_update(then)
            del self.problems[known:]
            for mark in list(self.later)[waiting:]:
                del self.later[mark]

        return undo

    def report(self, at: int | Element | Place, message: str, level: Level = Level.ERROR) -> None:
        """Note a fault at a line of the Markdown, at an element, or in another file."""
        self._add(self.problems, at, message, level)

    def list_table(self, at: Element | Place, says: str) -> None:
        """Note what became of a table."""
        if self.lists_tables:
            self._add(self.tables, at, says, Level.NOTE)

    def table_lister(self, at: Element | Place) -> Callable[[str], None]:
        """Give a way to note more of a table once the page is finished and its tree is gone."""
        placed: list[Problem] = []
        if self.lists_tables:
            self._add(placed, at, "", Level.NOTE)
        return lambda says: self.tables.extend(each._replace(message=says) for each in placed)

    def _add(self, to: list[Problem], at: int | Element | Place, says: str, level: Level) -> None:
        if isinstance(at, Element):
            self._unplaced.append((to, at, says, level))
        else:
            to.append(Problem(*(self.source.place(at) if isinstance(at, int) else at), says, level))

    def place_reports(self, root: Element) -> None:
        """Find the line of each element that has been reported, once the page is finished."""
        if self._unplaced:
            locator = Locator(self.source, root)
            for to, element, says, level in self._unplaced:
                self._add(to, locator.place(element), says, level)
            self._unplaced.clear()

    def lines_with(self, pattern: str) -> list[int]:
        """The numbers of the Markdown's lines that match a pattern, outside its code."""
        lines = Hidden().code("\n".join(self.source.lines)).split("\n")
        return [number for number, line in enumerate(lines, 1) if re.search(pattern, line)]

    def put_off(self, draw: Later, line: int) -> str:
        """Leave work until every page is read, and give the mark for its tool's `data-later`."""
        place = self.source.place(line)

        def guarded(whole: Whole) -> str | None:
            try:
                with speaking(self.language):
                    return draw(whole)
            except BookError as error:
                self.problems += error.problems
            except RulesError as error:
                self.report(place, str(error))
            return None

        mark = f"{zlib.crc32(self.path.encode()):x}-{len(self.later)}"
        self.later[mark] = guarded
        return mark

    def hold(self, markup: str) -> str:
        """Give a token that carries markup past Markdown, untouched and unparsed."""
        self._slots.append(markup)
        return f"\ue000{len(self._slots) - 1}\ue001"

    def release(self, root: Element) -> None:
        """Put held markup in place of its tokens."""
        for element in [root, *root.descendants()] if self._slots else ():
            if "\ue000" in element.opening:
                element.opening = _SLOT.sub(lambda slot: self._slots[int(slot[1])], element.opening)
            if any(isinstance(child, str) and "\ue000" in child for child in element.children):
                alone = all(
                    isinstance(child, str) and not _SLOT.sub("", child).strip()
                    for child in element.children
                )
                element.fill([node for child in element.children for node in self._held(child)])
                blocks = [each for each in element.elements[:1] if each.tag != "button"]
                if alone and blocks and element.opening == "<p>":
                    element.replace(*element.children)
        self._slots.clear()

    def _held(self, node: Node) -> Iterator[Node]:
        if isinstance(node, Element):
            yield node
            return
        for index, piece in enumerate(_SLOT.split(node)):
            held = parse(self._slots[int(piece)]).children if index % 2 else [piece]
            for each in held:
                if isinstance(each, Element):
                    each.made = True
                yield each

    def tool(self, game: Game, name: str, preset: Mapping[str, Any], anchor: str) -> Html:
        """Draw a tool as it first appears."""
        self.games.add(game.id)
        page = self.page(game)
        page.anchor = page.claim(anchor)
        if (game.id, name) == (BASICS, RandomTable.id):
            self.rollers[page.anchor] = preset
        return tool_element(game, name, preset, page)


def tool_data(game: Game, name: str, preset: Mapping[str, Any], page: Page) -> dict[str, Any]:
    """The attributes that tell the page's script which tool to work."""
    written = json.dumps(preset, separators=(",", ":"), default=as_text, ensure_ascii=False)
    return {
        "data_game": game.id,
        "data_tool": name,
        "data_preset": written if preset else None,
        "data_save": game.save_name(name),
        "data_personal": uses_character(game, name, preset),
        "data_ruled": page.rules is not None,
    }


def tool_element(
    game: Game, name: str, preset: Mapping[str, Any], page: Page, save: str = ""
) -> Html:
    """An `<rb-tool>` with its first contents, and all that the page's script needs to work it.

    `save` names a tracker's save, or the last result that any other tool keeps.
    """
    data = tool_data(game, name, preset, page)
    data |= {"data_save" if data["data_save"] else "data_kept": save} if save else {}
    # The browser will get the preset as JSON, so the build reads it that way too.
    reply = game.answer(name, Request(page, json.loads(data["data_preset"] or "{}")))
    return tag("rb-tool", Html(reply.html), id=page.anchor, **data, data_search_exclude=True)
