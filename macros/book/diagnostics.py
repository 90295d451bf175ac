"""Collects what is wrong with one page, and decides how much each kind of finding matters."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from macros.html.tree import Element
from macros.markdown.positions import Locator, Source
from macros.problems import BookError, Level, Place, Problem
from macros.recognise.findings import Code, Finding
from rules_engine import RulesError

_LEVELS = {
    Code.UNROLLABLE_DICE: Level.WARNING,
    Code.UNREAD_DICE_SPAN: Level.NOTE,
    Code.UNPAIRED_DICE: Level.NOTE,
    Code.TABLE_FAULT: Level.WARNING,
    Code.DATA_TABLE_FAULT: Level.ERROR,
    Code.POSSIBLE_TABLE_FAULT: Level.NOTE,
    Code.ROUNDS_DOWN: Level.NOTE,
}


@dataclass
class Diagnostics:
    """A page's problems, each at its line.

    Attributes:
        in_own_code: Gives an exception's place in the book's own Python, if it has one.
        tables: How each table was read, or None if that is not wanted. Finding lines takes a while.
        locator: Finds the lines of elements, once the page has a tree.
    """

    source: Source
    in_own_code: Callable[[Exception], Problem | None]
    tables: list[Problem] | None = None
    problems: list[Problem] = field(default_factory=list)
    locator: Locator | None = None

    @property
    def has_errors(self) -> bool:
        """Whether anything stops the build."""
        return any(each.level is Level.ERROR for each in self.problems)

    def place(self, at: int | Element | Place) -> Place:
        """Where a line of the Markdown, or an element, was written."""
        if isinstance(at, Element):
            assert self.locator
            return self.locator.place(at)
        return self.source.place(at) if isinstance(at, int) else at

    def report(self, at: int | Element | Place, says: str, level: Level = Level.ERROR) -> None:
        """Note a problem."""
        self.problems.append(Problem(*self.place(at), says, level))

    def add(self, findings: Iterable[Finding]) -> None:
        """Note what a recogniser has found."""
        for code, at, says in findings:
            if code is Code.TABLE_READ:
                self.list_table(self.listed_at(at), says)
            else:
                self.report(at, says, _LEVELS[code])

    def failed(self, at: int | Place, macro: str, error: Exception) -> None:
        """Note what a macro raised."""
        if isinstance(error, BookError):
            self.problems += error.problems
        elif isinstance(error, RulesError):
            self.report(at, str(error))
        elif problem := self.in_own_code(error):
            self.problems.append(problem)
        else:
            self.report(at, f"{macro}() was not used as its manual says: {error}")

    def listed_at(self, table: Element | Place) -> Place | None:
        """A table's place, if tables are listed."""
        return None if self.tables is None else self.place(table)

    def list_table(self, place: Place | None, says: str) -> None:
        """Note something of how a table was read."""
        if place and self.tables is not None:
            self.tables.append(Problem(*place, says, Level.NOTE))
