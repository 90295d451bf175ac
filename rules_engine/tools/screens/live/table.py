"""Merges a live table's messages into the reader's game, and says what to send back."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rules_engine.dice.real import TypedDice
from rules_engine.errors import RulesError
from rules_engine.tools.screens.request import Seat, Stamp, Told
from rules_engine.tools.screens.tracker_page import TrackerPage
from rules_engine.tools.state import changes, live, merging, undoing
from rules_engine.tools.state.ledger import Counts
from rules_engine.tools.state.secrets import has_secrets
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import RULE, Step
from rules_engine.tools.state.tracker import take
from rules_engine.views import View

# A roll is shown only if no more than this many actions have come at once.
_MOST_STEPS = 3


class LiveTable:
    """A live table during one request. `session` is the reader's game once every message is in.

    Attributes:
        news: What the messages changed, in words.
        shown: The roll of the last action that they brought.
        behind: What a sender has seen, if their copy differs.
        overruled: The reader's steps that set something which another's change has set instead.
    """

    def __init__(self, seat: Seat, own: Session[Any], stamp: Stamp) -> None:
        self.seat, self.session = seat, own
        self.told = Told(title=str(own.tracker.title), alerts=[])
        self.news: list[str] = []
        self.shown: View = ()
        self.behind: Counts | None = None
        self.overruled: list[Step] = []
        if seat["is_gm"] and not seat["origin"]:
            self.session = live.opened(own, stamp["id"])
            seat["origin"] = self.session.origin
        for text in seat["heard"]:
            # Whoever sent what cannot be read is not asked for more.
            with suppress(RulesError):
                self._hear(text, stamp)
        if self.is_live:
            self.session = live.with_key(undoing.without_pages(self.session))

    @property
    def is_live(self) -> bool:
        """Whether the reader has the table's game yet."""
        return self.session.lineage.origin == self.seat["origin"]

    def _hear(self, text: str, stamp: Stamp) -> None:
        before = self.session
        merged, news, behind = live.hear(before, self.seat["origin"], text, **stamp)
        self.session, self.behind = merged.session, self.behind if behind is None else behind
        if not news:
            return
        self.news += news
        self.shown = _last_roll(before, merged.steps)
        lost = merging.newly_lost(before, merged.session) if merged.steps else ()
        for step in (step for step in lost if step.event.by == stamp["by"]):
            if step.mark in self.session.lineage.ledger.overruled and _has_set(step):
                self.overruled.append(step)
            else:
                self.told["alerts"].append(self.session.line(step))

    def tell(self, own: Session[Any], page: TrackerPage) -> Told:
        """What the page must know, once the reader's game is `own` and has been drawn."""
        screen = own.tracker.players_screen
        self.told |= {"origin": self.seat["origin"], "address": page.rule_address(screen) or ""}
        if not self.is_live:
            return self.told
        is_news = own.lineage.ledger != self.session.lineage.ledger
        # Where the cast is fixed, as in a duel, players have secrets too.
        hides = has_secrets(own.tracker, own.state) and not own.tracker.has_fixed_cast
        self.told |= {"differs": self.behind is not None, "runs_game": bool(screen or hides)}
        self.told |= {"is_news": is_news, "says": page.latest if is_news else ""}
        if page.seat:
            self.told |= {"who": self.seat["who"], "name": page.cast.get(page.who, "")}
        return self.told


def _has_set(step: Step) -> bool:
    return step.way != RULE and any(change.kind == changes.SET for change in step.changes)


def _last_roll(before: Session[Any], steps: Sequence[Step]) -> View:
    """The view of the last step, which is made again from its event's faces."""
    if not (0 < len(steps) <= _MOST_STEPS and all(s.mark for s in steps) and steps[-1].event.faces):
        return ()
    *earlier, step = steps
    with suppress(RulesError):
        (then, _), _ = before.rules.replay(before.position, earlier)
        rulings = before.rules.rulings.readable(step.rulings)[0]
        action = before.rules.action(step.event, rulings, then.state)
        return take(action, TypedDice(step.event.faces)).view
    return ()
