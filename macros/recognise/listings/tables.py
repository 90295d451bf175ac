"""Reads the entries of a table in a page, passing over the rows that only name a category."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from macros.data.table import matched
from macros.html.grid import span_of
from macros.html.tree import HEADINGS, Element, raw_text
from macros.recognise.listings.cells import without_ordinals
from macros.recognise.listings.listing import NAME, Listing, Offer, unheaded
from macros.recognise.listings.sections import Section, is_emphasised
from macros.recognise.tables.cells import Cell, unmarked
from macros.recognise.tables.printed import table_rows
from rules_engine.dice.notation.prose import find_dice
from rules_engine.rules.amounts import parts_of
from rules_engine.words import slug

_Row = Sequence[Cell]

# As in “Table: Armour” and “Tabelle 3 - Waffen”.
_NUMBERED = re.compile(r"(?i)^tab\w{1,4} ?[0-9.]*? ?[-–—:.] +")
_INDENT = re.compile(r"^[~•·›»↳–—-] +")
_WIDE_SPACES = ("\u00a0", "\u2002", "\u2003")
_LONGEST_CAPTION = 60
# What a last row that adds up the others is called.
_TOTALS = frozenset({"total", "totals", "sum", "gesamt", "summe", "suma", "somme", "soma"})


@dataclass
class BookTable:
    """A table, and the section of the nearest heading above it."""

    element: Element
    section: Section
    rows: list[list[Cell]]

    @property
    def caption(self) -> str:
        """Its title, if it has one besides its heading."""
        for inner in (self.element, *self.element.ancestors()):
            own = (each for each in inner.elements if each.tag in ("caption", "figcaption"))
            if caption := next(own, None) or _short_line_before(inner):
                return _NUMBERED.sub("", unmarked(caption.children))
            if not inner.parent or inner.parent.text != inner.text:
                break
        return self.rows[0][0].text if _is_titled(self.rows) else ""

    @property
    def ids(self) -> list[str]:
        """Its own anchors, such as that of a random table or of a named block."""
        holders = [self.element, *list(self.element.ancestors())[:3]]
        alone = (e for e in holders if sum(inner.tag == "table" for inner in e.descendants()) <= 1)
        return [each.attrs["id"] for each in alone if "id" in each.attrs]

    @property
    def names(self) -> list[str]:
        """What else an author can call it after a `#`: its caption, and its first column."""
        return [*filter(None, (slug(self.caption), *self.ids, slug(self.listing().headings[0])))]

    def listing(self) -> Listing:
        """Its entries."""
        link = self.section.link_to(f"#{quote(self.ids[0])}") if self.ids else self.section.link
        head, body = _header_and_body(self.rows)
        headings, body = _unfolded([cell.text for cell in head], body)
        if not body:
            return Listing([], link)
        column = _name_column(headings, body)
        if body[1:] and _is_a_total(body[-1]):
            body = body[:-1]
        entries = (
            Offer(
                {**_by_heading(headings, row), headings[column]: _INDENT.sub("", row[column].text)},
                headings[column],
                link=self._link_of(row[column]) or link,
                group=group,
            )
            for row, group in _grouped(body, column)
        )
        return Listing(list(entries), link)

    def _link_of(self, name: Cell) -> str:
        """Where an entry's name leads, or else its row's own address."""
        if not (cell := name.element):
            return ""
        links = (
            e for e in cell.descendants(lambda e: e.tag == "sup") if not e.has_class("rb-term")
        )
        href = next((each.attrs["href"] for each in links if "href" in each.attrs), "")
        row = cell.parent.attrs.get("id") if cell.parent else None
        if href.startswith(("http://", "https://")):
            return href
        if href and ":" not in href and not href.startswith("/"):
            return self.section.link_to(href)
        return self.section.link_to(f"#{quote(row)}") if row else ""


def tables_in(section: Section) -> list[BookTable]:
    """A section's tables that have entries."""
    tables, nearest = [], section
    for each in section.elements:
        if each.tag in HEADINGS and not _is_in_a_table(each):
            nearest = replace(section, heading=each)
        elif each.tag == "table" and not _is_in_a_table(each) and (rows := table_rows(each)):
            tables.append(BookTable(each, nearest, rows))
    return [each for each in tables if each.listing().entries]


def is_a_number(cell: str) -> bool:
    """Whether a cell is a number, a range or dice, and so no name."""
    text = without_ordinals(cell)
    is_dice = any(found[0] == text for found in find_dice(text))
    is_bare = not any(map(str.isalpha, text))
    return is_dice or is_bare


def _is_a_total(row: _Row) -> bool:
    return slug(next((cell.text for cell in row if cell.text), "")) in _TOTALS


def _is_in_a_table(element: Element) -> bool:
    return any(each.tag == "table" for each in element.ancestors())


def _short_line_before(element: Element) -> Element | None:
    siblings = element.parent.elements if element.parent else [element]
    for before in siblings[: siblings.index(element)][-1:]:
        is_title = is_emphasised(before.children) or _NUMBERED.match(before.text)
        if before.tag == "p" and is_title and len(before.text) <= _LONGEST_CAPTION:
            return before
    return None


def _is_titled(rows: Sequence[_Row]) -> bool:
    """Whether a table's first row is a title, with its header below."""
    first, *others = rows[0]
    is_alone = first.text and others and not any(cell.text for cell in others)
    return bool(is_alone and rows[2:] and _is_a_header(rows[1], rows[2:]))


def _is_a_header(row: _Row, below: Sequence[_Row]) -> bool:
    filled = [cell for cell in row if cell.text]
    if all(cell.element and cell.element.tag == "th" for cell in filled):
        # Markdown has no table without a header, so authors put their first entry there.
        return not (len(row) == 2 and parts_of(row[1].text) and not parts_of(row[0].text))
    if len(filled) > 1 and all(is_emphasised(cell.content) for cell in filled):
        return True
    return any(
        cell.text[:1].isalpha()
        and not any(map(str.isdigit, cell.text))
        and all(each[n].is_empty or any(map(str.isdigit, each[n].text)) for each in below)
        and any(not each[n].is_empty for each in below)
        for n, cell in enumerate(row)
    ) and not any(cell.text[:1].isdigit() for cell in row)


def _header_and_body(rows: Sequence[_Row]) -> tuple[_Row, Sequence[_Row]]:
    first, *body = rows[1:] if _is_titled(rows) else rows
    if not _is_a_header(first, body):
        return [Cell() for _ in first], [first, *body]
    words = [cell.text for cell in first]
    return first, [row for row in body if [cell.text for cell in row] != words]


def _unfolded(headers: list[str], body: Sequence[_Row]) -> tuple[list[str], Sequence[_Row]]:
    """A heading for each column, and the rows. Halves that are side by side become one."""
    width = len(headers)
    for step in range(1, width // 2 + 1) if headers[0] else ():
        for gap in (0, 1):
            starts = range(0, width, step + gap)
            halves = [headers[at : at + step] for at in starts]
            has_gaps = not (gap and any(headers[step :: step + 1]))
            if halves[1:] and has_gaps and all(half == halves[0] for half in halves):
                rows = (row[at : at + step] for at in starts for row in body)
                return _unfolded(halves[0], [r for r in rows if any(cell.text for cell in r)])
    firsts = {matched(header): n for n, header in reversed(list(enumerate(headers)))}
    is_own = [bool(slug(each)) and firsts[matched(each)] == n for n, each in enumerate(headers)]
    return [each if is_own[n] else unheaded(n + 1) for n, each in enumerate(headers)], body


def _by_heading(headings: Sequence[str], row: _Row) -> dict[str, str]:
    return {heading: cell.text for heading, cell in zip(headings, row, strict=True)}


def _name_column(headings: Sequence[str], body: Sequence[_Row]) -> int:
    """The one headed “Name”, or else the first that has words."""
    named = (n for n, heading in enumerate(headings) if matched(heading) == matched(NAME))
    worded = (
        n
        for n in range(len(headings))
        if 2 * sum(not is_a_number(row[n].text) for row in body) > len(body)
    )
    return next(named, next(worded, 0))


def _grouped(body: Sequence[_Row], column: int) -> Iterator[tuple[_Row, str]]:
    """Each row that is an entry, with the category that it is in."""
    group, is_first, by_indent = "", False, False
    all_stand_out = all(is_emphasised(row[column].content) for row in body)
    for row, below in zip(body, [*body[1:], None], strict=True):
        first, *others = [cell for cell in row if cell.text]
        if not others and not is_a_number(first.text):
            is_wide = first.element and span_of(first.element, "colspan") > 1
            stands_out = is_emphasised(first.content) and (len(row) > 1 or not all_stand_out)
            leads = below and (
                below[column].text == first.text
                or (_is_indented(below[column]) and not _is_indented(first))
            )
            if is_wide or stands_out or leads:
                group, is_first = first.text.rstrip(":"), True
                continue
        if is_first:
            is_first, by_indent = False, _is_indented(row[column])
        if by_indent and not _is_indented(row[column]):
            group = ""
        yield row, group


def _is_indented(cell: Cell) -> bool:
    typed = raw_text(cell.element) if cell.element else ""
    return bool(_INDENT.match(cell.text)) or typed.lstrip(" ").startswith(_WIDE_SPACES)
