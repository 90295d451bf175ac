"""The actions and the tracker for foes whom the GM hides from the players."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from rules_engine.dice.sources import Dice
from rules_engine.language import Wording, tr
from rules_engine.rosters import Member, joined, without
from rules_engine.tools.forms.choices import Choice
from rules_engine.tools.screens.board.parts import Offer, Piece
from rules_engine.tools.state.tracker import Action, Done, R, Tracker
from rules_engine.views import View

P = TypeVar("P", bound=Any)

# Players read the log too.
_UNSAID = Wording("The GM is busy behind the screen.")


def added_unseen(party: P, foe: Member) -> Done[P]:
    """The result of an action that adds a hidden foe. The log does not name them."""
    return Done(replace(party, hidden=joined(party.hidden, foe)), str(_UNSAID))


class Hide(Action[Any, Any]):
    """Take a foe out of the fight, and out of the players' sight."""

    verb = Wording("Hide from the players")
    foe: Choice[Member] = Choice(Wording("Foe"), lambda form: form.state.foes)

    def apply(self, dice: Dice) -> Done[Any]:
        party = added_unseen(self.state.without_foe(self.foe), self.foe).state
        return Done(party, tr("{name} slips out of sight.", name=self.foe.name))


class Dismiss(Action[Any, Any]):
    """Remove a hidden foe."""

    verb = Wording("Remove")
    foe: Choice[Member] = Choice(Wording("Foe"), lambda form: form.state.hidden)

    def apply(self, dice: Dice) -> Done[Any]:
        return Done(replace(self.state, hidden=without(self.state.hidden, self.foe)), str(_UNSAID))


class Reveal(Dismiss):
    """Bring a hidden foe into the fight."""

    verb = Wording("Reveal")

    def apply(self, dice: Dice) -> Done[Any]:
        says = tr("{name} appears.", name=self.foe.name)
        return Done(super().apply(dice).state.faced_by(self.foe), says)


def hidden_piece(name: str, foe: Member, parts: View) -> Piece:
    """The piece for a hidden foe on the GM's board, which offers to reveal or remove them."""
    offers = [Offer(each.verb, each(foe=foe)) for each in (Reveal, Dismiss)]
    # Translators: Beside the name of a foe whom the players cannot see.
    return Piece(foe.key, name, parts, kind=Wording("hidden"), tone="house", offers=lambda: offers)


class HidingTracker(Tracker[P, R]):
    """A tracker whose state has `foes` and `hidden` ones, `faced_by(foe)` and `without_foe(foe)`.

    List `*HidingTracker.actions` among its own.
    """

    actions: Sequence[type[Action[Any, Any]]] = (Hide, Reveal, Dismiss)

    def without_secrets(self, state: P) -> P:
        return replace(state, hidden=())

    def with_secrets(self, state: P, known: P) -> P:
        return replace(state, hidden=known.hidden)
