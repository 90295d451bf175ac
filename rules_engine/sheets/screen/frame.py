"""Draws a sheet's whole screen: its head, the character or an editor, and any open panel."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress

from rules_engine import RulesError
from rules_engine.language import tr
from rules_engine.sheets import paper
from rules_engine.sheets.figures import subtitle_of
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.places import CLOSES, PLACE, Panel, goes, opens
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.screen import marks, menu
from rules_engine.sheets.screen.bar import BAR
from rules_engine.sheets.screen.editing.everyone import everyone
from rules_engine.sheets.screen.editing.leftovers import leftovers
from rules_engine.sheets.screen.editing.making import Making
from rules_engine.sheets.screen.editing.mode import EditedSections
from rules_engine.sheets.screen.editing.picker import SEARCH
from rules_engine.sheets.screen.editing.saving import report_unsaved
from rules_engine.sheets.screen.editing.welcome import welcome
from rules_engine.sheets.screen.pad import TYPED
from rules_engine.sheets.screen.panels import panel_for
from rules_engine.sheets.screen.result import Result
from rules_engine.sheets.screen.scene import ASKING, Scene
from rules_engine.sheets.screen.sections import Sections
from rules_engine.sheets.screen.whereabouts import settled
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.board.screen import MENU
from rules_engine.tools.screens.frame import Frame
from rules_engine.views import Note
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import as_html


class SheetScreen:
    """One drawing of a sheet with its characters, each of whom is under their label."""

    def __init__(
        self, sheet: Sheet, readings: Mapping[str, Reading], scene: Scene, frame: Frame
    ) -> None:
        self.sheet, self.readings, self.scene, self.frame = sheet, readings, scene, frame
        self.page, self.acted = scene.page, scene.acted
        self.mode, self.chosen = settled(
            self.page, {e.hero.key: e for e in readings.values()}, acted=self.acted
        )
        self.reading = self.chosen if self.mode in ("play", "edit", "make") else None
        self.place = self.page.drafts[PLACE]

    def html(self, cover: Html | None) -> Html:
        """The screen, under its open panel or under a `cover` such as the keypad for real dice."""
        panel = self._panel(is_covered=bool(cover))
        played = None if self.mode == "edit" else self.reading
        sections = self._sections()
        body = [sections.top(), sections.body()] if sections else self._other_body()
        report_unsaved(self.page)
        where = f"{self.mode}-{self.reading.hero.key}" if self.reading else self.mode
        where += f"-{sections.place}" if isinstance(sections, Making) else ""
        screen = tag(
            "div.rb-play",
            self._head(),
            self.frame.notices,
            self._warnings(),
            body,
            tag(
                "div.rb-thumb",
                Result(self.scene, played).html(where),
                sections.bar() if sections else None,
                self.frame.unsaved(),
            ),
            data_key=where,
            data_mode=self.mode,
            inert=bool(cover or panel),
        )
        return join(screen, cover or panel, self._paper())

    def _head(self) -> Html:
        reading, titles = self.reading, {"new": tr("New character"), "everyone": menu.EVERYONE}
        name = next((label for label, each in self.readings.items() if each is reading), "")
        title = name or (titles[self.mode] if self.readings else self.sheet.title)
        under = subtitle_of(reading, self.scene.layout.subtitle) if reading else ""
        under = under or (self.sheet.title if title != self.sheet.title else "")
        who = [tag("b", title), " ", tag("small", under) if under else None]
        return tag(
            "div.rb-play-head",
            marks.opener(who, opens(menu.CHARACTERS), "rb-who")
            if self.readings
            else tag("span.rb-who", who),
            self.frame.presence(),
            layout.button(tr("Edit"), goes("edit")) if self.mode == "play" else None,
            marks.opener(MENU, opens(MENU), "rb-button"),
        )

    def _warnings(self) -> Html:
        """The ways to keep a link's copy, and all that is amiss with a character."""
        reading, frame = self.reading, self.frame
        faults = [Note(each, "warning") for each in reading.warnings()] if reading else []
        amiss = as_html([*faults, leftovers(reading) if reading else None], self.page)
        return tag("div.rb-notices", frame.copy_panel and frame.copy_panel(), amiss)

    def _sections(self) -> Sections | Making | None:
        if not self.reading:
            return None
        if self.mode == "make":
            return Making(self.scene, self.reading)
        return (EditedSections if self.mode == "edit" else Sections)(self.scene, self.reading)

    def _other_body(self) -> Html:
        if self.mode == "everyone":
            return everyone(self.scene, self.readings)
        return welcome(self.scene, self.sheet)

    def _printed(self) -> tuple[str, Sequence[Reading | None]]:
        """What would be printed, and the label of the button for that."""
        if self.mode == "everyone":
            return tr("Print every sheet"), [*self.readings.values()]
        return tr("Print this sheet") if self.reading else tr("Print a blank sheet"), [self.reading]

    def _paper(self) -> Html:
        return paper.Printable("", self.sheet, self.scene.deeds.values(), self._printed()[1]).html(
            self.page
        )

    def _panel(self, *, is_covered: bool) -> Html | None:
        page, opened = self.page, self.place.get("sheet", "")
        panel = self._opened(opened) if opened else None
        if not panel or (self.acted and not panel.stays):
            self.place["sheet"] = ""
            page.drafts.pop(TYPED, None)
            page.drafts.pop(SEARCH, None)
            if self.acted and opened.startswith(ASKING) and page.outcome:
                page.drafts.pop(BAR, None)
            return None
        if is_covered:
            return None
        content = as_html(panel.parts, page)
        problems = [*map(layout.problem_text, page.refused.values())]
        page.refused.clear()
        body = tag("div.rb-sheet-body", problems, content)
        return layout.sheet(
            panel.title, CLOSES, body, kind="fitted", closes=tr("Close"), beside=panel.beside
        )

    def _opened(self, opened: str) -> Panel | None:
        if opened == menu.CHARACTERS:
            return menu.characters(self.readings, self.reading)
        if opened == MENU:
            return menu.menu(self.scene, self.frame, self.reading, self._printed()[0])
        kind, *keys = opened.split(" ")
        panel = menu.of_the_game(self.frame, opened)
        with suppress(RulesError):
            if not panel and self.reading and keys:
                return panel_for(self.scene, self.reading, kind, keys)
        return panel
