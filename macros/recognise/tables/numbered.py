"""Items and cells that carry their own range, as “1–2: Tar” does."""

import re
from collections.abc import Sequence
from copy import copy

from macros.html.tree import Element, Node, text_of
from macros.recognise.dice import is_dice
from macros.recognise.tables.cells import Cell
from rules_engine.dice.range_words import worded_range
from rules_engine.views.markup import escape

# What may end a range, from the surest. A dash may also be inside one.
_PUNCTUATED = (r"(.{1,20}?):\s", r"(.{1,20}?)[.)]\s", r"(\d+ . \d+|.{1,20}?) [-–—=]\s")
_BARE = (r"(\d+ (?:or|and|to|[-–—]) \w+|\w+ than \d+|\S+?),?\s",)


def list_rows(element: Element) -> list[list[Cell]]:
    """A range and a result for each item of a list, or nothing if some item has no range."""
    items = [Cell.of(each) for each in element.elements if each.tag == "li"]
    if element.tag == "ol":
        start = re.fullmatch(r"[0-9]{1,4}", element.attrs.get("start", ""))
        return [[Cell(str(n)), item] for n, item in enumerate(items, int(start[0]) if start else 1)]
    # In “7 bis 9 Teer”, the range is not the 7 alone.
    patterns = (*_PUNCTUATED, rf"({worded_range()}),?\s", *_BARE)
    rows = [_split(item, patterns) for item in items]
    return rows if all(rows) else []


def from_numbered_cells(rows: list[list[Cell]]) -> tuple[list[list[Cell]], list[str]]:
    """Give the ranges a column, if every cell has its own. The header may be left as captions."""
    head = rows[0] if rows and not _split(rows[0][0], _PUNCTUATED) else []
    filled = [[cell for cell in row if cell.text] for row in rows[bool(head) :]]
    if not filled or not all(_split(cell, _PUNCTUATED) for row in filled for cell in row):
        return rows, []
    body = [[_split(cell, _PUNCTUATED) for cell in row] for row in filled]
    if len(head) > 1 and all(
        [key.text for key, _ in row] == [row[0][0].text] * len(head) for row in body
    ):
        return [[Cell(), *head], *([row[0][0], *(cell for _, cell in row)] for row in body)], []
    pairs = sorted((pair for row in body for pair in row), key=lambda pair: pair[0].bands)
    return pairs, [cell.text for cell in head if cell.text]


def _split(cell: Cell, patterns: Sequence[str]) -> list[Cell]:
    for pattern in patterns:
        if (found := re.match(pattern, cell.text)) and (key := Cell(found[1])).bands:
            words = re.match(pattern, text_of(cell.content)) or found
            return [
                key,
                Cell(cell.text[found.end() :], cell.element, _after(cell.content, words[0])),
            ]
    return []


def _after(nodes: list[Node], start: str) -> list[Node]:
    """The nodes of an item, without the range that it starts with."""
    left = start.replace(" ", "")
    for index, node in enumerate(nodes):
        words = text_of([node])
        if len(words.replace(" ", "")) <= len(left):
            left = left[len(words.replace(" ", "")) :]
        elif not left:
            return nodes[index:]
        elif isinstance(node, Element):
            # The rest keeps any emphasis or link, in a twin that leaves the page as it is.
            twin = copy(node)
            twin.children = _after(node.children, left)
            return [*(twin.children if is_dice(node) else [twin]), *nodes[index + 1 :]]
        else:
            rest = re.sub(rf"(?:\s*\S){{{len(left)}}}", "", words, count=1)
            return [escape(rest.lstrip()) + " " * node[-1:].isspace(), *nodes[index + 1 :]]
    return []
