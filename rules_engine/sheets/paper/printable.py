"""Puts printed sheets in a page, and draws a character's again only when they have changed."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rules_engine.language import remembered
from rules_engine.rosters import MAX_ROSTER
from rules_engine.sheets.characters import Hero
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.paper.pages import Pages
from rules_engine.sheets.paper.values import Copy
from rules_engine.sheets.reading import Reading
from rules_engine.tools.screens.paper.parts import only_printed, print_button
from rules_engine.views import Part
from rules_engine.views.markup import Html, join, tag
from rules_engine.views.part import Page


@dataclass
class Printable(Part):
    """The sheets that only paper shows, with a button that prints if it has a `label`.

    Attributes:
        readings: Whose they are. None stands for a blank one.
    """

    label: str
    sheet: Sheet
    deeds: Collection[SheetRule]
    readings: Sequence[Reading | None]

    def html(self, page: Page) -> Html:
        pages = _pages(self.sheet, tuple(self.deeds))
        blank = Reading(self.sheet, Hero(""))
        copies = (Copy(each or blank, is_blank=not each) for each in self.readings)
        # A roll that changes nothing still leaves its record in the character.
        whose = (_Whose(pages, replace(e.reading.hero, rolls=()), e) for e in copies)
        button = tag("div.rb-row", print_button(self.label)) if self.label else None
        return join(button, only_printed(map(_drawn, whose)))


@dataclass(frozen=True)
class _Whose:
    """A copy, which equals any other of the same character on the same sheet."""

    pages: Pages
    hero: Hero
    copy: Copy = field(compare=False)


@remembered(8)
def _pages(sheet: Sheet, deeds: tuple[SheetRule, ...]) -> Pages:
    return Pages(sheet, deeds)


@lru_cache(MAX_ROSTER)
def _drawn(whose: _Whose) -> Html:
    return whose.pages.of(whose.copy)
