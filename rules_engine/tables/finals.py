"""The chance of each final result of a table whose rows lead to other tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules_engine import odds, require
from rules_engine.language import tr
from rules_engine.tables.linked import LinkedTables
from rules_engine.tables.model import Lead
from rules_engine.tables.rich_text import text_of
from rules_engine.tables.rolling import MAX_DEPTH, Asked, cells_of, next_rolls, skipped_by

# By the title of its table and its words, the chance that a result comes up at least once.
Finals = dict[tuple[str, str], Fraction]
# Powers of powers would make fractions of a million digits.
_FINEST = 10**15
_MOST_WORK = 200_000


def final_chances(rolls: Sequence[Asked], tables: LinkedTables) -> Finals:
    """The chances for some rolls that are made together."""
    working = _Working(tables)
    return _any([working.of_roll(asked, 0) for asked in rolls])


class _Working:
    def __init__(self, tables: LinkedTables) -> None:
        self.tables, self.work = tables, 0
        self.known: dict[tuple[object, ...], Finals] = {}

    def of_roll(self, asked: Asked, depth: int, skipped: Sequence[int] = ()) -> Finals:
        key = (id(asked.scale), asked.modifier, asked.column, asked.ignored, depth, *skipped)
        if key not in self.known:
            chances = _left(asked.chances(), skipped).items()
            self.known[key] = self.mixed([(p, self.of_entry(asked, e, depth)) for e, p in chances])
        return self.known[key]

    def of_entry(self, asked: Asked, entry: int, depth: int) -> Finals:
        cells = cells_of(asked, entry)
        leads = [lead for cell in cells for lead in cell.leads if not lead.is_offered]
        words = " · ".join(text_of(cell.pieces) for cell in cells)
        if not leads or depth == MAX_DEPTH:
            return {(asked.table.title, words): Fraction(1)}
        results, nothing = [], Fraction(1)
        for lead in leads:
            share = Fraction(*lead.chance) if lead.chance else Fraction(1)
            results.append(self.mixed([(share, self.of_lead(lead, asked, entry, depth + 1))]))
            nothing *= 1 - share
        missed = tr("{row} (it does not come up)", row=words)
        return _any(results) | ({(asked.table.title, missed): nothing} if nothing else {})

    def of_lead(self, lead: Lead, asked: Asked, entry: int, depth: int) -> Finals:
        rolls = [(e, skipped_by(lead, entry, e)) for e in next_rolls(lead, asked, self.tables)]
        once = _any([self.of_roll(each, depth, skipped) for each, skipped in rolls])
        cases = [
            (
                chance,
                _any([self.of_different(each, times, depth, skipped) for each, skipped in rolls])
                if lead.differ
                else {name: 1 - (1 - q) ** max(times, 0) for name, q in once.items()},
            )
            for times, chance in odds(lead.times).items()
        ]
        return {name: p.limit_denominator(_FINEST) for name, p in self.mixed(cases).items()}

    def of_different(self, asked: Asked, times: int, depth: int, skipped: Sequence[int]) -> Finals:
        """Several rolls, of which no two give the same entry."""
        chances = _left(asked.chances(), skipped)
        hands = {frozenset[int](): Fraction(1)}
        for _ in range(min(times, len(chances))):
            self.spend(len(hands) * len(chances))
            before, hands = hands, {}
            for hand, chance in before.items():
                share = chance / (1 - sum(chances[entry] for entry in hand))
                for entry in chances.keys() - hand:
                    hands[hand | {entry}] = hands.get(hand | {entry}, 0) + share * chances[entry]
        gives = {entry: self.of_entry(asked, entry, depth) for entry in chances}
        return self.mixed([(p, _any([gives[e] for e in sorted(h)])) for h, p in hands.items()])

    def mixed(self, cases: Sequence[tuple[Fraction, Finals]]) -> Finals:
        """The chances when just one of some cases holds."""
        found: Finals = {}
        for share, case in cases:
            self.spend(len(case))
            for name, chance in case.items():
                found[name] = found.get(name, 0) + share * chance
        return found

    def spend(self, work: int) -> None:
        self.work += work
        require(self.work <= _MOST_WORK, tr("It can end in too many ways to list their chances."))


def _left(chances: Mapping[int, Fraction], skipped: Sequence[int]) -> dict[int, Fraction]:
    """The chance of each entry, when some are rolled again."""
    left = 1 - sum(chances[entry] for entry in skipped)
    return {entry: p / left for entry, p in chances.items() if p and entry not in skipped}


def _any(independent: Sequence[Finals]) -> Finals:
    found: Finals = {}
    for each in independent:
        for name, chance in each.items():
            found[name] = 1 - (1 - found[name]) * (1 - chance) if name in found else chance
    return found
