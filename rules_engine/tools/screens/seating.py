"""A tracker at a live table: what it hears, what it tells, and whom the reader plays."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rules_engine.dice.real import TypedDice
from rules_engine.errors import RulesError
from rules_engine.language import tr
from rules_engine.rosters import at_table
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.posing import NEWCOMER, TrackerPage
from rules_engine.tools.screens.request import Press, Seat, Told
from rules_engine.tools.state import live
from rules_engine.tools.state.history import History
from rules_engine.tools.state.records import to_data
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.tracker import take
from rules_engine.views import View
from rules_engine.views.markup import Html, tag

SIT, BRING = "@sit", "@bring"
_CAST = "cast"
LASTING = {_CAST}


class Seating:
    """One request at a table. `session` is the reader's game once every message is in.

    Attributes:
        news: What the messages changed, in words.
        shown: The roll of the last action that they brought.
        displaces: Whether the save had another game in it, which must be kept.
    """

    def __init__(self, seat: Seat, own: Session[Any], new_id: str) -> None:
        self.seat, self.session = seat, own
        self.told = Told(title=str(own.tracker.title), alerts=[], differs=False)
        self.news: list[str] = []
        self.shown: View = ()
        if seat["is_gm"] and not seat["origin"]:
            self.session = live.opened(own, new_id)
            seat["origin"] = self.session.origin
        for message in seat["heard"]:
            # Whoever sent what cannot be read is not asked for more.
            with suppress(RulesError):
                self._hear(message["text"], message["is_whole"], new_id)
        # The stored text goes to the table as it is, so no earlier game may stay in it.
        if self.is_live and any(step.displaced for step in self.session.history.past):
            self.session = self.session.restored(self.session.history.latest())
        self.displaces = self.session is not own and _has_other_game(own, seat["origin"])

    @property
    def is_live(self) -> bool:
        """Whether the reader has the table's game yet."""
        return self.session.history.lineage.origin == self.seat["origin"]

    def _hear(self, text: str, is_whole: bool, copy: str) -> None:
        before = self.session
        heard = live.hear(before, self.seat["origin"], text, is_whole=is_whole, copy=copy)
        self.session = heard.session
        self.told["differs"] |= heard.differs
        if not heard.news:
            return
        self.news += heard.news
        self.shown = () if is_whole else _last_roll(heard.session, before)
        own = {step.mark for step in before.history.past if not (step.is_theirs or step.is_aside)}
        steps = heard.session.history.past
        self.told["alerts"] += [s.says for s in steps if s.is_aside and s.mark in own]

    def tell(self, own: Session[Any], page: TrackerPage) -> Told:
        """What the page must know, once the reader's game is `own` and has been drawn."""
        address = page.rule_address(own.tracker.players_screen) or ""
        self.told |= {"origin": self.seat["origin"], "address": address}
        if not self.is_live:
            return self.told
        self.told["stamp"] = stamp = live.stamp_of(own)
        if own is not self.session and stamp != live.stamp_of(self.session):
            self.told |= {"news": live.news_of(own), "says": page.latest}
        if page.seat:
            self.told |= {"who": self.seat["who"], "name": page.cast.get(page.who, "")}
        return self.told


def _has_other_game(own: Session[Any], origin: str) -> bool:
    history = own.history
    steps = zip((history.checkpoint, *history.past), history.past, strict=False)
    earlier = [before.game["state"] for before, step in steps if step.displaced]
    others = earlier if own.origin == origin else [*earlier, history.now["state"]]
    return any(state != to_data(own.tracker.start()) for state in others)


def _last_roll(session: Session[Any], before: Session[Any]) -> View:
    """An event keeps its faces but not its view, so that is made again."""
    for earlier, step in list(session.history.steps())[-1:]:
        if step.event.faces and not before.history.lineage.has_seen(step.mark):
            then = session.restored(History(earlier))
            with suppress(RulesError):
                action = then.action(step.event.action).filled(step.event.values)
                action = action.on(then.state, then.rulings).within(then.tracker, step.event.id)
                return take(action, TypedDice(step.event.faces)).view
    return ()


def seat_newcomer(page: TrackerPage, acted: bool) -> None:
    """Someone who chose to play a new character is given the one that they add."""
    if not page.seat:
        return
    known = page.drafts.get(_CAST, {})
    page.drafts[_CAST] = dict.fromkeys(page.cast, "")
    if acted and page.seat["who"] == NEWCOMER:
        page.seat["who"] = next((key for key in page.cast if key not in known), NEWCOMER)


def picker(page: TrackerPage, brought: Mapping[str, object]) -> Html:
    """The sheet that asks whom the reader plays. `brought` has ways to add their own character."""
    assert page.seat
    taken = page.seat["taken"]
    cast = [
        layout.press_button(
            [
                tag("span", name),
                # Translators: Beside a character whom another player has chosen.
                [" ", tag("small", tr("chosen already"))] if key in taken else None,
            ],
            SIT,
            who=key,
        )
        for key, name in page.cast.items()
    ]
    newcomer = layout.press_button(tr("I will add a character"), SIT, who=NEWCOMER)
    others = [
        *(layout.press_button(at_table(way), BRING, way=way) for way in brought),
        None if page.session.tracker.has_fixed_cast else newcomer,
    ]
    body = tag(
        "div.rb-sheet-body",
        tag("div.rb-grid", cast, data_columns=2) if cast else None,
        others,
        map(layout.problem_text, page.refused.values()),
    )
    return layout.sheet(tr("Who are you?"), Press(SIT, values={"who": ""}), body, kind="seats")
