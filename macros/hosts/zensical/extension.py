"""The Markdown extension that Zensical is given, which hands its pages to a `Book`.

A book must know of all its pages before it builds one, and Zensical names them only as it renders
them. So it runs twice, and the first time each page is noted and left blank.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from zensical.extensions.context import ContextPreprocessor

from macros.book.page import BookPage
from macros.hosts import macros_plugin
from macros.hosts.extension import RollbookExtension
from macros.hosts.zensical.links import Links, Resolver, from_source
from macros.pipeline import Book
from macros.progress import Progress

# Zensical takes an extension only by its module's name, so this is how ours finds its book.
_current: list[FirstRun | SecondRun] = []


class Found(NamedTuple):
    """A page as Zensical has it."""

    url: str
    meta: dict[str, Any]
    markdown: str = ""


class FirstRun(Extension):
    """The first run.

    Attributes:
        pages: Each page, by its path in the docs folder.
        their_macros: Those of the `macros` plugin, if the book has it.
    """

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress
        self.pages: dict[str, Found] = {}
        self.their_macros: dict[str, Any] = {}

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        page = _page_of(md)
        self.pages[page.path] = Found(page.url, dict(page.meta))
        md.preprocessors.register(_Blank(self.pages, page.path), "rollbook-blank", 1000)
        self._progress.step()

    def meet(self, env: Any) -> None:
        """Learn of the `macros` plugin, which has yet to fill this in."""
        self.their_macros = env.macros


class _Blank(Preprocessor):
    def __init__(self, pages: dict[str, Found], path: str) -> None:
        self.pages, self.path = pages, path

    def run(self, lines: list[str]) -> list[str]:
        self.pages[self.path] = self.pages[self.path]._replace(markdown="\n".join(lines))
        return [""]


class SecondRun(Extension):
    """The second run. `ours_first` is None in a book without the `macros` plugin."""

    def __init__(
        self, book: Book, listing: FirstRun, links: Links, ours_first: bool | None
    ) -> None:
        super().__init__()
        self._book, self._links, self._theirs = book, links, listing.their_macros
        self._shares_tags, self._names = ours_first is not None, dict(self._theirs)
        self._rendering: Any = None
        if ours_first is not None and book.settings.macros:
            book.macro_names = macros_plugin.lend(self._names, ours_first=ours_first)

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        RollbookExtension(self._book, self._open, from_source).extendMarkdown(md)
        path = _page_of(md).path

        def address(link: str) -> str:
            page = self._book.pages[path]
            is_private = self._book.index.left_out.is_linked(link, page)
            return link if is_private else self._links.address(link, page)

        # After any extension that reads a link to a source file.
        md.treeprocessors.register(Resolver(address), "rollbook-links", -1)

    def meet(self, env: Any) -> None:
        """Lend our macros to the `macros` plugin, whose variables come before its own macros."""
        env.variables.update(
            {n: self._names[n] for n in self._book.macro_names if n in self._names}
        )

    def _open(self, md: Markdown, text: str) -> BookPage | None:
        page = _page_of(md)
        # Whatever else is read before the next page is a part of this one, such as a docstring.
        if page is self._rendering:
            return None
        self._rendering, file = page, self._book.settings.docs / page.path
        written = file.read_text(encoding="utf-8-sig") if file.is_file() else text
        opened = self._book.open(page.path, page.url, written, page.meta)
        if self._shares_tags and self._book.share(opened, text, self._theirs):
            page.meta.setdefault("render_macros", False)
        return opened


@contextmanager
def running(run: FirstRun | SecondRun) -> Iterator[None]:
    """Give Zensical's pages to this run."""
    _current.append(run)
    try:
        yield
    finally:
        _current.pop()


def makeExtension() -> Extension:  # noqa: N802
    """Markdown calls this for each page."""
    return _current[-1]


def define_env(env: Any) -> None:
    """The `macros` plugin calls this for each page."""
    _current[-1].meet(env)


def _page_of(md: Markdown) -> Any:
    return ContextPreprocessor.from_markdown(md).page
