"""Writes each link's address into a note's tree. One that leads nowhere is left as words."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from macros.book.addresses import ELSEWHERE, IN_SRCSET, Addresses, resolved
from macros.book.page import BookPage
from macros.html.tree import Element
from macros.manuscript.attachments import ADDRESSES
from macros.manuscript.links import Linker, Target
from macros.manuscript.note import Note
from macros.markdown.dialects.dialect import Dialect
from macros.markdown.dialects.marks import EMBED, LINE, NOTE
from macros.markdown.positions import Locator
from macros.problems import Level, Place, Problem
from rules_engine.views.markup import escape

_KINDS = {"a": "link", "img": "picture"}


class _Doubt(NamedTuple):
    """A link to an anchor that no heading has. A table or a tool may yet be given it."""

    address: str
    target: Target
    place: Place


class LinkWriter:
    """Rewrites the links of a book's pages, and reports those that lead nowhere."""

    def __init__(self, linker: Linker, dialect: Dialect) -> None:
        self._linker, self._dialect = linker, dialect
        self._doubts: dict[str, dict[str, _Doubt]] = defaultdict(dict)

    def write(self, root: Element, note: Note, page: BookPage) -> None:
        """Give the links and pictures in a tree of a note their addresses from a page."""
        linker, locator = self._linker, Locator(page.diagnostics.source, root)
        for each in root.descendants():
            if "poster" in each.attrs or "srcset" in each.attrs:
                self._write_pictures(each, note, page)
            if not (name := _link_attribute(each)):
                continue
            link, is_name = each.attrs[name], name == NOTE
            # A link may have the address of the book's own site in front.
            has_host = not is_name and ELSEWHERE.match(link)
            if has_host and ELSEWHERE.match(self._dialect.plain_link(link)):
                continue
            target = linker.target(link, note.file, is_name=is_name)
            if (address := linker.address(target, page)) is not None:
                kept = {key: value for key, value in each.attrs.items() if key != NOTE}
                each.rewrite({**kept, "href" if is_name else name: address})
                if linker.is_doubtful(target):
                    place = place_of(each, page, locator)
                    doubt = _Doubt(resolved(address, page.url), target, place)
                    self._doubts[page.path].setdefault(address, doubt)
            elif linker.is_private(target):
                _unlink(each)
            elif target.file != note.file and not has_host:
                says = linker.nowhere(target, _KINDS.get(each.tag, "address"))
                page.diagnostics.report(place_of(each, page, locator), says, Level.WARNING)
                _unlink(each)

    def unlink_missing(self, root: Element, page: BookPage) -> None:
        """Leave only the words of each link to an anchor that a finished page turns out to lack."""
        doubts = {link for link in self._doubts.get(page.path, ()) if link.startswith("#")}
        # A later part of its file may have the anchor.
        if not doubts or self._linker.is_split(page.file):
            return
        elements = root.descendants()
        ids = (*page.ids, *(each.attrs.get("id", "") for each in elements))
        doubts -= {f"#{quote(own)}" for own in ids}
        for each in elements:
            if each.tag == "a" and each.attrs.get("href") in doubts:
                each.replace(*each.children)

    def doubted_in(self, page: BookPage) -> set[str]:
        """The links of a page that `problems` will report, if they lead nowhere."""
        return set(self._doubts.get(page.path, ()))

    def problems(self, addresses: Addresses) -> Iterator[Problem]:
        """Each link to an anchor that its page does not have, once every page is finished."""
        for doubts in self._doubts.values():
            for address, target, place in doubts.values():
                if not addresses.follow(address):
                    yield Problem(*place, self._linker.no_such_part(target), Level.WARNING)

    def _write_pictures(self, element: Element, note: Note, page: BookPage) -> None:
        """Give their addresses to a film's poster and to the other sizes of a picture."""

        def moved(link: str) -> str:
            if not link or ELSEWHERE.match(link):
                return link
            return self._linker.address(self._linker.target(link, note.file), page) or link

        attrs = dict(element.attrs)
        if "poster" in attrs:
            attrs["poster"] = moved(attrs["poster"])
        if "srcset" in attrs:
            attrs["srcset"] = IN_SRCSET.sub(lambda at: at[1] + moved(at[2]), attrs["srcset"])
        element.rewrite(attrs)


def place_of(element: Element, page: BookPage, locator: Locator) -> Place:
    """Where an element of a note was written. Raw HTML has no line, and has to be looked for."""
    line = element.attrs.get(LINE)
    return page.diagnostics.place(int(line)) if line else locator.place(element)


def _link_attribute(element: Element) -> str | None:
    """The attribute that says where an element leads, unless it is an embed."""
    name = next((name for name in (NOTE, *ADDRESSES) if name in element.attrs), None)
    return name if name and element.tag != EMBED and element.attrs[name] not in ("", "#") else None


def _unlink(element: Element) -> None:
    element.replace(*element.children or [escape(element.attrs.get("alt", ""))])
