"""Tables and lists as their authors printed them: rows of cells, and the words above."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from macros.html.grid import rows_of, span_of
from macros.html.tree import HEADINGS, Element, letters_of
from macros.markdown.dialects.marks import ADDED, TITLE
from macros.recognise.dice import is_dice
from macros.recognise.tables.attribute import attribute_of
from macros.recognise.tables.cells import Cell, unmarked
from macros.recognise.tables.numbered import from_numbered_cells, list_rows
from rules_engine.dice.notation.prose import find_dice

# Obsidian's name for the block above, and the dashes under a header that is printed again.
_NOT_A_ROW = re.compile(r"\^[\w-]+|[-: ]*-{3}[-: ]*")
_NEAREST = 3


class Origin(Enum):
    """Where a table's dice may be found. Each value is how a message names the place."""

    HEADER = "the header"
    FIRST_ROW = "the first row"
    ATTRIBUTE = "its attribute"
    CAPTION = "the caption above"
    SENTENCE = "the sentence above"
    HEADING = "the heading above"
    SPAN = "the span of the rows"

    @property
    def is_in_table(self) -> bool:
        """Whether it is one of the table's own cells."""
        return self in (Origin.HEADER, Origin.FIRST_ROW)


class Words(NamedTuple):
    """A caption, a sentence or a heading above a table."""

    text: str
    origin: Origin
    is_near: bool = True


@dataclass
class Printed:
    """Rows of cells, which may be a random table. `elements` holds each half of it in the page."""

    elements: list[Element]
    rows: list[list[Cell]]
    captions: list[str] = field(default_factory=list)
    attribute: str | None = None
    # A list has no header to say what its numbers are.
    is_list: bool = False

    @cached_property
    def above(self) -> list[Words]:
        """The words that introduce it, from the nearest."""
        return [*(Words(text, Origin.CAPTION) for text in self.captions), *_above(self.elements[0])]

    @cached_property
    def data_holder(self) -> Element | None:
        """What the `table` macro put round it, if it is from a data file."""
        return next((e for e in self.elements[0].ancestors() if "data-file" in e.attrs), None)

    @cached_property
    def headers(self) -> list[str]:
        """The words of each cell of its `thead`, unless the first has code or a button in it."""
        heads = [each for each in self.elements[0].elements[:1] if each.tag == "thead"]
        cells = [each for head in heads for each in head.descendants() if each.tag in ("th", "td")]
        if any(e.tag == "code" or is_dice(e) for cell in cells[:1] for e in cell.descendants()):
            return []
        return list(map(letters_of, cells))


def printed_in(root: Element) -> Iterator[Printed]:
    """Every table and list of a page, outside its tools and figures."""
    for element in root.descendants(_is_passed_over):
        if element.tag in ("table", "ol", "ul") and element.parent:
            is_list = element.tag != "table"
            rows = list_rows(element) if is_list else table_rows(element)
            siblings = element.parent.elements
            above = [each for each in siblings[: siblings.index(element)][-1:] if _is_words(each)]
            attribute = attribute_of(element, rows[0] if rows else [], above)
            rows, captions = (rows, []) if is_list else from_numbered_cells(rows)
            captions += [unmarked(e.children) for e in element.elements if e.tag == "caption"]
            if rows:
                yield Printed([element], rows, captions, attribute, is_list)


def _is_passed_over(element: Element) -> bool:
    drawn = element.has_class("rb-printed") and "data-file" not in element.attrs
    return drawn or element.tag in ("rb-tool", "pre", "nav") or element.has_class("footnote")


def table_rows(table: Element) -> list[list[Cell]]:
    """A table's rows that have any words, all of one length, under one header."""
    rows: list[list[Cell]] = []
    for _, row in rows_of(table, Cell.of, Cell):
        words = "".join(cell.text for cell in row)
        if words and not _NOT_A_ROW.fullmatch(words):
            rows.append(row)
    width = max((n + 1 for row in rows for n, cell in enumerate(row) if cell.text), default=0)
    rows = [[*row, *(Cell() for _ in range(width - len(row)))][:width] for row in rows]
    while len(rows) > 2 and _are_one_header(*rows[:2]):
        rows[:2] = [_one_header(*rows[:2])]
    return rows


def _are_one_header(top: list[Cell], below: list[Cell]) -> bool:
    """Whether a row names groups of columns, and the next names the columns in them."""
    is_title = top[0].text and not any(cell.element for cell in top[1:])
    is_grouped = any(cell.element and span_of(cell.element, "colspan") > 1 for cell in top)
    are_headers = all(cell.element.tag == "th" for cell in below if cell.element)
    is_joined = top[0] is below[0] or (is_grouped and (are_headers or set(top) & set(below)))
    return bool(is_joined) and not (is_title or top[0].bands or below[0].bands)


def _one_header(top: list[Cell], below: list[Cell]) -> list[Cell]:
    head: list[Cell] = []
    group = top[0]
    for upper, lower in zip(top, below, strict=True):
        group = upper if upper.element else group
        names = [group.text, lower.text]
        if head and lower.bands and any(find_dice(group.text)):
            # These are the dice for the columns of a grid, which its corner names.
            head[0].text += f" / {names[0]}" * (group is upper)
            del names[0]
        head.append(Cell(" ".join(dict.fromkeys(names)).strip(), lower.element or group.element))
    return head


def _is_words(element: Element) -> bool:
    return element.tag in HEADINGS or element.tag in ("p", "figcaption", "summary", "dt")


def _above(element: Element) -> Iterator[Words]:
    """The sentences back to the heading, unless another table is between; then the headings."""
    sentences, level, is_near = 0, 7, True
    for inner in (element, *element.ancestors()):
        if not inner.parent:
            return
        earlier = inner.parent.children[: inner.parent.children.index(inner)]
        if inner.parent.tag in ("li", "td", "dd") and is_near:
            lead = [n for n in earlier if isinstance(n, str) or not _is_block(n)]
            yield from [Words(unmarked(lead), Origin.SENTENCE)] if unmarked(lead) else []
            is_near = False
        for before in (each for each in reversed(earlier) if isinstance(each, Element)):
            # A title that we added must not move a table's anchor.
            if before.attrs.get(TITLE) == ADDED:
                return
            if before.tag in HEADINGS and int(before.tag[1]) < level:
                text = unmarked(before.children).rstrip("¶ ")
                yield Words(text, Origin.HEADING, level == 7 and is_near)
                level = int(before.tag[1])
            elif level < 7 or not _is_block(before) or not before.text:
                continue
            elif before.tag in ("table", "ol"):
                sentences = _NEAREST
            elif sentences < _NEAREST:
                sentences += 1
                yield Words(unmarked(before.children), Origin.SENTENCE, sentences == 1)


def _is_block(element: Element) -> bool:
    return _is_words(element) or element.tag in ("table", "ol", "ul", "div", "blockquote")
