"""Gives each random table of a page its roller, and leaves the table as its author laid it out."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from macros.book.page import BookPage
from macros.draw.rollers import waiting_roller
from macros.html.tree import Element, made, sealed
from macros.markdown.positions import Place
from macros.problems import Level
from macros.recognise.dice import is_dice
from macros.recognise.phrases import Phrase
from macros.recognise.tables import evidence, naming
from macros.recognise.tables.cells import Cell
from macros.recognise.tables.described import is_by_column
from macros.recognise.tables.gloss import glossed, without_fillers
from macros.recognise.tables.pieces import pieces_of
from macros.recognise.tables.printed import Printed, printed_in
from macros.recognise.tables.shapes import Entry, shapes_of
from macros.recognise.tables.trying import Reading, read_table
from rules_engine.dice.range_words import in_english
from rules_engine.language import ENGLISH, Wording, speaking
from rules_engine.tables.model import Scale
from rules_engine.tools import Game
from rules_engine.views.markup import tag
from rules_engine.words import percent, slug

UNTITLED = Wording("Random table")
_BETWEEN_HALVES = re.compile(r"|.{0,60}\bcont(?:inued|'d|d)?\b.{0,3}", re.IGNORECASE)
_SPOKEN = re.compile(r"(?i)\b(?:rolls?|throw|you|then|is|are|see|use|consult|below|following)\b")
_SCRAP = re.compile(r"(?:an?|and|for|on|or|to)\b")
_LONGEST_TITLE = 80


@dataclass
class _Table:
    printed: Printed
    # Whether its first header is dice and nothing else. Only such a table is surely random, so
    # only its faults are warnings, and it has the first claim to an anchor.
    is_classic: bool
    reading: Reading | None = None
    anchor: str = ""


def classic_anchor(headers: Sequence[str], page: BookPage) -> str:
    """Claim the anchor of a table whose first header is dice. Published links depend on it."""
    return page.page().claim(f"{slug(''.join(headers[1:2]) or UNTITLED)}-table")


def mark_tables(root: Element, page: BookPage, phrases: list[Phrase], basics: Game) -> None:
    """Find the random tables of a page, report on them, and give each its roller."""
    tables = [table for table in _tables(root, page, phrases) if table.reading]
    for table in tables:
        if table.is_classic and table.reading and table.reading.scales:
            headers = list(map(_run_together, _header_cells(table.printed)))
            given = _data(table.printed).get("data-anchor")
            table.anchor = given or classic_anchor(headers, page)
    page.ids |= (
        {each.attrs["id"] for each in root.descendants() if "id" in each.attrs} if tables else set()
    )
    for table in tables:
        assert table.reading
        _report(table, table.reading, page)
        if table.reading.scales:
            _add_roller(table, table.reading, page, basics)


def _tables(root: Element, page: BookPage, phrases: list[Phrase]) -> Iterator[_Table]:
    joined: list[_Table] = []
    for printed in printed_in(root):
        if page.meta.get("dice") is False and not _data(printed):
            continue
        if joined and _continues(joined[-1].printed, printed, phrases):
            joined[-1].printed.elements += printed.elements
            joined[-1].printed.rows += printed.rows
        else:
            joined.append(_Table(printed, _is_classic(printed)))
    for table in joined:
        around = table.printed.elements[0].ancestors()
        if table.is_classic or not any(each.has_class("no-dice") for each in around):
            table.reading = read_table(table.printed, phrases, is_sure=table.is_classic)
            yield table


def _data(printed: Printed) -> dict[str, str]:
    """What the `table` macro says of a table that it drew from a data file."""
    around = printed.elements[0].ancestors()
    return next((each.attrs for each in around if "data-file" in each.attrs), {})


def _is_classic(printed: Printed) -> bool:
    if data := _data(printed):
        return "data-anchor" in data
    heads = _header_cells(printed)
    if not heads or printed.elements[0].opening != "<table>":
        return False
    is_plain = not any(each.tag == "code" or is_dice(each) for each in heads[0].descendants())
    return is_plain and naming.is_classic(_run_together(heads[0]))


def _header_cells(printed: Printed) -> list[Element]:
    heads = [each for each in printed.elements[0].elements[:1] if each.tag == "thead"]
    return [each for head in heads for each in head.descendants() if each.tag in ("th", "td")]


def _run_together(cell: Element) -> str:
    """A header's words as anchors are made from them, with no space where a tag was."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", str(cell))).split())


def _continues(first: Printed, second: Printed, phrases: list[Phrase]) -> bool:
    """Whether a table is the next half of the one before it."""
    last, table = first.elements[-1], second.elements[0]
    if first.is_list or second.is_list or not last.parent or last.parent is not table.parent:
        return False
    siblings = last.parent.elements
    between = siblings[siblings.index(last) + 1 : siblings.index(table)]
    if not all(
        _BETWEEN_HALVES.fullmatch(each.text) and not each.attrs.get("src") for each in between
    ):
        return False
    shapes = [
        next((s for s in shapes_of(each) if not s.is_turned), None) for each in (first, second)
    ]
    if not (shapes[0] and shapes[1]) or len(first.rows[0]) != len(second.rows[0]):
        return False
    heads = [[cell.text.lower() for cell in shape.head] for shape in shapes if shape]
    bands = [[b for cell, _ in s.scales[0].rows for b in cell.bands] for s in shapes if s]
    if not all(bands) or (step := min(bands[1]).low - max(b.high for b in bands[0])) < 1:
        return False
    if any(heads[1]):
        return heads[0] == heads[1]
    # With no header to tie them, only a table that lacks rows goes on. A span is only a guess.
    alone = read_table(first, phrases, is_sure=False)
    if not alone or not alone.scales or alone.faults:
        return True
    return step == 1 and alone.named[0].origin == naming.SPAN


def _place(printed: Printed, page: BookPage, cell: Cell | None) -> Element | Place:
    element, data = (cell and cell.element) or printed.elements[0], _data(printed)
    if not data:
        return element
    rows = [each for each in printed.elements[0].descendants() if each.tag == "tr"]
    row = rows.index(element.parent) if element.parent in rows else 0
    return Place(data["data-file"], page.data_lines[data["data-file"]][row])


def _report(table: _Table, reading: Reading, page: BookPage) -> None:
    printed, data = table.printed, _data(table.printed)
    is_off = reading.refusal.endswith(("not to.", "plain text."))
    level = Level.WARNING if table.is_classic or printed.attribute is not None else Level.NOTE
    level = Level.ERROR if data and level is Level.WARNING else level

    place = partial(_place, printed, page)
    if reading.scales or level > Level.NOTE:
        for cell, says in reading.faults:
            page.report(place(cell), says, level)
    if not reading.scales and level > Level.NOTE and not is_off:
        advice = 'If this is not a random table, add {dice="none"} to its first header.'
        page.report(place(None), advice if reading.faults else reading.refusal, level)
    faults = " ".join(says for _, says in reading.faults[:3]) if reading.scales else ""
    page.list_table(place(None), f"{reading.says} {faults}".strip())


def _add_roller(table: _Table, reading: Reading, page: BookPage, basics: Game) -> None:
    assert reading.shape
    shape, elements = reading.shape, table.printed.elements
    title = _title(table.printed, reading)
    # Links to a table must outlive a change to the catalogue.
    with speaking(ENGLISH):
        name = slug(_title(table.printed, reading))
    anchor = table.anchor or page.page().claim(f"{name.removesuffix('-table')}-table")
    preset = {
        "title": str(title),
        "columns": shape.columns,
        "entries": [_cells(entry, shape.columns) for entry in reading.entries],
        "scales": list(map(_written, reading.scales)),
        "together": shape.kind == "apart",
        "modifier": str(reading.modifier),
    }
    if shape.kind != "apart" and is_by_column(table.printed, shape.columns, reading.scales[0].dice):
        preset["by_column"] = True
    for cell in shape.head:
        for button in filter(is_dice, cell.element.descendants() if cell.element else ()):
            button.replace(*button.children)
    _mark_entries(reading)
    holder = next((e for e in elements[0].ancestors() if "data-file" in e.attrs), None)
    first, last = holder or elements[0], holder or elements[-1]
    assert first.parent
    parent, siblings = first.parent, first.parent.children
    start, end = siblings.index(first), siblings.index(last) + 1
    roller = waiting_roller(page, anchor, preset, basics, _place(table.printed, page, None))
    frame = made(tag("div.rb-random", id=anchor, data_linkable=title))
    parent.fill([*siblings[:start], frame.fill([roller, *siblings[start:end]]), *siblings[end:]])


def _title(printed: Printed, reading: Reading) -> str:
    assert reading.shape
    shape, named = reading.shape, reading.named[0]
    own = (
        [without_fillers(named.words)]
        if len(shape.scales) == 1 and named.origin.endswith(("header", "row"))
        else []
    )
    labels = [
        words.text
        for words in printed.above
        if words.is_near and (words.kind != "sentence" or _is_name(words.text))
    ]
    single = shape.columns if len(shape.columns) == 1 else []
    for text in (*single, *own, *shape.titles, *labels, *shape.columns):
        dice = naming.named_in(text, "", [])
        # What is left of “Roll a d6 to see” is no title.
        if dice and _SCRAP.match(dice.words):
            continue
        if title := (dice.words if dice else text).strip(":. "):
            return title[:_LONGEST_TITLE] if slug(title) else UNTITLED
    return UNTITLED


def _is_name(text: str) -> bool:
    """Whether a paragraph would do as a title."""
    return evidence.is_label(text) and not _SPOKEN.search(glossed(text))


def _cells(entry: Entry, columns: Sequence[str]) -> list[Any]:
    cells = [(column, pieces_of(cell, columns[column])) for column, cell in entry.cells]
    return [[column, pieces] for column, pieces in cells if pieces not in ([], ["-"], ["–"], ["—"])]


def _written(scale: Scale) -> list[Any]:
    rows = [
        [in_english(text), gives if isinstance(gives, int) else _written(gives)]
        for text, gives in scale.rows
    ]
    return [scale.name, scale.dice, rows]


def _mark_entries(reading: Reading) -> None:
    """Number the cells of each entry, so that the page can mark it, and write in its chance."""
    assert reading.shape
    shown = reading.scales if reading.shape.kind == "apart" else reading.scales[:1]
    modifier = 0 if reading.modifier else None
    chances = {n: chance for scale in shown for n, chance in scale.chances(modifier).items()}
    for entry, number in reading.entries.items():
        marks = [(cell, str(number)) for cell in entry.keys]
        marks += [(cell, f"{number}:{column}") for column, cell in entry.cells]
        own = [(c.element, mark) for c, mark in marks if c.element]
        own = [(element, mark) for element, mark in own if "data-entry" not in element.attrs]
        for element, mark in own:
            element.set("data-entry", mark)
        if own:
            chance = percent(chances[number]) if number in chances else ""
            label = tag("span.rb-chance", chance, data_of=number, data_search_exclude=True)
            # It goes beside the range, unless there is one for each case.
            cell = own[0 if len(entry.keys) == 1 else -1][0]
            cell.children = [*cell.children, sealed(label)]
