"""Reads the entries of a data file."""

from collections.abc import Mapping

from macros.data.table import DataFile, cell_text
from macros.problems import Place
from macros.recognise.listings.cells import COPPERS, units_in, usual_coins, without_aside
from macros.recognise.listings.listing import Listing, Offer, unheaded
from rules_engine.rules.amounts import amount_in


def in_file(data: DataFile) -> Listing:
    """An entry for each row."""
    headings = [each or unheaded(n) for n, each in enumerate(data.columns, 1)]
    points = {headings[column]: _points(data, column) for column in data.orders}
    return Listing(
        [
            Offer(
                dict(zip(headings, map(cell_text, values), strict=True)),
                headings[data.name_column],
                line=Place(data.file, line),
                points={heading: each[row] for heading, each in points.items() if row in each},
            )
            for row, (line, values) in enumerate(data.rows)
        ]
    )


def _points(data: DataFile, column: int) -> Mapping[int, str]:
    """A cell that could be read two ways, such as 1.200, is read as a catalogue sorts it."""
    cells = [without_aside(cell_text(row.values[column])) for row in data.rows]
    used = units_in(cells)
    coins = usual_coins(used) if len(COPPERS.keys() & set(used)) > 1 else {}
    units = {**dict.fromkeys(used, 1), **coins}

    def point(row: int, order: float) -> str:
        return min(".,", key=lambda mark: abs((amount_in(cells[row], units, mark) or 0) - order))

    return {row: point(row, order) for row, order in data.orders[column].items()}
