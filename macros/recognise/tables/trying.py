"""Settles on one reading of a printed table: its shape, its dice, and what is amiss in it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

from macros.recognise.dice import OPT_OUT
from macros.recognise.phrases import Phrase
from macros.recognise.tables import naming
from macros.recognise.tables.attribute import OFF
from macros.recognise.tables.cells import Cell
from macros.recognise.tables.evidence import Header, kind_of
from macros.recognise.tables.gloss import glossed
from macros.recognise.tables.naming import Named
from macros.recognise.tables.printed import Printed
from macros.recognise.tables.shapes import Entry, Ranges, Shape, shapes_of
from rules_engine import Distribution, RulesError
from rules_engine.dice.bands import Band, holes, read_bands, stretched
from rules_engine.errors import quoted
from rules_engine.language import english
from rules_engine.tables.model import Row, Scale, chances_of
from rules_engine.words import decimal, listed

_RENUMBERED = (
    "Markdown numbers it from 1, where its dice start higher. "
    "To keep the numbers that you typed, add `sane_lists` to `markdown_extensions`."
)


@dataclass
class Reading:
    """What was made of a table. If it does not roll, it has no `scales`, and `refusal` says why."""

    shape: Shape | None = None
    scales: list[Scale] = field(default_factory=list)
    entries: dict[Entry, int] = field(default_factory=dict)
    named: list[Named] = field(default_factory=list)
    modifier: str = ""
    faults: list[tuple[Cell, str]] = field(default_factory=list)
    refusal: str = ""

    @property
    def says(self) -> str:
        """Its dice and where they came from, or why it has none."""
        if not self.scales:
            return f"Does not roll. {self.refusal}"
        sources = {
            f"{english(listed(each.dice, 'or'))}, from {each.origin}": 0 for each in self.named
        }
        kind = self.shape.kind if self.shape else ""
        added = f", plus {quoted(self.modifier)}" if self.modifier else ""
        return f"Rolls {('; then ' if kind in ('grid', 'levels') else '; ').join(sources)}{added}."


class _Refused(Exception):
    """Carries the reason that a shape does not roll, or nothing if it does not look random."""


def read_table(printed: Printed, phrases: list[Phrase], *, is_sure: bool) -> Reading | None:
    """Read a table, or give None if it does not look random. One that `is_sure` rolls if it can."""
    if (printed.attribute or "").lower() in OFF:
        return Reading(refusal="It is marked not to.")
    if naming.is_renumbered(printed, phrases):
        return Reading(refusal=_RENUMBERED)
    readings, halves = [], None
    for shape in shapes_of(printed):
        halves = shape if shape.runs_on else halves
        try:
            readings.append(reading := _Reader(printed, shape, phrases, is_sure).read())
        except _Refused as refused:
            readings += [Reading(shape, refusal=reason) for reason in refused.args]
        else:
            if halves and shape.kind == "plain" and reading.named[0].origin == naming.SPAN:
                readings[-1] = Reading(halves, refusal=_why_no_halves(halves))
            elif not reading.faults:
                return reading
    rolling = [reading for reading in readings if reading.scales]
    if rolling:
        return min(rolling, key=lambda reading: len(reading.faults))
    return readings[-1] if readings else _without_ranges(printed, phrases)


def _without_ranges(printed: Printed, phrases: list[Phrase]) -> Reading | None:
    head, *rows = (row[0] for row in printed.rows)
    is_numbered = rows and all(cell.text[:1].isdigit() for cell in rows)
    named = naming.named_in(head.text, "", phrases) if is_numbered else None
    if not (printed.attribute or named or naming.whole_header(head.text)) or _opts_out(head):
        return None
    faults = [(cell, _why_no_range(cell)) for cell in rows if cell.text]
    return Reading(faults=faults, refusal=faults[0][1] if faults else "It has no rows.")


def _why_no_halves(halves: Shape) -> str:
    keys = [cell for cell, _ in halves.scales[0].rows]
    return (
        f"Its numbers run on across its columns, from {keys[0].text} to {keys[-1].text}, and fit "
        "no dice. Look for a missing row, or name its dice in its first header."
    )


def _why_no_range(cell: Cell) -> str:
    try:
        read_bands(cell.text)
    except RulesError as error:
        return str(error)
    return f"{quoted(cell.text)} is not a range."


def _opts_out(head: Cell) -> bool:
    inside = [head.element, *head.element.descendants()] if head.element else []
    is_escaped = re.search(r"(?<!\w)\\\w", head.text)
    return bool(is_escaped) or any(e.tag == "code" or e.has_class(OPT_OUT) for e in inside)


class _Reader:
    def __init__(
        self, printed: Printed, shape: Shape, phrases: list[Phrase], is_sure: bool
    ) -> None:
        self.printed, self.shape, self.phrases = printed, shape, phrases
        self.is_sure = is_sure or printed.attribute is not None
        self.reading = Reading(shape)

    def read(self) -> Reading:
        reading, kind = self.reading, self.shape.kind
        for ranges in self.shape.scales:
            named = self._named(ranges)
            first, *others = named.dice
            alternatives = [first] if kind == "grid" else self._distinct(named.dice, ranges)
            reading.named.append(named._replace(dice=alternatives))
            reading.modifier = reading.modifier or named.modifier
            case = ranges.head.text if named.origin.endswith(("above", "rows")) else named.words
            if kind == "apart":
                case = self._first_column(ranges)
            for dice in alternatives:
                own = [named.labels.get(dice, ""), dice] if others else []
                name = " ".join([case] * (len(self.shape.scales) > 1) + own)
                reading.scales.append(
                    self._scale(name.strip(), dice, ranges, (others or [first])[0])
                )
            reading.faults += [(cell, _why_no_range(cell)) for cell in ranges.strays]
            if not reading.modifier and self._is_out_of_reach(reading.scales[-len(alternatives) :]):
                reading.modifier = naming.MODIFIER
        keys = (cell.text.lower() for ranges in self.shape.scales for cell, _ in ranges.rows)
        if reading.modifier and any(key.startswith("nat") for key in keys):
            raise _Refused("It mixes natural rolls with totals that have a modifier.")
        reading.faults = list(dict.fromkeys(reading.faults))
        # Read across, a column of dice and a few prices can look like a faulty table.
        is_unusual = kind in ("cases", "apart", "grid") and not self._all_named()
        is_stat = self.shape.is_turned and ranges.head is not self.shape.head[0]
        if (reading.faults and is_unusual) or (is_stat and (reading.faults or reading.modifier)):
            raise _Refused
        return reading

    def _all_named(self) -> bool:
        return all(named.origin.endswith(("header", "row")) for named in self.reading.named)

    def _first_column(self, ranges: Ranges) -> str:
        entry = ranges.rows[0][1]
        return self.shape.columns[entry.cells[0][0]] if isinstance(entry, Entry) else ""

    def _named(self, ranges: Ranges) -> Named:
        printed, head, rows = self.printed, ranges.head, [cell.bands for cell, _ in ranges.rows]
        if not rows:
            raise _Refused
        if printed.attribute is not None:
            named = naming.named_in(printed.attribute, "its attribute", self.phrases)
            own = naming.named_in(head.text, "", self.phrases)
            words = own.words if own else head.text
            named = (named or Named([printed.attribute], "its attribute"))._replace(words=words)
            return self._for_grid(named, ranges) if self.shape.kind == "grid" else named
        if _opts_out(head):
            raise _Refused("Its first header is marked as plain text.")
        kind = kind_of(head.text)
        if kind is Header.LOOKED_UP and not self.is_sure:
            raise self._look_up(rows, f"{quoted(head.text)} is looked up, not rolled.")
        in_thead = head.element and any(e.tag == "thead" for e in head.element.ancestors())
        named = naming.in_header(
            head.text, "the header" if in_thead else "the first row", self.phrases
        )
        if self.shape.kind == "grid":
            return self._for_grid(named, ranges)
        if named:
            if self.shape.kind == "halves" and self._is_whole(named, ranges):
                raise _Refused
            return named
        if self.shape.kind == "cases":
            return self._for_case(ranges, rows)
        found = naming.from_surroundings(kind, rows, ranges.results, printed, self.phrases)
        is_guess = found and found.origin == naming.SPAN and not head.text
        if is_guess and self.shape.is_turned and not naming.has_spans(rows):
            raise _Refused
        if found and found.origin == naming.SPAN and (other := naming.against_span(printed, rows)):
            says = f"The words above it describe other dice than {found.dice[0]}: {quoted(other)}."
            raise _Refused(f"{says} To roll it, name its dice in its first header.")
        if not found:
            raise self._look_up(rows, "Nothing says that it is rolled with dice that fit its rows.")
        return found

    def _for_grid(self, corner: Named | None, ranges: Ranges) -> Named:
        down = [cell.bands for cell, _ in ranges.rows]
        across = [cell.bands for cell in self.shape.head[1:]]
        kind = kind_of(ranges.head.text)
        if named := naming.for_grid(corner, kind, (down, across), self.printed) or corner:
            return named
        if kind is Header.ROLL and (dice := naming.spanned(down, is_sure=True)):
            return Named([dice], naming.SPAN)
        raise _Refused

    def _for_case(self, ranges: Ranges, rows: Sequence[Sequence[Band]]) -> Named:
        """The dice of a case whose header is only its name."""
        earlier = self.reading.named[:1]
        if earlier and earlier[0].origin.endswith(("header", "row")):
            # Beside a bare “d6”, a column of ranges is more likely a number of monsters.
            if not earlier[0].words:
                raise _Refused
            return earlier[0]._replace(words=ranges.head.text)
        # A case may have one row that is always rolled.
        rows = [*rows, *rows] if len(rows) == 1 else rows
        if found := naming.from_surroundings(
            Header.BLANK, rows, ranges.results, self.printed, self.phrases
        ):
            return found
        raise _Refused

    def _look_up(self, rows: Sequence[Sequence[Band]], reason: str) -> _Refused:
        """A refusal, which is worth listing only if the table might be taken for a random one."""
        attribute = f'{{dice="{naming.suggested(rows)}"}}'
        if self.printed.is_list:
            near = (words for words in self.printed.above if words.is_near)
            is_hinted = any(re.search(r"(?i)roll|random", glossed(w.text)) for w in near)
            named = [naming.named_in(w.text, "", self.phrases) for w in self.printed.above[:1]]
            advice = f"To roll it, add {attribute} to the line above it."
            is_label = any(each and len(each.words) < 30 for each in named)
            looks_random = any(named) and (is_hinted or is_label)
            return _Refused(f"{reason} {advice}") if looks_random else _Refused()
        starts_low = min(band.low for row in rows for band in row) <= 3
        is_odd = self.shape.is_turned or self.shape.kind != "plain" or len(rows) < 2
        in_order = all(a[-1].high < b[0].low for a, b in pairwise(rows))
        looks_random = starts_low and in_order and not is_odd
        advice = f"To roll it, name its dice in its first header, or add {attribute} there."
        return _Refused(f"{reason} {advice}") if looks_random else _Refused()

    def _is_whole(self, named: Named, ranges: Ranges) -> bool:
        """Whether the first half covers the dice by itself, so that the rest are only numbers."""
        firsts = {id(row[0]) for row in self.printed.rows}
        rows = [cell.bands for cell, _ in ranges.rows if id(cell) in firsts]
        is_repeated = sum(cell.text == ranges.head.text for cell in self.shape.head) > 1
        return bool(rows) and not is_repeated and not any(holes(rows, self._odds(named.dice[0])))

    def _distinct(self, dice: Sequence[str], ranges: Ranges) -> list[str]:
        rows = [cell.bands for cell, _ in ranges.rows]
        distinct: dict[object, str] = {}
        for each in (naming.with_digits(each, rows) for each in dice):
            distinct.setdefault(tuple(self._odds(each).ways.items()), each)
        return list(distinct.values())

    def _odds(self, dice: str) -> Distribution:
        try:
            return chances_of(dice)
        except RulesError as error:
            raise _Refused(f"{quoted(dice)} cannot be rolled. {error}") from error

    def _scale(self, name: str, dice: str, ranges: Ranges, next_dice: str) -> Scale:
        chances, cells = self._odds(dice), [cell for cell, _ in ranges.rows]
        texts = _with_zero_as_top(cells, chances)
        rows = []
        for text, (_, gives) in zip(texts, ranges.rows, strict=True):
            if isinstance(gives, Entry):
                rows.append(
                    Row(text, self.reading.entries.setdefault(gives, len(self.reading.entries)))
                )
            else:
                rows.append(Row(text, self._second_level(gives, next_dice)))
        scale = Scale(name, dice, rows)
        bands = stretched(scale.printed) if self.reading.modifier else scale.printed
        faults = [(cells[index], says) for index, says in holes(bands, chances)]
        is_sure = self.is_sure or (
            naming.whole_header(ranges.head.text) and not self.shape.is_turned
        )
        if faults and not is_sure and not _is_mostly_sound(bands, chances):
            reason = f"Its rows do not fit {dice}. {faults[0][1]}"
            is_usual = self.shape.kind == "plain" and not self.shape.is_turned
            raise _Refused(reason) if is_usual else _Refused()
        self.reading.faults += faults
        return scale

    def _second_level(self, ranges: Ranges, same: str) -> Scale:
        rows = [cell.bands for cell, _ in ranges.rows]
        named = naming.in_header(ranges.head.text, "the header", self.phrases)
        if self.shape.kind == "grid":
            if any(holes(rows, self._odds(same))) or self._is_past(rows, self._odds(same)):
                raise _Refused
            named = Named([same], self.reading.named[-1].origin)
        elif not named:
            if not (dice := naming.spanned(rows, is_sure=True)):
                raise _Refused
            named = Named([dice], naming.SPAN)
        self.reading.named += [] if named in self.reading.named[1:] else [named]
        self.reading.faults += [(cell, _why_no_range(cell)) for cell in ranges.strays]
        return self._scale("", named.dice[0], ranges, "")

    def _is_out_of_reach(self, scales: Sequence[Scale]) -> bool:
        """Whether some row cannot come up unless something is added to the dice."""
        reaches = [self._odds(scale.dice) for scale in scales]
        return any(all(self._is_past([row], odds) for odds in reaches) for row in scales[0].printed)

    @staticmethod
    def _is_past(rows: Sequence[Sequence[Band]], chances: Distribution) -> bool:
        low, high = min(chances), max(chances)
        is_past = any(band.high < low or band.low > high for band in chain(*rows))
        return is_past and not chances.open_ended


def _is_mostly_sound(rows: Sequence[Sequence[Band]], chances: Distribution) -> bool:
    bands = list(chain(*rows))
    once = sum(sum(band.holds(total) for band in bands) == 1 for total in chances)
    return 2 * once >= len(chances)


def _with_zero_as_top(cells: Sequence[Cell], chances: Distribution) -> list[str]:
    """The ranges, with the 0 or 00 that a d10 or a d100 shows for its highest face put right."""
    top = max(chances)
    has_top = any(band.holds(top) for cell in cells for band in cell.bands)
    if top not in (10, 100) or len(chances) != top or has_top:
        return [cell.range for cell in cells]
    return [
        cell.range
        if all(low for low, _ in cell.bands)
        else ", ".join(
            [*(f"{max(low, 1)}-{high}" for low, high in cell.bands if high), decimal(top)]
        )
        for cell in cells
    ]
