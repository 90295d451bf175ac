"""Answers a page's request to a tracker: an action, an undo, or a choice about another copy."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules_engine.errors import RulesError, require
from rules_engine.language import run_on, tr
from rules_engine.rosters import at_table
from rules_engine.tools.screens import layout, sharing
from rules_engine.tools.screens.base import LINK_GAME, PAGE_RULINGS, RULINGS_OWNER, Screen
from rules_engine.tools.screens.board.parts import CHOSEN
from rules_engine.tools.screens.board.screen import COPY
from rules_engine.tools.screens.frame import Frame
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.live.table import BRING, INSIST, OVERRULED, SIT, LiveTable, disputes
from rules_engine.tools.screens.request import Press, Reply, Request
from rules_engine.tools.screens.tracker.actions import take_press
from rules_engine.tools.screens.tracker.comparison import PICKS, Comparison
from rules_engine.tools.screens.tracker.store import RESTORED, SaveStore
from rules_engine.tools.screens.tracker.view import draw
from rules_engine.tools.screens.tracker_page import NEWCOMER, SET, TrackerPage
from rules_engine.tools.state import live, merging, saves, transfer, undoing
from rules_engine.tools.state.history import Shelf, as_json
from rules_engine.tools.state.session import Session
from rules_engine.tools.state.steps import SECRET, Step
from rules_engine.views import View
from rules_engine.views.markup import Html
from rules_engine.views.part import as_text

Game = Session[Any]
# A screen reader is told no more than this of all that a table has done.
_MOST_TOLD = 5


class TrackerScreen(Screen):
    """One request to one tracker.

    Attributes:
        held: Another copy that is on screen for this visit, apart from the reader's own game.
    """

    def __init__(self, new: Game, request: Request) -> None:
        super().__init__(type(new.rulings), request)
        self.tracker = new.tracker
        self.store = SaveStore(replace(new, rulings=self.own_rulings), request)
        self.reply = Reply("", self.drafts)
        self.refused: dict[str, RulesError] = {}
        self.shown: View = ()
        self.link_joins = False
        self.table: LiveTable | None = None
        self.warnings += self.store.notices
        texts = self.drafts.get(LINK_GAME)
        self.held = saves.read(self.store.blank, texts["save"]) if texts else None

    @property
    def own(self) -> Game:
        """The reader's own game."""
        return self.store.own

    @property
    def session(self) -> Game:
        """The game on screen."""
        return self.held or self.own

    @property
    def is_live(self) -> bool:
        """Whether the reader's own game is the one that a table is playing."""
        return bool(self.table and self.table.is_live)

    def open_link(self, link: Link) -> None:
        if link.game is not None:
            self._hold(saves.unpack(self.store.blank, link.game))
            self.link_joins = link.joins

    def answer(self) -> Reply:
        is_linked, before = self.take_link(), self.own
        self._sit()
        if is_linked and self.held:
            self._arrive(self.held)
        elif self.store.doubtful:
            self._show_copy(self.store.doubtful)
        self._put_in_force()
        press = self.request.press
        if press and press.action == SET:
            self.drafts.setdefault(press.form, {}).update(press.values)
        elif press and press.action == SIT and self.request.seat:
            self.request.seat["who"] = who = press.values.get("who", "")
            if who == NEWCOMER:
                self.drafts.setdefault(CHOSEN, {})["sheet"] = NEWCOMER
        elif press and press.action != "leave-link":
            try:
                self._act(press, before)
            except RulesError as problem:
                self.refused[press.form] = problem
                self.reply.announce = problem.shown
            self._put_in_force()
        self.reply.html = self._draw(before)
        self.store.finish(self.reply)
        return self.reply

    def _sit(self) -> None:
        """Take in what a live table has said. Another game that the reader had is kept."""
        if not self.request.seat:
            return
        own = self.own
        self.table = table = LiveTable(self.request.seat, own, self.store.stamp())
        if table.session is not own:
            self.store.seated(table.session)
        for step in table.overruled:
            self.drafts.setdefault(OVERRULED, {})[step.mark] = as_json(step.written())
        if not table.is_live:
            says = tr("This is your own game, until the table's arrives.")
            self.warnings.append(layout.notice(says))
        self.shown, self.reply.announce = table.shown, " ".join(table.news[-_MOST_TOLD:])

    def _put_in_force(self) -> None:
        """A game that came with rulings of its own puts them in force for its page."""
        if self.own.keeps_rulings and not self.held and not self.is_live:
            owners = self.drafts.get(RULINGS_OWNER, {})
            self.set_page_rulings(self.own.rulings, next(iter(owners), self.page.anchor))
        elif self.page.anchor in self.drafts.get(RULINGS_OWNER, {}):
            self.set_page_rulings(None)

    def _act(self, press: Press, before: Game) -> None:
        given = press.values.get
        moves: dict[str, Callable[[], object]] = {
            "undo": lambda: self._keep(self.session.undone(), tr("Undone.")),
            "redo": lambda: self._keep(self.session.redone(), tr("Redone.")),
            "unrestore": self._unrestore,
            "follow": self._follow,
            "restart": lambda: self._replace(self.store.blank, tr("Started afresh.")),
            "adopt": self._adopt,
            "merge": lambda: self._merge(given("way", "")),
            BRING: lambda: self._bring(given("way", "")),
            INSIST: lambda: self._insist(given("mark", "")),
            "reopen": lambda: self._show_copy(self._kept(given("page", ""))),
            "import": lambda: self._import(given("text", "")),
            "export": lambda: self._export(given("of", "")),
            "download": lambda: self._download(given("page", "")),
        }
        moves.get(press.action, lambda: self._take(press, before))()

    def _keep(self, session: Game, says: str) -> None:
        if self.held:
            self.held, self.drafts[LINK_GAME] = session, {"save": saves.dump(session)}
        else:
            self.store.save(session)
        self.reply.announce, self.reply.acted = says, True

    def _unrestore(self) -> None:
        """Take back a backup, if that is the last thing that has happened to this game."""
        if self.held:
            self._let_go()
        step = undoing.next_undone(self.own)
        if step and step.says == str(RESTORED):
            self._keep(self.own.undone(), tr("Undone."))

    def _follow(self) -> None:
        says, session = tr("The game takes your rulings."), self.session
        session = session.having(history=session.history.then(Step(says)))
        self._keep(replace(session, rulings=self.own_rulings, keeps_rulings=False), says)

    def _take(self, press: Press, before: Game) -> None:
        """An action is taken on the game as its player saw it, and then on the game as it is."""
        now = self.session.under(self.rulings)
        seen = self.held or (self.store.opened(text) if (text := self.request.shown) else before)
        is_behind = seen.state != now.state and merging.is_same_game(seen, now)
        is_known = is_behind or seen.state == now.state or seen.is_blank
        require(is_known, tr("The game has changed. Choose again."))
        on = seen.under(self.rulings) if is_behind else now
        if not (taken := take_press(on, press, self.drafts, self.request.seed, self.store.stamp())):
            return
        session, dice = taken
        assert session.done
        says, self.shown = session.done.says, session.done.view
        if is_behind:
            session = now.taking(session.history.recent[-1])
            says = session.history.recent[-1].says
        self._keep(session, run_on([says, tr("Not saved.")]) if self.held else says)
        if dice.drawn:
            unsaid = (line for line in as_text(self.shown).split("\n") if line not in says)
            self.reply.log = "\n".join([says, *unsaid])

    def _hold(self, other: Game) -> None:
        if other.history.shelf is self.store.shelf:
            other = saves.read(other, saves.exported(other, with_secrets=True), Shelf())
        history = replace(other.history, undo=(), redo=())
        other = other.having(lineage=replace(other.lineage, copy=self.store.stamp()["id"]))
        self.held = other.having(history=history)
        self.drafts[LINK_GAME] = {"save": saves.dump(self.held)}
        self.drafts.pop(PICKS, None)

    def _let_go(self) -> None:
        self.held, self.reply.address = None, ""
        for key in (LINK_GAME, PICKS):
            self.drafts.pop(key, None)
        self.set_page_rulings(None)

    def _compared(self, other: Game) -> Comparison:
        picks, stamp = self.drafts.get(PICKS, {}), self.store.stamp()
        return Comparison(self.own, other, picks, stamp, is_live=self.is_live)

    def _arrive(self, linked: Game) -> None:
        """A linked game stays a copy only where taking it in could cost the reader something."""
        if self.store.unread is not None:
            return
        try:
            joined = self.link_joins and self.tracker.joined(self.own.state, linked.state)
        except RulesError:
            return
        comparison = self._compared(linked)
        if joined:
            self._add(self.own, linked, joined, tr("Brought to the table."))
        elif self.own.is_blank and not (self.is_live or comparison.is_same_game):
            self._adopt()
        elif comparison.can_merge and (comparison.merge.is_change or self._can_add(comparison)):
            self.drafts.setdefault(CHOSEN, {})["sheet"] = COPY
        elif comparison.is_same_game or len(comparison.shared) == comparison.cast > 0:
            self._let_go()
            says = tr("Your game already has all that is in that link.")
            self.warnings.append(layout.notice(says))
        self.reply.acted = False

    def _can_add(self, comparison: Comparison) -> bool:
        with suppress(RulesError):
            return bool(comparison.ways())
        return False

    def _show_copy(self, other: Game) -> None:
        self._hold(other)
        self.drafts.setdefault(CHOSEN, {})["sheet"] = COPY

    def _import(self, text: str) -> None:
        try:
            imported = saves.read(self.store.blank, text)
        except RulesError as problem:
            says = tr("That file was not imported. {reason}", reason=problem.shown)
            raise RulesError(says) from problem
        if self.own.is_blank and not merging.is_same_game(self.own, imported):
            self.held = None
            self._replace(imported, tr("Imported."))
            self._let_go()
        else:
            self._show_copy(imported)

    def _export(self, key: str) -> None:
        self.reply.download = sharing.exported(self.session.under(self.rulings), key)

    def _kept(self, page: str) -> Game:
        return self.store.opened(self.store.text_of(page))

    def _download(self, page: str) -> None:
        text = self.store.text_of(page)
        with suppress(RulesError):
            text = saves.exported(self._kept(page), with_secrets=True)
        self.reply.download = f"{self.own.name}.kept.json", text

    def _adopt(self) -> None:
        require(self.held, tr("There is no other copy to merge."))
        # A link puts its rulings in force. A file has them only in its game.
        is_linked = PAGE_RULINGS in self.drafts
        held, self.held = self.session.under(self.rulings) if is_linked else self.session, None
        try:
            self._replace(held, tr("This is now your game."))
        except RulesError:
            self.held = held
            raise
        self._let_go()

    def _replace(self, new: Game, says: str) -> None:
        old, stamp = self.session, self.store.stamp()
        told = says if old.is_blank else run_on([says, tr("Undo brings back the old game.")])
        if self.is_live and not self.held:
            # It stays one game for the table, so this is an event like any other.
            is_gm = self.request.seat and self.request.seat["is_gm"]
            require(is_gm, tr("Only the GM can replace the table's game. Leave the table first."))
            return self._keep(old.changed_to(new.state, says, **stamp), told)
        new = replace(new, keeps_rulings=new.rulings.changes() != self.own_rulings.changes())
        return self._keep(undoing.replaced(old, new, told, **stamp), told)

    def _merge(self, way: str) -> None:
        require(self.held, tr("There is no other copy to merge."))
        other = self.session
        comparison = self._compared(other)
        if way:
            ways = comparison.ways()
            require(way in ways, tr("Your game has changed. Choose again."))
            self._add(comparison.result, other, ways[way], tr("From a link: {change}.", change=way))
            return
        require(comparison.can_merge, tr("They are different games, and not copies of one."))
        if comparison.takes_whole:
            self.store.set_aside(self.own)
        if comparison.merge.is_change:
            self.store.merged(
                comparison.result, tr("Merged with another copy."), is_live=self.is_live
            )
        self._let_go()
        self.reply.announce, self.reply.acted = tr("Merged."), True

    def _add(self, mine: Game, theirs: Game, state: object, says: str) -> None:
        added = transfer.adding(mine, theirs, state, says, **self.store.stamp())
        self._let_go()
        if mine is self.own:
            self.store.save(added)
        else:
            self.store.merged(added, tr("Merged with another copy."), is_live=self.is_live)
        self.reply.announce, self.reply.acted = says, True

    def _to_bring(self) -> tuple[Game, Comparison, Mapping[str, object]]:
        """The ways to add to a table's game from the one that made way for it."""
        earlier = self._kept("".join(each["page"] for each in self.store.kept[-1:]))
        comparison = Comparison(self.own, earlier, {}, self.store.stamp(), is_live=True)
        ways = {way: state for way, state in comparison.ways().items() if at_table(way)}
        return earlier, comparison, ways

    def _bring(self, way: str) -> None:
        earlier, comparison, ways = self._to_bring()
        require(way in ways and self.request.seat, tr("The game has changed. Choose again."))
        assert self.request.seat
        self.request.seat["who"] = NEWCOMER
        says = tr("A player brings their character.")
        added = transfer.adding(comparison.result, earlier, ways[way], says, **self.store.stamp())
        self._keep(added, says)

    def _insist(self, mark: str) -> None:
        text = self.drafts.get(OVERRULED, {}).pop(mark, "")
        require(text and not self.held, tr("The game has changed. Choose again."))
        step = Step.read(json.loads(text))
        self._keep(undoing.insisted(self.own, step, id=self.store.stamp()["id"]), step.says)

    def _draw(self, earlier: Game) -> Html:
        press, acted, table, held = self.request.press, self.reply.acted, self.table, self.held
        session = self.session.under(self.rulings)
        page = TrackerPage(**vars(self.page), session=session)
        page.drafts, page.refused = self.drafts, self.refused
        page.real_dice = self.request.real_dice
        page.seat = self.request.seat if self.is_live and not held else None
        page.has_heard = bool(table and table.news) and not acted
        page.taken_back = "" if held else _taken_back(earlier, session)
        page.outcome = layout.result(self.shown, page) if self.shown else None
        # The last result stays until the game moves on, or the reader turns to another piece.
        chosen = press.values if press and press.action == SET else {}
        turns = "who" in chosen and not chosen.get("offer")
        is_still = self.request.changed or press
        is_stale = page.has_heard and (self.shown or not _was_behind_the_screen(session))
        page.keeps_outcome = bool(is_still and not (acted or turns or is_stale))
        page.character = before = self.request.characters.get("own")
        brought: Mapping[str, object] = {}
        with suppress(RulesError):
            brought = self._to_bring()[-1] if page.seat and page.seat["who"] is None else {}
        self.warnings += disputes(self.own, self.drafts.get(OVERRULED, {}))
        comparison = self._compared(held) if held else None
        frame = Frame(session, page, self.notices(), comparison, self.store.kept, brought)
        html = draw(page, frame, acted)
        self.reply.character = None if held or page.character == before else page.character
        if table:
            self.reply.table = table.tell(self.own, page)
            self.reply.copy = live.copy_of(self.own, table.behind) if self.is_live else None
        return html


def _taken_back(before: Game, after: Game) -> str:
    """What was undone between two states of one game, unless more has happened since."""
    recent, added = after.history.recent, after.history.count - before.history.count
    steps = recent[-added:] if added > 0 and before.origin == after.origin else ()
    if not steps or not all(step.undoes for step in steps):
        return ""
    undone = {step.undoes for step in steps}
    gone = {
        s.mark: s.says for s in (undoing.next_undone(before), *recent) if s and s.mark in undone
    }
    return run_on([tr("Taken back: {action}", action=says) for says in gone.values() if says])


def _was_behind_the_screen(session: Game) -> bool:
    """Whether the last thing that happened was done in secret."""
    return any(step.event.action == SECRET for step in session.history.recent[-1:])
