"""Opens and stores the reader's own save for one request, merging in their other stored copies."""

from __future__ import annotations

import random
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules_engine.errors import RulesError, require
from rules_engine.language import tr
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.request import Kept, Other, Reply, Request, Stamp
from rules_engine.tools.screens.tracker.preview import differences_list
from rules_engine.tools.state import live, merging, saves, undoing
from rules_engine.tools.state.history import History, Shelf
from rules_engine.tools.state.ledger import lead
from rules_engine.tools.state.outline import at, members
from rules_engine.tools.state.session import Session
from rules_engine.views import Download
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page
from rules_engine.words import listed

_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"
_MOST_NAMED = 4


class SaveStore:
    """The reader's game, and what the page must store once the request is answered.

    Attributes:
        notices: What the reader should be told of it.
        doubtful: A restored copy that cannot be merged without asking.
        unread: The stored text, if it could not be opened.
    """

    def __init__(self, blank: Session[Any], request: Request) -> None:
        self.request, self.kept = request, list(request.kept)
        self.shelf = Shelf(request.pages, is_whole=request.has_all_pages)
        self.blank = self.own = blank.having(history=History(shelf=self.shelf))
        self.notices: list[Html] = []
        self.doubtful: Session[Any] | None = None
        self.unread: str | None = None
        self._has_changed, self._stamps = False, 0
        if request.save is not None:
            try:
                self.own = self.opened(request.save)
            except RulesError as problem:
                self.unread = request.save
                self._warn(request.save, problem)
        if request.is_apart and self.own.lineage.origin:
            self.own = self.own.as_copy(self.stamp()["id"])
        for other in request.others:
            self._take_in(other)

    def opened(self, text: str) -> Session[Any]:
        """Read a save whose earlier history is on the reader's own shelf."""
        return saves.read(self.blank, text, self.shelf)

    def stamp(self) -> Stamp:
        """A new event's id, and who made it. A seed gives the same ids, as it does dice."""
        seed, self._stamps = self.request.seed, self._stamps + 1
        given = f"{seed} {self.request.device} {self.own.history.count} {self._stamps}"
        chance = random.Random(None if seed is None else given)
        return {"id": "".join(chance.choices(_ID_LETTERS, k=8)), "by": self.request.device}

    def save(self, session: Session[Any]) -> None:
        """Make a game the reader's own."""
        self.own, self._has_changed = live.with_key(session), True

    def save_tables_game(self, session: Session[Any]) -> None:
        """Make a table's game the reader's own. Any other is kept, and its characters merge."""
        own = self.own
        with suppress(RulesError):
            for earlier in undoing.earlier_games(own):
                if not earlier.is_blank:
                    self.set_aside(earlier)
        if not (own.is_blank or merging.is_same_game(own, session)):
            self.set_aside(own)
            session = merging.merge(session, own, **self.stamp()).session
        self.save(session)

    def set_aside(self, session: Session[Any]) -> None:
        """Keep a game that is not the reader's own, in place of any that it has outgrown."""
        seen, origin = session.lineage.ledger.seen, session.origin
        for each in [each for each in self.kept if each["origin"] == origin]:
            with suppress(RulesError):
                if not lead(self.kept_game(each["page"]).lineage.ledger.seen, seen):
                    self.kept.remove(each)
        self._shelve(session)
        cast = [at(session.position.tree, path)["name"] for path in members(session.position.tree)]
        about = listed(cast[:_MOST_NAMED]) if cast else next(session.lines(), "")
        self._keep(saves.head(session), origin, about)

    def kept_game(self, page: str) -> Session[Any]:
        """A game that was set aside."""
        return self.opened(self._kept_text(page))

    def kept_file(self, page: str) -> tuple[str, str]:
        """The name and the text of its file. One that cannot be opened is given as it is."""
        text = self._kept_text(page)
        with suppress(RulesError):
            text = saves.exported(self.opened(text), with_secrets=True)
        return f"{self.blank.name}.kept.json", text

    def _kept_text(self, page: str) -> str:
        text = self.shelf.get(page) if any(each["page"] == page for each in self.kept) else None
        require(text is not None, tr("The game has changed. Choose again."))
        return text or ""

    def save_merge(self, after: Session[Any], says: str = "", *, is_live: bool) -> None:
        """Make the result of a merge the reader's own, in a way that undo can take back."""
        revocable = undoing.revocable_by_event if is_live else undoing.revocable
        says = says or tr("Merged with another copy.")
        self.save(revocable(self.own, after, says, self.request.device))

    def finish(self, reply: Reply) -> None:
        """Tell the page what to store."""
        if self._has_changed:
            if self.unread is not None:
                self._keep(self.unread)
            reply.save = saves.head(self.own)
        reply.kept = None if self.kept == self.request.kept else self.kept
        if reply.save or reply.kept:
            reply.pages = self.shelf.added

    def _keep(self, text: str, origin: str = "", about: str = "") -> None:
        kept = Kept(page=self.shelf.add(text), origin=origin, about=about)
        self.kept = [*(each for each in self.kept if each != kept), kept]

    def _shelve(self, session: Session[Any]) -> Session[Any]:
        if session.history.shelf is not self.shelf:
            self.shelf.added |= session.history.shelf.everything()
        return session.having(history=replace(session.history, shelf=self.shelf))

    def _warn(self, text: str, problem: RulesError) -> None:
        says = tr(
            "Your saved game could not be opened. {reason} It will be kept.", reason=problem.shown
        )
        download = Download(tr("Download it"), f"{self.blank.name}.kept.json", text)
        self.notices.append(layout.notice(tag("span", says), download.html(Page())))

    def _take_in(self, other: Other) -> None:
        try:
            theirs = self._as_ours(other)
        except RulesError as problem:
            self._keep(other["text"])
            if other["kind"] != "kept":
                self._warn(other["text"], problem)
            return
        own, is_backup = self.own, other["kind"] == "backup"
        says = tr("The backup is restored.") if is_backup else tr("Merged with another copy.")
        if other["kind"] == "kept":
            self.set_aside(theirs)
        elif not (own.lineage.origin or own.history.count or is_backup):
            self.save(self._shelve(theirs))
        elif merging.is_same_game(own, theirs):
            merged = merging.merge(own, theirs, **self.stamp())
            if is_backup and merged.clashes:
                self._ask_about(theirs)
            elif merged.is_change:
                self.save_merge(merged.session, says, is_live=bool(self.request.seat))
                self._tell(own, says, is_asked=is_backup or bool(merged.clashes))
        elif own.is_blank and not self.request.seat and (is_backup or not theirs.is_blank):
            self.save(undoing.replaced(own, theirs, says, **self.stamp()))
            self._tell(own, says, is_asked=is_backup)
        elif is_backup and not theirs.is_blank:
            self._ask_about(theirs)
        elif not theirs.is_blank:
            self.set_aside(theirs)
            says = tr("Another game was stored here too. It is kept under “Save file”.")
            self.notices.append(layout.notice(says))
        if is_backup and self.own is not own:
            self.save(undoing.as_restored(self.own))

    def _as_ours(self, other: Other) -> Session[Any]:
        theirs = saves.read(self.blank, other["text"], Shelf(other["pages"]))
        if other["table"] == theirs.origin:
            theirs = saves.read(self.blank, saves.exported(theirs, with_secrets=False))
        stamp = self.stamp()
        theirs = theirs.as_copy(stamp["id"]) if theirs.lineage.origin else theirs
        share = theirs.tracker.own_share(theirs.state)
        if other["kind"] != "own" and share != theirs.state:
            theirs = theirs.changed_to(share, "", **stamp)
            theirs = theirs.having(history=replace(theirs.history, undo=()))
        return theirs

    def _ask_about(self, theirs: Session[Any]) -> None:
        self.set_aside(theirs)
        self.doubtful = theirs

    def _tell(self, before: Session[Any], says: str, *, is_asked: bool) -> None:
        if is_asked and (shown := differences_list(before, self.own)):
            # Translators: "It" is a merge, or the restoring of a backup.
            back = layout.press_button(tr("Take it back"), "undo")
            notice = layout.notice(tag("b", says), back, shown, tone="plain")
            self.notices.append(notice)
