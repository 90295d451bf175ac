"""Compares two versions of a book."""

from collections import Counter
from collections.abc import Hashable, Iterator

from macros.diff.changes import CAME, CHANGED, WENT, AddressChange, Change, Changes, Name
from macros.diff.contents import EXAMPLE, STAT_BLOCK, Contents, Row, Table
from macros.diff.figures import CHANCE
from macros.diff.pairing import Pairing
from macros.diff.prose import compare_prose
from macros.diff.tables import compare_table
from rules_engine.words import counted


def compare(old: Contents, new: Contents) -> Changes:
    """All that differs, with chances before other figures, and the largest moves first."""
    changes = Changes(addresses=list(_addresses(old, new)))
    tables = Pairing(old.tables, new.tables).by(lambda each: (_name(each), _body(each)))
    tables.by(_name, if_alone=True).alike(lambda t: ((_name(t), f) for f in _features(t)), 0.3)
    # What is left has been moved or renamed, or else it came or went.
    tables.by(_body).by(_title, if_alone=True).alike(_features, 0.6)
    tables.by(_name).by(_slot, if_alone=True)
    for before, after in tables.pairs:
        if after.kind == EXAMPLE:
            changes.examples += _steps(before, after)
        elif _body(before) != _body(after):
            compare_table(before, after, changes)
    for how, others in ((WENT, tables.went), (CAME, tables.came)):
        for table in others:
            is_example = table.kind == EXAMPLE
            size = counted(len(table.rows), "step" if is_example else "row")
            name, sides = Name(table.place, table.caption.shown), ("", size)
            change = Change(how, table.kind, name, *(sides if how == CAME else sides[::-1]))
            (changes.examples if is_example else changes.rows).append(change)
    compare_prose(old.sections, new.sections, changes)
    changes.figures.sort(key=lambda move: (move.after.kind != CHANCE, -move.size))
    return changes


def _name(table: Table) -> Hashable:
    return table.kind, table.place.page, table.place.heading, table.caption


def _title(table: Table) -> Hashable:
    """What it is known by under any heading. Only a stat block's name is its own on any page."""
    page = "" if table.kind == STAT_BLOCK else table.place.page
    return (table.kind, page, table.caption) if table.caption.shown else None


def _slot(table: Table) -> Hashable:
    """What is left of a chart's identity when its dice, and so its caption, have changed."""
    return table.kind, table.place.page, table.place.heading, table.caption.words


def _body(table: Table) -> Hashable:
    rows = tuple((*row.cells, row.chance) for row in table.rows)
    # Two creatures may have the same stats.
    return table.kind, table.kind == STAT_BLOCK and table.caption, tuple(table.columns), rows


def _features(table: Table) -> Iterator[Hashable]:
    for row in table.rows:
        if table.kind == STAT_BLOCK:
            yield tuple(row.cells)
        else:
            # Bare numbers are in every table, so they count only beside their row's name.
            yield from ((table.kind, c, c.has_words or row.cells[0]) for c in row.cells)


def _steps(old: Table, new: Table) -> Iterator[Change]:
    """A step's story and the wording of its reasons are prose. Its verdict and figures are not."""

    def outcome(step: Row) -> Hashable:
        return step.cells[1], frozenset(Counter(step.cells[2].figures).items())

    steps = Pairing(old.rows, new.rows).by(outcome).alike(lambda step: step.cells[0].words, 0.5)
    if len(steps.went) == len(steps.came):
        steps.by(lambda _: True)

    def name(table: Table, step: Row) -> Name:
        return Name(new.place, new.caption.shown, f"Step {table.rows.index(step) + 1}")

    for was, now in steps.pairs:
        if outcome(was) != outcome(now):
            yield Change(CHANGED, "step", name(new, now), was.cells[2].shown, now.cells[2].shown)
    yield from (Change(WENT, "step", name(old, each), each.cells[2].shown) for each in steps.went)
    for each in steps.came:
        yield Change(CAME, "step", name(new, each), "", each.cells[2].shown)


def _addresses(old: Contents, new: Contents) -> Iterator[AddressChange]:
    """A page that came or went stands for its anchors, and a new row for its own."""
    went = (old.addresses | old.redirects.keys()) - new.addresses
    for address in sorted(went):
        page, mark, _ = address.partition("#")
        if address in new.redirects:
            if new.redirects[address] != old.redirects.get(address):
                yield AddressChange(CHANGED, address, new.redirects[address])
        elif not (mark and page in went):
            yield AddressChange(WENT, address)
    came = new.addresses - old.addresses - new.entries
    for address in sorted(came):
        page, mark, _ = address.partition("#")
        if not (mark and page in came):
            yield AddressChange(CAME, address)
