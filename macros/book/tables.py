"""The index of a book's random tables, which finds each by the links that lead to it."""

import json
import posixpath
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from macros.book.addresses import ELSEWHERE, is_relative, resolved
from macros.html.anchors import second_anchors
from macros.html.tree import HEADINGS, Element
from macros.recognise.tables.leads import with_leads
from macros.recognise.tables.table_links import TableLink
from macros.runtime.pack import stamped
from rules_engine import RulesError, fetched, quoted, require, unknown
from rules_engine.dice.letter import as_d
from rules_engine.language import Language, current, speaking
from rules_engine.tables.linked import ROOT
from rules_engine.tables.model import Cell, Lead, Row, Scale, TableModel
from rules_engine.tables.rich_text import Tag, changed

_BLOCKS = frozenset({"p", "ul", "ol", "table", "blockquote", "pre", "details"})


class _Indexed(NamedTuple):
    """A table, with the address and the language of its page."""

    model: TableModel
    home: str
    language: Language


class TableIndex:
    """Tables by their addresses.

    Attributes:
        urls: Each page's address, by its path in the docs folder.
        moved: The new address of each anchor that has gone to another part of its file.
        files: For each language whose tools lead to tables, the file that has them all.
    """

    def __init__(self) -> None:
        self.urls: dict[str, str] = {}
        self.moved: dict[str, str] = {}
        self.files: dict[str, bytes] = {}
        self._names: dict[Language, str] = {}
        self._tables: dict[str, _Indexed] = {}
        # By a heading's or a page's address: the table that it titles, and all those under it.
        self._titled: dict[str, str] = {}
        self._under: dict[str, list[str]] = {}
        # The address of each heading or table that has a second one, by that.
        self._first: dict[str, str] = {}

    def add(self, url: str, root: Element, models: Mapping[str, TableModel]) -> None:
        """Take note of a page's tables, given by their anchors, in the current language."""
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
            elif each.has_class("rb-random") and (model := models.get(each.attrs.get("id", ""))):
                address = f"{page}#{each.attrs.get('id')}"
                self._tables[address] = _Indexed(model, url, current())
                self._first |= {f"{page}#{own}": address for own in _block_ids(each)}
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
        return address if address in self._tables else self._titled.get(address)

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
        return self.only_one_at(f"{mark}{anchor}", self.urls[source], link, source)

    def only_one_at(self, href: str, url: str, link: str, source: str = "") -> str:
        """The table at or under an address in a page. A message has the `link` as written."""
        address = self._resolved(href, url)
        page, _, anchor = address.partition("#")
        found = [address] if address in self._tables else self._under.get(address, [])
        if len(found) > 1:
            some = ", ".join(f"#{each.partition('#')[2]}" for each in found[:4])
            raise RulesError(f"{quoted(link)} has {len(found)} tables under it. Name one: {some}.")
        if not found:
            known = (
                a.partition("#")[2]
                for a in (*self._tables, *self._titled)
                if a.startswith(f"{page}#")
            )
            raise unknown(f"random table in {source or page}", anchor, known)
        return found[0]

    def _resolved(self, href: str, url: str) -> str:
        address = self.moved.get(written := resolved(href, url), written)
        return self._first.get(address, address)

    def lead_for(self, link: TableLink, url: str) -> Lead:
        """The rolls that a link in a page asks for."""
        address = self._resolved(link.href, url)
        require(address in self._tables, "That table does not roll. See `check --tables` for why.")
        return link.lead(address, self._tables[address].model)

    def _filled_by_links(self, cell: Cell, url: str) -> Cell | None:
        """A cell with its leads, if it has links that say just what to roll."""
        links, leads = list[TableLink](), list[Lead]()

        def linked(tag: Tag) -> Tag:
            if not (link := TableLink.of(tag.attributes)):
                return tag
            links.append(link)
            tag = replace(tag, attributes={"href": link.href})
            try:
                leads.append(self.lead_for(link, url))
            except RulesError:
                # Its button reports this.
                return tag
            return tag.leading_to(leads[-1].table)

        pieces = changed(cell.pieces, linked)
        return Cell(cell.column, pieces, leads) if links else None

    def with_leads(self, address: str) -> tuple[TableModel, list[str]]:
        """A table with its leads, and why any of them waits for a tap."""
        (table, home, language), doubts = self._tables[address], list[str]()

        def leads_to(href: str) -> str | None:
            found = self.linked(href, home)
            return "" if found == address else found

        def led(cell: Cell) -> Cell:
            return self._filled_by_links(cell, home) or with_leads(cell, leads_to, doubts)

        is_foreign = language is not current()
        with speaking(language):
            table = _with_d(table) if is_foreign else table
            return table.with_cells(led), doubts

    def shipped(self, url: str) -> dict[str, str]:
        """What tells a tool in the page at `url` where the book's tables are."""
        if current() not in self._names:
            tables = {address: self._from_the_top(address) for address in sorted(self._tables)}
            text = json.dumps(tables, separators=(",", ":"), ensure_ascii=False)
            name = self._names[current()] = stamped("tables.json", text.encode())
            self.files[name] = text.encode()
            fetched.hand_over(name, text)
        return {"file": self._names[current()], "root": "../" * url.count("/")}

    def _from_the_top(self, address: str) -> dict[str, Any]:
        home = self._tables[address].home
        return self.with_leads(address)[0].with_tags(lambda tag: _moved(tag, home)).written()


def tables_drawn_in(root: Element) -> dict[str, TableModel]:
    """The tables of a page from an earlier build, by their anchors."""
    frames = (each for each in root.descendants() if each.has_class("rb-random") and each.elements)
    presets = (
        (each.attrs.get("id", ""), each.elements[0].attrs.get("data-preset")) for each in frames
    )
    return {anchor: TableModel.read(json.loads(preset)) for anchor, preset in presets if preset}


def _block_ids(frame: Element) -> list[str]:
    """The ids that its author gave a table, the last item of a list, or a box round either."""
    blocks = frame.elements[1:]
    named = [*blocks, *(item for block in blocks for item in block.elements[-1:])]
    if frame.parent and sum(each.has_class("rb-random") for each in frame.parent.elements) == 1:
        named.append(frame.parent)
    return [each.attrs["id"] for each in named if each.attrs.get("id", "").startswith("block-")]


def _is_in_table(element: Element) -> bool:
    return bool(element.parent and element.parent.has_class("rb-random"))


def _with_d(table: TableModel) -> TableModel:
    """A table whose dice can be read in any language."""

    def scale(old: Scale) -> Scale:
        rows = [
            Row(e.range, e.gives if isinstance(e.gives, int) else scale(e.gives)) for e in old.rows
        ]
        return Scale(old.name, as_d(old.dice, is_sure=True), rows)

    table = table.with_tags(lambda e: e.rolling(as_d(e.dice, is_sure=True)) if e.dice else e)
    return replace(table, scales=list(map(scale, table.scales)))


def _moved(tag: Tag, home: str) -> Tag:
    """A tag of one page, with its link starting from the top of the site."""
    for key in tag.attributes.keys() & {"href", "src"}:
        if is_relative(link := tag.attributes[key]):
            start = home if link.startswith("#") else home[: home.rfind("/") + 1]
            tag = tag.having({key: ROOT + start + link})
    return tag
