"""What is wrong with a book, and where."""

from enum import IntEnum
from typing import NamedTuple


class Level(IntEnum):
    """How much a problem matters. The numbers are those of `logging`."""

    # Only reported. It may be no fault at all.
    NOTE = 20
    # A fault in plain Markdown, which stops `--strict` and `rollbook check`.
    WARNING = 30
    # A fault in the use of Rollbook itself, which stops every build.
    ERROR = 40


class Place(NamedTuple):
    """A line of a file."""

    file: str
    line: int


class Problem(NamedTuple):
    """One fault, at a line of a file."""

    file: str
    line: int
    message: str
    level: Level = Level.ERROR

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class Remark(NamedTuple):
    """Something to tell an author about a line of a text, counted from 1."""

    line: int
    says: str
    level: Level = Level.WARNING


class BookError(Exception):
    """Faults whose place is already known, such as the rows of a data file."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class SetupError(Exception):
    """The build or a command cannot go on, for a reason that is in no page."""


def config_line(config: str, words: str) -> Place:
    """The first line of a book's configuration that has these words."""
    lines = enumerate(config.split("\n"), 1)
    return Place("mkdocs.yml", next((number for number, line in lines if words in line), 1))
