"""What every tracker has round its view: undo, its link, its log, its files and its warnings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules_engine.errors import RulesError
from rules_engine.language import run_on, tr, tr_as
from rules_engine.tools.screens import layout, sharing
from rules_engine.tools.screens.posing import TrackerPage
from rules_engine.tools.screens.request import Press
from rules_engine.tools.state import saves
from rules_engine.tools.state.merging import is_same_game, merge
from rules_engine.tools.state.secrets import veiled
from rules_engine.tools.state.session import Session
from rules_engine.views import Copyable, Download, Lines, Note
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import Page, as_html


@dataclass
class Frame:
    """The furniture of one game.

    Attributes:
        own: The reader's own game, if what is on screen is only a copy from a link.
        kept: Earlier saves that could not be read, or that made way for a table's game.
        brought: The ways to add a character from the last of those.
    """

    session: Session[Any]
    page: TrackerPage
    notices: Html
    own: Session[Any] | None
    kept: Sequence[str]
    brought: Mapping[str, object]

    def undo(self) -> Html:
        """Undo keeps its place, so that one tap too many does not land on Redo."""
        redo = layout.press_button(tr("Redo"), "redo") if self.session.history.undone else None
        return join(
            redo, layout.press_button(tr("Undo"), "undo", disabled=not self.session.can_undo)
        )

    def last(self) -> Html:
        """Undo, beside the latest line. If that is someone else's, it says what would go."""
        history, latest = self.session.history, self.page.latest
        place = history.last_own
        own = "" if place is None else history.past[place].says
        lines = [latest]
        if own and own != latest and not self.page.taken_back:
            # Translators: The action is a sentence.
            undoes = tr("Undo takes back: {action}", action=own)
            # A board has the latest line on its stage.
            lines = [undoes] if self.page.is_board else [latest, undoes]
        return tag("div.rb-last", [tag("span", line) for line in lines], self.undo())

    def real_dice(self) -> Html:
        """The button that chooses real dice, and lets go of them."""
        is_on = str(self.page.real_dice).lower()
        return tag(
            "button.rb-real",
            tr("Real dice"),
            type="button",
            data_real_dice=True,
            aria_pressed=is_on,
        )

    def link(self, style: str = "rb-button") -> Html | None:
        """The button that copies a link to the game."""
        return sharing.players_link(self.session, self.page, style)

    def sharing(self) -> Html:
        """Every way to share it."""
        return sharing.ways(self.session, self.page, is_own=not self.own)

    def presence(self) -> Html | None:
        """Where the page's script says how a live table stands."""
        return None if self.own else tag("rb-seat", data_keep=True)

    def log(self) -> Html:
        """All that has happened, the latest first."""
        log = self.session.log
        whole = Copyable(tr("Copy the whole log"), "\n".join(log), shown=False)
        return as_html([whole, Lines(log[::-1])] if log else [Note(tr("Nothing yet."))], self.page)

    def files(self) -> Html:
        """Export, import, and any saves that were set aside."""
        whole, name = self.session.noted(), self.session.name
        exported = saves.exported(veiled(whole) if self.page.is_guest else whole)
        picker = tag("input", type="file", accept=".json,application/json", data_import=True)
        controls = tag(
            "div.rb-row",
            Download(tr("Export"), f"{name}.json", exported).html(self.page),
            tag("label.rb-button.rb-file", tr("Import"), picker),
            layout.press_button(tr("Start afresh"), "restart"),
        )
        kept = [
            layout.notice(
                tag("span", tr("An earlier save was kept.")),
                download(name, text),
                layout.press_button(tr("Go back to it"), "reopen", place=str(place)),
            )
            for place, text in enumerate(self.kept)
        ]
        return join(controls, kept)

    def unsaved(self, keep: Html | None = None) -> Html:
        """The warning that stays by the buttons. The script shows the one for full storage."""
        if not self.own:
            return tag("p.rb-unsaved", tr("Not saved: storage is full."), data_if_full=True)
        says = tag("span", tr("Not saved: this is a copy from a link."))
        back = layout.press_button(tr_as("game", "Back to mine"), "leave-link")
        return tag("p.rb-unsaved", says, keep, back)

    def ways(self) -> Html | None:
        """The ways to keep a copy from a link."""
        if not self.own:
            return None
        says = tr("Your own game is untouched, until you choose one of these.")
        whole = layout.press_button(tr("Replace my whole game"), "adopt")
        try:
            if is_same_game(self.own, self.session):
                return self._preview(merge(self.own, self.session).news, whole)
        except RulesError as problem:
            says = run_on([problem.shown, says])
        try:
            ways = self.session.tracker.merges(self.own.state, self.session.state)
        except RulesError as problem:
            # Translators: "It" is the reader's own game.
            refusal = tr("This copy cannot be added to it. {reason}", reason=problem.shown)
            ways, says = {}, run_on([says, refusal])
        return layout.notice(
            tag("span", says),
            [layout.press_button(way, "merge", way=way) for way in ways],
            whole,
        )

    def _preview(self, news: Sequence[str], whole: Html) -> Html:
        """What merging a copy of the reader's own game would change."""
        says = (
            tr("Merging adds this to your game:")
            if news
            else tr("Your game already has all of this.")
        )
        merging = layout.button(tr("Merge"), Press("merge"), "rb-button.rb-main") if news else None
        return tag(
            "div.rb-merging",
            tag("b", says),
            Lines(news).html(self.page) if news else None,
            merging,
            # Translators: Do not merge the other copy.
            tag("div.rb-row", layout.press_button(tr("Leave it"), "leave-link"), whole),
        )


def download(name: str, text: str) -> Html:
    """The button that saves a game which could not be opened."""
    # Translators: "It" is a saved game.
    return Download(tr("Download it"), f"{name}.kept.json", text).html(Page())
