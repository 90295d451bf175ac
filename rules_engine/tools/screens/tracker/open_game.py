"""Keeps track of which game a tracker has on screen: the reader's own, or another copy."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules_engine.errors import RulesError
from rules_engine.tools.screens.base import LINK_GAME, RULINGS_OWNER, Screen
from rules_engine.tools.screens.live.table import LiveTable
from rules_engine.tools.screens.request import Reply, Request
from rules_engine.tools.screens.tracker.comparison import PICKS, Comparison
from rules_engine.tools.screens.tracker.store import SaveStore
from rules_engine.tools.state import saves
from rules_engine.tools.state.history import Shelf
from rules_engine.tools.state.session import Session
from rules_engine.views import View


class OpenGame(Screen):
    """All that the handlers of one request to a tracker read and change.

    Attributes:
        held: Another copy that is on screen for this visit, apart from the reader's own game.
        refused: Why the last press was refused, by its form.
        shown: The roll to show.
        table: The live table that the reader is at.
    """

    def __init__(self, new: Session[Any], request: Request) -> None:
        super().__init__(type(new.rulings), request)
        self.store = SaveStore(replace(new, rulings=self.own_rulings), request)
        self.reply = Reply("", self.drafts)
        self.refused: dict[str, RulesError] = {}
        self.shown: View = ()
        self.table: LiveTable | None = None
        self.warnings += self.store.notices
        texts = self.drafts.get(LINK_GAME)
        self.held = saves.read(self.store.blank, texts["save"]) if texts else None

    @property
    def own(self) -> Session[Any]:
        """The reader's own game."""
        return self.store.own

    @property
    def session(self) -> Session[Any]:
        """The game on screen."""
        return self.held or self.own

    @property
    def is_live(self) -> bool:
        """Whether the reader's own game is the one that a table is playing."""
        return bool(self.table and self.table.is_live)

    def keep(self, session: Session[Any], says: str) -> None:
        """Change the game on screen. It is saved only if it is the reader's own."""
        if self.held:
            self.held, self.drafts[LINK_GAME] = session, {"save": saves.dump(session)}
        else:
            self.store.save(session)
        self.announce(says)

    def announce(self, says: str) -> None:
        """Report that the press has done something."""
        self.reply.announce, self.reply.acted = says, True

    def hold(self, other: Session[Any]) -> None:
        """Put another copy on screen, with nothing to undo."""
        if other.history.shelf is self.store.shelf:
            other = saves.read(other, saves.exported(other, with_secrets=True), Shelf())
        lineage = replace(other.lineage, copy=self.store.stamp()["id"])
        self.held = other.having(lineage=lineage, history=replace(other.history, undo=(), redo=()))
        self.drafts[LINK_GAME] = {"save": saves.dump(self.held)}
        self.drafts.pop(PICKS, None)

    def release(self) -> None:
        """Go back to the reader's own game, and to their own rulings."""
        self.held, self.reply.address = None, ""
        for key in (LINK_GAME, PICKS):
            self.drafts.pop(key, None)
        self.set_page_rulings(None)

    def compared(self, other: Session[Any]) -> Comparison:
        """Another copy beside the reader's own game."""
        picks = self.drafts.get(PICKS, {})
        return Comparison(self.own, other, picks, self.store.stamp(), is_live=self.is_live)

    def enforce_rulings(self) -> None:
        """Put any rulings that the reader's game came with in force for its page."""
        owners = self.drafts.get(RULINGS_OWNER, {})
        if self.own.keeps_rulings and not self.held and not self.is_live:
            self.set_page_rulings(self.own.rulings, next(iter(owners), self.page.anchor))
        elif self.page.anchor in owners:
            self.set_page_rulings(None)
