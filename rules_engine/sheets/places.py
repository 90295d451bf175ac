"""Where a reader is on a sheet's screen, and the presses that take them elsewhere."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from rules_engine.tools.screens import layout
from rules_engine.tools.screens.board.parts import CHOSEN
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import SET
from rules_engine.views import Part, Tone, View
from rules_engine.views.markup import Html
from rules_engine.views.part import Page

# An unfinished character is always in "make", and no other is.
Mode: TypeAlias = Literal["play", "edit", "make", "new", "everyone"]

# The draft that has the `mode`, `who` is chosen, and the open panel as its `sheet`.
PLACE = CHOSEN
CLOSES = Press(SET, PLACE, {"sheet": ""})


class Panel(NamedTuple):
    """What rises over a sheet. It closes once an action is taken, unless it `stays`.

    Attributes:
        beside: A small button for its head.
    """

    title: str
    parts: View
    stays: bool = False
    beside: Html | None = None


def goes(mode: Mode, who: str = "") -> Press:
    """The press that changes the mode, and the character if one's key is given."""
    return Press(SET, PLACE, {"mode": mode, "sheet": ""} | ({"who": who} if who else {}))


def opens(kind: str, *keys: str) -> Press:
    """The press that opens a kind of panel, on whatever some keys name."""
    return Press(SET, PLACE, {"sheet": " ".join([kind, *keys]).strip()})


@dataclass
class Goes(Part):
    """A button that sends one of those presses."""

    label: str
    press: Press
    tone: Tone = "plain"

    def html(self, page: Page) -> Html:
        return layout.button(
            self.label,
            self.press,
            data_tone=None if self.tone == "plain" else self.tone,
            aria_haspopup="dialog" if self.press.values.get("sheet") else None,
        )


@dataclass
class Drawn(Part):
    """Markup that stands where a part is wanted."""

    markup: Html

    def html(self, page: Page) -> Html:
        return self.markup
