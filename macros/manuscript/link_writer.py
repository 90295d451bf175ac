"""Writes each link's address into a note's tree. One that leads nowhere is left as words."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from macros.book.addresses import ELSEWHERE, Addresses, resolved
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
        for each, name in _links_in(root):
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


def place_of(element: Element, page: BookPage, locator: Locator) -> Place:
    """Where an element of a note was written. Raw HTML has no line, and has to be looked for."""
    line = element.attrs.get(LINE)
    return page.diagnostics.place(int(line)) if line else locator.place(element)


def _links_in(root: Element) -> Iterator[tuple[Element, str]]:
    """Each element that leads somewhere, but for embeds, with the attribute that says where."""
    for each in root.descendants():
        name = next((name for name in (NOTE, *ADDRESSES) if name in each.attrs), None)
        if name and each.tag != EMBED and each.attrs[name] not in ("", "#"):
            yield each, name


def _unlink(element: Element) -> None:
    element.replace(*element.children or [escape(element.attrs.get("alt", ""))])
