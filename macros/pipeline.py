"""Takes each page of a book one way: read, recognise, index, draw.

A host calls `gather` with the book's files, and `list_page` for every page. Then each page gets
`open`, `expand` (or `read`, if it is in another tool's Markdown) and `finish`. The tools that wait
for the whole index are drawn by whichever of `problems` and `complete` comes next.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from markdown.extensions.toc import slugify

from macros.book.checks import book_problems
from macros.book.clutter import Contents
from macros.book.diagnostics import Diagnostics
from macros.book.index import Index
from macros.book.left_out import decoded
from macros.book.links import broken_links
from macros.book.page import BookPage
from macros.book.settings import Settings, relay_faults
from macros.data.files import DataFiles
from macros.draw.dice import draw_dice
from macros.draw.furniture import furnish
from macros.draw.page_macros import NAMES, Macros
from macros.draw.rules import draw_rule_fences, with_rule_fences
from macros.draw.table_buttons import draw_table_buttons
from macros.draw.tables import draw_tables
from macros.draw.terms import link_terms
from macros.draw.tools import Tools
from macros.edition import Edition
from macros.games.registry import Games
from macros.html.tree import Element, made, parse
from macros.languages.registry import Languages
from macros.languages.tags import tag_in
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.markdown.dialects.choice import Choice, choose
from macros.markdown.fences import with_fences
from macros.markdown.jinja import Expansion
from macros.markdown.positions import Locator, Source
from macros.markdown.public_text import PublicText
from macros.markdown.tags import is_ours_alone
from macros.problems import BookError, Level, Problem
from macros.progress import Progress
from macros.recognise.dice import DiceReader
from macros.recognise.dice_in_code import free_dice
from macros.recognise.dice_roller.marks import mark_in_prose
from macros.recognise.tables.found import find_tables
from macros.shape.parts import NOT_SPLIT
from rules_engine.errors import quoted
from rules_engine.language import ENGLISH, Language, speaking
from rules_engine.tables.model import TableModel
from rules_engine.views.markup import tag
from rules_engine.words import slug

# Gives the path of the file that a page includes by some name.
SnippetFinder = Callable[[str], str | None]

_HOMES = ("", "./", "index.html")
_HEADING = re.compile(r"^#+ +(.*?)(?:\{ *#([\w-]+).*)?$", re.MULTILINE)


class Book:
    """One build of one book.

    Attributes:
        id: The name that readers' saves of it are kept under.
        pages: Those that have been opened, by their paths.
        macro_names: The macros that its pages can call.
        lists_tables: Whether `tables` will be asked for.
        choice: Its dialect, once its files are gathered.
        edition: What its files become, if they were written for another tool.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.id = settings.book_id or slug(settings.title)
        self.games = Games(settings.root, settings.modules)
        self.languages = Languages(settings.root)
        self._data = DataFiles(settings.home, settings.docs)
        self.index = Index(settings, self.games.modules, self._data)
        self.pages: dict[str, BookPage] = {}
        self.macro_names: Collection[str] = NAMES
        self.lists_tables = True
        self.progress = Progress()
        self.choice: Choice | None = None
        self.edition: Edition | None = None
        # The trees of the parts of split files that were finished before a host came to them.
        self._read_early: dict[str, Element] = {}
        self._tag = tag_in(settings.language) or ENGLISH.code
        self._tools = Tools(self.games, self.index)
        self._shares_tags = self._is_settled = False
        self._faults = [
            Problem(*settings.place_of("relay"), e) for e in relay_faults(settings.relay)
        ]
        with speaking(self.language):
            self.index.phrases.read(self.games)

    @property
    def language(self) -> Language:
        """The theme's, which a page has unless it names its own."""
        return self.languages.get(self._tag)

    @property
    def former_ids(self) -> list[str]:
        """The ids that it has had, with the latest first."""
        ids = dict.fromkeys([*reversed(self.index.published.books), slug(self.settings.title)])
        return [each for each in ids if each and each != self.id]

    def contents(self) -> Contents:
        """What is in its folder, if that is another tool's. A host takes only the book's files."""
        contents = Contents(self.settings.docs, self.settings.home)
        says = "This page is left out, because .gitignore names it."
        named = map(self.settings.page_named, contents.ignored)
        self._faults += (Problem(file, 1, says, Level.NOTE) for file in named)
        return contents

    def wants(self, option: bool | None) -> bool:
        """Whether to do what an option is for. Left unset, it is on for another tool's book."""
        return bool(self.edition) if option is None else option

    def gather(self, pages: Mapping[str, bytes], others: Collection[str]) -> None:
        """Choose a dialect, given the public text of each page and the path of each other file."""
        settings = self.settings
        self.progress.start("Gathering pages")
        texts = {path: _text_of(each, settings.page_named(path)) for path, each in pages.items()}
        set_up = None if settings.is_guest else settings.set_up
        self.choice = choose(settings.dialect.lower(), settings.docs, texts, set_up)
        if dialect := self.choice.dialect:
            with speaking(self.language):
                left_out, ours = self.index.left_out, self.macro_names if settings.macros else ()
                manuscript = Manuscript(dialect, texts, others, settings, left_out, ours)
                self.edition = Edition(manuscript, self.index, self._data)
            for asset in settings.assets:
                manuscript.attachments.use(asset)
        elif settings.split:
            self._faults.append(Problem(*settings.place_of("split:"), NOT_SPLIT, Level.WARNING))

    def note_at(self, path: str) -> Note | None:
        """The page with this path, if it is in another tool's Markdown."""
        return self.edition.shape.pages.get(path) if self.edition else None

    def list_page(self, path: str, url: str, markdown: str, meta: Mapping[str, Any]) -> None:
        """Take note of a page before any is read."""
        file = path
        if self.edition and (note := self.note_at(path)):
            file, meta = self.edition.shape.file_at(path), {**note.meta, "title": note.title}
        self.index.list_page(path, url, markdown, meta, file)
        self.languages.read_letters(tag_in(meta.get("lang")) or self._tag, markdown)

    def keep(self, url: str, built: str) -> None:
        """Take note of a page that was built earlier, and is not being read again."""
        with speaking(self.language):
            self.index.keep(url, parse(built))

    def open(self, path: str, url: str, written: str, meta: Mapping[str, Any]) -> BookPage:
        """Start on a page, given its whole text."""
        if path in self._read_early:
            return self.pages[path]
        file, note = self.settings.page_named(path), self.note_at(path)
        if self.edition and note:
            source, meta = self.edition.manuscript.source(note), note.meta
        elif public := self.index.left_out.texts.get(path):
            source = Source(file, public.text, list(public.lines))
        else:
            source = Source(file, written)
        diagnostics = Diagnostics(source, self.games.located, [] if self.lists_tables else None)
        diagnostics.problems += self._unused_settings(meta, file)
        language = self.languages.get(tag_in(meta.get("lang")) or self._tag)
        page = BookPage(path, url, meta, language, diagnostics, note.file if note else "")
        self.pages[path] = page
        self.index.addresses.add(url, ())
        return page

    def share(self, page: BookPage, markdown: str, theirs: Collection[str]) -> bool:
        """Share a page with another macros plugin, and say whether that should leave it alone."""
        self._shares_tags = True
        return self._has_macros(page) and is_ours_alone(markdown, self.macro_names, theirs)

    def expand(
        self, page: BookPage, lines: list[str], find: SnippetFinder, *, has_maths: bool
    ) -> list[str]:
        """Read a page's Markdown: leave out what is private, and fill in its macros."""

        def included(name: str) -> tuple[str, str] | None:
            if not (path := Path(find(name) or "")).is_file():
                return None
            public = PublicText.of(path.read_text("utf-8", "replace"))
            return self.settings.named(path), public.in_place

        faults, stash = page.diagnostics, page.output.stash
        # Set twice, since `shown_in` reports what it leaves out by the lines as they came.
        faults.source = replace(faults.source, given=lines, includes=included)
        faults.source = replace(faults.source, given=self.index.left_out.shown_in(page, lines))
        # Headings get their ids later, from Markdown, and must not find them taken.
        headings = _HEADING.findall(faults.source.written)
        page.ids |= {anchor or slugify(text, "-") for text, anchor in headings}
        macros = Macros(page, self._tools, self._data)
        with speaking(page.language):
            text = "\n".join(faults.source.lines)
            if not page.file:
                text = with_fences(text, "statblock", macros.fenced)
                text = with_rule_fences(text, page)
            if self._has_macros(page):
                named = {name: getattr(macros, name) for name in self.macro_names}
                expansion = Expansion(named, stash, faults, has_maths, self._shares_tags)
                if page.file and self.edition:
                    expansion = self.edition.in_dialect(expansion, page)
                text = expansion.of(text)
        return text.split("\n")

    def read(self, page: BookPage, lines: list[str], find: SnippetFinder) -> Element:
        """Read a page in another tool's Markdown, with its macros, its links and its embeds."""
        assert self.edition
        if page.path in self._read_early:
            return self._read_early[page.path]
        self._read_first(self.edition.earlier_parts(page), page, find)
        with speaking(page.language):
            return self.edition.read(page, lines, partial(self.expand, find=find, has_maths=False))

    def finish(self, page: BookPage, markup: str | Element) -> str:
        """Recognise the dice, terms and tables in a page's HTML, draw them, and index the page."""
        root = parse(markup) if isinstance(markup, str) else markup
        if root is self._read_early.get(page.path):
            return str(root)
        with speaking(page.language):
            tables = self._recognise(root, page)
            self._furnish(root, page)
            finished = str(root)
            if not page.is_excerpt:
                self.index.add(page, root, tables)
                self.index.texts.add(page.url, finished)
                self._is_settled = False
                self.progress.step()
        return finished

    def is_finished(self, page: BookPage) -> bool:
        """Whether `finish` has had a page."""
        return page.path in self.index.links

    def draw_waiting(self) -> None:
        """Read the sheets, name the saves, find the phrases' rules, and draw all that waited."""
        self._tools.waiting.read()
        if not self._is_settled:
            self.index.saves.settle(is_partial=self.index.is_partial)
            self.index.phrases.settle()
            self._is_settled = True
        self._tools.waiting.draw()

    def complete(self, markup: str) -> str:
        """Put in a page's HTML the tools that were waiting."""
        self.draw_waiting()
        return self._tools.waiting.put_in(markup)

    def problems(self) -> list[Problem]:
        """Every fault of the book, and every note on it, once all its pages are finished."""
        self.draw_waiting()
        with speaking(self.language):
            tried, wrong = [*self.games.faulty_tools()], [*self.games.wrong_examples()]
        found = {
            *self._faults,
            *self.languages.problems,
            *self.languages.misnamed(),
            *self._data.notes(),
            *self.games.problems,
            *tried,
            *self.games.advice(),
            # An example that is on a page has been reported there.
            *(problem for name, problem in wrong if name not in self.index.examples),
            *(problem for page in self.pages.values() for problem in page.diagnostics.problems),
            *(self.edition.problems() if self.edition else ()),
            *book_problems(self.index, self.pages, self.games),
        }
        return sorted(found)

    def tables(self) -> list[Problem]:
        """How each table that looks random was read."""
        self.draw_waiting()
        return sorted(
            {each for page in self.pages.values() for each in page.diagnostics.tables or ()}
        )

    def broken_links(self, files: Collection[str]) -> list[Problem]:
        """Each link in a page that leads to no page, anchor or file of the site."""
        found: list[Problem] = []
        for path, links in self.index.links.items():
            page = self.pages[path]
            reported = self.edition.links.doubted_in(page) if self.edition else set()
            found += broken_links(page, links.others - reported, self.index.addresses, files)
        return sorted(found)

    def _unused_settings(self, meta: Mapping[str, Any], file: str) -> Iterator[Problem]:
        if (own := meta.get("lang")) and not tag_in(own):
            says = f"{quoted(own)} is not a language's tag, such as de or pt-BR, so it is not used."
            yield Problem(file, 1, says, Level.NOTE)
        if not self.edition and isinstance(asked := meta.get("split"), int) and asked:
            yield Problem(file, 1, NOT_SPLIT, Level.WARNING)

    def _read_first(self, earlier: list[Note], page: BookPage, find: SnippetFinder) -> None:
        """Give out a split file's ids in its own order, whichever a host reads its pages in."""
        for part in earlier:
            if part.path not in self.index.links:
                early = self.open(part.path, self.index.listed[part.path].url, part.text, part.meta)
                self.finish(early, root := self.read(early, part.text.split("\n"), find))
                self._read_early[part.path] = root
        if earlier:
            page.ids |= self.pages[earlier[-1].path].ids

    def _recognise(self, root: Element, page: BookPage) -> dict[str, TableModel]:
        """Make controls of a page's dice, terms and tables, and give those tables by their ids."""
        # The prose comes first, since a table's cells hold its dice. Macros draw their own.
        self._mark_prose(root, page)
        page.output.stash.restore(root)
        draw_rule_fences(root, page, self._tools)
        self.index.left_out.unlink(root, page)
        return self._mark_tables(root, page)

    def _furnish(self, root: Element, page: BookPage) -> None:
        """Add what a page has besides its text, and take out our working marks."""
        # The author of a bare folder has had no cause to write the macro.
        if self.settings.is_guest and page.url in _HOMES:
            root.children.append(made(tag("rb-offline")))
        if page.file and page.has_dice:
            draw_table_buttons(root, page, self._tools)
        furnish(root, page, self._tools)
        if self.edition:
            self.edition.finish(page, root)

    def _mark_prose(self, root: Element, page: BookPage) -> None:
        pairs = self.index.pairs_dice
        reader = DiceReader(
            self.index.phrases.every, page.has_dice, bool(pairs), page.path == pairs
        )
        if page.has_dice and not page.file:
            reader.findings += mark_in_prose(root)
        if page.has_dice and self.settings.dice_in_code:
            free_dice(root, self.index.phrases.every)
        dice = reader.read(root)
        page.diagnostics.add(reader.findings, locator := Locator(page.diagnostics.source, root))
        draw_dice(dice, page, self._tools, locator)
        link_terms(root, page, self.index.glossary_for(page.folder))

    def _mark_tables(self, root: Element, page: BookPage) -> dict[str, TableModel]:
        lines, locator = page.output.data_lines, Locator(page.diagnostics.source, root)
        tables, findings = find_tables(
            root, self.index.phrases.every, lines, only_data=not page.has_dice
        )
        page.diagnostics.add(findings, locator)
        return draw_tables(root, tables, page, self._tools, locator)

    def _has_macros(self, page: BookPage) -> bool:
        return page.meta.get("macros", self.settings.macros) is not False


def _text_of(page: bytes, file: str) -> str:
    try:
        page.decode()
    except UnicodeDecodeError as error:
        line = page.count(b"\n", 0, error.start) + 1
        says = "This page is not in UTF-8. Save it again with that encoding."
        raise BookError(Problem(file, line, says)) from None
    return decoded(page)
