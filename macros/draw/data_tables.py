"""Draws the table in a data file. If it is a random one, it gets its roller as any other does."""

from macros.book.page import BookPage
from macros.data.table import DataFile, cell_text
from macros.recognise.tables.attribute import OFF
from macros.recognise.tables.titles import anchor_from_headers
from rules_engine.views import Cell, Table, Value
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page
from rules_engine.views.tables import scroller
from rules_engine.words import slug


def data_table(data: DataFile, title: str, dice: str, page: BookPage) -> Html:
    """A table that sorts and filters, unless its first header is dice."""
    texts = [list(map(cell_text, row.values)) for row in data.rows]
    page.output.data_lines[data.file] = [data.header_line, *(row.line for row in data.rows)]
    anchor = None
    if (wanted := anchor_from_headers(data.columns)) and dice.lower() not in OFF:
        anchor = page.claim(wanted)
        heads = tag("tr", [tag("th", name, scope="col") for name in data.columns])
        rows = (
            tag("tr", tag("th", first, scope="row"), [tag("td", text) for text in rest])
            for first, *rest in texts
        )
        shown = scroller(tag("table.rb-cells", tag("thead", heads), tag("tbody", rows)), title)
    else:
        cells: list[list[Value]] = [
            [Cell(text, data.orders.get(column, {}).get(row)) for column, text in enumerate(line)]
            for row, line in enumerate(texts)
        ]
        shown = Table(title, data.columns, cells, True, slug(title)).html(Page(ids=page.ids))
    return tag(
        "div.rb-printed", shown, data_file=data.file, data_anchor=anchor, data_dice=dice or None
    )
