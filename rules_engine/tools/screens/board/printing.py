"""Prints a board's pieces, and draws the panel in which the reader chooses which."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine.language import Wording, tr
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.board.parts import CHOSEN, Piece
from rules_engine.tools.screens.board.selection import Selection
from rules_engine.tools.screens.paper.parts import Paper, on_paper, print_button
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import SET
from rules_engine.views.markup import Html, join, tag

PRINT = Wording("Print")
_ALL, _BLANK = "all", "blank"


class Printout:
    """What a board prints. It has only the pieces in view, so it cannot print a hidden foe."""

    def __init__(self, selection: Selection) -> None:
        self.selection, self.board = selection, selection.board
        pieces = selection.pieces
        self.pieces = {key: each for key, each in pieces.items() if each.paper} or pieces

    @property
    def is_offered(self) -> bool:
        """Whether there is anything to print."""
        return bool(self.pieces or self.board.blank)

    def panel(self) -> Html:
        """A button for each choice, and the one that prints."""
        choices = self._choices()
        chosen = self._chosen(choices)
        buttons = (
            layout.button(
                label, Press(SET, CHOSEN, {"paper": key}), aria_pressed=str(key == chosen).lower()
            )
            for key, (label, _) in choices.items()
        )
        return join(
            tag("div.rb-print-choices", buttons, role="group", aria_label=tr("What to print")),
            print_button(PRINT, is_main=True),
        )

    def html(self) -> Html | None:
        """The printed sheets: those chosen in the panel, or else that of the piece in view."""
        if not self.is_offered:
            return None
        opened, pieces = self.selection.chosen.get("sheet", ""), self.pieces
        if opened == PRINT:
            choices = self._choices()
            _, wanted = choices[self._chosen(choices)]
        else:
            turn = self.selection.piece.key if self.selection.piece else ""
            keys = (opened.removeprefix("@"), turn, *pieces)
            wanted = [pieces[key] for key in keys if key in pieces][:1]
        blank = [self.board.blank()] if self.board.blank and not wanted else []
        return on_paper([*map(_paper, wanted), *blank], self.selection.page)

    def _choices(self) -> dict[str, tuple[str, Sequence[Piece]]]:
        """The label of each choice, and the pieces that it prints. The blank sheet has none."""
        choices: dict[str, tuple[str, Sequence[Piece]]] = {}
        if len(self.pieces) > 1:
            choices[_ALL] = (tr("Everyone"), list(self.pieces.values()))
        for name, side in self.board.sides.items():
            among = [each for each in side if each.key in self.pieces]
            if 1 < len(among) < len(self.pieces):
                choices[f"side {name}"] = (name, among)
        choices |= {f"@{key}": (each.name, [each]) for key, each in self.pieces.items()}
        return choices | ({_BLANK: (tr("A blank sheet"), [])} if self.board.blank else {})

    def _chosen(self, choices: dict[str, tuple[str, Sequence[Piece]]]) -> str:
        """The key of the choice. A player at a live table starts on their own sheet."""
        wanted = (self.selection.chosen.get("paper", ""), f"@{self.selection.page.who}", *choices)
        return next(key for key in wanted if key in choices)


def _paper(piece: Piece) -> Paper:
    if piece.paper:
        return piece.paper()
    return Paper(piece.name, [*piece.parts, *piece.facts], is_short=True)
