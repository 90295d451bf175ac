"""Asks the chosen characters' sheets to make the changes of a rule in a page, and to undo them."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules_engine.language import tr
from rules_engine.rules.play import Play
from rules_engine.rules.views.changes import changes_note
from rules_engine.sheets.from_pages import ApplyRule
from rules_engine.sheets.loans import Loan, undone
from rules_engine.sheets.shifts import as_text, shifts_of
from rules_engine.tools.forms.form import Texts
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Errand, Press, Receipt, Request
from rules_engine.tools.state.tracker import action_key
from rules_engine.views import Note, Part, View
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import Page

UNDO = "undo-errand"
# Before the name of a save, the draft that has all that is known of one sheet's part in a roll.
_SHEET = "errand:"
# In that draft, before the rule's name for a value.
_SETS = "sets:"


class Errands:
    """The changes of a tool's last roll, which its drafts keep.

    Each sheet's draft has `who` was chosen for the `roll`, their name for each value that is
    set, the `shifts` that were last asked for, after which follow-ups were `taken`, and the
    receipt.
    """

    def __init__(self, drafts: dict[str, Texts], request: Request) -> None:
        self._drafts, self._receipts = drafts, dict(request.receipts)
        taken_back = undone(request)
        for save, sheet in self._sheets():
            # The sheet has an Undo of its own.
            if sheet.get("event") and sheet["event"] in taken_back.get(save, ()):
                self._receipts.setdefault(
                    save, Receipt(says=tr("Undone."), event="", is_undone=True)
                )
            if receipt := self._receipts.get(save):
                sheet |= {"says": receipt["says"], "event": receipt["event"]}

    def has_undone_follow_up(self, play: Play) -> bool:
        """Whether a sheet has just taken back the changes of a roll's last follow-up."""
        undone = {save for save, receipt in self._receipts.items() if receipt["is_undone"]}
        taken = [sheet.get("taken", "") for save, sheet in self._sheets() if save in undone]
        return bool(play.taken) and _taken(play) in taken

    def forget(self) -> None:
        """Have no roll change anyone."""
        for save, _ in [*self._sheets()]:
            del self._drafts[_SHEET + save]

    def begin(self, play: Play, loans: Mapping[str, Loan], lends: Mapping[str, str]) -> None:
        """Note whose roll this is. Its follow-ups are theirs too, whoever is chosen by then.

        `lends` has the character's name for any value that the rule calls something else.
        """
        self.forget()
        roll = f"{random.Random().getrandbits(40):x}" if play.allowed else ""
        for name in dict.fromkeys(each.name for each in play.rule.all_sets):
            if (loan := loans.get(theirs := lends.get(name, name))) and loan.save:
                sheet = self._drafts.setdefault(_SHEET + loan.save, {"who": loan.id, "roll": roll})
                sheet[_SETS + name] = theirs

    def asking(self, play: Play, title: str, verdict: str) -> Iterator[Errand]:
        """An errand for each sheet that does not yet have what a roll now asks of it."""
        taken = [each.name for each in play.taken]
        about = {"title": ", ".join([title, *taken[-1:]]), "verdict": verdict}
        for save, sheet in self._sheets():
            saved_as = {name: sheet.get(_SETS + name, "") for name in play.changes}
            shifts = as_text(shifts_of(play, saved_as))
            is_made = sheet.get("event") and shifts == sheet["shifts"]
            if (shifts or sheet.get("shifts")) and not is_made:
                sheet |= {"shifts": shifts, "taken": _taken(play)}
                values = {key: sheet[key] for key in ("who", "roll", "shifts", "taken")} | about
                yield Errand(save=save, action=action_key(ApplyRule), values=values)

    def undoing(self, press: Press) -> Iterator[Errand]:
        """The errand for a press of Undo, unless that was aimed at an earlier change."""
        for save, sheet in self._sheets():
            if sheet.get("event") and sheet["event"] == press.values.get("event"):
                yield Errand(save=save, action="undo", values={"event": sheet["event"]})

    def view(self, play: Play) -> View:
        """What each sheet has done, and any changes that no sheet has a place for."""
        sheets = [sheet for _, sheet in self._sheets()]
        left = [e.name for e in play.sets if not any(_SETS + e.name in sheet for sheet in sheets)]
        return [
            *(_Receipt(sheet["says"], sheet["event"]) for sheet in sheets if "says" in sheet),
            changes_note(play, left),
        ]

    def _sheets(self) -> Iterator[tuple[str, Texts]]:
        found = ((key, each) for key, each in self._drafts.items() if key.startswith(_SHEET))
        return ((key.removeprefix(_SHEET), each) for key, each in found)


def _taken(play: Play) -> str:
    return "\n".join(each.name for each in play.taken)


@dataclass
class _Receipt(Part):
    says: str
    event: str

    def html(self, page: Page) -> Html:
        undo = layout.press_button(tr("Undo"), UNDO, event=self.event) if self.event else None
        # After the changes comes a line for each threshold that they have reached.
        changes, *reached = self.says.split("\n")
        first = tag("div.rb-item", Note(changes).html(page), undo)
        return join(first, [Note(each, "warning").html(page) for each in reached])
