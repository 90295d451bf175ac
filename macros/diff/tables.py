"""Compares two versions of one table, whose rows and columns may have come, gone or moved."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from macros.diff.changes import CAME, CHANGED, WENT, Change, Changes, Name
from macros.diff.contents import Row, Table
from macros.diff.figures import CHANCE, NUMBER, Text
from macros.diff.pairing import Pairing
from macros.diff.prose import around, same_figures

CHANCE_COLUMN = "Chance"


def compare_table(old: Table, new: Table, changes: Changes) -> None:
    """Note the figures that moved, and the rows and columns that came, went or changed."""
    name = Name(new.place, new.caption.shown)
    pairs = _columns(old, new, name, changes)
    # Each side's rows, cut down to the columns that both have, lead back to the whole rows.
    cut = [
        {Row([row.cells[pair[side]] for pair in pairs], row.chance): row for row in table.rows}
        for side, table in enumerate((old, new))
    ]
    rows = Pairing(*cut).by(lambda row: tuple(row.cells))
    # A random table's row is its result, whichever number it now has.
    is_numbered = _is_numbered(old) and _is_numbered(new) and pairs[:1] == [(0, 0)]
    if is_numbered:
        rows.by(lambda row: tuple(row.cells[1:]))
        rows.by(lambda row: tuple(cell.words for cell in row.cells[1:]), if_alone=True)
        rows.alike(lambda row: _features(row.cells[1:]), 0.6)
    rows.by(lambda row: tuple(row.cells[:1]), if_alone=True)
    rows.alike(_with_name, 0.5).by(lambda row: tuple(row.cells[:1]))
    # “7-9: A price” is still itself as “6-9: A price”, but “Level 3” is one of many levels.
    labels = [Counter(map(_label, side)) for side in cut]
    rows.by(lambda row: _label(row) if all(n[_label(row)] == 1 for n in labels) else None)
    rows.by(lambda row: tuple(row.cells[1:]) or None, if_alone=True)
    rows.alike(lambda row: ((_label(row), *f) for f in enumerate(row.cells[0].figures)), 0.5)
    rows.alike(lambda row: _features(row.cells) if row.cells[0].has_words else (), 0.7)
    for before, after in rows.pairs:
        here = name._replace(row=_row_name(cut[1][after], is_numbered))
        cells = [*zip(pairs, before.cells, after.cells, strict=True)][is_numbered:]
        for (_, place), was, now in cells:
            _compare_cell(here._replace(column=new.columns[place].shown), was, now, changes)
        if before.chance.figures and after.chance.figures:
            _compare_cell(here._replace(column=CHANCE_COLUMN), before.chance, after.chance, changes)
    for how, side, others in ((WENT, 0, rows.went), (CAME, 1, rows.came)):
        for row in (cut[side][each] for each in others):
            if _is_too_rare(row):
                changes.within_margin += 1
            else:
                here = name._replace(row=_row_name(row, is_numbered))
                shown = " · ".join(filter(None, (c.shown for c in (*row.cells, row.chance))))
                changes.rows.append(Change(how, "row", here, *(("", shown) if side else (shown,))))


def _columns(old: Table, new: Table, name: Name, changes: Changes) -> list[tuple[int, int]]:
    """The places of each column that both have."""
    columns = Pairing(*([(t, place) for place in range(len(t.columns))] for t in (old, new)))
    columns.by(lambda each: each[0].columns[each[1]])
    columns.alike(lambda each: [row.cells[each[1]] for row in each[0].rows], 0.6)
    if len(columns.went) == len(columns.came):
        columns.by(lambda each: each[1])
    pairs = [(was, now) for (_, was), (_, now) in columns.pairs]
    for was, now in ((old.columns[a], new.columns[b]) for a, b in pairs):
        # A new name is only wording, but other dice or another level is not.
        if was.figures != now.figures:
            here = name._replace(column=now.shown)
            changes.rows.append(Change(CHANGED, "column", here, was.shown, now.shown))
    for how, others in ((WENT, columns.went), (CAME, columns.came)):
        changes.rows += [
            Change(how, "column", name._replace(column=table.columns[place].shown))
            for table, place in others
        ]
    return pairs or [(0, 0)]


def _compare_cell(name: Name, before: Text, after: Text, changes: Changes) -> None:
    if before == after:
        return
    figures = list(same_figures(before, after))
    comparable = [(a, b) for a, b in figures if (a.kind == CHANCE) == (b.kind == CHANCE)]
    for was, now in comparable:
        is_all = len(after.words) == 1
        changes.move(name if is_all else name._replace(sentence=around(after, now)), was, now)
    if before.words != after.words or comparable != figures:
        changes.rows.append(Change(CHANGED, "row", name, before.shown, after.shown))


def _is_numbered(table: Table) -> bool:
    """Whether its first column only numbers its results, as a random table's does."""
    firsts = [row.cells[0] for row in table.rows]
    if any(row.chance.figures for row in table.rows):
        return len(table.columns) > 1 and sum(each.has_words for each in firsts) < len(firsts) / 2
    counted = [[(each.kind, each.value) for each in first.figures] for first in firsts]
    is_counted = counted == [[(NUMBER, n + 1)] for n in range(len(firsts))]
    return is_counted and all(row.cells[1:] and row.cells[1].has_words for row in table.rows)


def _row_name(row: Row, is_numbered: bool) -> str:
    return next((cell.shown for cell in row.cells[is_numbered:] if cell.shown), row.cells[0].shown)


def _label(row: Row) -> Hashable:
    return tuple(word for word in row.cells[0].words if word.isalpha()) or None


def _features(cells: Sequence[Text]) -> Iterator[Hashable]:
    for place, cell in enumerate(cells):
        yield from ((place, word) for word in cell.words if word.isalpha())
        yield from ((place, figure) for figure in cell.figures)


def _with_name(row: Row) -> Iterator[Hashable]:
    """Features that only rows of one name can share."""
    return ((row.cells[0], each) for each in _features(row.cells))


def _is_too_rare(row: Row) -> bool:
    """Whether a simulation could have missed this outcome altogether."""
    figures = row.cells[1].figures if row.cells[1:] else ()
    return any(f.kind == CHANCE and 0 < f.margin >= (f.value or 0) for f in figures)
