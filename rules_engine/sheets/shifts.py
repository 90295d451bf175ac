"""Makes a roll's changes to a character, in place of any that the same roll made before."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules_engine import RulesError
from rules_engine.rules.amounts import Amount, exact, storable
from rules_engine.rules.play import Play
from rules_engine.sheets.characters import Moved
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.thresholds import Crossing, crossed
from rules_engine.tools.state.records import DAMAGED

_AMOUNT = r"-?[0-9]{1,30}(?:/[1-9][0-9]{0,30})?"
# In the place of a shift, for a number that a threshold has moved.
_CROSSED = "threshold"


class Shift(NamedTuple):
    """What a roll asks of one number: to move by an amount, or to become it outright."""

    amount: Amount
    is_outright: bool = False

    def __str__(self) -> str:
        return f"{'to' if self.is_outright else 'by'} {self.amount}"


Shifts = Mapping[str, Shift]


class Shifted(NamedTuple):
    """A character after a roll, all that the roll has moved, and what its latest step has done."""

    reading: Reading
    moved: tuple[Moved, ...]
    changes: list[str]
    crossings: list[Crossing]


def shifts_of(play: Play, saved_as: Mapping[str, str]) -> Shifts:
    """All that a roll asks of a character, by the names that their sheet has for the rule's."""
    outright = {each.name for each in play.sets if each.name not in each.formula.names}
    before, after = play.given.numbers, play.changes
    shifts: dict[str, Shift] = {}
    for name in dict.fromkeys(each.name for each in play.sets if each.name in after):
        if key := saved_as.get(name):
            # Two of a rule's names may stand for one field, and both changes count.
            so_far = shifts.get(key, Shift(0))
            if name in outright:
                shifts[key] = Shift(after[name], True)
            else:
                shifts[key] = so_far._replace(amount=so_far.amount + after[name] - before[name])
    return shifts


def shifted(before: Reading, shifts: Shifts, earlier: Sequence[Moved] = ()) -> Shifted:
    """Make a roll's shifts, taking back those of its `earlier` ones that it no longer asks for."""
    sheet, asked = before.sheet, {name: str(shift) for name, shift in shifts.items()}
    standing = _standing(earlier, asked)
    gone = [each for each in earlier if each not in standing]
    is_remade = any(each.asked == _CROSSED for each in gone)
    kept = {each.key for each in standing if each.asked != _CROSSED}
    start = {name: before.own(name) for name in sheet.numbers}
    for each in (each for each in gone if each.key in start):
        start[each.key] -= _amount(each.by)
    wanted = {each.key: start[each.key] for each in gone if each.key in start}
    base = _without_moves_elsewhere(before, gone)
    unrolled = [base.changed(wanted)] if is_remade else []
    for name, shift in shifts.items():
        if name in start and name not in kept:
            wanted[name] = shift.amount + (0 if shift.is_outright else start[name])
    asked_for = base.changed(wanted)
    after, crossings = crossed(before, asked_for, *unrolled)
    # A track also moves when its maximum is lowered.
    written = (n for n, each in sheet.numbers.items() if each.worded or after.entry(each, n))
    names = dict.fromkeys([*wanted, *written])
    moved = [
        Moved(name, str(storable(asked_for.own(name) - start[name])), asked.get(name, ""))
        for name in names
        if name not in kept and (name in wanted or asked_for.own(name) != start[name])
    ]
    moved += _moves(asked_for, after) if crossings else []
    if is_remade:
        crossings = [each._replace(changes=[]) for each in crossings if each.words]
    changes = (after if is_remade else asked_for).changes_from(before, names)
    return Shifted(after, (*standing, *moved), changes, crossings)


def _standing(earlier: Sequence[Moved], asked: Mapping[str, str]) -> list[Moved]:
    """What a threshold did may hang on any shift. So if one has changed, nothing stands."""
    same = [each for each in earlier if each.asked in (_CROSSED, asked.get(each.key))]
    has_changed = any(each.asked and each not in same for each in earlier)
    return [] if has_changed and any(each.asked == _CROSSED for each in same) else same


def _numbers(reading: Reading) -> Iterator[tuple[str, Reading, str]]:
    """Each number that a character has, after its key: its name, or else `rows:row:name`."""
    whole, seen = reading.whole, reading.sheet.numbers
    rows = (row for each in whole.sheet.fields.values() if each.parts for row in whole.rows(each))
    for scope in (whole, *rows):
        within, row = scope.sheet.within, scope.row.key if scope.row else ""
        is_in_sight = not scope.row or scope.row == reading.row
        for name, field in scope.sheet.numbers.items():
            if field.within == within:
                is_named = is_in_sight and seen.get(name) is field
                yield name if is_named else f"{within}:{row}:{name}", scope, name


def _moves(before: Reading, after: Reading) -> list[Moved]:
    """How far thresholds have moved each number, in any row."""
    was = {key: scope.own(name) for key, scope, name in _numbers(before)}
    moves = (
        (key, scope.own(name) - was[key]) for key, scope, name in _numbers(after) if key in was
    )
    return [Moved(key, str(storable(by)), _CROSSED) for key, by in moves if by]


def _without_moves_elsewhere(reading: Reading, moves: Sequence[Moved]) -> Reading:
    """Take back those moves that are out of a roll's own sight. A row may have gone since."""
    now = reading
    for each in (each for each in moves if each.key.count(":") == 2):
        within, row, name = each.key.split(":")
        with suppress(RulesError, KeyError):
            scope = now.of_row(within, row)
            now = scope.changed({name: scope.own(name) - _amount(each.by)})
    return now.as_read_by(reading)


def as_text(shifts: Shifts) -> str:
    """Shifts as an event holds them: `momentum to 2, stress by 1`."""
    return ", ".join(f"{name} {shift}" for name, shift in shifts.items())


def read_shifts(text: str) -> Shifts:
    """Read them from an event."""
    found = re.findall(r"(\w+) (to|by) ([^,]+)", text)
    return {name: Shift(_amount(amount), way == "to") for name, way, amount in found}


def _amount(text: str) -> Amount:
    if not re.fullmatch(_AMOUNT, text):
        raise RulesError(DAMAGED)
    return exact(text)
