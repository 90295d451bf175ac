"""Makes a roll's changes to a character, in place of any that the same roll made before."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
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
    # What a threshold did may hang on any shift, so then all are made again from the start.
    has_crossed = any(each.asked == _CROSSED for each in earlier)
    standing = {e.key: e for e in earlier if e.asked == asked.get(e.key) and not has_crossed}
    undone = {each.key: _amount(each.by) for each in earlier if each.key not in standing}
    start = {name: before.own(name) - undone.get(name, 0) for name in sheet.numbers}
    wanted = {name: start[name] for name in undone if name in start}
    unrolled = before.changed(wanted) if has_crossed else before
    for name, shift in shifts.items():
        if name in start and name not in standing:
            wanted[name] = shift.amount + (0 if shift.is_outright else start[name])
    asked_for = before.changed(wanted)
    after, crossings = crossed(unrolled, asked_for)
    # A track also moves when its maximum is lowered.
    names = dict.fromkeys([*wanted, *(n for n, e in sheet.numbers.items() if after.entry(e, n))])
    changed = [name for name in names if after.own(name) != before.own(name)]
    by_threshold = [name for name in names if after.own(name) != asked_for.own(name)]
    moved = dict(standing)
    for name in dict.fromkeys([*wanted, *changed, *by_threshold]):
        if name in by_threshold or name not in standing:
            by = after.own(name) - start[name] + (_amount(moved[name].by) if name in moved else 0)
            cause = _CROSSED if name in by_threshold else asked.get(name, "")
            moved[name] = Moved(name, str(storable(by)), cause)
    if has_crossed:
        crossings = [each._replace(changes=[]) for each in crossings if each.words]
    changes = (after if has_crossed else asked_for).changes_from(before, names)
    return Shifted(after, tuple(moved.values()), changes, crossings)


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
