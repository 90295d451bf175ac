"""Draws the controls that every tracker has: undo, its link, its log, its files and warnings."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules_engine.language import tr, tr_as
from rules_engine.tools.screens import layout, sharing
from rules_engine.tools.screens.request import Kept, Press
from rules_engine.tools.screens.tracker_page import SET, TrackerPage
from rules_engine.tools.state.undoing import next_undone
from rules_engine.views import Copyable, Lines, Note
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import as_html

# The draft that says that the reader has asked for all of a long log.
WHOLE_LOG = "whole-log"
_MOST_LINES = 1_000


@dataclass
class Frame:
    """The controls round one game.

    Attributes:
        kept: Earlier saves that could not be read, or that made way for another game.
        copy_panel: Draws the ways to take in the game on screen, if it is not the reader's own.
    """

    page: TrackerPage
    notices: Html
    kept: Sequence[Kept]
    copy_panel: Callable[[], Html] | None

    @property
    def is_copy(self) -> bool:
        """Whether the game on screen is not the reader's own."""
        return self.copy_panel is not None

    def undo(self) -> Html:
        """Undo and any Redo. Undo keeps its place, so one tap too many does not land on Redo."""
        redo = layout.press_button(tr("Redo"), "redo") if self.page.session.history.redo else None
        is_barred = not next_undone(self.page.session)
        return join(redo, layout.press_button(tr("Undo"), "undo", disabled=is_barred))

    def last(self) -> Html:
        """Undo, beside the latest line. If that is someone else's, it says what would go."""
        step, latest = next_undone(self.page.session), self.page.latest
        lines = [latest]
        if step and step.says and step.says != latest and not self.page.taken_back:
            # Translators: The action is a sentence.
            undoes = tr("Undo takes back: {action}", action=step.says)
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
        return sharing.players_link(self.page, style)

    def sharing(self) -> Html:
        """Every way to share it."""
        return sharing.ways(self.page, is_own=not self.is_copy)

    def presence(self) -> Html | None:
        """The element in which the page's script shows the state of a live table."""
        return None if self.is_copy else tag("rb-seat", data_keep=True)

    def log(self, *, is_brief: bool = False) -> Html:
        """All that has happened, the latest first. A brief log has only what is at hand."""
        session, page = self.page.session, self.page
        if is_brief and session.history.earlier and not page.draft(WHOLE_LOG):
            more = layout.button(tr("Show the whole log"), Press(SET, WHOLE_LOG, {"is": "on"}))
            return join(Lines([*session.lines()]).html(page), tag("div.rb-row", more))
        log = session.log
        whole = Copyable(tr("Copy the whole log"), "\n".join(log), shown=False)
        lines = Lines(log[: -_MOST_LINES - 1 : -1])
        return as_html([whole, lines] if log else [Note(tr("Nothing yet."))], page)

    def files(self) -> Html:
        """Export, import, and any saves that were set aside."""
        restart = layout.press_button(tr("Start afresh"), "restart")
        controls = tag("div.rb-row", import_button(), restart)
        kept = [
            layout.notice(
                tag("span", tr("An earlier save was kept."), " ", tag("b", each["about"])),
                # Translators: "It" is a saved game.
                layout.press_button(tr("Download it"), "download", page=each["page"]),
                # Translators: "It" is a saved game.
                layout.press_button(tr("Open it"), "reopen", page=each["page"]),
            )
            for each in self.kept
        ]
        return join(sharing.files(self.page), controls, kept)

    def unsaved(self, keep: Html | None = None) -> Html:
        """The warning that stays by the buttons. The script shows the one for full storage."""
        if not self.is_copy:
            return tag("p.rb-unsaved", tr("Not saved: storage is full."), data_if_full=True)
        says = tag("span", tr("Not saved: this is another copy."))
        back = layout.press_button(tr_as("game", "Back to mine"), "leave-link")
        return tag("p.rb-unsaved", says, keep, back)


def import_button() -> Html:
    """The button that takes in a save file."""
    picker = tag("input", type="file", accept=".json,application/json", data_import=True)
    return tag("label.rb-button.rb-file", tr("Import"), picker)
