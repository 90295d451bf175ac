"""The index of what a book holds: its pages, addresses, tables, rules, saves, terms and values."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from macros.book.addresses import Addresses
from macros.book.backlinks import Backlinks
from macros.book.left_out import LeftOut
from macros.book.links import Links, links_in
from macros.book.page import BookPage
from macros.book.phrases import Phrases
from macros.book.published import PUBLISHED, Published
from macros.book.rules import RuleIndex
from macros.book.saves.placed import Placed
from macros.book.saves.register import Register
from macros.book.settings import Settings
from macros.book.tables import TableIndex, tables_drawn_in
from macros.book.texts import Texts
from macros.book.values import SheetValues
from macros.data.files import DataFiles
from macros.html.tree import Element
from macros.recognise.hits import Hit, hits_in
from macros.recognise.opening import Preview, preview_of
from macros.recognise.terms import Glossary
from rules_engine.dice.notation.prose import PAIRED
from rules_engine.tables.model import TableModel

_TITLE = re.compile(r"^# +(.*?)[ #]*(?:\{.*)?$", re.MULTILINE)


class Listed(NamedTuple):
    """A page, as it is known before any is read. Its `file` is any that starts on it."""

    path: str
    url: str
    title: str
    meta: Mapping[str, Any]
    file: str = ""


class DrawnTracker(NamedTuple):
    """A tracker as it was drawn. Its preset is JSON, and its former names have spaces between."""

    game: str
    tool: str
    preset: str
    save: str
    formerly: str
    placed: Placed


class Index:
    """What one build has learnt of a book.

    Attributes:
        games_with_rules: The ids of the games whose rules pages the book has.
        listed: Every page, by its path. So are `links` and `previews`, of the pages that are read.
        pairs_dice: The path of the first page that writes dice as in “d8+d8”, if any does.
        examples: The full names of the worked examples that its pages show.
        is_partial: Whether some pages were kept from an earlier build, and not read.
    """

    def __init__(self, settings: Settings, games: Iterable[str], data: DataFiles) -> None:
        self.settings = settings
        self.games_with_rules = {g for g in games if (settings.docs / g / "rulings.md").is_file()}
        self.published = Published(listing := settings.docs / PUBLISHED, settings.named(listing))
        self.left_out = LeftOut(settings.docs, settings.named)
        self.addresses = Addresses(settings.redirects)
        self.saves = Register(self.addresses, self.published, self.left_out.covers)
        self.tables = TableIndex()
        self.texts = Texts()
        self.values = SheetValues()
        self.rules = RuleIndex(data, self.values)
        self.phrases = Phrases(settings, self.rules, self.values)
        self.backlinks = Backlinks(self.addresses)
        self.listed: dict[str, Listed] = {}
        self.links: dict[str, Links] = {}
        self.previews: dict[str, Preview] = {}
        self.hits: list[Hit] = []
        self.trackers: list[DrawnTracker] = []
        self.examples: set[str] = set()
        self.pairs_dice, self.is_partial = "", False
        self._glossaries: dict[str, Glossary] = {}

    def list_page(
        self, path: str, url: str, markdown: str, meta: Mapping[str, Any], file: str
    ) -> None:
        """Take note of a page before any is read. It may be the glossary of its folder."""
        heading, stem = _TITLE.search(markdown), re.sub("[-_]", " ", Path(path).stem)
        title = meta.get("title") or meta.get("name") or (heading[1] if heading else stem)
        self.listed[path] = Listed(path, url, str(title), meta, file)
        self.tables.urls[path] = url
        self.pairs_dice = self.pairs_dice or (path if PAIRED.search(markdown) else "")
        if meta.get("glossary") is True:
            self._glossaries[path.rpartition("/")[0]] = Glossary.read(markdown, url)

    def add(self, page: BookPage, root: Element, tables: Mapping[str, TableModel]) -> None:
        """Take note of all that a page holds."""
        elements = root.descendants()
        self.addresses.add(page.url, elements)
        self.tables.add(page.url, root, tables)
        self.links[page.path] = links_in(elements)
        self.backlinks.add(page.url, elements)
        self.hits += hits_in(page.url, elements)
        self.previews[page.path] = preview_of(root, elements, page.meta)

    def keep(self, url: str, root: Element) -> None:
        """Take note of a page that was built earlier, and is not being read again."""
        self.addresses.add(url, elements := root.descendants())
        if text := next((each.parent for each in elements if each.tag == "rb-page"), None):
            self.backlinks.add(url, text.descendants())
        self.tables.add(url, root, tables_drawn_in(root))
        self.rules.keep(elements)
        self.values.keep(elements)
        self.texts.add(url, str(text or root))
        self.is_partial = True

    def borrowed(self) -> set[str]:
        """The names that the book's rules, moves and phrases take from a sheet."""
        of_rules = (each for rule in self.rules.sound() for each in rule.borrowings())
        asked = (name for each in self.rules.sound() for name in each.rule.inputs)
        every = (*self.values.borrowings, *self.values.of_moves(), *of_rules)
        return {*asked, *(name for each in every for name in each.names)}

    def glossary_for(self, folder: str) -> Glossary | None:
        """The glossary of a folder, or else of the nearest one above it."""
        while folder and folder not in self._glossaries:
            folder = folder.rpartition("/")[0]
        return self._glossaries.get(folder)
