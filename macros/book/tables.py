"""All of a book's random tables, found by the links that lead to them."""

from __future__ import annotations

import json
import posixpath
from typing import Any

from macros.book.addresses import ELSEWHERE, is_relative, resolved
from macros.html.anchors import second_anchors
from macros.html.tree import HEADINGS, Element
from macros.recognise.tables.leads import with_leads
from macros.runtime.pack import stamped
from rules_engine import RulesError, fetched, quoted, unknown
from rules_engine.dice.letter import as_d
from rules_engine.language import Language, current, speaking
from rules_engine.tables.linked import ROOT
from rules_engine.tables.model import Piece

_BLOCKS = frozenset({"p", "ul", "ol", "table", "blockquote", "pre", "details"})


class TableIndex:
    """Tables by their addresses.

    Attributes:
        urls: Each page's address, by its path in the docs folder.
        files: For each language whose tools lead to tables, the file that has them all.
    """

    def __init__(self) -> None:
        self.urls: dict[str, str] = {}
        self.files: dict[str, bytes] = {}
        self._names: dict[Language, str] = {}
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
        self._names.clear()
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

    def preset(self, address: str) -> tuple[dict[str, Any], list[str]]:
        """A table with its leads, and why any of them waits for a tap."""
        home, written = self._presets[address]
        data, doubts = json.loads(written), list[str]()
        data.pop("tables", None)

        def leads_to(href: str) -> str | None:
            found = self.linked(href, home)
            return "" if found == address else found

        is_foreign = self._languages[home] is not current()
        with speaking(self._languages[home]):
            if is_foreign:
                data = _with_d(data)
            data["entries"] = [
                [[column, *with_leads(pieces, leads_to, doubts)] for column, pieces, *_ in entry]
                for entry in data["entries"]
            ]
        return dict(data), doubts

    def shipped(self, url: str) -> dict[str, str]:
        """What tells a tool in the page at `url` where the book's tables are."""
        if current() not in self._names:
            tables = {address: self._from_the_top(address) for address in sorted(self._presets)}
            text = json.dumps(tables, separators=(",", ":"), ensure_ascii=False)
            name = self._names[current()] = stamped("tables.json", text.encode())
            self.files[name] = text.encode()
            fetched.hand_over(name, text)
        return {"file": self._names[current()], "root": "../" * url.count("/")}

    def _from_the_top(self, address: str) -> dict[str, Any]:
        data, home = self.preset(address)[0], self._presets[address][0]
        for cell in (cell for entry in data["entries"] for cell in entry):
            cell[1] = [_moved(piece, home) for piece in cell[1]]
        return data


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


def _moved(piece: Piece, home: str) -> Piece:
    """A piece of one page, with its links starting from the top of the site."""
    if isinstance(piece, str):
        return piece
    name, attributes, inside = piece
    for key in attributes.keys() & {"href", "src"}:
        if is_relative(link := attributes[key]):
            start = home if link.startswith("#") else home[: home.rfind("/") + 1]
            attributes[key] = ROOT + start + link
    return [name, attributes, [_moved(each, home) for each in inside]]
