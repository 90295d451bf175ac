"""The Markdown extension that does a page's work, under any program that runs Markdown."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol
from xml.etree import ElementTree

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from macros.book.page import BookPage
from macros.pipeline import SnippetFinder


class Steps(Protocol):
    """What a book does to each of its pages."""

    def included(self, file: Path, lines: list[str]) -> list[str]:
        """What may be shown of some lines that a page includes."""

    def expand(
        self, page: BookPage, lines: list[str], find: SnippetFinder, *, has_maths: bool
    ) -> list[str]:
        """Fill in the macros."""

    def finish(self, page: BookPage, markup: str) -> str:
        """Complete the HTML."""


# Gives the page whose Markdown this is, or None for a part of one, such as a docstring.
PageFinder = Callable[[Markdown, str], BookPage | None]


class RollbookExtension(Extension):
    """Fills in macros before Markdown reads a page, and finishes the tree that comes of it."""

    def __init__(self, book: Steps, find: PageFinder) -> None:
        super().__init__()
        self.book, self.find = book, find

    def __deepcopy__(self, memo: dict[int, Any]) -> RollbookExtension:
        return self

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        run = _Run(self, md)
        md.preprocessors.register(_Before(run.start), "rollbook-start", 1000)
        # After snippets are put in, and before code is taken out.
        md.preprocessors.register(_Before(run.expand), "rollbook-macros", 31.5)
        md.treeprocessors.register(_Last(run.complete), "rollbook-complete", -1000)
        # Raw HTML is back in the page by then.
        md.postprocessors.register(_After(run.finish), "rollbook-finish", 1)


class _Run:
    """The extension's steps in one `Markdown`, which may read several texts in turn."""

    def __init__(self, extension: RollbookExtension, md: Markdown) -> None:
        self.book, self.find, self.md = extension.book, extension.find, md
        self.page: BookPage | None = None
        self.is_complete = False
        self.snippets: Any = None

    def start(self, lines: list[str]) -> list[str]:
        self.page, self.is_complete = self.find(self.md, "\n".join(lines)), False
        if not self.snippets and "snippet" in self.md.preprocessors:
            # Only here can we tell which file a snippet is from, and so whether it is private.
            self.snippets = self.md.preprocessors["snippet"]
            self.snippets.parse_snippets = partial(self.include, self.snippets.parse_snippets)
        return lines

    def include(
        self, parse: Callable[..., Any], lines: list[str], file: str = "", *more: Any, **named: Any
    ) -> Any:
        """Take the private text out of a snippet, and then let its extension read it."""
        return parse(self.book.included(Path(file), lines) if file else lines, file, *more, **named)

    def expand(self, lines: list[str]) -> list[str]:
        if not self.page:
            return lines
        has_maths = "arithmatex-inline" in self.md.inlinePatterns
        return self.book.expand(
            self.page,
            lines,
            getattr(self.snippets, "get_snippet_path", lambda _: None),
            has_maths=has_maths,
        )

    def complete(self) -> None:
        self.is_complete = True

    def finish(self, markup: str) -> str:
        # Until the tree is complete, this is only called for headings, by the table of contents.
        if not (self.page and self.is_complete):
            return markup
        page, self.page = self.page, None
        return self.book.finish(page, markup)


class _Before(Preprocessor):
    def __init__(self, step: Callable[[list[str]], list[str]]) -> None:
        self.step = step

    def run(self, lines: list[str]) -> list[str]:
        return self.step(lines)


class _Last(Treeprocessor):
    def __init__(self, step: Callable[[], None]) -> None:
        self.step = step

    def run(self, root: ElementTree.Element) -> None:
        self.step()


class _After(Postprocessor):
    def __init__(self, step: Callable[[str], str]) -> None:
        self.step = step

    def run(self, text: str) -> str:
        return self.step(text)
