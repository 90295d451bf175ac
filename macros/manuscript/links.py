"""Gives each link of a note its address in the site. One that leads nowhere is left as words."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from rapidfuzz import fuzz, process, utils

from macros.book.addresses import ELSEWHERE, resolved
from macros.book.index import Index
from macros.book.page import BookPage
from macros.html.tree import Element
from macros.manuscript.attachments import ADDRESSES
from macros.manuscript.finder import Finder
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.manuscript.outline import usual_id
from macros.markdown.dialects.marks import EMBED, LINE, NOTE
from macros.markdown.positions import Locator
from macros.problems import Level, Place, Problem
from rules_engine.views.markup import escape

_KINDS = {"a": "link", "img": "picture"}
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


class _Doubt(NamedTuple):
    """A link to an anchor that no heading has. A table or a tool may yet be given it."""

    address: str
    target: Target
    place: Place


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
        self._doubts: dict[str, dict[str, _Doubt]] = defaultdict(dict)

    def target(self, link: str, start: str, *, is_name: bool = False) -> Target:
        """What a link in a file names. A wiki link `is_name`, and not an address."""
        plain = link if is_name else self._manuscript.dialect.plain_link(link)
        # Dice Roller lets a block's id follow its note's name with no `#`.
        path, _, fragment = re.sub(r"^([^#^]*)\^", r"\1#^", plain).partition("#")
        if not is_name:
            link, path, fragment = unquote(link), unquote(path), unquote(fragment)
        file = self._finder.find(path.strip(), start, is_name=is_name) if path.strip() else start
        return Target(link, file and self._places.get(file, file), fragment.strip())

    def address(self, target: Target, page: BookPage) -> str | None:
        """The way from a page to a target, if that is published."""
        if target.file in self._manuscript.attachments.paths:
            return _joined(_relative(quote(target.file), page.url), target.fragment)
        if not (parts := self._parts.get(target.file or "")):
            return None
        # It may be in an embed, or be a table's or a tool's.
        guess = target.fragment if _AN_ID.fullmatch(target.fragment) else usual_id(target.fragment)
        part, anchor = self._anchored(parts, target) or (parts[0], guess or target.fragment)
        # Each part of a file numbers its own footnotes.
        if len(parts) > 1 and (own := self._pages.get(page.path)) and own.file == target.file:
            part = own if anchor in self._manuscript.outline(own).ids else part
        url = self._index.listed[part.path].url
        return _joined("" if url == page.url and anchor else _relative(url, page.url), anchor)

    def way_to(self, note: Note, page: BookPage) -> str:
        """The way from a page to another."""
        return _relative(self._index.listed[note.path].url, page.url)

    def is_private(self, target: Target) -> bool:
        """Whether a target is left out of the site on purpose."""
        return target.file in self._private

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

    def link(self, root: Element, note: Note, page: BookPage) -> None:
        """Give the links and pictures in a tree of a note their addresses from a page."""
        locator = Locator(page.diagnostics.source, root)
        for each in root.descendants():
            name = next((name for name in (NOTE, *ADDRESSES) if name in each.attrs), None)
            if not name or each.tag == EMBED or each.attrs[name] in ("", "#"):
                continue
            # A link may have the address of the book's own site in front.
            is_outside = name != NOTE and ELSEWHERE.match(each.attrs[name])
            if is_outside and ELSEWHERE.match(
                self._manuscript.dialect.plain_link(each.attrs[name])
            ):
                continue
            target = self.target(each.attrs[name], note.file, is_name=name == NOTE)
            address = self.address(target, page)
            if address is not None:
                kept = {key: value for key, value in each.attrs.items() if key != NOTE}
                each.rewrite({**kept, "href" if name == NOTE else name: address})
                if self._is_doubtful(target):
                    doubt = _Doubt(
                        resolved(address, page.url), target, place_of(each, page, locator)
                    )
                    self._doubts[page.path].setdefault(address, doubt)
            elif target.file != note.file and (self.is_private(target) or not is_outside):
                if not self.is_private(target):
                    says = self.nowhere(target, _KINDS.get(each.tag, "address"))
                    page.diagnostics.report(place_of(each, page, locator), says, Level.WARNING)
                each.replace(*each.children or [escape(each.attrs.get("alt", ""))])

    def unlink_missing(self, root: Element, page: BookPage) -> None:
        """Leave only the words of each link to an anchor that a finished page turns out to lack."""
        # A later part of its file may have it.
        if len(self._parts[page.file]) > 1:
            return
        if doubts := {link for link in self._doubts.get(page.path, ()) if link.startswith("#")}:
            elements = root.descendants()
            doubts -= {
                f"#{quote(own)}" for own in (*page.ids, *(e.attrs.get("id", "") for e in elements))
            }
            for each in elements:
                if each.tag == "a" and each.attrs.get("href") in doubts:
                    each.replace(*each.children)

    def has_doubted(self, link: str, page: BookPage) -> bool:
        """Whether `problems` will report a link, if it leads nowhere."""
        return link in self._doubts.get(page.path, ())

    def problems(self) -> Iterator[Problem]:
        """Each link to an anchor that its page does not have, once every page is finished."""
        for doubts in self._doubts.values():
            for address, target, place in doubts.values():
                if not self._index.addresses.follow(address):
                    yield Problem(*place, self.no_such_part(target), Level.WARNING)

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

    def _is_doubtful(self, target: Target) -> bool:
        parts = self._parts.get(target.file or "")
        return bool(parts and not self._anchored(parts, target))


def place_of(element: Element, page: BookPage, locator: Locator) -> Place:
    """Where an element of a note was written. Raw HTML has no line, and has to be looked for."""
    line = element.attrs.get(LINE)
    return page.diagnostics.place(int(line)) if line else locator.place(element)


def _joined(path: str, anchor: str) -> str:
    return f"{path}#{quote(anchor, safe='/=&')}" if anchor else path


def _relative(url: str, start: str) -> str:
    path = posixpath.relpath(f"/{url}", f"/{posixpath.dirname(start)}")
    return f"{path}/" if url.endswith("/") or not url else path
