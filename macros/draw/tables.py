"""Frames each random table and gives it its roller. The table stays as its author laid it out."""

from collections.abc import Sequence

from macros.book.page import BookPage
from macros.draw.tools import Tools, tool_element
from macros.games.registry import BASICS
from macros.html.tree import Element, made, sealed
from macros.markdown.positions import Locator
from macros.problems import Place
from macros.recognise.findings import Code, Finding
from macros.recognise.tables.found import FoundTable
from rules_engine.tables.model import TableModel
from rules_engine.tables.roller import RandomTable
from rules_engine.tables.screen import ROLLER
from rules_engine.views.markup import tag
from rules_engine.views.part import Page
from rules_engine.words import percent


def draw_tables(
    root: Element, tables: Sequence[FoundTable], page: BookPage, tools: Tools, locator: Locator
) -> dict[str, TableModel]:
    """Draw a page's tables, and give their models by their anchors."""
    anchors = [page.claim(each.anchor) if each.is_first_for_anchor else "" for each in tables]
    if tables:
        page.ids |= {each.attrs["id"] for each in root.descendants() if "id" in each.attrs}
    models, top = {}, Place(page.diagnostics.source.file, 1)
    for table, claimed in zip(tables, anchors, strict=True):
        # The `table` macro claims the anchor of a data file's table as it runs.
        anchor = claimed or table.blocks[0].attrs.get("data-anchor") or page.claim(table.anchor)
        models[anchor] = table.model
        at = top if page.diagnostics.tables is None else locator.place(table.at)
        for button in table.header_dice:
            button.replace(*button.children)
        _mark_entries(table)
        _frame(table, anchor, _roller(table.model, anchor, at, page, tools))
    return models


def _frame(table: FoundTable, anchor: str, roller: Element) -> None:
    parent = table.blocks[0].parent
    assert parent
    siblings = parent.children
    start, end = siblings.index(table.blocks[0]), siblings.index(table.blocks[-1]) + 1
    frame = made(tag("div.rb-random", id=anchor, data_linkable=table.model.title))
    parent.fill([*siblings[:start], frame.fill([roller, *siblings[start:end]]), *siblings[end:]])


def _roller(table: TableModel, anchor: str, at: Place, page: BookPage, tools: Tools) -> Element:
    """A table's tool. It is drawn last, since a row may lead to a table in another page."""
    basics, index = tools.games.get(BASICS), tools.index.tables

    def draw(place: Page) -> str:
        # A table inside another is not in the index, so its links are only links.
        address = index.linked(f"#{anchor}", page.url)
        linked, doubts = index.with_leads(address) if address else (table, [])
        page.diagnostics.add(Finding(Code.TABLE_READ, at, doubt) for doubt in doubts)
        page.needs.tables[place.anchor], preset = linked, linked.written()
        if any(lead.table for lead in linked.leads):
            preset["tables"] = index.shipped(page.url)
        return tool_element(basics, RandomTable.id, preset, place)

    own = page.claim(f"{anchor}{ROLLER}")
    return made(tools.later(page, basics, RandomTable.id, own, at, draw))


def _mark_entries(table: FoundTable) -> None:
    """Number the cells of each entry, so that the page can mark it, and write in its chance."""
    model = table.model
    chances = {
        n: p for scale in model.usual for n, p in scale.chances(model.usual_modifier).items()
    }
    for number, (ranges, results) in enumerate(table.entries):
        marks = [(cell, str(number)) for cell in ranges]
        marks += [(cell, f"{number}:{column}") for column, cell in results]
        own = [(cell, mark) for cell, mark in marks if cell and "data-entry" not in cell.attrs]
        for cell, mark in own:
            cell.set("data-entry", mark)
        if own:
            chance = percent(chances[number]) if number in chances else ""
            label = tag("span.rb-chance", chance, data_of=number, data_search_exclude=True)
            # It goes beside the range, unless there is one for each case.
            cell = own[0 if len(ranges) == 1 else -1][0]
            cell.children = [*cell.children, sealed(label)]
