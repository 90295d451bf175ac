"""Finds the note or the attachment that a link names, as the book's own tool would."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain

from rapidfuzz import fuzz, process

from macros.manuscript.manuscript import Manuscript

_ENDING = re.compile(r"\.(?:md|markdown|mdown|mkdn|mkd|html)$", re.IGNORECASE)
_FRONT_PAGES = ("index", "README")


class Finder:
    """A book's files by every name that a link may have for them.

    A private note is found like any other, so that its link never leads to a namesake.
    """

    def __init__(self, manuscript: Manuscript, places: Mapping[str, str]) -> None:
        self._by_name_too = manuscript.dialect.finds_by_name
        self._from_top = manuscript.dialect.links_from_top()
        self._public = list(manuscript.notes)
        notes = [*manuscript.notes.values(), *manuscript.private]
        self._attachments = manuscript.attachments.paths
        # Of two files that differ only in their endings, a note is the one that a link means.
        others = sorted({*self._attachments, *manuscript.own_files})
        files = [*sorted(note.file for note in notes), *others]
        self._exact = {_without_ending(place).strip("/"): file for place, file in places.items()}
        self._exact |= {_without_ending(file): file for file in reversed(files)}
        self._exact |= {note.file: note.file for note in notes}
        self._places = {_folded(place): file for place, file in self._exact.items()}
        self._tops = {place.partition("/")[0] for place in self._places}
        self._named: dict[str, list[str]] = defaultdict(list)
        for file in sorted(files, key=lambda each: each.count("/")):
            self._named[_name_of(file)].append(file)
        self._aliases = {_folded(name): note.file for note in notes[::-1] for name in note.aliases}

    def find(self, path: str, start: str, *, is_name: bool = False) -> str | None:
        """The file that a path leads to from another. A wiki link `is_name`, and not an address."""
        file = self._find(_without_ending(path), start, is_name=is_name)
        # A link may ask by its ending for the HTML beside a note, such as a character sheet.
        if file and path.endswith(".html"):
            beside = f"{_without_ending(file)}.html"
            return beside if beside in self._attachments else file
        return file

    def nearest(self, path: str) -> str | None:
        """The published file whose name is most like a path's last part."""
        name = _name_of(path.rstrip("/"))
        best = process.extractOne(name, self._names, scorer=fuzz.ratio, score_cutoff=45)
        return self._public[best[2]] if best else None

    def _find(self, stem: str, start: str, *, is_name: bool) -> str | None:
        places = list(_places(stem, start, is_name=is_name))
        if self._from_top and not (is_name or posixpath.splitext(stem)[1]):
            # The place from the top is tried before the one from the link's own folder.
            places[:2] = places[1], places[0]
        # It may start with the folder that the site was in, as GitHub Pages puts one in its name.
        first, _, rest = stem.strip("/").partition("/")
        if stem.startswith("/") and rest and _folded(first) not in self._tops:
            places.append(rest)
        found = (self._exact.get(each) or self._places.get(_folded(each)) for each in places)
        return next(filter(None, found), None) or self._by_name(stem, start) or self._folder(places)

    @cached_property
    def _names(self) -> list[str]:
        return [_name_of(file) for file in self._public]

    def _by_name(self, stem: str, start: str) -> str | None:
        if not self._by_name_too:
            return None
        ending = "/" + _folded(stem).lstrip("/")
        named = self._named.get(ending.rpartition("/")[2], ())
        fits = [file for file in named if _folded(f"/{_without_ending(file)}").endswith(ending)]
        near = (file for file in fits if file.startswith(f"{posixpath.dirname(start)}/"))
        # The book may be one folder of a vault, whose links start further up.
        parts = ending.split("/")
        within = (self._places.get("/".join(parts[n:])) for n in range(2, len(parts) - 1))
        found = chain(near, fits, [self._aliases.get(_folded(stem))], within)
        return next(filter(None, found), None)

    def _folder(self, places: list[str]) -> str | None:
        pages = (posixpath.join(place, name) for place in places for name in _FRONT_PAGES)
        return next(filter(None, map(self._exact.get, pages)), None)


def _places(stem: str, start: str, *, is_name: bool) -> Iterator[str]:
    """Where a path may lead: from its file's folder, from the top, or from its page's address."""
    folders = [posixpath.dirname(start), "", *([] if is_name else [_without_ending(start)])]
    for folder in folders:
        yield posixpath.normpath(posixpath.join("/", folder, stem)).lstrip("/")


def _without_ending(path: str) -> str:
    return _ENDING.sub("", path)


def _name_of(path: str) -> str:
    """A path's last part, as names are compared."""
    return _folded(_without_ending(posixpath.basename(path)))


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
