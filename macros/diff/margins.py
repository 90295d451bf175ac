"""Gives each simulated figure the margin that its page states."""

import math
import re
from dataclasses import replace

from macros.diff.contents import Table
from macros.diff.figures import CHANCE, Figure, Text

_Z_95 = 1.96
_INTERVAL = re.compile(r"95\s?%|%95")
_SIMULATED = re.compile(r"(?i)simul")


def give_margins(table: Table, points: float, chart: Table | None) -> None:
    """`points` is the margin in the note over a simulation, and `chart` is the last before this."""
    _take_intervals(table)
    counts = table.caption.figures if _SIMULATED.search(table.caption.shown) else ()
    runs = max((each.value or 0 for each in counts if each.kind != CHANCE), default=0)

    def margin(figure: Figure) -> float:
        if figure.margin:
            return figure.margin
        if points and figure.kind == CHANCE:
            return points
        if points and chart and figure.shown.startswith("≈"):
            # A chance's margin is that of a spread of a half. An average is rounded to a tenth.
            return _spread(chart) * points / 50 + 0.05
        if runs >= 1:
            # No spread is printed. A chance's is at most a half, a count's seldom over its mean.
            spread = 50 if figure.kind == CHANCE else abs(figure.value or 0)
            return _Z_95 * spread / math.sqrt(runs)
        return 0

    for row in table.rows if points or runs else ():
        row.cells[1:] = [_with(cell, *map(margin, cell.figures)) for cell in row.cells[1:]]


def _take_intervals(table: Table) -> None:
    """A column such as “95% interval” is the margin of the one before it, and no figure itself."""
    for place in reversed(range(2, len(table.columns))):
        pairs = [(row.cells[place - 1], row.cells[place]) for row in table.rows]
        fits = all((len(cell.figures), len(ends.figures)) == (1, 2) for cell, ends in pairs)
        if fits and _INTERVAL.search(table.columns[place].shown):
            for row, (cell, ends) in zip(table.rows, pairs, strict=True):
                low, high = (each.value or 0 for each in ends.figures)
                row.cells[place - 1 : place + 1] = [_with(cell, abs(high - low) / 2)]
            del table.columns[place]


def _with(text: Text, *margins: float) -> Text:
    figures = zip(text.figures, margins, strict=True)
    return replace(text, figures=tuple(replace(each, margin=margin) for each, margin in figures))


def _spread(chart: Table) -> float:
    """The standard deviation of a chart's outcomes."""
    bars = [
        (row.cells[0].figures[0].value or 0, row.cells[1].figures[0].value or 0)
        for row in chart.rows
        if row.cells[1:] and row.cells[0].figures and row.cells[1].figures
    ]
    total = sum(weight for _, weight in bars) or 1
    mean = sum(outcome * weight for outcome, weight in bars) / total
    return math.sqrt(sum((outcome - mean) ** 2 * weight for outcome, weight in bars) / total)
