"""What is wrong with a book, and where."""

from __future__ import annotations

from typing import NamedTuple

# Names a file in which a build describes its book, for the commands that run one.
REPORT_VARIABLE = "ROLLBOOK_REPORT"
# Stops that build once the pages are read, so that checking a book needs no runtime.
PAGES_ONLY_VARIABLE = "ROLLBOOK_PAGES_ONLY"


class Problem(NamedTuple):
    """One fault, at a line of a file."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class BookError(Exception):
    """Faults whose place is already known, such as the rows of a data file."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class SetupError(Exception):
    """The build or a command cannot go on, for a reason that is in no page."""
