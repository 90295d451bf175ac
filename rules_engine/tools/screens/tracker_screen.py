"""Takes a tracker's actions in a page, and looks after its save."""

from __future__ import annotations

import random
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypedDict

from rules_engine.dice.real import FACES_FIELD, MoreDice
from rules_engine.dice.sources import Dice
from rules_engine.errors import RulesError, require
from rules_engine.language import run_on, tr
from rules_engine.rosters import at_table
from rules_engine.tools.screens import keypad, layout
from rules_engine.tools.screens.board import CHOSEN
from rules_engine.tools.screens.board_screen import COPY
from rules_engine.tools.screens.frame import Frame, download
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.posing import ASKS, NEWCOMER, SET, TrackerPage
from rules_engine.tools.screens.request import Press, Reply, Request
from rules_engine.tools.screens.screen import LINK_GAME, RULINGS_OWNER, Screen
from rules_engine.tools.screens.seating import BRING, SIT, Seating
from rules_engine.tools.screens.tracker_view import WAITING, draw
from rules_engine.tools.state import saves
from rules_engine.tools.state.history import FOLLOW, Event
from rules_engine.tools.state.merging import as_received, is_same_game, merge
from rules_engine.tools.state.secrets import veiled
from rules_engine.tools.state.session import Session
from rules_engine.tools.tool import dice_for
from rules_engine.views import View
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import as_text

_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"


class Stamp(TypedDict):
    """An event's id, and who made it."""

    id: str
    by: str


class TrackerScreen(Screen):
    """One request to one tracker."""

    def __init__(self, new: Session[Any], request: Request) -> None:
        super().__init__(type(new.rulings), request)
        self.tracker = new.tracker
        self.blank = self.own = replace(new, rulings=self.own_rulings)
        self.reply = Reply("", self.drafts)
        self.refused: dict[str, RulesError] = {}
        self.shown: View = ()
        self.link_joins = False
        self.seating: Seating | None = None
        self.kept = list(request.kept)
        if request.save is not None:
            try:
                self.own = saves.read(self.blank, request.save)
            except RulesError as problem:
                self.reply.set_aside = True
                says = tr(
                    "Your saved game could not be opened. {reason} It will be kept.",
                    reason=problem.shown,
                )
                self.warnings.append(
                    layout.notice(tag("span", says), download(new.name, request.save))
                )

    def open_link(self, link: Link) -> None:
        if link.game is not None:
            self._hold(saves.unpack(self.blank, link.game))
            self.link_joins = link.joins

    def answer(self) -> Reply:
        is_linked = self.take_link()
        self._restore_recent()
        before = self.own
        self._sit()
        shared = self.drafts.get(LINK_GAME)
        session = saves.read(self.blank, shared["save"]) if shared else self.own
        if is_linked and shared:
            session = self._arrive(session)
        self._put_in_force(session)
        press = self.request.press
        if press and press.action == SET:
            self.drafts.setdefault(press.form, {}).update(press.values)
        elif press and press.action == SIT and self.request.seat:
            self.request.seat["who"] = who = press.values.get("who", "")
            if who == NEWCOMER:
                self.drafts.setdefault(CHOSEN, {})["sheet"] = NEWCOMER
        elif press and press.action != "leave-link":
            try:
                after = self._act(session, press)
                if after is not session:
                    # An imported copy that waits to be merged must keep its sheet open.
                    is_held = press.action == "import" and LINK_GAME in self.drafts
                    session, self.reply.acted = self._keep(after), not is_held
            except RulesError as problem:
                self.refused[press.form] = problem
                self.reply.announce = problem.shown
            self._put_in_force(session)
        self.reply.html = self._draw(session, before)
        return self.reply

    @property
    def is_live(self) -> bool:
        """Whether the reader's own game is the one that a table is playing."""
        return bool(self.seating and self.seating.is_live)

    def _sit(self) -> None:
        """Take in what a live table has said. After leaving one, a player keeps no secret."""
        if not self.request.seat:
            if self.request.left and self.request.left == self.own.origin:
                self._store(veiled(self.own))
            return
        self.seating = seating = Seating(self.request.seat, self.own, self._stamp()["id"])
        if seating.displaces and self.request.save:
            self.reply.set_aside = True
            self.kept.append(self.request.save)
        if seating.session is not self.own:
            self._store(seating.session)
        if not seating.is_live:
            self.warnings.append(
                layout.notice(tr("This is your own game, until the table's arrives."))
            )
        self.shown, self.reply.announce = seating.shown, " ".join(seating.news)

    def _brought(self) -> Mapping[str, object]:
        """The ways to add to a table's game from the one that made way for it."""
        with suppress(RulesError, IndexError):
            ways = self.tracker.merges(self.own.state, saves.read(self.blank, self.kept[-1]).state)
            return {way: state for way, state in ways.items() if at_table(way)}
        return {}

    def _arrive(self, linked: Session[Any]) -> Session[Any]:
        """A linked game stays a copy only where taking it in could cost the reader something."""
        if self.reply.set_aside:
            return linked
        try:
            joined = self.link_joins and self.tracker.joined(self.own.state, linked.state)
        except RulesError:
            return linked
        if joined:
            return self._keep(self._merged(joined, tr("Brought to the table.")))
        if self.own.state == self.blank.state and not self.is_live:
            return self._keep(self._act(linked, Press("adopt")))
        return self._previewed(linked, "link") if is_same_game(self.own, linked) else linked

    def _hold(self, other: Session[Any]) -> Session[Any]:
        """Keep another copy for this visit, apart from the reader's own."""
        other = as_received(other, self._stamp()["id"])
        self.drafts[LINK_GAME] = {"save": saves.dump(other)}
        return other

    def _previewed(self, other: Session[Any], source: str) -> Session[Any]:
        """A copy of the reader's own game shows what it would change, if anything."""
        with suppress(RulesError):
            merged = merge(self.own, other)
            # A file may be a backup that the reader wants to go back to.
            if not merged.news and source == "link":
                self._leave_link()
                self.warnings.append(
                    layout.notice(tr("Your game already has all that is in that link."))
                )
                return self._keep(merged.session)
        self.drafts.setdefault(CHOSEN, {})["sheet"] = COPY
        return other

    def _merged(self, state: object, says: str) -> Session[Any]:
        self._leave_link()
        self.reply.announce = says
        return self.own.changed_to(state, says, **self._stamp())

    def _keep(self, session: Session[Any]) -> Session[Any]:
        if LINK_GAME in self.drafts:
            self.drafts[LINK_GAME] = {"save": saves.dump(session)}
        else:
            self._store(session)
        return session

    def _store(self, session: Session[Any]) -> None:
        self.reply.save, self.own = saves.dump(session), session

    def _put_in_force(self, session: Session[Any]) -> None:
        """A game that came with rulings of its own puts them in force for its page."""
        if session.keeps_rulings and LINK_GAME not in self.drafts and not self.is_live:
            owners = self.drafts.get(RULINGS_OWNER, {})
            self.set_page_rulings(session.rulings, next(iter(owners), self.page.anchor))
        elif self.page.anchor in self.drafts.get(RULINGS_OWNER, {}):
            self.set_page_rulings(None)

    def _restore_recent(self) -> None:
        """Take again each of this tab's events that another wrote over at the same moment."""
        history = self.own.history
        held, undone = ({past.event.id for past in each} for each in (history.past, history.undone))
        for each in self.request.recent if not self.reply.set_aside else ():
            event = Event(**{**each["event"], "faces": tuple(each["event"]["faces"])})
            # An action from the reader's own game has no place in a table's.
            is_apart = self.request.seat and each["origin"] != self.own.origin
            if event.id in undone or each["number"] <= history.folded or is_apart:
                continue
            try:
                if event.id not in held:
                    self.own = self.own.apply(event)
                    self.reply.save = saves.dump(self.own)
                self.reply.recent.append(each)
            except RulesError as problem:
                says = tr(
                    "Another tab changed the game first, so this was set aside: {action} {reason}",
                    action=each["says"],
                    reason=problem.shown,
                )
                self.warnings.append(layout.notice(says))

    def _act(self, session: Session[Any], press: Press) -> Session[Any]:
        if press.action in ("undo", "redo"):
            self.reply.announce = tr("Undone.") if press.action == "undo" else tr("Redone.")
            self.reply.recent.clear()
            return session.undone() if press.action == "undo" else session.redone()
        if press.action == "follow":
            self.reply.announce = tr("The game takes your rulings.")
            return session.apply(Event(FOLLOW, self.own_rulings.changes(), **self._stamp()))
        if press.action == "restart":
            return self._replace(session, self.blank, tr("Started afresh."))
        if press.action == "adopt":
            linked = replace(session, rulings=self.rulings)
            self._leave_link()
            return self._replace(self.own, linked, tr("This is now your game."))
        if press.action == "merge" and not press.values.get("way"):
            require(LINK_GAME in self.drafts, tr("There is no other copy to merge."))
            merged = merge(self.own, session)
            self._leave_link()
            self.reply.recent.clear()
            self.reply.announce = " ".join([tr("Merged."), *merged.news])
            return merged.session
        if press.action == "merge":
            way = press.values.get("way", "")
            merges = self.tracker.merges(self.own.state, session.state)
            require(way in merges, tr("Your game has changed. Choose again."))
            return self._merged(merges[way], tr("From a link: {change}.", change=way))
        if press.action == BRING and self.request.seat:
            way, ways = press.values.get("way", ""), self._brought()
            require(way in ways, tr("The game has changed. Choose again."))
            self.request.seat["who"] = NEWCOMER
            return self._merged(ways[way], tr("A player brings their character."))
        if press.action == "reopen":
            texts = {str(place): text for place, text in enumerate(self.kept)}
            earlier = saves.read(self.blank, texts.get(press.values.get("place", ""), ""))
            return self._replace(session, earlier, tr("The earlier save is open."))
        if press.action == "import":
            try:
                imported = saves.read(self.blank, press.values.get("text", ""))
            except RulesError as problem:
                says = tr("That file was not imported. {reason}", reason=problem.shown)
                raise RulesError(says) from problem
            if self.own.state != self.blank.state and is_same_game(self.own, imported):
                return self._previewed(self._hold(imported), "file")
            return self._replace(session, imported, tr("Imported."))
        return self._take(session, press)

    def _leave_link(self) -> None:
        self.drafts.pop(LINK_GAME, None)
        self.set_page_rulings(None)
        self.reply.address = ""

    def _stamp(self) -> Stamp:
        """A new event's id, and who made it. A seed gives the same ids, as it does dice."""
        seed, count = self.request.seed, self.own.history.count
        chance = random.Random(None if seed is None else seed * 1_000_003 + count)
        return {"id": "".join(chance.choices(_ID_LETTERS, k=8)), "by": self.request.device}

    def _replace(self, old: Session[Any], new: Session[Any], says: str) -> Session[Any]:
        is_lost = old.state != self.blank.state
        advice = tr("Undo brings back the old game.")
        self.reply.announce = run_on([says, advice]) if is_lost else says
        if self.is_live and old is self.own:
            # It stays one game for the table, so this is an event like any other.
            is_gm = self.request.seat and self.request.seat["is_gm"]
            require(is_gm, tr("Only the GM can replace the table's game. Leave the table first."))
            return old.changed_to(new.state, says, **self._stamp())
        new = replace(new, keeps_rulings=new.rulings.changes() != self.own_rulings.changes())
        return old.replaced_by(new, self.reply.announce, **self._stamp())

    def _take(self, session: Session[Any], press: Press) -> Session[Any]:
        waiting = self.drafts.get(WAITING, {})
        if press.form == WAITING and not waiting.get("press"):
            return session
        form = waiting["form"] if press.form == WAITING else press.form
        ruled, action = session.under(self.rulings), session.action(press.action)
        if press.preset is not None:
            action = action.on(ruled.state, ruled.rulings).within(self.tracker)
            action = action.filled(press.preset | self.drafts.get(form, {}) | press.values)
            action = action.refreshed()
        action = action.filled(press.values)
        faces = "" if ASKS in press.values else press.values.get(FACES_FIELD)
        if key := press.values.get(keypad.KEY):
            draft = self.drafts.setdefault(press.form, {})
            if not keypad.tap(lambda dice: ruled.act(action, dice), draft, key):
                return session
            faces = draft[FACES_FIELD]
        dice = dice_for(faces, self.request.seed)
        try:
            session = ruled.act(action, dice, **self._stamp())
        except MoreDice:
            if ASKS not in press.values:
                raise
            later = layout.written(Press(press.action, WAITING, action.texts))
            self.drafts[WAITING] = {"press": later, "form": form}
            return session
        self.drafts.pop(WAITING, None)
        if action.repeats:
            self.drafts.get(form, {}).pop(FACES_FIELD, None)
        else:
            self.drafts.pop(form, None)
        self._report(session, dice)
        return session

    def _report(self, session: Session[Any], dice: Dice) -> None:
        done = session.done
        assert done
        self.shown, self.reply.announce = done.view, done.says
        if dice.drawn:
            unsaid = (line for line in as_text(done.view).split("\n") if line not in done.says)
            self.reply.log = "\n".join([done.says, *unsaid])
        if LINK_GAME in self.drafts:
            self.reply.announce = run_on([done.says, tr("Not saved.")])
        else:
            event, number = vars(session.events[-1]), session.history.count
            about = {"number": number, "says": done.says, "origin": session.origin}
            self.reply.recent.append({"event": event, **about})

    def _draw(self, session: Session[Any], earlier: Session[Any]) -> Html:
        press, acted, seating = self.request.press, self.reply.acted, self.seating
        own = self.own if LINK_GAME in self.drafts else None
        session = replace(session, rulings=self.rulings)
        page = TrackerPage(**vars(self.page), session=session)
        page.drafts, page.refused = self.drafts, self.refused
        page.real_dice = self.request.real_dice
        page.seat = self.request.seat if self.is_live and not own else None
        page.has_heard = bool(seating and seating.news) and not acted
        page.taken_back = "" if own else _taken_back(earlier, session)
        if page.is_guest and self.tracker.players_screen:
            page.session = replace(session, state=self.tracker.without_secrets(session.state))
        page.outcome = layout.result(self.shown, page) if self.shown else None
        # The last result stays until the game moves on, or the reader turns to another piece.
        turns = press and press.action == SET and "who" in press.values
        is_still = self.request.changed or press
        is_stale = page.has_heard and (self.shown or not _is_only_secret(earlier, session))
        page.keeps_outcome = bool(is_still and not (acted or turns or is_stale))
        page.character = before = self.request.characters.get("own")
        brought = self._brought() if page.seat and page.seat["who"] is None else {}
        html = draw(page, Frame(session, page, self.notices(), own, self.kept, brought), acted)
        self.reply.character = None if own or page.character == before else page.character
        self.reply.table = seating.tell(self.own, page) if seating else None
        return html


def _taken_back(before: Session[Any], after: Session[Any]) -> str:
    """What was undone between two states of one game, unless more has happened since."""
    was, now = before.history, after.history
    if before.origin != after.origin or any(
        not was.lineage.has_seen(step.mark) for _, step in now.steps()
    ):
        return ""
    gone = (step.says for _, step in was.steps() if now.lineage.is_struck(step.mark))
    return run_on([tr("Taken back: {action}", action=says) for says in gone if says])


def _is_only_secret(before: Session[Any], after: Session[Any]) -> bool:
    """Whether the game has changed, and in nothing that players can see."""
    public = before.tracker.without_secrets
    return bool(before.state != after.state and public(before.state) == public(after.state))
