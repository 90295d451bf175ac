"""The MkDocs plugin. It only hands MkDocs' events to a `Book`."""

from __future__ import annotations

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from markdown import Markdown
from mkdocs.commands.build import build
from mkdocs.config import Config, load_config
from mkdocs.config import config_options as option
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException, PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

from macros.book.left_out import is_markdown, posts_folder
from macros.book.page import BookPage
from macros.book.settings import Settings
from macros.hosts import macros_plugin as beside
from macros.hosts.extension import RollbookExtension
from macros.hosts.relay import Relay
from macros.hosts.themes import theme_named
from macros.pipeline import Book, not_utf_8
from macros.problems import Level, Problem, SetupError
from macros.site import folder
from macros.site.finish import Site, finish_site
from macros.site.libraries import LOCAL
from macros.site.report import Report

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = get_plugin_logger("rollbook")


class RollbookConfig(Config):  # type: ignore[no-untyped-call]
    """The plugin's options in `mkdocs.yml`."""

    book_id = option.Type(str, default="")
    modules = option.ListOfItems(option.Type(str), default=[])
    redirects = option.DictOfItems(option.Type(str), default={})
    synonyms = option.DictOfItems(option.ListOfItems(option.Type(str)), default={})
    pyodide = option.Optional(option.Type(str))
    rolls = option.DictOfItems(option.Type(str), default={})
    macros = option.Type(bool, default=True)
    relay = option.Type(str, default="")


class _PagesRead(BaseException):
    """Ends a build that was only wanted for its report, before it needs the runtime."""


class RollbookPlugin(BasePlugin[RollbookConfig]):  # type: ignore[no-untyped-call]
    """Makes a MkDocs site into a rulebook that rolls."""

    book: Book
    server: LiveReloadServer | None = None
    report: Report | None = None
    relay: Relay | None = None
    scratch: tempfile.TemporaryDirectory[str] | None = None
    # The site's folder, once it is known to hold nobody else's files.
    claimed: Path | None = None
    command = "build"

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.command, self.server, self.report = command, None, None
        self.claimed = None

    def on_config(self, config: MkDocsConfig) -> None:
        paths = Path(config.config_file_path).absolute(), Path(config.docs_dir)
        options = {**self.config, "relay": self._relay_address(config)}
        # Material has a setting of its own, and other themes share MkDocs'.
        options["language"] = str(config.theme.get("language", config.theme.locale))
        self.book = Book(
            Settings(config.site_name, *paths, not config.use_directory_urls, **options)
        )
        self.book.lists_tables = self.command in ("check", "report")
        self.theme = theme_named(config.theme.name)
        self.errors: list[Problem] = []
        extensions: list[Any] = config.markdown_extensions
        extensions[:] = [each for each in extensions if not isinstance(each, RollbookExtension)]
        extensions.append(RollbookExtension(self.book, self._page_being_read))
        self._watch()

    # MkDocs empties the folder next. Another plugin may write there first.
    @event_priority(100)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        # A plugin for translations builds again and again, within one build.
        if self.command != "build" or (self.claimed and site.is_relative_to(self.claimed)):
            return
        try:
            folder.require_ours(site, Path(config.docs_dir))
        except SetupError as error:
            raise PluginError(str(error)) from error
        self.claimed = site

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any) -> None:
        # This is called only once, but each build may bring new modules.
        self.server = server
        self._watch()

    # After plugins have added their pages, and before Material's blog reads its posts.
    @event_priority(-40)
    def _sift_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        blogs = (each for each in config.plugins.values() if type(each).__name__ == "BlogPlugin")
        posts = tuple(posts_folder(each.config) for each in blogs if each.config.get("enabled"))
        for file in files:
            if is_markdown(file.src_uri) and file.inclusion is not InclusionLevel.EXCLUDED:
                self._sift(file, is_post=file.src_uri.startswith(posts))

    # After any plugin that writes the navigation.
    @event_priority(-200)
    def _prune_nav(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if config.nav and self.book.left_out.pages:
            config.nav = self.book.left_out.pruned(config.nav) or []

    on_files = CombinedEvent(_sift_files, _prune_nav)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.nav, self.files = nav, files
        for file in files.documentation_pages():
            named = self.book.named(self.book.settings.docs / file.src_uri)
            if fault := not_utf_8(named, file.content_bytes):
                raise PluginError(str(fault))
            self.book.list_page(file.src_uri, file.url, *get_data(file.content_string))
        plugins = list(config.plugins.values())
        self.other: Any = next((p for p in plugins if type(p).__name__ == "MacrosPlugin"), None)
        if self.other and self.config.macros:
            ours_first = plugins.index(self) < plugins.index(self.other)
            self.book.macro_names = beside.lend(self.other.env.globals, ours_first=ours_first)

    # Before mkdocs-macros-plugin, wherever that is listed.
    @event_priority(50)
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        opened = self.book.open(page.file.src_uri, page.url, page.file.content_string, page.meta)
        if self.other and self.book.share(opened, markdown, self.other.macros):
            page.meta.setdefault("render_macros", False)

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        opened = self.book.pages[page.file.src_uri]
        # An empty page, or a notebook, does not go through Markdown.
        if not opened.is_finished:
            html = self.book.finish(opened, html)
        if page.present_anchor_ids is not None:
            page.present_anchor_ids |= opened.ids
        return self.theme.content(html)

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        for file in files.documentation_pages():
            if file.src_uri not in self.book.pages and (built := Path(file.abs_dest_path)).exists():
                self.book.keep(file.url, built.read_text(encoding="utf-8"))
        problems = self.book.problems()
        self.errors = [problem for problem in problems if problem.level is Level.ERROR]
        if self.command in ("check", "report"):
            self.report = self._report(config, problems)
            if self.command == "check" or self.errors:
                raise _PagesRead
        for problem in problems:
            log.log(problem.level, problem)
        # A server that stopped building would leave the browser waiting, with nothing to show.
        if self.errors and self.command != "serve":
            raise PluginError(f"The book has {len(self.errors)} problem(s), listed above.")

    # After the search plugin has written its index, and after any other has added its files.
    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        sections = {page.url: "".join(_sections(page)[:1]) for page in self.nav.pages}
        path = urlsplit(config.site_url or "/").path
        try:
            finish_site(
                Site(Path(config.site_dir), self.theme, path, sections, self.errors), self.book
            )
        except SetupError as error:
            raise PluginError(str(error)) from error
        for complaint in self.theme.complaints():
            # A book's own templates may have any markup.
            log.log(Level.NOTE if config.theme.custom_dir else Level.WARNING, complaint)

    # However the build has ended, and whatever other plugins have added.
    @event_priority(-100)
    def on_shutdown(self) -> None:
        if self.claimed:
            folder.record(self.claimed)
        if self.relay:
            self.relay.close()
        if self.scratch:
            self.scratch.cleanup()
        self.relay = self.scratch = self.claimed = None

    def _sift(self, file: File, *, is_post: bool) -> None:
        content, source = file.content_bytes, file.abs_src_path
        public = self.book.left_out.sift(file.src_uri, content, is_post=is_post)
        if public is None:
            file.inclusion = InclusionLevel.EXCLUDED
            # A quick rebuild would leave the page as it was when it was public.
            Path(file.abs_dest_path).unlink(missing_ok=True)
        if public == content:
            return
        file.content_bytes = public or b""
        if is_post and public:
            # The blog opens a post's file for itself, and makes its address from what it finds.
            self.scratch = self.scratch or tempfile.TemporaryDirectory()
            copy = Path(self.scratch.name, file.src_uri)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(public)
            source = str(copy)
        # Other plugins date a page by its file.
        file.abs_src_path = source

    def _relay_address(self, config: MkDocsConfig) -> str:
        if self.config.relay != LOCAL or self.command != "serve":
            return self.config.relay
        try:
            self.relay = self.relay or Relay(config.dev_addr.host)
        except SetupError as error:
            raise PluginError(str(error)) from error
        return self.relay.address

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
        games = self.book.games
        for path in (
            [*games.own_files, *self.book.languages.folder.glob("*")] if self.server else ()
        ):
            assert self.server
            self.server.watch(str(path))
        if self.server and games.problems:
            # What is wrong may be that a module has not been written yet.
            self.server.watch(str(games.root), recursive=False)

    def _report(self, config: MkDocsConfig, problems: list[Problem]) -> Report:
        links = self.book.broken_links({file.dest_uri for file in self.files})
        pages = [page for page in self.nav.pages if page.meta.get("pdf") is not False]
        return Report(
            config.site_name,
            Path(config.docs_dir),
            config.site_url or "",
            sorted([*problems, *links]),
            self.book.tables(),
            self.book.addresses.public,
            [(_sections(page), str(page.title), page.url) for page in pages],
            self.book.trackers(),
            self.book.saves.records(),
            self.book.id,
        )


def read_book(
    config_file: Path, site: Path | None = None, *, site_url: str | None = None, relay: str = ""
) -> Report:
    """Read a book's pages in this process. With a folder for it, build its site too."""
    with tempfile.TemporaryDirectory() as scratch, _quietly():
        config = load_config(
            str(config_file), site_dir=str(site or scratch), site_url=site_url, strict=False
        )
        ours = _ours(config, config_file)
        config.plugins.on_startup(command="build", dirty=False)
        ours.config.relay = relay or ours.config.relay
        ours.command = "report" if site else "check"
        try:
            with suppress(_PagesRead):
                build(config)
        finally:
            config.plugins.on_shutdown()
        assert ours.report
        return ours.report


def build_book(config_file: Path, site: Path | None = None, *, strict: bool = False) -> bool:
    """Build a book's site as `mkdocs build` does, and say whether it could be."""
    logger, shown = logging.getLogger("mkdocs"), logging.StreamHandler()
    shown.setFormatter(logging.Formatter("%(levelname)-7s -  %(message)s"))
    logger.addHandler(shown)
    level = logger.level
    logger.setLevel(logging.INFO)
    try:
        config = load_config(str(config_file), site_dir=site and str(site), strict=strict or None)
    except MkDocsException as error:
        raise SetupError(error.message) from error
    else:
        _ours(config, config_file)
        folder.require_ours(Path(config.site_dir), Path(config.docs_dir))
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        except MkDocsException as error:
            logger.error(error.message)
            return False
        finally:
            config.plugins.on_shutdown()
        return True
    finally:
        logger.removeHandler(shown)
        logger.setLevel(level)


def _ours(config: MkDocsConfig, config_file: Path) -> RollbookPlugin:
    for plugin in config.plugins.values():
        if isinstance(plugin, RollbookPlugin):
            return plugin
    raise SetupError(f"Add `rollbook` to the plugins in {config_file}.")


@contextmanager
def _quietly() -> Iterator[None]:
    """Keep MkDocs' log to ourselves, unless the build fails."""
    logger, heard = logging.getLogger("mkdocs"), BufferingHandler(capacity=10**6)
    heard.setLevel(logging.ERROR)
    logger.addHandler(heard)
    propagates, logger.propagate = logger.propagate, False
    try:
        yield
    except MkDocsException as error:
        causes = [*(record.getMessage() for record in heard.buffer), error.message]
        raise SetupError("The book did not build:\n" + "\n".join(causes)) from error
    finally:
        logger.removeHandler(heard)
        logger.propagate = propagates


def _sections(page: Page) -> tuple[str, ...]:
    """The titles of the parts of the navigation that a page is in, outermost first."""
    return tuple(str(section.title) for section in page.ancestors)[::-1]
