"""One page of a book while it is being built."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from macros.book.diagnostics import Diagnostics
from macros.markdown.stash import Stash
from rules_engine.language import Language
from rules_engine.tables.model import TableModel
from rules_engine.views.part import Page


@dataclass
class MacroOutput:
    """What a page's macros have made.

    Attributes:
        stash: Their HTML, which Markdown must not read.
        figures_of: The ids of the games whose figures they print.
        data_lines: For each data file that they show as a table, the line of each row.
        trackers: The game and the name of each tracker that has its game's own save.
    """

    stash: Stash = field(default_factory=Stash)
    figures_of: set[str] = field(default_factory=set)
    data_lines: dict[str, list[int]] = field(default_factory=dict)
    trackers: set[tuple[str, str]] = field(default_factory=set)


@dataclass
class Needs:
    """What the site must ship for a page.

    Attributes:
        games: The ids of the games whose code its tools run.
        rolls: The expressions of its dice, each of which gets a plan.
        tables: Its random tables by their rollers' ids, each of which gets a plan.
        has_tools: Whether it has any other control.
    """

    games: set[str] = field(default_factory=set)
    rolls: set[str] = field(default_factory=set)
    tables: dict[str, TableModel] = field(default_factory=dict)
    has_tools: bool = False


@dataclass
class BookPage:
    """A page.

    Attributes:
        path: Its path within the docs folder.
        url: Its address within the site.
        meta: Its front matter.
        file: The file that it was written in, if that is in another tool's Markdown.
        find: In another tool's book, gives the way from it to what a link in some file names.
        ids: The ids that have been given out in it.
        leads_to: Where it sends its readers at once, if it does.
        is_excerpt: Whether it is being shown inside another page, as a blog's posts are.
    """

    path: str
    url: str
    meta: Mapping[str, Any]
    language: Language
    diagnostics: Diagnostics
    file: str = ""
    find: Callable[[str, str], str | None] | None = None
    output: MacroOutput = field(default_factory=MacroOutput)
    needs: Needs = field(default_factory=Needs)
    ids: set[str] = field(default_factory=set)
    leads_to: str = ""
    is_excerpt: bool = False

    @property
    def root(self) -> str:
        """The way from this page to the top of the site."""
        return "../" * self.url.count("/") or "./"

    @property
    def folder(self) -> str:
        """The folder that it was written in, within the docs folder."""
        return posixpath.dirname(self.file or self.path)

    @property
    def has_dice(self) -> bool:
        """Whether the dice and the tables in its text are looked for."""
        return self.meta.get("dice") is not False

    def claim(self, wanted: str) -> str:
        """Give out an id, numbered if it is taken."""
        return Page(ids=self.ids).claim(wanted)

    def excerpt_in(self, other: BookPage) -> BookPage:
        """This page as it is shown inside another. Its faults are not reported a second time."""
        return replace(
            self,
            url=other.url,
            ids=other.ids,
            needs=other.needs,
            diagnostics=replace(self.diagnostics, problems=[], tables=None),
            output=MacroOutput(),
            is_excerpt=True,
        )
