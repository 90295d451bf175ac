"""What is in a PDF and where: the entries of its contents, its bookmarks and its running heads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

# Headings within chapters are listed while the contents stay this short, or the chapters this few.
_MOST_LINES, _FEW_CHAPTERS = 200, 12


class Chapter(NamedTuple):
    """A page of the site. `trail` has the titles of the sections that it is in, outermost first.

    It is a `guest` in a theme other than Material.
    """

    trail: tuple[str, ...]
    title: str
    url: str
    text: str
    lang: str
    dir: str
    guest: bool


class Entry(NamedTuple):
    """Something with a title. `depth` counts the entries that it is within."""

    kind: Literal["part", "chapter", "heading", "subheading"]
    depth: int
    title: str
    id: str


class Place(NamedTuple):
    """Where something was printed: its page from 0, and how far down, as a share of the page."""

    page: int
    down: float


class Head(NamedTuple):
    """A page's running head."""

    part: str
    chapter: str


def parts_opened(chapters: Sequence[Chapter]) -> list[list[tuple[int, str]]]:
    """For each chapter, the depth and title of every section that begins with it."""
    opened = []
    for before, chapter in zip([(), *(each.trail for each in chapters)], chapters, strict=False):
        pairs = zip(before, chapter.trail, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        opened.append(list(enumerate(chapter.trail))[shared:])
    return opened


def listed(entries: Sequence[Entry]) -> list[Entry]:
    """The entries that the contents show."""
    chapters = [entry for entry in entries if entry.kind in ("part", "chapter")]
    fuller = [entry for entry in entries if entry.kind != "subheading"]
    return fuller if len(fuller) <= _MOST_LINES or len(chapters) <= _FEW_CHAPTERS else chapters


def running_heads(
    entries: Iterable[Entry], places: Mapping[str, Place], pages: int
) -> dict[int, Head]:
    """Each page is headed by the first chapter to begin in its top half, or else the one before."""
    beginning: dict[int, list[tuple[float, Head]]] = {}
    part = ""
    for entry in entries:
        if entry.kind in ("part", "chapter"):
            if entry.depth == 0:
                part = entry.title if entry.kind == "part" else ""
            page, down = places[entry.id]
            beginning.setdefault(page, []).append((down, Head(part, entry.title)))
    heads, carried = {}, Head("", "")
    for page in range(min(beginning), pages):
        here = beginning.get(page, [])
        heads[page] = here[0][1] if here and here[0][0] < 0.5 else carried
        carried = here[-1][1] if here else carried
    return heads
