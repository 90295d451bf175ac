"""Shares a book's pages out among its PDFs."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from macros.html.tree import parse
from macros.problems import SetupError
from macros.site.pdf.built import Dress, is_empty, read_chapter, read_dress
from macros.site.pdf.contents import Chapter
from macros.site.report import Report
from rules_engine.words import slug

_BLURB = range(30, 300)


class Volume(NamedTuple):
    """One PDF. `name` is its file's, and `series` is the book's title if this is a part of it."""

    name: str
    title: str
    series: str
    dress: Dress
    chapters: list[Chapter]

    @property
    def direction(self) -> str:
        """The way that most of its chapters run."""
        return mode("rtl" if chapter.dir == "rtl" else "ltr" for chapter in self.chapters)


def volumes(site: Path, report: Report, *, whole: bool) -> list[Volume]:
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
            sections.setdefault(section, []).append(read_chapter(site, within, title, url))
    if len(sections[""]) < 2 and len(sections) > 1:
        del sections[""]
    book = parse(report.title).text
    made: dict[str, Volume] = {}
    for section, chapters in sections.items():
        title = parse(section).text or book
        stem = slug(section or report.title) or "book"
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        name = next(name for name in names if name not in made)
        dress = read_dress(site, [chapter.url for chapter in chapters])
        if section:
            dress = dress._replace(description=_blurb(title, chapters[0]))
        written = [chapter for chapter in chapters if not is_empty(chapter)] or chapters
        made[name] = Volume(name, title, book if title != book else "", dress, written)
    return list(made.values())


def _blurb(title: str, first: Chapter) -> str:
    """How a section's own front page opens, since the site's description is of the whole book."""
    if first.title.casefold() != title.casefold():
        return ""
    opening = next((each.text for each in parse(first.text).elements if each.tag == "p"), "")
    return opening if len(opening) in _BLURB and not opening.endswith(":") else ""
