"""Works out what a link of a note names and its address in the site, or says why it has none."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from rapidfuzz import fuzz, process, utils

from macros.book.addresses import shortest_way
from macros.book.index import Index
from macros.book.page import BookPage
from macros.manuscript.finder import Finder
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.manuscript.outline import usual_id

_AN_ID = re.compile(r"[a-z0-9_:=&/-]+")


class Target(NamedTuple):
    """What a link names.

    Attributes:
        written: The link, for a message.
        file: The file that it means, if there is one, even a private one.
        fragment: What follows its `#`.
    """

    written: str
    file: str | None
    fragment: str = ""


class Linker:
    """The links between the notes of a book.

    Args:
        pages: The notes that the site is made of, by their paths.
        places: Files by other paths that links may have for them, such as a former address.
    """

    def __init__(
        self,
        manuscript: Manuscript,
        pages: Mapping[str, Note],
        places: Mapping[str, str],
        index: Index,
    ) -> None:
        self._manuscript, self._index = manuscript, index
        self._pages, self._places = pages, places
        self._finder = Finder(manuscript, {**{path: n.file for path, n in pages.items()}, **places})
        self._private = {note.file for note in manuscript.private}
        self._parts: dict[str, list[Note]] = defaultdict(list)
        for note in pages.values():
            self._parts[note.file].append(note)

    def target(self, link: str, start: str, *, is_name: bool = False) -> Target:
        """What a link in a file names. A wiki link `is_name`, and not an address."""
        plain = link if is_name else self._manuscript.dialect.plain_link(link)
        # Dice Roller lets a block's id follow its note's name with no `#`.
        path, _, fragment = re.sub(r"^([^#^]*)\^", r"\1#^", plain).partition("#")
        if not is_name:
            link, path, fragment = unquote(link), unquote(path), unquote(fragment)
        file = self._finder.find(path.strip(), start, is_name=is_name) if path.strip() else start
        # A file's name may have a question mark.
        file = file or ("?" in link and self._finder.find(link.partition("#")[0], start)) or None
        return Target(link, file and self._places.get(file, file), fragment.strip())

    def address(self, target: Target, page: BookPage) -> str | None:
        """The way from a page to a target, if that is published."""
        if target.file in self._manuscript.attachments.paths:
            return _joined(_way(quote(target.file), page), target.fragment)
        if not (parts := self._parts.get(target.file or "")):
            return None
        # It may be in an embed, or be a table's or a tool's.
        guess = target.fragment if _AN_ID.fullmatch(target.fragment) else usual_id(target.fragment)
        part, anchor = self._anchored(parts, target) or (parts[0], guess or target.fragment)
        # Each part of a file numbers its own footnotes.
        if len(parts) > 1 and (own := self._pages.get(page.path)) and own.file == target.file:
            part = own if anchor in self._manuscript.outline(own).ids else part
        url = self._index.listed[part.path].url
        return _joined("" if url == page.url and anchor else _way(url, page), anchor)

    def way_to(self, note: Note, page: BookPage) -> str:
        """The way from a page to another."""
        return _way(self._index.listed[note.path].url, page)

    def is_private(self, target: Target) -> bool:
        """Whether a target is left out of the site on purpose."""
        return target.file in self._private

    def is_split(self, file: str) -> bool:
        """Whether a file has become several pages."""
        return len(self._parts.get(file, ())) > 1

    def is_doubtful(self, target: Target) -> bool:
        """Whether a target's note is published, but has no such heading or block."""
        parts = self._parts.get(target.file or "")
        return bool(parts and not self._anchored(parts, target))

    def nowhere(self, target: Target, what: str = "link") -> str:
        """What to tell the author of a target that is not published."""
        if target.file in self._manuscript.own_files:
            tool = self._manuscript.dialect.title
            kind = f"a file that {tool} leaves out, or that only {tool} can show"
            return f"The {what} “{target.written}” is to {kind}."
        path = target.written.partition("#")[0]
        is_page = not re.search(r"\.(?!md$|html$)[a-zA-Z]\w{1,3}$", path)
        if path.startswith("www."):
            return f"The {what} “{target.written}” leads nowhere. Put https:// before it."
        near = self._finder.nearest(path) if is_page else None
        hint = f" The nearest page is “{near}”." if near else ""
        return f"The {what} “{target.written}” leads nowhere.{hint}"

    def no_such_part(self, target: Target, what: str = "link") -> str:
        """What to tell the author of a target whose note lacks the heading or the block."""
        parts = self._parts.get(target.file or "", ())
        outlines = [self._manuscript.outline(part) for part in parts]
        if target.fragment.startswith("^"):
            kind, known = "block", [n for each in outlines for n in each.names if n.startswith("^")]
        else:
            kind, known = "heading", [h.words for each in outlines for h in each.headings]
        near = process.extractOne(
            target.fragment,
            known,
            scorer=fuzz.ratio,
            processor=utils.default_process,
            score_cutoff=65,
        )
        hint = f" The nearest is “{near[0]}”." if near else ""
        return f"The {what} “{target.written}” is to a {kind} that its page lacks.{hint}"

    def _anchored(self, parts: list[Note], target: Target) -> tuple[Note, str] | None:
        """The page that has a target's heading or block, and the id of that."""
        if not target.fragment:
            return parts[0], ""
        whole = self._manuscript.notes.get(target.file or "", parts[0])
        if not (anchor := self._manuscript.outline(whole).find(target.fragment)):
            return None
        holders = (part for part in parts[1:] if anchor in self._manuscript.outline(part).ids)
        return next(holders, parts[0]), anchor


def _joined(path: str, anchor: str) -> str:
    return f"{path}#{quote(anchor, safe='/=&')}" if anchor else path


def _way(url: str, page: BookPage) -> str:
    return shortest_way(url, posixpath.dirname(page.url))
