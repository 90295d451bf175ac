"""The base of every screen, which finds the rulings in force and opens a shared link."""

from __future__ import annotations

from abc import ABC, abstractmethod

from rules_engine.errors import RulesError
from rules_engine.language import tr
from rules_engine.tools.forms.rulings import Rulings
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.links import Link
from rules_engine.tools.screens.request import Reply, Request
from rules_engine.views.markup import Html, tag

# Drafts that last for the visit and are never stored. The page's script gives the first two to
# every tool of a game, so that a page has one set of rulings in force.
PAGE_RULINGS = "page-rulings"
# Names the tracker whose saved game they belong to. Without it, they come from a link.
RULINGS_OWNER = "page-rulings-owner"
LINK_GAME = "link-game"


class Screen(ABC):
    """Answers one request to a tool of any kind."""

    def __init__(self, rulings: type[Rulings], request: Request) -> None:
        self.request = request
        self.page = request.page
        self.rulings_kind = rulings
        self.drafts = {key: dict(texts) for key, texts in request.drafts.items()}
        self.warnings: list[Html] = []
        self.is_ruled = request.gm_rulings is not None
        texts = request.rulings if request.gm_rulings is None else request.gm_rulings
        self.own_rulings, problems = rulings.readable(texts)
        for problem in problems:
            # Translators: Rulings are a reader's settings for a game: its house rules.
            says = tr("One of your rulings was ignored. {reason}", reason=problem.shown)
            self.warnings.append(layout.notice(says))
        if request.press and request.press.action == "leave-link":
            self.set_page_rulings(None)
            self.drafts = {k: v for k, v in self.drafts.items() if not k.startswith("link-")}

    @property
    def rulings(self) -> Rulings:
        """The rulings in force: the page's, or else the reader's own."""
        texts = self.drafts.get(PAGE_RULINGS)
        return self.own_rulings if texts is None else self.rulings_kind.readable(texts)[0]

    def set_page_rulings(self, rulings: Rulings | None, owner: str = "") -> None:
        """Put rulings in force for the whole page, or go back to the reader's own."""
        self.drafts.pop(PAGE_RULINGS, None)
        self.drafts.pop(RULINGS_OWNER, None)
        if rulings is not None and rulings.changes() != self.own_rulings.changes():
            self.drafts[PAGE_RULINGS] = rulings.changes()
            self.drafts.update({RULINGS_OWNER: {owner: ""}} if owner else {})

    @abstractmethod
    def answer(self) -> Reply:
        """Act on the request and draw the tool."""

    @abstractmethod
    def open_link(self, link: Link) -> None:
        """Put what a link holds into the drafts, or raise before changing anything."""

    def take_link(self) -> bool:
        """Open the request's link, if it has one. A mangled link becomes a warning."""
        if not self.request.link:
            return False
        try:
            link = Link.read(self.request.link)
            rulings = self.rulings_kind.read(link.rulings)
            self.open_link(link)
        except RulesError as problem:
            self.warnings.append(layout.broken_link(problem))
            return False
        if not link.joins:
            self.set_page_rulings(rulings)
        return True

    def notices(self) -> Html:
        """The warnings so far, and any rulings that differ from the book's."""
        return tag("div.rb-notices", self.warnings, self.rulings_notice(), data_key="notices")

    def rulings_notice(self) -> Html | None:
        """Says which rulings are in force and whose they are, unless they are the book's."""
        rulings = self.rulings
        if RULINGS_OWNER in self.drafts:
            is_owner = self.page.anchor in self.drafts[RULINGS_OWNER]
            # Translators: "Mine" are the reader's own rulings.
            leave = layout.press_button(tr("Use mine"), "follow") if is_owner else None
            return layout.rulings_notice(tr("The saved game's rulings"), rulings, leave)
        if PAGE_RULINGS in self.drafts:
            leave = layout.press_button(tr("Use mine"), "leave-link")
            return layout.rulings_notice(tr("Rulings from this link"), rulings, leave)
        whose = tr("The GM's rulings") if self.is_ruled else tr("Your rulings")
        return layout.rulings_notice(whose, rulings) if rulings.changes() else None
