"""What a build learns of a book, for the commands that ask."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from macros.book.index import Tracker
from macros.book.published import Record
from macros.problems import Problem


class NavPage(NamedTuple):
    """A page in the navigation. `sections` are those that it is in, outermost first."""

    sections: tuple[str, ...]
    title: str
    url: str


@dataclass
class Report:
    """A book's problems, tables, addresses and saves, and the `pages` that its PDFs have."""

    title: str
    docs: Path
    site_url: str
    problems: list[Problem]
    tables: list[Problem]
    addresses: set[str]
    pages: list[NavPage]
    trackers: list[Tracker]
    saves: list[Record]
    book_id: str
