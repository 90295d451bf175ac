"""Does what a sheet's thresholds say, once a change has brought a character to them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rules_engine import RulesError, TypedDice, require
from rules_engine.language import run_on, tr
from rules_engine.rules.model import filled
from rules_engine.sheets.characters import Hero
from rules_engine.sheets.model import Threshold
from rules_engine.sheets.reading import Reading
from rules_engine.views import Note
from rules_engine.words import sentence

# One change may bring on one threshold so many times.
MAX_CROSSINGS = 100


class Crossing(NamedTuple):
    """A threshold that was reached, with its words as they then stood, and its changes."""

    threshold: Threshold
    words: str
    changes: list[str]

    @property
    def says(self) -> str:
        """Its words, and then its changes."""
        changes = sentence(f"{', '.join(self.changes)}.") if self.changes else ""
        return run_on(filter(None, [self.words, changes]))

    @property
    def note(self) -> Note:
        """The same, for a result."""
        return Note(self.says, self.threshold.tone)


def crossed(before: Reading, after: Reading, *others: Reading) -> tuple[Reading, list[Crossing]]:
    """A character after the thresholds that hold now, and did not before, or in any `others`.

    One that moves a value in its own condition is done again for as long as it still holds, as
    when a windfall of experience is worth two levels.
    """
    if after.hero.is_unfinished:
        return after, []
    now, crossings = after.whole, list[Crossing]()
    # What is known not to have held, by the threshold's place and the key of any row.
    earlier = (test for each in (before, *others) for test in _tests(each.whole))
    armed = {key for key, _, _, holds in earlier if not holds}
    times: Counter[tuple[int, str]] = Counter()
    while True:
        tests = [*_tests(now)]
        armed |= {key for key, _, _, holds in tests if not holds}
        due = next((test for test in tests if test[3] and test[0] in armed), None)
        if not due:
            break
        key, threshold, reading, _ = due
        times[key] += 1
        # Translators: "That" is a change to a character.
        require(times[key] <= MAX_CROSSINGS, tr("That sets off too many changes at once."))
        changed = reading.with_formulas(threshold.sets)
        names = reading.sheet.formula(threshold.condition).names
        if all(changed.value(n) == reading.value(n) for n in names if n in reading.sheet.givers):
            armed.remove(key)
        changes = changed.changes_from(reading, threshold.sets)
        crossings.append(Crossing(threshold, _words(threshold, changed), changes))
        now = changed.whole
    return now.as_read_by(after), [each for each in crossings if each.says]


def crossed_in_making(made: Reading) -> tuple[Reading, list[Crossing]]:
    """A new character after the thresholds that hold for them, and not on a blank sheet."""
    return crossed(Reading(made.sheet, Hero(made.hero.name)), made)


def _words(threshold: Threshold, after: Reading) -> str:
    """With the new value for each `{name}`, and after the name of any row."""
    say = filled(
        threshold.say, lambda name: after.figure(name) if name in after.sheet.givers else None
    )
    return f"{after.row.name}: {say}" if after.row and say else say


def _tests(whole: Reading) -> Iterator[tuple[tuple[int, str], Threshold, Reading, bool]]:
    for place, threshold in enumerate(whole.sheet.thresholds):
        for reading in whole.scopes(threshold.within):
            # The sheet shows the fault of a value that cannot be worked out.
            with suppress(RulesError):
                holds = bool(reading.total(None, threshold.condition, TypedDice(())))
                yield (place, reading.row.key if reading.row else ""), threshold, reading, holds
