"""Turns a table whose first header is dice into one that rolls."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from macros.dice_extension import marked_dice
from macros.markup_walk import text_of
from macros.problems import BookError, Problem
from macros.sheet import Sheet
from rules_engine import RulesError, odds
from rules_engine.dice.bands import Band, holes, read_bands, row_chances
from rules_engine.dice.notation import parse
from rules_engine.dice.prose import DICE_IN_PROSE
from rules_engine.tools import Game
from rules_engine.views.markup import Html, link_button, tag
from rules_engine.views.tables import scroller
from rules_engine.words import percent, slug

_TABLE = re.compile(r"<table>\s*<thead>(.*?)</thead>(.*?)</table>", re.DOTALL)
_ROW = re.compile(r"<tr>(.*?)</tr>", re.DOTALL)
_CELL = re.compile(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", re.DOTALL)


class Line(NamedTuple):
    """A row of a table: the line that it was written on, and the HTML of its cells."""

    number: int
    cells: Sequence[str]


def is_dice(header: str) -> bool:
    """Whether a header makes its table a random one."""
    if found := DICE_IN_PROSE.match(header.lower()):
        # A header is no sentence, so the whole notation can be read in it.
        with suppress(RulesError):
            return found.end() == len(header) or not parse(header).label
    return False


def random_table(head: Line, rows: Sequence[Line], file: str, sheet: Sheet, basics: Game) -> Html:
    """Check a table against its dice, and give it a roller and a column of chances."""
    dice, *names = map(text_of, head.cells)
    problems = []
    bands: list[list[Band]] = []
    try:
        chances = odds(dice)
    except RulesError as error:
        raise BookError(Problem(file, head.number, str(error))) from error
    for row in rows:
        try:
            bands.append(read_bands(text_of(row.cells[0])))
        except RulesError as error:
            problems.append(Problem(file, row.number, str(error)))
    if not bands and problems:
        advice = "If this is not a random table, put backticks round its first header."
        problems.append(Problem(file, head.number, advice))
    if not problems:
        problems = [Problem(file, rows[i].number, message) for i, message in holes(bands, chances)]
    if problems:
        raise BookError(*problems)
    title = names[0] if names and names[0] else "Random table"
    anchor = sheet.page().claim(f"{slug(title)}-table")
    entries = [
        [
            text_of(first),
            " · ".join(filter(None, map(text_of, rest))),
            list(marked_dice("".join(rest))),
        ]
        for _, (first, *rest) in rows
    ]
    preset = {"title": title, "dice": dice, "rows": entries}
    heads = [tag("th", Html(cell), scope="col") for cell in head.cells]
    body = (
        tag(
            "tr",
            tag("th", Html(first), scope="row"),
            [tag("td", Html(cell)) for cell in rest],
            tag("td.rb-chance", percent(chance)),
        )
        for (_, (first, *rest)), chance in zip(rows, row_chances(bands, chances), strict=True)
    )
    table = tag(
        "table.rb-cells",
        tag("thead", tag("tr", heads, tag("th.rb-chance", "Chance", scope="col"))),
        tag("tbody", body),
    )
    toggle = tag("label.rb-check", tag("input.rb-show-chances", type="checkbox"), "Show chances")
    return tag(
        "div.rb-random",
        sheet.tool(basics, "table", preset, f"{anchor}-roller"),
        scroller(table, title),
        tag("div.rb-row", toggle, link_button(anchor, title), data_search_exclude=True),
        id=anchor,
        data_linkable=title,
    )


def mark_random_tables(markup: str, sheet: Sheet, basics: Game) -> str:
    """Find the random tables in a page's HTML."""
    seen: dict[str, int] = {}

    def convert(found: re.Match[str]) -> str:
        heads = _CELL.findall(found[1])
        dice = text_of(heads[0]) if heads else ""
        if not is_dice(dice) or "<code" in heads[0] or "no-dice" in heads[0]:
            return found[0]
        # A table's rows follow its header and the line of dashes, one to a line.
        lines = sheet.source.split("\n")
        written = sheet.lines_with(rf"^[\s>|*_]*{re.escape(dice)}[\s*_]*\|")
        starts = [n for n in written if re.fullmatch(r"[\s>|:-]+", "".join(lines[n : n + 1]))]
        seen[dice] = seen.get(dice, -1) + 1
        start = starts[seen[dice]] if seen[dice] < len(starts) else 1
        rows = [
            Line(start + 2 + i, _CELL.findall(row)) for i, row in enumerate(_ROW.findall(found[2]))
        ]
        try:
            return random_table(Line(start, heads), rows, sheet.file, sheet, basics)
        except BookError as error:
            sheet.problems += error.problems
            return found[0]

    return _TABLE.sub(convert, markup)
