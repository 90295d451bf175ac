"""A table's roller, which is drawn once the tables that it may lead to are known.

Drawing a book's rollers one after another also takes a third of the time that it does page by page.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import Any

from macros.book.later import Whole
from macros.book.page import BookPage, tool_element
from macros.html.tree import Element, made
from macros.markdown.positions import Place
from macros.recognise.tables.gloss import glossed
from macros.recognise.tables.leads import MAY_LEAD
from rules_engine.tables.screen import ROLLER
from rules_engine.tools import Game
from rules_engine.views.markup import tag


def waiting_roller(
    page: BookPage, table: str, preset: Mapping[str, Any], basics: Game, at: Element | Place
) -> Element:
    """What stands for the roller of the table with this anchor, until the book has been read."""
    anchor = page.page().claim(f"{table}{ROLLER}")
    page.games.add(basics.id)
    page.rollers[anchor] = preset
    words = glossed(json.dumps(preset["entries"], ensure_ascii=False))
    tell = page.table_lister(at) if not page.is_excerpt and MAY_LEAD.search(words) else None

    def draw(whole: Whole) -> str:
        if tell:
            page.rollers[anchor] = _with_leads(page, table, preset, whole, tell)
        place = page.page(basics, anchor)
        return tool_element(basics, "table", page.rollers[anchor], place)

    roller = made(tag("rb-tool", id=anchor, data_later=page.put_off(draw, 1)))
    # The index of tables reads this. The page's markup does not need it yet.
    roller.attrs["data-preset"] = json.dumps(preset)
    roller.made = True
    return roller


def _with_leads(
    page: BookPage, table: str, preset: Mapping[str, Any], whole: Whole, tell: Callable[[str], None]
) -> Mapping[str, Any]:
    # A table inside another is not in the index, so its links are only links.
    if not (address := whole.tables.linked(f"#{table}", page.url)):
        return preset
    linked, doubts = whole.tables.preset(address)
    for doubt in doubts:
        tell(doubt)
    leads = [lead for entry in linked["entries"] for cell in entry for lead in cell[2:]]
    if any(lead["table"] for lead in leads):
        return linked | {"tables": whole.tables.shipped(page.url)}
    return linked if leads else preset
