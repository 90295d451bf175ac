"""A tracker at a live table: what it hears, what it tells, and whom the reader plays."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from rules_engine.dice.real import TypedDice
from rules_engine.errors import RulesError
from rules_engine.language import tr, tr_as
from rules_engine.rosters import at_table
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Press, Seat, Stamp, Told
from rules_engine.tools.screens.tracker_page import NEWCOMER, SET, TrackerPage
from rules_engine.tools.state import changes, live, merging, undoing
from rules_engine.tools.state.ledger import Counts
from rules_engine.tools.state.secrets import has_secrets
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import RULE, Step
from rules_engine.tools.state.tracker import take
from rules_engine.views import View
from rules_engine.views.markup import Html, tag

SIT, BRING, INSIST = "@sit", "@bring", "@insist"
# Drafts: who was in the game, and each overruled step by its mark.
_CAST, OVERRULED = "cast", "overruled"
LASTING = {_CAST, OVERRULED}
_MOST_SHOWN = 3


class LiveTable:
    """One request at a table. `session` is the reader's game once every message is in.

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


def disputes(session: Session[Any], draft: Mapping[str, str]) -> list[Html]:
    """A notice for each overruled step in a draft, with which its player can insist on it."""
    return [
        layout.notice(
            tag("span", session.line(Step.read(json.loads(text)))),
            # Translators: The reader's own change, in place of another player's.
            layout.press_button(tr_as("change", "Use mine"), INSIST, mark=mark),
            layout.button(tr("OK"), Press(SET, OVERRULED, {mark: ""})),
        )
        for mark, text in [each for each in draft.items() if each[1]][-_MOST_SHOWN:]
    ]


def _last_roll(before: Session[Any], steps: Sequence[Step]) -> View:
    """An event keeps its faces but not its view, so that is made again."""
    if not (0 < len(steps) <= _MOST_SHOWN and all(s.mark for s in steps) and steps[-1].event.faces):
        return ()
    *earlier, step = steps
    with suppress(RulesError):
        (then, _), _ = before.rules.replay(before.position, earlier)
        rulings = before.rules.rulings.readable(step.rulings)[0]
        action = before.rules.action(step.event, rulings, then.state)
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
