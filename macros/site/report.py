"""What a build learns of a book, for the commands that ask."""

from dataclasses import dataclass
from typing import NamedTuple

from macros.pipeline import Book
from macros.problems import Problem


class NavPage(NamedTuple):
    """A page in the navigation. `sections` are those that it is in, outermost first."""

    sections: tuple[str, ...]
    title: str
    url: str


@dataclass
class Report:
    """A book that has been read, with its problems and the `pages` that its PDFs have."""

    book: Book
    site_url: str
    problems: list[Problem]
    pages: list[NavPage]
