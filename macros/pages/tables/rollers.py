"""A table's roller, which is drawn once the tables that it may lead to are known.

Drawing a book's rollers one after another also takes a third of the time that it does page by page.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from macros.pages.book_page import BookPage, tool_element
from macros.pages.later import Whole
from macros.pages.tables.gloss import glossed
from macros.pages.tables.index import leads_of
from macros.pages.tables.leads import MAY_LEAD
from macros.pages.tree import Element, made
from macros.problems import Level
from rules_engine import RulesError
from rules_engine.basics.tables.screen import ROLLER
from rules_engine.tools import Game
from rules_engine.views.markup import tag


def waiting_roller(page: BookPage, table: str, preset: Mapping[str, Any], basics: Game) -> Element:
    """What stands for the roller of the table with this anchor, until the book has been read."""
    anchor = page.page().claim(f"{table}{ROLLER}")
    page.games.add(basics.id)
    page.rollers[anchor] = preset

    def draw(whole: Whole) -> str:
        try:
            page.rollers[anchor] = _with_leads(page, table, preset, whole)
        except RulesError as error:
            page.report(1, str(error), Level.NOTE)
        place = page.page(basics, anchor)
        return tool_element(basics, "table", page.rollers[anchor], place, recall=page.recall)

    roller = made(tag("rb-tool", id=anchor, data_later=page.put_off(draw, 1)))
    # The index of tables reads this. The page's markup does not need it yet.
    roller.attrs["data-preset"] = json.dumps(preset)
    roller.made = True
    return roller


def _with_leads(
    page: BookPage, table: str, preset: Mapping[str, Any], whole: Whole
) -> Mapping[str, Any]:
    words = glossed(json.dumps(preset["entries"], ensure_ascii=False))
    if page.is_excerpt or not MAY_LEAD.search(words):
        return preset
    # A table inside another is not in the index, so its links are only links.
    if not (address := whole.tables.linked(f"#{table}", page.url)):
        return preset
    linked = whole.tables.preset(address, page.url)
    if not any(cell[2:] for entry in linked["entries"] for cell in entry):
        return preset
    return linked | {"tables": whole.tables.reached(leads_of(linked), page.url)}
