"""Draws patterns of dice as coloured slots, empty or filled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.language import tr
from rules_engine.views.blocks import Note
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page, Part, View, as_html
from rules_engine.views.results import INKS, Face

# A longer text says for itself what the ink means, so it needs no symbol.
_SHORT = 6


@dataclass
class Slot:
    """A place for one die. `needs` is printed in it, and `says` is what it is called in words."""

    needs: str
    says: str
    ink: str = ""
    face: Face | None = None
    lost: bool = False

    def html(self) -> Html:
        return tag(
            "span.rb-slot",
            [self.face.drawn(), tag("small", self.needs)] if self.face else self.needs,
            data_ink=self.ink or None,
            data_symbol=INKS.get(self.ink) if len(self.needs) <= _SHORT else None,
            data_worded=len(self.needs) > _SHORT,
            data_lost=self.lost,
            data_filled=self.face is not None,
            role="group" if self.face else "img",
            aria_label=tr("{slot}, lost", slot=self.says) if self.lost else self.says,
        )


@dataclass
class Slots(Part):
    """Patterns of slots for dice, shown as alternatives with “or” between them."""

    patterns: Sequence[Sequence[Slot]]
    label: str = ""

    def html(self, page: Page) -> Html:
        drawn = (
            [tag("i", tr("or")) if number else None, tag("span", [slot.html() for slot in pattern])]
            for number, pattern in enumerate(self.patterns)
        )
        label = tag("span.rb-label", self.label) if self.label else None
        return tag("div.rb-slots", label, tag("div", drawn))

    def plain(self) -> Part:
        between = tr("or")
        left = (
            ", ".join(str(slot.says) for slot in each if not slot.lost) for each in self.patterns
        )
        says = f" {between} ".join(left) or tr("none")
        return Note(f"{self.label}: {says}" if self.label else says)


@dataclass
class Pictured(Part):
    """A picture for the page, and the part that says the same in text and in JSON."""

    picture: View
    words: Part

    def html(self, page: Page) -> Html:
        return as_html(self.picture, page)

    def plain(self) -> Part:
        return self.words
