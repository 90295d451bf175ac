"""The MkDocs plugin, which takes a `Book` through its steps as MkDocs' events come."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from markdown import Markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

from macros.book.page import BookPage
from macros.book.settings import LOCAL
from macros.hosts import macros_plugin
from macros.hosts.extension import RollbookExtension
from macros.hosts.log import HEADLINE
from macros.hosts.mkdocs.config import SCHEME, plugins_of_class, settings_of
from macros.hosts.mkdocs.menu import ShortMenu, write_nav
from macros.hosts.mkdocs.other_tools import (
    drop_unused,
    exclude_clutter,
    exclude_rivals,
    gather_files,
)
from macros.hosts.mkdocs.private_files import sift_files
from macros.hosts.relay import Relay
from macros.hosts.themes import theme_named
from macros.pipeline import Book
from macros.problems import BookError, Level, Problem, SetupError
from macros.site import folder
from macros.site.finish import Site, finish_site
from macros.site.report import NavPage, Report
from rules_engine.language import speaking

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = get_plugin_logger("rollbook")
_MKDOCS_LOG = logging.getLogger("mkdocs")


class RollbookPlugin(BasePlugin):  # type: ignore[no-untyped-call,type-arg]
    """Makes a MkDocs site into a rulebook that rolls. MkDocs keeps one for all its builds.

    Attributes:
        report_to: If set, it gets a report once every page is read, before any fault is logged.
    """

    config_scheme = SCHEME
    report_to: Callable[[Report], None] | None = None
    _command = "build"
    _server: LiveReloadServer | None = None
    _relay: Relay | None = None
    _scratch: TemporaryDirectory[str] | None = None
    # The site's folder, once it is known to hold nobody else's files.
    _claimed: Path | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._command = command

    def on_config(self, config: MkDocsConfig) -> None:
        settings = settings_of(config, self.config)
        if settings.relay == LOCAL and self._command == "serve":
            with _ending_the_build():
                self._relay = self._relay or Relay(config.dev_addr.host)
            settings.relay = self._relay.address
        self.book, self.theme = Book(settings), theme_named(config.theme.name)
        self.book.lists_tables = bool(self.report_to)
        self._show_progress()
        if settings.is_guest:
            exclude_clutter(config, self.book)
        with _ending_the_build():
            exclude_rivals(config, self.book)
        extensions: list[Any] = config.markdown_extensions
        extensions[:] = [each for each in extensions if not isinstance(each, RollbookExtension)]
        extensions.append(RollbookExtension(self.book, self._page_being_read))
        self._watch()

    # MkDocs empties the folder next. Another plugin may write there first.
    @event_priority(100)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        # A plugin for translations builds again and again, within one build.
        is_claimed = self._claimed and site.is_relative_to(self._claimed)
        if self._command == "build" and not (is_claimed or self.report_to):
            with _ending_the_build():
                folder.require_ours(site, Path(config.docs_dir))
            self._claimed = site

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any) -> None:
        # This is called only once, but each build may bring new modules.
        self._server = server
        self._watch()

    # After plugins have added their pages, and before Material's blog reads its posts.
    @event_priority(-40)
    def _sift_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._scratch = self._scratch or TemporaryDirectory()
        sift_files(files, config, self.book.index.left_out, Path(self._scratch.name))
        with _ending_the_build():
            gather_files(files, config, self.book)
        log.info(self.book.choice, extra=HEADLINE)

    # After any plugin that writes the navigation.
    @event_priority(-200)
    def _settle_nav(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if config.nav and self.book.index.left_out.pages:
            config.nav = self.book.index.left_out.pruned(config.nav) or []
        if self.book.edition:
            write_nav(files, config, self.book.edition.shape, self.book.settings)

    on_files = CombinedEvent(_sift_files, _settle_nav)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav, edition = nav, self.book.edition
        is_ours = edition and not self.book.settings.has_menu
        with speaking(self.book.language):
            self._menu = ShortMenu(nav, edition.shape.root) if edition and is_ours else None
        for file in files.documentation_pages():
            self.book.list_page(file.src_uri, file.url, *get_data(file.content_string))
        self.book.progress.start("Reading pages", len(files.documentation_pages()))
        self._macros_plugin = other = next(iter(plugins_of_class(config, "MacrosPlugin")), None)
        if other and self.book.settings.macros:
            order = list(config.plugins.values())
            ours_first = order.index(self) < order.index(other)
            self.book.macro_names = macros_plugin.lend(other.env.globals, ours_first=ours_first)

    # Before mkdocs-macros-plugin, wherever that is listed.
    @event_priority(50)
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        opened = self.book.open(page.file.src_uri, page.url, page.file.content_string, page.meta)
        if self._macros_plugin and self.book.share(opened, markdown, self._macros_plugin.macros):
            page.meta.setdefault("render_macros", False)

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        opened = self.book.pages[page.file.src_uri]
        # An empty page, or a notebook, does not go through Markdown.
        if not self.book.is_finished(opened):
            html = self.book.finish(opened, html)
        if page.present_anchor_ids is not None:
            page.present_anchor_ids |= opened.ids
        return self.theme.content(html)

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        for file in files.documentation_pages():
            if file.src_uri not in self.book.pages and (built := Path(file.abs_dest_path)).exists():
                self.book.keep(file.url, built.read_text(encoding="utf-8"))
        self.book.progress.start("Checking the book")
        drop_unused(files, self.book)
        problems = self.book.problems()
        if self.report_to:
            self.report_to(self._report(config, files, problems))
        for problem in problems:
            log.log(problem.level, problem)
        self._errors = [problem for problem in problems if problem.level is Level.ERROR]
        # A server that stopped building would leave the browser waiting, with nothing to show.
        if self._errors and self._command != "serve":
            raise PluginError(f"The book has {len(self._errors)} problem(s), listed above.")
        self.book.progress.start("Writing pages", len(files.documentation_pages()))

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> None:
        self.book.progress.step()

    def on_page_context(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        if self._menu:
            self._menu.open_at(page)

    # After the search plugin has written its index, and after any other has added its files.
    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        sections = {page.url: "".join(_sections(page)[:1]) for page in self._nav.pages}
        path = urlsplit(config.site_url or "/").path
        site = Site(Path(config.site_dir), self.theme, path, sections, self._errors)
        with _ending_the_build():
            finish_site(site, self.book)
        for complaint in self.theme.complaints():
            # A book's own templates may have any markup.
            log.log(Level.NOTE if config.theme.custom_dir else Level.WARNING, complaint)

    # However the build has ended, and whatever other plugins have added.
    @event_priority(-100)
    def on_shutdown(self) -> None:
        self._clear_progress()
        for handler in _MKDOCS_LOG.handlers:
            handler.removeFilter(self._clear_progress)
        if self._claimed:
            folder.record(self._claimed)
        if self._relay:
            self._relay.close()
        if self._scratch:
            self._scratch.cleanup()
        self.report_to = self._server = self._relay = self._scratch = self._claimed = None

    def _show_progress(self) -> None:
        self.book.progress.is_shown = bool(self.report_to) or log.isEnabledFor(Level.NOTE)
        for handler in _MKDOCS_LOG.handlers:
            handler.addFilter(self._clear_progress)

    def _clear_progress(self, record: logging.LogRecord | None = None) -> bool:
        """A filter that lets every message by, onto a line of its own."""
        if hasattr(self, "book"):
            self.book.progress.close()
        return True

    def _page_being_read(self, md: Markdown, text: str) -> BookPage | None:
        processors = md.treeprocessors
        file = getattr(processors["relpath"], "file", None) if "relpath" in processors else None
        page = self.book.pages.get(file.src_uri) if file else None
        if not (file and page and file.page and text.endswith(file.page.markdown)):
            return None
        # Material's blog reads each post again for every list that it is in.
        view = getattr(processors["excerpt"], "base", None) if "excerpt" in processors else None
        return page.excerpt_in(self.book.pages.get(view.file.src_uri, page)) if view else page

    def _watch(self) -> None:
        """Have a preview follow the book's modules and catalogues too."""
        if not self._server:
            return
        games = self.book.games
        for path in [*games.own_files, *self.book.languages.folder.glob("*")]:
            self._server.watch(str(path))
        if games.problems:
            # What is wrong may be that a module has not been written yet.
            self._server.watch(str(games.root), recursive=False)

    def _report(self, config: MkDocsConfig, files: Files, problems: list[Problem]) -> Report:
        links = self.book.broken_links({file.dest_uri for file in files})
        pages = [page for page in self._nav.pages if page.meta.get("pdf") is not False]
        printed = [NavPage(_sections(page), unescape(str(page.title)), page.url) for page in pages]
        return Report(self.book, config.site_url or "", sorted([*problems, *links]), printed)


@contextmanager
def _ending_the_build() -> Iterator[None]:
    """Have MkDocs show a fault as a message, and not as a traceback."""
    try:
        yield
    except (SetupError, BookError) as error:
        raise PluginError(str(error)) from error


def _sections(page: Page) -> tuple[str, ...]:
    """The titles of the parts of the navigation that a page is in, outermost first."""
    return tuple(unescape(str(section.title)) for section in page.ancestors)[::-1]
