"""What the parts of a tracker's view can read as they are drawn, and the presses they send."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from rules_engine.errors import RulesError
from rules_engine.tools.forms.form import Texts
from rules_engine.tools.screens.request import Character, Press, Seat
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.tracker import Action
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page
from rules_engine.words import slug

# A press with this action only changes a draft.
SET = "@set"
# A press with this value opens the keypad, if its action needs dice.
ASKS = "@asks"
# Stands for the key of whoever the reader next adds to the game.
NEWCOMER = "+"


@dataclass
class TrackerPage(Page):
    """A page with a game in it, and what became of the last press.

    Attributes:
        before: The state as the request found it.
        outcome: The last result, until a part has shown it.
        keeps_outcome: Whether the result that is on screen stays there.
        has_outcome: Whether the view has given the result a place.
        scope: The tabs that what is being drawn is inside.
        drawn: The drafts whose forms are on screen.
        real_dice: Whether the reader has chosen to roll real dice.
        rolls: Whether a button that rolls has been drawn.
        character: The one whom the reader has chosen, on this page or on another.
        is_board: Whether real dice are entered in a sheet, and not in each form.
        cast: The names of those whom a player could be, by their keys.
        seat: The reader's place at a live table.
        has_heard: Whether it was someone else there who has moved the game on.
        taken_back: What has just been undone, here or on another device.
    """

    session: Session[Any] = field(kw_only=True)
    before: Any = field(default=None, kw_only=True)
    drafts: dict[str, Texts] = field(default_factory=dict)
    refused: dict[str, RulesError] = field(default_factory=dict)
    outcome: Html | None = None
    keeps_outcome: bool = False
    has_outcome: bool = False
    scope: str = ""
    drawn: set[str] = field(default_factory=set)
    real_dice: bool = False
    is_board: bool = False
    rolls: bool = False
    character: Character | None = None
    cast: dict[str, str] = field(default_factory=dict)
    seat: Seat | None = None
    has_heard: bool = False
    taken_back: str = ""

    @property
    def who(self) -> str:
        """The key of the character whom the reader plays at a live table."""
        who = self.seat["who"] if self.seat else None
        return who if who in self.cast else ""

    @property
    def is_newcomer(self) -> bool:
        """Whether the reader has yet to add the character whom they came to play."""
        return bool(self.seat and self.seat["who"] == NEWCOMER)

    def is_anothers(self, key: str) -> bool:
        """Whether someone else at a live table plays this character."""
        return bool(self.seat and key in self.seat["taken"])

    @property
    def latest(self) -> str:
        """The last thing that happened, in words."""
        return self.taken_back or next(self.session.lines(), "")

    def draft(self, key: str) -> Texts:
        """What has been typed in a form that is being drawn."""
        self.drawn.add(key)
        return self.drafts.get(key, {})

    def take_outcome(self) -> Html:
        """The place for the last result. One that was shown under other tabs is not kept."""
        shown, self.outcome = self.outcome, None
        key = f"outcome{self.scope}"
        return tag("div.rb-outcome", shown, data_key=key, data_keep=self.keeps_outcome)


def action_name(action: Action[Any, Any] | type[Action[Any, Any]]) -> str:
    """The name that a press gives for an action."""
    return (action if isinstance(action, type) else type(action)).__name__


def press_for(action: Action[Any, Any], page: TrackerPage, *, asks: bool = True) -> Press:
    """The press that takes an action."""
    name = action_name(action)
    if type(action) not in page.session.tracker.actions:
        raise TypeError(f"{name} is in the view, but not in the tracker's actions.")
    key = "-".join([name, *(slug(text) or "0" for text in action.texts.values())])
    page.rolls |= asks and action.rolls
    real = {ASKS: "on"} if asks and action.rolls and page.real_dice else {}
    return Press(name, key, action.texts | real)
