"""Decides which PDFs a book has, and which pages go in each."""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from statistics import mode
from typing import NamedTuple, Protocol
from urllib.parse import unquote

from macros.html.tree import parse
from macros.problems import SetupError
from macros.site.pdf.contents import Chapter, Cover
from macros.site.report import Report
from rules_engine.words import slug

_BLURB = range(30, 300)


class Pages(Protocol):
    """A built site, as read by something that knows its theme's markup."""

    folder: Path

    def chapter(self, trail: Iterable[str], title: str, url: str) -> Chapter:
        """The page at an address. Its title and those in its `trail` are given as HTML."""

    def cover(self, urls: Sequence[str]) -> Cover:
        """What the pages at these addresses say of the whole book."""


def file_at(site: Path, address: str) -> Path:
    """The file that an address within a site is answered with."""
    path = site / unquote(address).lstrip("/")
    return path / "index.html" if path.is_dir() else path


class Volume(NamedTuple):
    """One PDF. `name` is its file's, and `series` is the book's title if this is a part of it."""

    name: str
    title: str
    series: str
    cover: Cover
    chapters: list[Chapter]

    @property
    def direction(self) -> str:
        """The way that most of its chapters run."""
        return mode("rtl" if chapter.dir == "rtl" else "ltr" for chapter in self.chapters)


def volumes(pages: Pages, report: Report, *, whole: bool) -> list[Volume]:
    """One for each section, and one for the pages in none, unless that is only a home page."""
    if not report.pages:
        raise SetupError(
            "There is nothing to print: the navigation has no page without pdf: false."
        )
    sections: dict[str, list[Chapter]] = {"": []}
    # A page that the navigation lists twice is printed once in a volume.
    printed = set()
    for trail, title, url in report.pages:
        section, within = ("", trail) if whole else ("".join(trail[:1]), trail[1:])
        if (section, url) not in printed:
            printed.add((section, url))
            sections.setdefault(section, []).append(pages.chapter(within, title, url))
    if len(sections[""]) < 2 and len(sections) > 1:
        del sections[""]
    book = parse(report.book.settings.title).text
    made: dict[str, Volume] = {}
    for section, chapters in sections.items():
        title = parse(section).text or book
        stem = slug(section or report.book.settings.title) or "book"
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        name = next(name for name in names if name not in made)
        cover = pages.cover([chapter.url for chapter in chapters])
        if section:
            cover = cover._replace(description=_blurb(title, chapters[0]))
        written = [chapter for chapter in chapters if not chapter.is_empty] or chapters
        made[name] = Volume(name, title, book if title != book else "", cover, written)
    return list(made.values())


def _blurb(title: str, first: Chapter) -> str:
    """How a section's own front page opens, since the site's description is of the whole book."""
    if first.title.casefold() != title.casefold():
        return ""
    opening = next((each.text for each in parse(first.text).elements if each.tag == "p"), "")
    return opening if len(opening) in _BLURB and not opening.endswith(":") else ""
