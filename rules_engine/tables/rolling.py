"""Rolls on a table, and on those that its rows lead to."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import count, cycle
from typing import NamedTuple

from rules_engine import Dice, roll
from rules_engine.dice.letter import lettered
from rules_engine.language import tr, tr_n
from rules_engine.tables.linked import LinkedTables
from rules_engine.tables.model import Cell, Lead, Scale, TableModel
from rules_engine.tables.parts import Throws
from rules_engine.tables.rich_text import Piece, Tag, changed
from rules_engine.views import Face
from rules_engine.views.inline import faces_of
from rules_engine.words import decimal, signed

MAX_DEPTH = 5
MAX_CHAINED = 300


class Asked(NamedTuple):
    """A roll to make: on which scale, with what added, and for one column or for all.

    Totals in the range `ignored` are rolled again.
    """

    table: TableModel
    scale: Scale
    modifier: int | None = None
    column: int | None = None
    ignored: str = ""

    def chances(self) -> dict[int, Fraction]:
        """The chance of each entry."""
        return self.scale.chances(self.modifier, self.ignored)


@dataclass
class Led:
    """What one lead gave.

    Attributes:
        title: The title of the table that it leads to.
        offer: The path of the roll that a tap would add, if the lead waits for one.
        is_missed: Whether it had only a chance, which did not come up.
    """

    lead: Lead
    title: str
    results: list[Drawn] = field(default_factory=list)
    offer: str = ""
    is_missed: bool = False


@dataclass
class Found:
    """One cell that came up, under the name of its column if that says anything.

    `then` has what each of its leads gave.
    """

    name: str
    pieces: Sequence[Piece]
    entry: int
    asks: list[tuple[Lead, int]]
    then: list[Led] = field(default_factory=list)


@dataclass
class Drawn:
    """One roll on a table, which may take several throws of the dice."""

    asked: Asked
    path: str
    found: list[Found] = field(default_factory=list)
    entries: list[int] = field(default_factory=list)
    faces: list[Face] = field(default_factory=list)
    totals: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    shown: list[int] = field(default_factory=list)

    def chain(self) -> Iterator[Drawn]:
        """This roll, and all that followed from it."""
        yield self
        for cell in self.found:
            for led in cell.then:
                yield from (each for next_one in led.results for each in next_one.chain())


class Rolling:
    """Makes rolls on tables.

    Attributes:
        plainly: Whether no row leads on, and all the dice in one are rolled.
        is_saved: Whether the result goes in a save, and so must be the same in every language.
        by_row: Whether a recipe takes whole rows even from a table whose columns are rolled
            apart. This and `plainly` replay links that readers have already shared.
    """

    def __init__(
        self,
        tables: LinkedTables,
        throws: Throws,
        *,
        plainly: bool = False,
        is_saved: bool = False,
        by_row: bool = False,
    ) -> None:
        if not plainly:
            tables.require()
        self.tables, self.throws, self.plainly = tables, throws, plainly
        self.is_saved, self.by_row, self.chained = is_saved, by_row, 0

    def draw(
        self,
        asked: Asked,
        paths: Sequence[str],
        *,
        repeats: bool = True,
        skipped: Collection[int] = (),
        depth: int = 0,
    ) -> list[Drawn]:
        """One roll for each path. Without `repeats`, they stop when the table runs out."""
        if repeats:
            return [self.one(asked, path, skipped, depth) for path in paths]
        peeks = (self.throws.peek(p, partial(self._throw, asked, p)) for p in paths)
        taken = {entry for kept in peeks if kept for entry in kept.entries}.union(skipped)
        possible, drawn = _possible(asked), list[Drawn]()
        for path in paths:
            if path in self.throws.kept or possible - taken:
                drawn.append(self.one(asked, path, taken, depth))
                taken.update(drawn[-1].entries)
        return drawn

    def one(self, asked: Asked, path: str, taken: Collection[int] = (), depth: int = 0) -> Drawn:
        """One roll that gives none of the `taken` entries, and whatever it leads to."""
        allowed = asked.scale.faces(asked.modifier, asked.ignored) if asked.ignored else None

        def is_new(drawn: Drawn) -> bool:
            is_ignored = allowed is not None and drawn.shown[0] not in allowed.ways
            return not is_ignored and (not taken or bool(set(drawn.entries).difference(taken)))

        drawn = self.throws.part(path, partial(self._throw, asked, path), is_new)
        paths = (f"{path}.{number}" for number in count())
        for cell in drawn.found:
            for lead, times in cell.asks:
                table = self.tables[lead.table] if lead.table else asked.table
                cell.then.append(led := Led(lead, table.title))
                if lead.is_offered:
                    self._offer(led, drawn, next(paths), depth)
                elif self._comes_up(led, drawn, paths):
                    led.results = self._follow(lead, drawn, cell.entry, times, paths, depth)
        return drawn

    def _comes_up(self, led: Led, drawn: Drawn, paths: Iterator[str]) -> bool:
        """Roll for a lead that has only a chance."""
        if led.lead.chance:
            most, sides = led.lead.chance
            rolled = self.throws.part(next(paths), lambda dice: roll(f"d{sides}", dice=dice))
            drawn.faces += faces_of(rolled)
            drawn.totals.append(f"{lettered(f'd{sides}')}: {decimal(rolled.total)}")
            led.is_missed = rolled.total > most
        return not led.is_missed

    def _offer(self, led: Led, drawn: Drawn, path: str, depth: int) -> None:
        """Roll a lead as often as the reader has asked."""
        for number in count():
            led.offer = f"{path}.{number}"
            if not self.throws.is_asked_for(led.offer):
                return
            paths = (f"{led.offer}.{each}" for each in count())
            led.results += self._follow(Lead(led.lead.table), drawn, -1, 1, paths, depth)

    def _follow(
        self, lead: Lead, drawn: Drawn, entry: int, times: int, paths: Iterator[str], depth: int
    ) -> list[Drawn]:
        rolls = next_rolls(lead, drawn.asked, self.tables)
        wanted = len(rolls) * max(times, 0)
        room = 0 if depth == MAX_DEPTH else min(wanted, MAX_CHAINED - self.chained)
        drawn.doubts += [_why_stopped(depth)] * (room < wanted)
        self.chained += room
        own, found = [next(paths) for _ in range(room)], list[Drawn]()
        if not lead.differ:
            for path, asked in zip(own, cycle(rolls)):
                found.append(self.one(asked, path, skipped_by(lead, entry, asked), depth + 1))
            return found
        for number, asked in enumerate(rolls):
            mine, skipped = own[number :: len(rolls)], skipped_by(lead, entry, asked)
            found += self.draw(asked, mine, repeats=False, skipped=skipped, depth=depth + 1)
        return found

    def _throw(self, asked: Asked, path: str, dice: Dice) -> Drawn:
        drawn = Drawn(asked, path)
        self._read(drawn, asked.scale, asked.modifier, dice)
        return drawn

    def _read(self, drawn: Drawn, scale: Scale, modifier: int | None, dice: Dice) -> None:
        drawn.shown.append(shown := _total(scale.dice, drawn, dice))
        total, added = shown + (modifier or 0), signed(modifier) if modifier else ""
        drawn.totals.append(f"{lettered(scale.dice)}{added}: {decimal(total)}")
        every = zip(scale.rows, scale.bands(modifier), scale.printed, strict=True)
        rows = [
            (row, printed) for row, bands, printed in every if any(b.holds(shown) for b in bands)
        ]
        if not rows:
            says = tr("No row covers {total}. The table has a gap there.", total=decimal(total))
            drawn.doubts.append(says)
        elif len(rows) > 1:
            says = tr_n(
                "{n} row covers {total}, so each is shown.",
                "{n} rows cover {total}, so each is shown.",
                len(rows),
                total=decimal(total),
            )
            drawn.doubts.append(says)
        elif not any(band.holds(total) for band in rows[0][1]):
            says = tr("{total} is off the table, so this is the nearest row.", total=decimal(total))
            drawn.doubts.append(says)
        for gives in (row.gives for row, _ in rows):
            if isinstance(gives, Scale) and not self.plainly:
                self._read(drawn, gives, None, dice)
                continue
            for entry in [gives] if isinstance(gives, int) else gives.entries():
                drawn.entries.append(entry)
                drawn.found += [
                    self._cell(c, entry, drawn, dice) for c in cells_of(drawn.asked, entry)
                ]

    def _cell(self, cell: Cell, entry: int, drawn: Drawn, dice: Dice) -> Found:
        counts: list[int] = []

        def counted(tag: Tag) -> Piece:
            if not (tag.is_counted or (self.plainly and tag.dice)):
                return tag
            counts.append(_total(tag.dice, drawn, dice))
            return f"{decimal(counts[-1])} ({tag.dice if self.is_saved else lettered(tag.dice)})"

        def times(lead: Lead) -> int:
            if lead.among is not None:
                return counts[lead.among]
            if lead.times.isdigit():
                return int(lead.times)
            total = _total(lead.times, drawn, dice)
            drawn.totals.append(f"{lettered(lead.times)}: {decimal(total)}")
            return total

        pieces, columns = changed(cell.pieces, counted), drawn.asked.table.columns
        leads = () if self.plainly else cell.leads
        asks = [(lead, times(lead)) for lead in leads]
        return Found(columns[cell.column] if len(columns) > 1 else "", pieces, entry, asks)


def cells_of(asked: Asked, entry: int) -> list[Cell]:
    """The cells of an entry that are asked for."""
    return [cell for cell in asked.table.entries[entry] if asked.column in (None, cell.column)]


def usual_rolls(table: TableModel) -> list[Asked]:
    """What is rolled on a table that is reached by a link."""
    return [
        Asked(table, scale, table.usual_modifier, column)
        for scale in table.usual
        for column in (table.columns_on(scale) if table.by_column else [None])
    ]


def rolls_on(table: TableModel, lead: Lead) -> list[Asked]:
    """What is rolled on the table that a lead names."""
    if lead.scale is None:
        return usual_rolls(table)
    return [Asked(table, table.scales[lead.scale], table.usual_modifier, lead.column)]


def next_rolls(lead: Lead, asked: Asked, tables: LinkedTables) -> list[Asked]:
    """What a lead rolls each time."""
    return [
        each._replace(
            modifier=(each.modifier or 0) + lead.modifier if lead.modifier else each.modifier,
            ignored=lead.ignored or each.ignored,
        )
        for each in (rolls_on(tables[lead.table], lead) if lead.table else [asked])
    ]


def skipped_by(lead: Lead, entry: int, asked: Asked) -> list[int]:
    """The entry that a lead passes over, so long as there is another."""
    is_skipped = not lead.table and (lead.skips or lead.differ)
    return [entry] if is_skipped and _possible(asked) - {entry} else []


def _why_stopped(depth: int) -> str:
    if depth == MAX_DEPTH:
        return tr("Tables lead to tables only {n} deep, so this stops here.", n=MAX_DEPTH)
    return tr("A roll stops after {n} further results.", n=MAX_CHAINED)


def _possible(asked: Asked) -> set[int]:
    return {entry for entry, chance in asked.chances().items() if chance}


def _total(expression: str, drawn: Drawn, dice: Dice) -> int:
    rolled = roll(expression, dice=dice)
    drawn.faces += faces_of(rolled)
    return rolled.total
