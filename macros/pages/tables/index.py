"""All of a book's random tables, found by the links that lead to them."""

from __future__ import annotations

import json
import posixpath
from collections.abc import Iterable
from typing import Any

from macros.pages.anchors import second_anchors
from macros.pages.tables.leads import with_leads
from macros.pages.tree import HEADINGS, Element
from macros.site.addresses import ELSEWHERE, is_relative, resolved
from rules_engine import RulesError, quoted, require, unknown
from rules_engine.basics.tables.model import Piece
from rules_engine.dice.letter import as_d
from rules_engine.language import Language, current, speaking

MAX_TABLES = 100
_BLOCKS = frozenset({"p", "ul", "ol", "table", "blockquote", "pre", "details"})


class TableIndex:
    """Tables by their addresses.

    Attributes:
        urls: Each page's address, by its path in the docs folder.
    """

    def __init__(self) -> None:
        self.urls: dict[str, str] = {}
        self._presets: dict[str, tuple[str, str]] = {}
        self._languages: dict[str, Language] = {}
        # By a heading's or a page's address: the table that it titles, and all those under it.
        self._titled: dict[str, str] = {}
        self._under: dict[str, list[str]] = {}
        # The address of each heading that has a second one, by that.
        self._first: dict[str, str] = {}

    def add(self, url: str, root: Element, language: Language) -> None:
        """Take note of a finished page."""
        self._languages[url] = language
        page = resolved("", url)
        open_sections, section, blocks = [("h0", page)], page, 0
        titled: dict[str, str] = {}
        for each in root.descendants(lambda e: e.tag == "rb-tool" or _is_in_table(e)):
            if each.tag in HEADINGS:
                address = f"{page}#{each.attrs.get('id')}"
                open_sections = [
                    *(s for s in open_sections if s[0] < each.tag),
                    (each.tag, address),
                ]
                section, blocks = address, 0
                self._first |= {f"{page}#{second}": address for second in second_anchors(each)}
            elif each.has_class("rb-random") and each.elements:
                address = f"{page}#{each.attrs.get('id')}"
                self._presets[address] = url, each.elements[0].attrs.get("data-preset", "{}")
                for _, holder in open_sections:
                    self._under.setdefault(holder, []).append(address)
                # A link to a longer section is to its prose.
                if blocks <= 1:
                    titled[section] = address
                    titled |= {page: address} if open_sections[-1][0] <= "h1" else {}
                blocks += 2
            blocks += each.tag in _BLOCKS
        self._titled |= {a: table for a, table in titled.items() if len(self._under[a]) == 1}

    def linked(self, href: str, url: str) -> str | None:
        """The table that a link in a page leads to, if it is to one."""
        if ELSEWHERE.match(href):
            return None
        address = self._resolved(href, url)
        return address if address in self._presets else self._titled.get(address)

    def named(self, link: str, path: str) -> str:
        """The table that an author means by a link, as it is written in Markdown."""
        file, mark, anchor = link.partition("#")
        source = posixpath.normpath(posixpath.join(posixpath.dirname(path), file)).lstrip("/")
        source = source.replace("%20", " ") if file else path
        if source not in self.urls and not file:
            raise RulesError(
                f"In a data file, {quoted(link)} needs its page, as in rules.md{link}."
            )
        if source not in self.urls:
            raise unknown(
                "page",
                file,
                (posixpath.relpath(e, posixpath.dirname(path) or ".") for e in self.urls),
            )
        page = resolved("", self.urls[source])
        address = self._resolved(f"{mark}{anchor}", self.urls[source])
        found = [address] if address in self._presets else self._under.get(address, [])
        if len(found) > 1:
            some = ", ".join(f"#{each.partition('#')[2]}" for each in found[:4])
            raise RulesError(f"{quoted(link)} has {len(found)} tables under it. Name one: {some}.")
        if not found:
            known = (
                a.partition("#")[2]
                for a in (*self._presets, *self._titled)
                if a.startswith(f"{page}#")
            )
            raise unknown(f"random table in {source}", anchor, known)
        return found[0]

    def _resolved(self, href: str, url: str) -> str:
        address = resolved(href, url)
        return self._first.get(address, address)

    def preset(self, address: str, url: str) -> dict[str, Any]:
        """A table with its leads, as the page at `url` will show its results."""
        home, written = self._presets[address]
        data = json.loads(written)
        data.pop("tables", None)

        def leads_to(href: str) -> str | None:
            found = self.linked(href, home)
            return "" if found == address else found

        is_foreign = self._languages[home] is not current()
        with speaking(self._languages[home]):
            if is_foreign:
                data = _with_d(data)
            data["entries"] = [
                [[column, *with_leads(pieces, leads_to)] for column, pieces, *_ in entry]
                for entry in data["entries"]
            ]
        for cell in (cell for entry in data["entries"] for cell in entry) if home != url else ():
            cell[1] = [_moved(piece, home, url) for piece in cell[1]]
        return dict(data)

    def reached(self, starts: Iterable[str], url: str) -> dict[str, Any]:
        """These tables, and all that they lead to."""
        found: dict[str, Any] = {}
        waiting = list(starts)
        while waiting:
            if (address := waiting.pop(0)) not in found:
                found[address] = self.preset(address, url)
                waiting += leads_of(found[address])
        require(len(found) <= MAX_TABLES, f"One roll may come to at most {MAX_TABLES} tables.")
        return found


def leads_of(preset: dict[str, Any]) -> list[str]:
    """The other tables that a table leads to."""
    cells = (cell for entry in preset["entries"] for cell in entry)
    return [lead[0] for _, _, *leads in cells for lead in leads if lead[0]]


def _is_in_table(element: Element) -> bool:
    return bool(element.parent and element.parent.has_class("rb-random"))


def _with_d(preset: dict[str, Any]) -> dict[str, Any]:
    """A table whose dice can be read in any language."""

    def scale(name: str, dice: str, rows: list[Any]) -> list[Any]:
        inner = [[text, then if isinstance(then, int) else scale(*then)] for text, then in rows]
        return [name, as_d(dice, is_sure=True), inner]

    def piece(each: Piece) -> Piece:
        if isinstance(each, str):
            return each
        name, attributes, inside = each
        if "data-roll" in attributes:
            attributes["data-roll"] = as_d(attributes["data-roll"], is_sure=True)
        return [name, attributes, list(map(piece, inside))]

    entries = [[[cell[0], list(map(piece, cell[1]))] for cell in e] for e in preset["entries"]]
    return preset | {"scales": [scale(*each) for each in preset["scales"]], "entries": entries}


def _moved(piece: Piece, home: str, url: str) -> Piece:
    """A piece of one page, with its links as another must write them."""
    if isinstance(piece, str):
        return piece
    name, attributes, inside = piece
    for key in attributes.keys() & {"href", "src"}:
        if is_relative(link := attributes[key]):
            start = home if link.startswith("#") else home[: home.rfind("/") + 1]
            attributes[key] = "../" * url.count("/") + start + link
    return [name, attributes, [_moved(each, home, url) for each in inside]]
