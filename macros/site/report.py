"""What a build learns of a book, for the commands that ask."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from macros.book.index import Tracker
from macros.book.published import Record
from macros.problems import Problem


@dataclass
class Report:
    """A book's problems, tables and addresses. `pages` has sections, titles and addresses."""

    title: str
    docs: Path
    site_url: str
    problems: list[Problem]
    tables: list[Problem]
    addresses: set[str]
    pages: list[tuple[tuple[str, ...], str, str]]
    trackers: list[Tracker]
    saves: list[Record]
    book_id: str
