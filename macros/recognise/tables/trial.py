"""Tries each shape of a printed table with its dice. The first with no gap or overlap wins."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

from macros.recognise.dice import OPT_OUT
from macros.recognise.phrases import Phrase
from macros.recognise.tables import named_dice
from macros.recognise.tables.attribute import OFF
from macros.recognise.tables.cells import Cell
from macros.recognise.tables.evidence import Header, kind_of
from macros.recognise.tables.gloss import glossed
from macros.recognise.tables.named_dice import NamedDice
from macros.recognise.tables.printed import Origin, Printed
from macros.recognise.tables.shapes import Entry, Layout, Ranges, Shape, shapes_of
from rules_engine import Distribution, RulesError
from rules_engine.dice.bands import Band, holes, read_bands, stretched
from rules_engine.dice.range_words import in_english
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
    """A shape that rolls. `entries` numbers its results, and `faults` has any gaps and overlaps."""

    shape: Shape
    scales: list[Scale] = field(default_factory=list)
    entries: dict[Entry, int] = field(default_factory=dict)
    named: list[NamedDice] = field(default_factory=list)
    modifier: str = ""
    faults: list[tuple[Cell, str]] = field(default_factory=list)

    @property
    def summary(self) -> str:
        """Its dice, where they were found, and its first faults."""
        sources = (f"{english(listed(e.dice, 'or'))}, from {e.origin.value}" for e in self.named)
        between = "; then " if self.shape.layout in (Layout.GRID, Layout.LEVELS) else "; "
        added = f", plus {quoted(self.modifier)}" if self.modifier else ""
        rolls = f"Rolls {between.join(dict.fromkeys(sources))}{added}."
        return " ".join([rolls, *(says for _, says in self.faults[:3])])


@dataclass
class Refusal(Exception):
    """Why a shape does not roll. One that does not even look random has no reason."""

    reason: str = ""
    faults: Sequence[tuple[Cell, str]] = ()
    is_turned_off: bool = False

    @property
    def summary(self) -> str:
        """The reason, for a list of tables."""
        return f"Does not roll. {self.reason}"


def read_table(
    printed: Printed, phrases: list[Phrase], *, is_sure: bool
) -> Reading | Refusal | None:
    """Read a table, or give None if it does not look random. One that `is_sure` rolls if it can."""
    if (printed.attribute or "").lower() in OFF:
        return Refusal("It is marked not to.", is_turned_off=True)
    if named_dice.is_renumbered(printed, phrases):
        return Refusal(_RENUMBERED)
    faulty, refused, halves = list[Reading](), None, None
    for shape in shapes_of(printed):
        halves = shape if shape.runs_on else halves
        try:
            reading = _Trial(printed, shape, phrases, is_sure).read()
        except Refusal as refusal:
            refused = refusal if refusal.reason else refused
            continue
        if halves and shape.layout is Layout.PLAIN and reading.named[0].origin is Origin.SPAN:
            refused = Refusal(_why_no_halves(halves))
        elif reading.faults:
            faulty.append(reading)
        else:
            return reading
    best = min(faulty, key=lambda reading: len(reading.faults), default=None)
    return best or refused or _without_ranges(printed, phrases)


def _without_ranges(printed: Printed, phrases: list[Phrase]) -> Refusal | None:
    head, *rows = (row[0] for row in printed.rows)
    is_numbered = rows and all(cell.text[:1].isdigit() for cell in rows)
    named = named_dice.named_in(head.text, phrases) if is_numbered else None
    if not (printed.attribute or named or named_dice.whole_header(head.text)) or _opts_out(head):
        return None
    faults = [(cell, _why_no_range(cell)) for cell in rows if cell.text]
    return Refusal(faults[0][1] if faults else "It has no rows.", faults)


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


class _Trial:
    """Reads one shape of a table, or raises a `Refusal`."""

    def __init__(
        self, printed: Printed, shape: Shape, phrases: list[Phrase], is_sure: bool
    ) -> None:
        self.printed, self.shape, self.phrases = printed, shape, phrases
        self.is_sure = is_sure or printed.attribute is not None
        self.reading = Reading(shape)

    def read(self) -> Reading:
        reading, layout = self.reading, self.shape.layout
        for ranges in self.shape.scales:
            named = self._named(ranges)
            first, *others = named.dice
            alternatives = [first] if layout is Layout.GRID else self._distinct(named.dice, ranges)
            reading.named.append(named._replace(dice=alternatives))
            reading.modifier = reading.modifier or named.modifier
            is_own = named.origin.is_in_table or named.origin is Origin.ATTRIBUTE
            case = named.words if is_own else ranges.head.text
            if layout is Layout.APART:
                case = self._first_column(ranges)
            for dice in alternatives:
                own = [named.labels.get(dice, ""), dice] if others else []
                name = " ".join([case] * (len(self.shape.scales) > 1) + own)
                reading.scales.append(
                    self._scale(name.strip(), dice, ranges, (others or [first])[0])
                )
            reading.faults += [(cell, _why_no_range(cell)) for cell in ranges.strays]
            if not reading.modifier and self._is_out_of_reach(reading.scales[-len(alternatives) :]):
                reading.modifier = named_dice.MODIFIER
        keys = (cell.text.lower() for ranges in self.shape.scales for cell, _ in ranges.rows)
        if reading.modifier and any(key.startswith("nat") for key in keys):
            raise Refusal("It mixes natural rolls with totals that have a modifier.")
        reading.faults = list(dict.fromkeys(reading.faults))
        # Read across, a column of dice and a few prices can look like a faulty table.
        are_named = all(named.origin.is_in_table for named in reading.named)
        is_unusual = layout in (Layout.CASES, Layout.APART, Layout.GRID) and not are_named
        is_stat = self.shape.is_turned and ranges.head is not self.shape.head[0]
        if (reading.faults and is_unusual) or (is_stat and (reading.faults or reading.modifier)):
            raise Refusal
        return reading

    def _first_column(self, ranges: Ranges) -> str:
        entry = ranges.rows[0][1]
        return self.shape.columns[entry.cells[0][0]] if isinstance(entry, Entry) else ""

    def _named(self, ranges: Ranges) -> NamedDice:
        printed, head, rows = self.printed, ranges.head, [cell.bands for cell, _ in ranges.rows]
        if not rows:
            raise Refusal
        if printed.attribute is not None:
            named = named_dice.named_in(printed.attribute, self.phrases, Origin.ATTRIBUTE)
            own = named_dice.named_in(head.text, self.phrases)
            words = own.words if own else head.text
            named = (named or NamedDice([printed.attribute], Origin.ATTRIBUTE))._replace(
                words=words
            )
            return self._for_grid(named, ranges) if self.shape.layout is Layout.GRID else named
        if _opts_out(head):
            raise Refusal("Its first header is marked as plain text.", is_turned_off=True)
        kind = kind_of(head.text)
        if kind is Header.LOOKED_UP and not self.is_sure:
            raise self._look_up(rows, f"{quoted(head.text)} is looked up, not rolled.")
        in_thead = head.element and any(e.tag == "thead" for e in head.element.ancestors())
        named = named_dice.in_header(
            head.text, self.phrases, Origin.HEADER if in_thead else Origin.FIRST_ROW
        )
        if self.shape.layout is Layout.GRID:
            return self._for_grid(named, ranges)
        if named:
            if self.shape.layout is Layout.HALVES and self._is_whole(named, ranges):
                raise Refusal
            return named
        if self.shape.layout is Layout.CASES:
            return self._for_case(ranges, rows)
        found = named_dice.from_surroundings(kind, rows, ranges.results, printed, self.phrases)
        if not found:
            raise self._look_up(rows, "Nothing says that it is rolled with dice that fit its rows.")
        if found.origin is Origin.SPAN:
            if self.shape.is_turned and not (head.text or named_dice.has_spans(rows)):
                raise Refusal
            if other := named_dice.against_span(printed, rows):
                says = f"The words above it describe other dice than {found.dice[0]}"
                advice = "To roll it, name its dice in its first header."
                raise Refusal(f"{says}: {quoted(other)}. {advice}")
        return found

    def _for_grid(self, corner: NamedDice | None, ranges: Ranges) -> NamedDice:
        down = [cell.bands for cell, _ in ranges.rows]
        across = [cell.bands for cell in self.shape.head[1:]]
        kind = kind_of(ranges.head.text)
        if named := named_dice.for_grid(corner, kind, (down, across), self.printed) or corner:
            return named
        if kind is Header.ROLL and (dice := named_dice.spanned(down, is_sure=True)):
            return NamedDice([dice], Origin.SPAN)
        raise Refusal

    def _for_case(self, ranges: Ranges, rows: Sequence[Sequence[Band]]) -> NamedDice:
        """The dice of a case whose header is only its name."""
        earlier = self.reading.named[:1]
        if earlier and earlier[0].origin.is_in_table:
            # Beside a bare “d6”, a column of ranges is more likely a number of monsters.
            if not earlier[0].words:
                raise Refusal
            return earlier[0]._replace(words=ranges.head.text)
        # A case may have one row that is always rolled.
        rows = [*rows, *rows] if len(rows) == 1 else rows
        if found := named_dice.from_surroundings(
            Header.BLANK, rows, ranges.results, self.printed, self.phrases
        ):
            return found
        raise Refusal

    def _look_up(self, rows: Sequence[Sequence[Band]], reason: str) -> Refusal:
        """A refusal, which is worth listing only if the table might be taken for a random one."""
        attribute = f'{{dice="{named_dice.suggested(rows)}"}}'
        if self.printed.is_list:
            near = (words for words in self.printed.above if words.is_near)
            is_hinted = any(re.search(r"(?i)roll|random", glossed(w.text)) for w in near)
            named = [named_dice.named_in(w.text, self.phrases) for w in self.printed.above[:1]]
            advice = f"To roll it, add {attribute} to the line above it."
            is_label = any(each and len(each.words) < 30 for each in named)
            looks_random = any(named) and (is_hinted or is_label)
            return Refusal(f"{reason} {advice}") if looks_random else Refusal()
        starts_low = min(band.low for row in rows for band in row) <= 3
        is_odd = self.shape.is_turned or self.shape.layout is not Layout.PLAIN or len(rows) < 2
        in_order = all(a[-1].high < b[0].low for a, b in pairwise(rows))
        looks_random = starts_low and in_order and not is_odd
        advice = f"To roll it, name its dice in its first header, or add {attribute} there."
        return Refusal(f"{reason} {advice}") if looks_random else Refusal()

    def _is_whole(self, named: NamedDice, ranges: Ranges) -> bool:
        """Whether the first half covers the dice by itself, so that the rest are only numbers."""
        firsts = {id(row[0]) for row in self.printed.rows}
        rows = [cell.bands for cell, _ in ranges.rows if id(cell) in firsts]
        is_repeated = sum(cell.text == ranges.head.text for cell in self.shape.head) > 1
        return bool(rows) and not is_repeated and not any(holes(rows, self._odds(named.dice[0])))

    def _distinct(self, dice: Sequence[str], ranges: Ranges) -> list[str]:
        rows = [cell.bands for cell, _ in ranges.rows]
        distinct: dict[object, str] = {}
        for each in (named_dice.with_digits(each, rows) for each in dice):
            distinct.setdefault(tuple(self._odds(each).ways.items()), each)
        return list(distinct.values())

    def _odds(self, dice: str) -> Distribution:
        try:
            return chances_of(dice)
        except RulesError as error:
            raise Refusal(f"{quoted(dice)} cannot be rolled. {error}") from error

    def _scale(self, name: str, dice: str, ranges: Ranges, next_dice: str) -> Scale:
        chances, cells = self._odds(dice), [cell for cell, _ in ranges.rows]
        texts = map(in_english, _with_zero_as_top(cells, chances))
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
            named_dice.whole_header(ranges.head.text) and not self.shape.is_turned
        )
        if faults and not is_sure and not _is_mostly_sound(bands, chances):
            reason = f"Its rows do not fit {dice}. {faults[0][1]}"
            is_usual = self.shape.layout is Layout.PLAIN and not self.shape.is_turned
            raise Refusal(reason) if is_usual else Refusal()
        self.reading.faults += faults
        return scale

    def _second_level(self, ranges: Ranges, same: str) -> Scale:
        rows = [cell.bands for cell, _ in ranges.rows]
        named = named_dice.in_header(ranges.head.text, self.phrases, Origin.HEADER)
        if self.shape.layout is Layout.GRID:
            if any(holes(rows, self._odds(same))) or self._is_past(rows, self._odds(same)):
                raise Refusal
            named = NamedDice([same], self.reading.named[-1].origin)
        elif not named:
            if not (dice := named_dice.spanned(rows, is_sure=True)):
                raise Refusal
            named = NamedDice([dice], Origin.SPAN)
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
