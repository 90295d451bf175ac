"""The parts with which a game describes its board: pieces, their offers, and panels."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from rules_engine.tools.screens import layout
from rules_engine.tools.screens.paper.parts import Paper
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import SET
from rules_engine.tools.state.tracker import Action
from rules_engine.views import Card, Grid, Part, Tone, View
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page

# The draft that holds what the reader has chosen on a board.
CHOSEN = "board"


@dataclass
class Offer:
    """One thing that a piece can do now: an action, or else `parts` with their own controls.

    Attributes:
        preset: What its inputs start as.
        at: The inputs that a tap on another piece fills. That tap takes the action.
        picks: The inputs that such a tap only fills, such as a first target of two.
        suits: The keys of the pieces that are its targets before the reader has chosen an offer.
            A tap on one takes the selected offer, or selects this one if that cannot target it.
        folded: The inputs to put in a closed fold.
        if_played: By a piece's key, a preset for when someone at a live table plays that piece.
    """

    label: str
    action: Action[Any, Any] | None = None
    preset: Mapping[str, object] = field(default_factory=dict)
    _: KW_ONLY
    at: Sequence[str] = ()
    picks: Sequence[str] = ()
    suits: Collection[str] = ()
    folded: Collection[str] = ()
    parts: View = ()
    if_played: Mapping[str, Mapping[str, object]] = field(default_factory=dict)


@dataclass
class Piece:
    """A hero, a foe or a pool, which is tapped to choose it or to aim at it.

    Attributes:
        key: Its `key_of`, by which a choice among pieces knows it.
        parts: What is always in view, such as its wounds.
        kind: A word beside its name, until its `state` takes that place.
        offers: Gives what it can do now, with the likeliest first.
        is_shy: Whether it is a target only once the reader has tapped who acts.
        facts: The rest of its sheet.
        upkeep: The controls that correct, rename or remove it.
        paper: Gives its printed sheet. If no piece has one, each prints its parts and facts.
    """

    key: str
    name: str
    parts: View
    _: KW_ONLY
    kind: str = ""
    tone: Tone = "plain"
    state: Literal["ready", "acted", "down"] = "ready"
    offers: Callable[[], Sequence[Offer | None]] | None = None
    is_shy: bool = False
    facts: View = ()
    upkeep: View = ()
    paper: Callable[[], Paper] | None = None


@dataclass
class Panel:
    """A panel that opens over a board, from its menu.

    Attributes:
        stays: Whether it stays open after an action.
        joins: Whether it opens for a player who comes to a live table to add a character.
    """

    title: str
    parts: View
    stays: bool = False
    joins: bool = False


@dataclass
class Opens(Part):
    """A button that opens one of its board's panels."""

    label: str
    panel: str
    detail: str = ""
    tone: Tone = "plain"

    def html(self, page: Page) -> Html:
        return layout.button(
            [tag("span", self.label), [" ", tag("small", self.detail)] if self.detail else None],
            Press(SET, CHOSEN, {"sheet": self.panel}),
            data_tone=None if self.tone == "plain" else self.tone,
            aria_haspopup="dialog",
        )


@dataclass
class Board(Part):
    """A tracker's whole view, with a piece for each hero and foe. Alone on a page, it fills it.

    Attributes:
        title: A word or two, such as the round.
        sides: The pieces, in rows by name.
        turn: The key of the piece that is next.
        moment: Any value, such as the turn. The chosen piece is dropped when it changes.
        main: What the main button does until the reader chooses a piece.
        stage: What goes between the pieces and the buttons, with the last result.
        menu: What the menu has besides the panels, the log and the save.
        blank: Gives a sheet to fill in by hand.
    """

    title: str
    sides: Mapping[str, Sequence[Piece]]
    _: KW_ONLY
    turn: str = ""
    moment: object = ""
    main: Offer | None = None
    stage: View = ()
    panels: Sequence[Panel | None] = ()
    menu: View = ()
    blank: Callable[[], Paper] | None = None

    @property
    def pieces(self) -> dict[str, Piece]:
        return {piece.key: piece for side in self.sides.values() for piece in side}

    def html(self, page: Page) -> Html:
        raise TypeError("A Board is the whole of a tracker's view. Return [Board(...)].")

    def plain(self) -> Part:
        cards = [Card(each.name, [*each.parts, *each.facts]) for each in self.pieces.values()]
        return Grid([*cards, *self.stage])


def board_in(view: View) -> Board | None:
    """The board that a tracker's view is, if it is one."""
    return view[0] if len(view) == 1 and isinstance(view[0], Board) else None
