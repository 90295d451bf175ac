"""A book being built. A host calls these steps in order, and they know nothing of it."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from markdown.extensions.toc import slugify

from macros.book.addresses import Addresses, resolved
from macros.book.later import Whole, completed
from macros.book.left_out import LeftOut
from macros.book.links import broken_links, links_in
from macros.book.page import BookPage
from macros.book.published import PUBLISHED, Published
from macros.book.saves.register import Register
from macros.book.settings import Settings
from macros.book.steps import dead_steps, leads_nowhere
from macros.data.files import DataFiles
from macros.draw.catalogue import Listed
from macros.draw.furniture import furnish
from macros.draw.page_macros import NAMES, Macros
from macros.draw.tables import mark_tables
from macros.games.registry import BASICS, Games
from macros.hosts.extension import SnippetFinder
from macros.hosts.macros_plugin import is_ours_alone
from macros.html.tree import Element, parse
from macros.languages.registry import Languages
from macros.languages.tags import tag_in
from macros.markdown.fences import with_stat_blocks
from macros.markdown.jinja import expand
from macros.markdown.positions import Source
from macros.markdown.public_text import PublicText
from macros.problems import BookError, Level, Problem, in_config
from macros.recognise.dice import DiceMarker
from macros.recognise.phrases import Phrase
from macros.recognise.terms import Glossary
from macros.site import search
from macros.site.libraries import relay_faults
from macros.site.open_graph import Preview
from rules_engine import RulesError
from rules_engine.dice.notation.prose import PAIRED
from rules_engine.errors import quoted
from rules_engine.language import ENGLISH, Language, speaking
from rules_engine.words import slug

_HEADING = re.compile(r"^#+ +(.*?)(?:\{ *#([\w-]+).*)?$", re.MULTILINE)


class Book:
    """One build of one book.

    Attributes:
        id: The name that readers' saves of it are kept under.
        macro_names: The macros that its pages can call.
        lists_tables: Whether `tables` will be asked for.
        left_out: Its private text. A host has this sift each page before it reads it.
        hits: Rows and stat blocks, for search.
        previews: What a link to each page shows in a chat, by the page's path.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.root = settings.config_file.parent
        self.games = Games(self.root, settings.modules)
        self.languages = Languages(self.root)
        self._tag = tag_in(settings.language) or ENGLISH.code
        self._pairs_dice = ""
        self.addresses = Addresses(settings.redirects)
        self.id = settings.book_id or slug(settings.title)
        self._published = Published(listing := settings.docs / PUBLISHED, self.named(listing))
        self.left_out = LeftOut(settings.docs, self.named)
        self.saves = Register(self.addresses, self._published, self.left_out.had)
        self.pages: dict[str, BookPage] = {}
        self.macro_names: Collection[str] = NAMES
        self.lists_tables = True
        self._is_drawn = False
        self.hits: list[dict[str, str]] = []
        self.previews: dict[str, Preview] = {}
        self._config = settings.config_file.read_text(encoding="utf-8-sig")
        self._data = DataFiles(self.root, settings.docs)
        self._glossaries: dict[str, Glossary] = {}
        self._links: dict[str, set[str]] = {}
        self._steps: dict[str, set[str]] = {}
        self._trackers: list[dict[str, str]] = []
        self._faults = [
            in_config(self._config, "relay", fault) for fault in relay_faults(settings.relay)
        ]
        with speaking(self.language):
            self._phrases = [each for words in settings.rolls for each in self._phrase(words)]
        self._listed: dict[str, Listed] = {}
        self._whole = Whole()
        self._is_partial = False
        self._drawn: dict[str, str | None] = {}
        self._ruled = frozenset(
            game for game in self.games.modules if (settings.docs / game / "rulings.md").is_file()
        )

    @property
    def language(self) -> Language:
        """The theme's, which a page has unless it names its own."""
        return self.languages.get(self._tag)

    @property
    def former_ids(self) -> list[str]:
        """The ids that it has had, with the latest first."""
        ids = dict.fromkeys([*reversed(self._published.books), slug(self.settings.title)])
        return [each for each in ids if each and each != self.id]

    def list_page(self, path: str, url: str, markdown: str, meta: Mapping[str, Any]) -> None:
        """Take note of a page before any is built. It may be the glossary of its folder."""
        heading = re.search(r"^# +(.*?)[ #]*(?:\{.*)?$", markdown, re.MULTILINE)
        stem = Path(path).stem.replace("-", " ").replace("_", " ")
        title = meta.get("title") or meta.get("name") or (heading[1] if heading else stem)
        self._listed[path] = Listed(path, url, str(title), meta)
        self._whole.tables.urls[path] = url
        self.languages.read_letters(tag_in(meta.get("lang")) or self._tag, markdown)
        self._pairs_dice = self._pairs_dice or (path if PAIRED.search(markdown) else "")
        if meta.get("glossary") is True:
            self._glossaries[path.rpartition("/")[0]] = Glossary.read(markdown, url)

    def open(self, path: str, url: str, written: str, meta: Mapping[str, Any]) -> BookPage:
        """Start on a page."""
        file, flat = self.named(self.settings.docs / path), self.settings.flat
        written = public.text if (public := self.left_out.texts.get(path)) else written
        page = self.pages[path] = BookPage(file, path, url, written, meta, self._ruled, flat)
        page.lists_tables = self.lists_tables
        page.pairs_dice, own = self._pairs_dice, meta.get("lang")
        page.language = self.languages.get(tag_in(own)) if tag_in(own) else self.language
        if own and not tag_in(own):
            says = f"{quoted(own)} is not a language's tag, such as de or pt-BR, so it is not used."
            page.problems.append(Problem(file, 1, says, Level.NOTE))
        self.addresses.add(url, ())
        return page

    def share(self, page: BookPage, markdown: str, theirs: Collection[str]) -> bool:
        """Share a page with another macros plugin, and say whether that should leave it alone."""
        page.shares_tags = True
        has_ours = page.meta.get("macros", self.settings.macros) is not False
        return has_ours and is_ours_alone(markdown, self.macro_names, theirs)

    def keep(self, url: str, built: str) -> None:
        """Take note of a page that was built earlier, and is not being built again."""
        root = parse(built)
        self.addresses.add(url, root.descendants())
        self._whole.tables.add(url, root, self.language)
        self._is_partial = True

    def included(self, file: Path, lines: list[str]) -> list[str]:
        """What may be shown of some lines that a page includes."""
        return self.left_out.included(file, lines)

    def expand(self, page: BookPage, lines: list[str], find: SnippetFinder) -> list[str]:
        """Fill in a page's macros."""

        def included(name: str) -> tuple[str, str] | None:
            if not (path := Path(find(name) or "")).is_file():
                return None
            return self.named(path), PublicText.of(path.read_text("utf-8", "replace")).in_place

        numbers = list(public.lines) if (public := self.left_out.texts.get(page.path)) else []
        page.source = Source(page.file, page.written, lines, included, numbers)
        if (shown := self.left_out.added_to(page, lines)) is not lines:
            page.source = Source(page.file, page.written, lines := shown, included, numbers)
        # Headings get their ids later, from Markdown, and must not find them taken.
        page.ids |= {
            anchor or slugify(text, "-") for text, anchor in _HEADING.findall(page.written)
        }
        macros = Macros(page, self.games, self._data, self._phrases, self._listed, self.saves)
        with speaking(page.language):
            text = with_stat_blocks("\n".join(lines), page, macros.fenced)
            if page.meta.get("macros", self.settings.macros) is not False:
                text = expand(text, page, macros.by_name(self.macro_names), self.games)
        return text.split("\n")

    def finish(self, page: BookPage, markup: str) -> str:
        """Complete a page's HTML: its dice, terms, held markup, tables and links to copy."""
        with speaking(page.language):
            root = DiceMarker(page, self._phrases).marked(markup)
            if glossary := self._glossary_for(page.folder):
                glossary.link(root, page)
            page.release(root)
            self.left_out.unlink(root, page)
            mark_tables(root, page, self._phrases, self.games.get(BASICS))
            furnish(root, page, [self.games.get(game) for game in sorted(page.printed)])
        finished = str(root)
        if not page.is_excerpt:
            page.place_reports(root)
            elements = root.descendants()
            self.addresses.add(page.url, elements)
            self._whole.tables.add(page.url, root, page.language)
            steps = links_in(elements, "rb-rule") if "rb-rule" in finished else set()
            self._steps[page.path], self._links[page.path] = steps, links_in(elements) - steps
            self._trackers += _trackers(root) if "data-save" in finished else ()
            self.hits += search.own_entries(page.url, elements)
            self.previews[page.path] = Preview.of(root, elements, page.meta)
        page.is_finished, self._is_drawn = True, False
        return finished

    def complete(self, markup: str) -> str:
        """Put in a page's HTML the tools that were waiting for other pages."""
        self.draw_waiting()
        return self.saves.with_former_names(completed(markup, self._drawn))

    def draw_waiting(self) -> None:
        """Draw the tools that were waiting for other pages."""
        if self._is_drawn:
            return
        pages, self._is_drawn = self.pages.values(), True
        self.saves.settle(is_partial=self._is_partial)
        self._whole.values = (
            None if self._is_partial else {n for page in pages for n in page.values}
        )
        for page in pages:
            self._drawn |= {
                m: f(self._whole) for m, f in page.later.items() if m not in self._drawn
            }

    def problems(self) -> list[Problem]:
        """Every fault of the book, and every note on it, once all its pages are finished."""
        pages = self.pages.values()
        self.draw_waiting()
        with speaking(self.language):
            tried, wrong = [*self.games.faulty_tools()], [*self.games.wrong_examples()]
        found = [
            *self._faults,
            *self.languages.problems,
            *self.languages.misnamed(),
            *self._unknown_values(),
            *self._data.notes(),
            *self.left_out.notes,
            *self._published.problems,
            *self.saves.clashes(),
            *self.games.problems,
            *tried,
            *self.games.advice(),
            *(problem for page in pages for problem in page.problems),
        ]
        # An example that is on a page has been reported there.
        found += [
            problem for name, problem in wrong if not any(name in page.written for page in pages)
        ]
        # A page whose macros failed has lost anchors that are not really lost.
        broken = [page.url for page in pages if any(p.level is Level.ERROR for p in page.problems)]
        lost = self.addresses.problems(self._published, self._config, self.left_out.had)
        found += [p for p in lost if not any(f" {url or './'}#" in p.message for url in broken)]
        if not broken:
            found += [*self._dead_steps(), *self.saves.losses()]
        return sorted(set(found))

    def tables(self) -> list[Problem]:
        """What became of each table that looks random."""
        self.draw_waiting()
        return sorted({table for page in self.pages.values() for table in page.tables})

    def shared_files(self) -> dict[str, bytes]:
        """The files that its tools share, by their paths in the site."""
        self.draw_waiting()
        return self._whole.tables.files

    def trackers(self) -> list[dict[str, str]]:
        """The attributes of each tracker that a page has set up."""
        drawn = (each for markup in self._drawn.values() for each in _trackers(parse(markup or "")))
        return [*self._trackers, *drawn]

    def broken_links(self, files: Collection[str]) -> list[Problem]:
        """Each link in a page that leads to no page, anchor or file of the site."""
        return sorted(
            problem
            for path, links in self._links.items()
            for problem in broken_links(self.pages[path], links, self.addresses, files)
        )

    def named(self, path: Path) -> str:
        """A file's name in a message."""
        return Path(os.path.relpath(path, self.root)).as_posix()

    def _phrase(self, words: str) -> list[Phrase]:
        try:
            return [Phrase.read(words, self.settings.rolls[words], self.games)]
        except RulesError as error:
            self._faults.append(
                in_config(self._config, words, f"In rolls, {quoted(words)}: {error}")
            )
        except BookError as error:
            self._faults += error.problems
        return []

    def _dead_steps(self) -> Iterator[Problem]:
        dead: dict[str, Problem] = {}
        for game in self._ruled & {game for page in self.pages.values() for game in page.games}:
            dead |= dead_steps(self.games, game, self.addresses, self.settings.flat)
        yield from dead.values()
        for path, links in self._steps.items():
            page = self.pages[path]
            for link in links:
                address = resolved(link, page.url)
                if address not in dead and leads_nowhere(link, page.url, self.addresses):
                    says = f"A step in this page links to {quoted(address)}, which leads nowhere."
                    yield Problem(page.file, 1, says)

    def _unknown_values(self) -> Iterator[Problem]:
        for phrase in self._phrases:
            try:
                self._whole.require_values(phrase.borrows)
            except RulesError as error:
                yield in_config(self._config, phrase.meaning, f"In rolls: {error}")

    def _glossary_for(self, folder: str) -> Glossary | None:
        while folder and folder not in self._glossaries:
            folder = folder.rpartition("/")[0]
        return self._glossaries.get(folder)


def not_utf_8(file: str, page: bytes) -> Problem | None:
    """The fault of a page that no host can read."""
    try:
        page.decode()
    except UnicodeDecodeError as error:
        line = page.count(b"\n", 0, error.start) + 1
        return Problem(file, line, "This page is not in UTF-8. Save it again with that encoding.")
    return None


def _trackers(root: Element) -> list[dict[str, str]]:
    return [each.attrs for each in root.descendants() if "data-save" in each.attrs]
