"""The action by which a rule in a page changes a character."""

from __future__ import annotations

from rules_engine import Dice, require
from rules_engine.language import Wording, run_on, tr
from rules_engine.sheets.actions import OnHero
from rules_engine.sheets.characters import OpenRoll, Troupe
from rules_engine.sheets.shifts import read_shifts, shifted
from rules_engine.sheets.thresholds import Crossing
from rules_engine.tools import Done, Parsed
from rules_engine.views import Note

TAKEN_ALREADY = Wording("That can no longer be done to this roll.")
# An input takes so many times the usual text, which is enough for any rule's.
_LONG = 40


class ApplyRule(OnHero):
    """Make the changes of a roll that was made elsewhere in the book.

    Attributes:
        title: The rule's, with that of any follow-up.
        shifts: All that the roll now asks for, with its follow-ups.
        roll: The roll's id, if the rule has follow-ups.
        taken: Those that have been taken, one to a line.
    """

    verb = Wording("Save")
    title = Parsed("Rule", "", str, lines=_LONG)
    verdict = Parsed("Verdict", "", str, lines=_LONG)
    shifts = Parsed("Changes", "", read_shifts, lines=_LONG)
    roll = Parsed("Roll", "", str)
    taken = Parsed("Follow-ups", "", str.splitlines, lines=_LONG)

    def apply(self, dice: Dice) -> Done[Troupe]:
        earlier, name = self.who.roll(self.roll), self.who.name
        require(not earlier or len(earlier.taken) < len(self.taken), TAKEN_ALREADY)
        moved = earlier.moved if earlier else ()
        after, moved, changes, crossings = shifted(self.reading, self.shifts, moved)
        hero = after.hero
        if self.roll:
            hero = hero.with_roll(OpenRoll(self.roll, tuple(self.taken), moved))
        note = Note(f"{name}: {', '.join(changes) or tr('no change')}")
        says = told(name, self.title, self.verdict, changes, crossings)
        return self.done(hero, says, [note, *(each.note for each in crossings)])


def told(name: str, title: str, verdict: str, changes: list[str], crossings: list[Crossing]) -> str:
    """A roll's line in the log."""
    done = ", ".join(filter(None, [verdict, *changes])) or tr("no change")
    return run_on([f"{name}, {title}: {done}.", *(each.says for each in crossings)])
