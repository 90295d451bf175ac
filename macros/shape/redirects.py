"""Reads the front matter that moves a page: `permalink`, `redirect_from` and `redirect_to`."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from macros.book.addresses import ELSEWHERE
from macros.manuscript.links import Linker, Target
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.problems import Level, Problem
from macros.shape.names import is_front_page
from macros.shape.paths import HOME
from rules_engine.errors import quoted

_WEB = re.compile(r"https?://[^\s/]+[^\x00-\x1f]*", re.IGNORECASE)
# Steps that no host hides and no disk refuses. Only a page's last one may have an ending.
_PLACE = re.compile(r"(?:[^./\\:?#*<>|\"\x00-\x1f][^/\\:?#*<>|\"\x00-\x1f]{0,200}(?:/|$))*")
_THEMES_OWN = re.compile(r"(?:404\.html|sitemap\.xml|search/.*\.json|assets/.*\.\w+)(?:/|$)")


class Redirects(NamedTuple):
    """The notes that only send their readers on, by their files.

    Attributes:
        within: The note that each leads to in the end.
        away: The link of each that leads to another site or to an attachment, or is the home page.
    """

    within: dict[str, Target]
    away: dict[str, str]


def permalink_of(note: Note, manuscript: Manuscript) -> str:
    """The path that gives a note the address that it asks for, or else that of its file."""
    for place in _places(note, "permalink", manuscript):
        if not place:
            return HOME
        if place.endswith("/") and manuscript.settings.flat:
            return f"{place}index.md"
        return re.sub(r"(?:\.html?|/)?$", ".md", place, count=1)
    return note.file


def former_places(note: Note, manuscript: Manuscript) -> list[str]:
    """Each address that a note says should lead to it, from the top of the site."""
    return [
        each for key in ("permalink", "redirect_from") for each in _places(note, key, manuscript)
    ]


def redirects_of(notes: Mapping[str, Note], manuscript: Manuscript, linker: Linker) -> Redirects:
    """Where `redirect_to` sends readers. A note whose redirect cannot be followed stays a page."""
    steps, away = dict[str, Target](), dict[str, str]()
    for note in notes.values():
        for link in _values(note, "redirect_to")[:1]:
            target = Target(link, None) if ELSEWHERE.match(link) else linker.target(link, note.file)
            if _WEB.fullmatch(link) or target.file in manuscript.attachments.paths:
                away[note.file] = link
            elif target.file in notes:
                steps[note.file] = target
            else:
                says = f"{quoted(link)} is neither a page of this book nor an http(s) address"
                refuse(note, "redirect_to", says, manuscript)
    within = {}
    for file, target in steps.items():
        seen = {file}
        while target.file in steps and target.file not in seen:
            seen.add(target.file)
            target = steps[target.file]
        if target.file in seen:
            refuse(notes[file], "redirect_to", "it leads round in a circle", manuscript)
        elif "/" not in file and is_front_page(file):
            away[file] = _values(notes[file], "redirect_to")[0]
        else:
            within[file] = target
    return Redirects(within, away)


def refuse(note: Note, key: str, because: str, manuscript: Manuscript) -> None:
    """Tell the author that a setting in a note's front matter has no effect."""
    says = f"Its `{key}` is not used, because {because}."
    manuscript.problems.append(Problem(manuscript.source(note).file, 1, says, Level.WARNING))


def _places(note: Note, key: str, manuscript: Manuscript) -> Iterator[str]:
    for written in _values(note, key):
        place = unquote(written).lstrip("/")
        steps = place.split("/")
        holders = (posixpath.join(*steps[: at + 1]) for at in range(len(steps)))
        if not _PLACE.fullmatch(place):
            refuse(note, key, f"{quoted(written)} is not a plain address in this book", manuscript)
        elif _THEMES_OWN.match(place) or not manuscript.attachments.paths.isdisjoint(holders):
            refuse(note, key, f"the site has another file at {quoted(written)}", manuscript)
        else:
            yield place


def _values(note: Note, key: str) -> list[str]:
    given = note.meta.get(key)
    values = given if isinstance(given, list) else [given]
    return [str(each).strip() for each in values if each and str(each).strip()]
