"""The Markdown extension that does a page's work, under any program that runs Markdown."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from macros.book.page import BookPage
from macros.html.tree import HEADINGS, Element
from macros.pipeline import Book

# Gives the page whose Markdown this is, or None for a part of one, such as a docstring.
PageFinder = Callable[[Markdown, str], BookPage | None]
# Changes a finished page for a host.
Adapter = Callable[[str, BookPage], str]


class RollbookExtension(Extension):
    """Fills in macros before Markdown reads a page, and finishes the tree that comes of it."""

    def __init__(self, book: Book, find: PageFinder, adapt: Adapter | None = None) -> None:
        super().__init__()
        self.book, self.find, self.adapt = book, find, adapt

    def __deepcopy__(self, memo: dict[int, Any]) -> RollbookExtension:
        return self

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        run = _Run(self, md)
        md.preprocessors.register(_Before(run.start), "rollbook-start", 1000)
        # After snippets are put in, and before code is taken out.
        md.preprocessors.register(_Before(run.expand), "rollbook-macros", 31.5)
        md.treeprocessors.register(_OnTree(run.outline), "rollbook-outline", 1000)
        md.treeprocessors.register(_OnTree(run.complete), "rollbook-complete", -1000)
        # Raw HTML is back in the page by then.
        md.postprocessors.register(_After(run.finish), "rollbook-finish", 1)


class _Run:
    """The extension's steps in one `Markdown`, which may read several texts in turn."""

    def __init__(self, extension: RollbookExtension, md: Markdown) -> None:
        self.extension, self.book, self.md = extension, extension.book, md
        self.page: BookPage | None = None
        # The page's tree, if it is in another tool's Markdown. Markdown gets only its headings.
        self.tree: Element | None = None
        self.is_complete = False
        self.snippets: Any = None

    def start(self, lines: list[str]) -> list[str]:
        self.page, self.is_complete = self.extension.find(self.md, "\n".join(lines)), False
        if not self.snippets and "snippet" in self.md.preprocessors:
            # Only here can we tell which file a snippet is from, and so whether it is private.
            self.snippets = self.md.preprocessors["snippet"]
            self.snippets.parse_snippets = partial(self.include, self.snippets.parse_snippets)
        return lines

    def include(
        self, parse: Callable[..., Any], lines: list[str], file: str = "", *more: Any, **named: Any
    ) -> Any:
        """Take the private text out of a snippet, and then let its extension read it."""
        public = self.book.index.left_out.included(Path(file), lines) if file else lines
        return parse(public, file, *more, **named)

    def expand(self, lines: list[str]) -> list[str]:
        if not self.page:
            return lines
        find = getattr(self.snippets, "get_snippet_path", lambda _: None)
        if self.page.file:
            self.tree = self.book.read(self.page, lines, find)
            return [""]
        has_maths = "arithmatex-inline" in self.md.inlinePatterns
        return self.book.expand(self.page, lines, find, has_maths=has_maths)

    def outline(self, root: ElementTree.Element) -> None:
        """Give Markdown the headings of a page that it has not read, for its table of contents."""
        for each in self.tree.descendants() if self.tree else ():
            if each.tag in HEADINGS and (each.tag == "h1" or "id" in each.attrs):
                attrs = {"id": each.attrs["id"]} if "id" in each.attrs else {}
                ElementTree.SubElement(root, each.tag, attrs).text = AtomicString(each.text)

    def complete(self, root: ElementTree.Element) -> None:
        self.is_complete = True

    def finish(self, markup: str) -> str:
        # Until the tree is complete, this is only called for headings, by the table of contents.
        if not (self.page and self.is_complete):
            return markup
        page, tree, self.page, self.tree = self.page, self.tree, None, None
        finished, adapt = self.book.finish(page, tree or markup), self.extension.adapt
        return adapt(finished, page) if adapt else finished


class _Before(Preprocessor):
    def __init__(self, step: Callable[[list[str]], list[str]]) -> None:
        self.step = step

    def run(self, lines: list[str]) -> list[str]:
        return self.step(lines)


class _OnTree(Treeprocessor):
    def __init__(self, step: Callable[[ElementTree.Element], None]) -> None:
        self.step = step

    def run(self, root: ElementTree.Element) -> None:
        self.step(root)


class _After(Postprocessor):
    def __init__(self, step: Callable[[str], str]) -> None:
        self.step = step

    def run(self, text: str) -> str:
        return self.step(text)
