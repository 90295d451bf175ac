"""The parts of a PDF, and which of them its contents list and its running heads name."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

# Headings within chapters are listed while the contents stay this short, or the chapters this few.
_MOST_LINES, _FEW_CHAPTERS = 200, 12


class Chapter(NamedTuple):
    """A page of the site.

    Attributes:
        trail: The titles of the sections that it is in, outermost first.
        text: Its HTML, without the theme's.
        guest: Whether its theme is other than Material.
        is_empty: Whether it is only a title, as a page that is there to head a menu may be.
    """

    trail: tuple[str, ...]
    title: str
    url: str
    text: str
    lang: str
    dir: str
    guest: bool
    is_empty: bool


class Cover(NamedTuple):
    """What the theme says of the whole book. Any of it may be empty.

    Attributes:
        contents: Its word for a table of contents.
        logo: As HTML.
    """

    contents: str
    logo: str
    description: str
    author: str
    copyright: str


class Entry(NamedTuple):
    """A line of the contents, or a bookmark. `depth` counts the entries that it is within."""

    kind: Literal["part", "chapter", "heading", "subheading"]
    depth: int
    title: str
    id: str


class Position(NamedTuple):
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
    entries: Iterable[Entry], places: Mapping[str, Position], pages: int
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
