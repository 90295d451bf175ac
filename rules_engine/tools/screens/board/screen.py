"""Draws a board: its bar, its pieces, its stage, its buttons, and any sheet that is open."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice

from rules_engine.language import Wording, english, tr
from rules_engine.tools.screens import layout
from rules_engine.tools.screens.board.parts import CHOSEN, Board, Offer, Opens, Piece
from rules_engine.tools.screens.board.printing import PRINT, Printout
from rules_engine.tools.screens.board.selection import Selection
from rules_engine.tools.screens.frame import Frame
from rules_engine.tools.screens.paper.parts import print_button
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.sharing import table_button
from rules_engine.tools.screens.tracker_page import NEWCOMER, SET, TrackerPage
from rules_engine.views import Card, Lines
from rules_engine.views.markup import Content, Html, join, tag
from rules_engine.views.part import as_html
from rules_engine.words import listed

# A sheet's English title is its key.
MENU, COPY, SHARE = Wording("Menu"), Wording("This copy"), Wording("Share")
# Translators: Both are nouns: the record of a game's events, and the file of a saved game.
LOG, FILES = Wording("Log"), Wording("Save file")
_TITLES: dict[str, str] = {each: each for each in (MENU, COPY, SHARE, LOG, FILES, PRINT)}
# Translators: Beside the name of someone who has had their turn, or is out of the fight.
_STATES = {"acted": Wording("acted"), "down": Wording("down")}
_RECENT = 8
# With more pieces than this, a phone draws them smaller.
_ROOMY = 6


class BoardScreen:
    """One drawing of a board. `acted` says that an action has just been taken on it."""

    def __init__(self, board: Board, page: TrackerPage, frame: Frame, *, acted: bool) -> None:
        self.board, self.page, self.frame = board, page, frame
        self.sheets = {sheet.title: sheet for sheet in board.panels if sheet}
        chosen = page.drafts.setdefault(CHOSEN, {})
        self.joining = next((title for title, sheet in self.sheets.items() if sheet.joins), "")
        if chosen.get("sheet") == NEWCOMER:
            chosen["sheet"] = self.joining
        if acted:
            opened = chosen.get("sheet", "")
            stays = self.sheets[opened].stays if opened in self.sheets else opened.startswith("@")
            chosen |= {"tapped": "", "sheet": opened if stays and not page.outcome else ""}
        self.selection = Selection(board, page)
        self.printout = Printout(self.selection)

    def html(self, cover: Html | None) -> Html:
        """The board, under its open sheet or under a `cover` such as the keypad."""
        sheet = self._sheet()
        dock, cast, stage = self._dock(), self._cast(), self._stage()
        piece = self.selection.piece
        about = Card(piece.name, [*piece.parts, *piece.facts]) if piece and piece.facts else None
        recent = Lines([*islice(self.page.session.lines(), _RECENT)])
        board = tag(
            "div.rb-board",
            self._bar(),
            tag("div.rb-felt", cast, stage),
            tag("div.rb-about", as_html([about, recent], self.page), tabindex=0),
            dock,
            inert=bool(cover or sheet),
        )
        return join(board, cover or sheet, self.printout.html())

    def _bar(self) -> Html:
        rolls = any(action.rolls for action in self.page.session.tracker.actions)
        return tag(
            "div.rb-board-bar",
            tag("span.rb-title", self.board.title, self.frame.presence()),
            self.frame.undo(),
            self.frame.real_dice() if rolls else None,
            Opens(MENU, MENU).html(self.page),
        )

    def _cast(self) -> Html:
        sides = (
            tag("div.rb-pieces", map(self._piece, side), role="group", aria_label=n, data_key=n)
            for n, side in self.board.sides.items()
            if side
        )
        return tag("div.rb-cast", sides, data_crowded=len(self.selection.pieces) > _ROOMY)

    def _piece(self, piece: Piece) -> Html:
        selection = self.selection
        aim, is_chosen = selection.aims.get(piece.key), piece is selection.piece
        is_pressed = aim.is_picked if aim else is_chosen and selection.is_tapped
        state = tag(
            "small", piece.kind if piece.state == "ready" else _STATES.get(piece.state, piece.state)
        )
        name = layout.button(
            tag("b", piece.name),
            aim.press if aim else selection.tap(piece),
            "rb-name",
            aria_pressed=str(is_pressed).lower(),
            aria_description=aim and aim.says,
        )
        return tag(
            "div.rb-piece",
            tag("div.rb-piece-head", name, " ", state),
            as_html(piece.parts, self.page),
            tag("span.rb-aim", aim.says, data_acts=aim.acts, data_picked=aim.is_picked)
            if aim
            else None,
            data_key=piece.key,
            data_tone=piece.tone,
            data_state=piece.state,
            data_next=is_chosen,
        )

    def _stage(self) -> Html:
        page = self.page
        stage, said = as_html(self.board.stage, page), tag("p.rb-said", page.latest)
        return tag(
            "div.rb-stage",
            self.frame.notices,
            [layout.problem_text(problem) for problem in page.refused.values()],
            # A result does not say whose it is, which only someone who made it would know.
            said if page.has_outcome and (page.seat or page.taken_back) else None,
            stage,
            None if page.has_outcome else [said, page.take_outcome()],
            tabindex=0,
        )

    def _dock(self) -> Html:
        selection, piece, offer = self.selection, self.selection.piece, self.selection.offer
        chips = [
            layout.button(
                label,
                selection.choose(piece, label),
                "rb-chip",
                aria_pressed=str(each is offer).lower(),
            )
            for label, each in selection.offers.items()
            if piece and (len(selection.offers) > 1 or each is not offer)
        ]
        if piece and piece.upkeep:
            opens = Press(SET, CHOSEN, {"sheet": f"@{piece.key}"})
            # Translators: A character sheet. It follows the character's name.
            label = [tag("b", piece.name), " ", tag("span", tr("Sheet"))]
            chips.insert(0, layout.button(label, opens, "rb-chip", aria_haspopup="dialog"))
        if rival := selection.rival:
            # Translators: It follows a name, on the button that gives them the turn.
            turn = [tag("b", rival.name), " ", tag("span", tr("acts"))]
            chips.append(layout.button(turn, selection.choose(rival), "rb-chip", data_rival=True))
        whose = piece.name if piece else ""
        letters = max(map(len, " ".join(map(str, selection.offers)).split()), default=0)
        style = f"--letters:{letters}"
        return tag(
            "div.rb-moves",
            tag("div.rb-chips", chips, role="group", aria_label=whose, style=style)
            if chips
            else None,
            self._offer(offer) if offer else self._waiting(),
            # Translators: "It" is a copy of a game, from a link.
            self.frame.unsaved(Opens(tr("Keep it"), COPY).html(self.page)),
        )

    def _waiting(self) -> Html | None:
        other = self.selection.pieces.get(self.board.turn)
        if self.page.is_newcomer and self.joining:
            return Opens(self.sheets[self.joining].title, self.joining, tone="great").html(
                self.page
            )
        who = self.page.who
        if not (other and (other.key != who if who else self.page.is_anothers(other.key))):
            return None
        return tag("p.rb-note", tr("Waiting for {name}.", name=other.name))

    def _offer(self, offer: Offer) -> Html:
        parts = as_html(offer.parts, self.page)
        if not offer.action:
            return tag("div.rb-offer", parts, data_key=english(offer.label))
        form = self.selection.form(offer)
        odds, problems = form.assessed()
        tapped = {*offer.at, *offer.picks} - {*offer.folded}
        fields, strays = form.fields(problems, tapped, offer.folded)
        aimed_at = self.selection.aimed_at(offer)
        targets = " → ".join(listed(piece.name for piece in each) for each in aimed_at)
        label = [tag("span", offer.label), [" ", tag("small", f"→ {targets}")] if targets else None]
        return form.html(
            tag("div.rb-offer", parts, fields),
            strays,
            tag("div.rb-odds", as_html(odds, self.page), data_key="odds"),
            layout.submit(label),
        )

    def _sheet(self) -> Html | None:
        opened, page, frame = self.selection.chosen.get("sheet", ""), self.page, self.frame
        title, content = _TITLES.get(opened, opened), list[Content]()
        if piece := self.selection.pieces.get(opened.removeprefix("@")):
            title = piece.name
            content += [as_html([*piece.parts, *piece.facts, *piece.upkeep], page)]
            if piece.key in self.printout.pieces:
                content += [tag("div.rb-row", print_button(tr("Print this sheet")))]
        elif opened in self.sheets:
            title = self.sheets[opened].title
            content += [as_html(self.sheets[opened].parts, page)]
        elif opened == PRINT and self.printout.is_offered:
            content += [self.printout.panel()]
        elif opened == MENU:
            names = (*self.sheets, *[PRINT] * self.printout.is_offered, LOG, FILES, SHARE)
            others = as_html([Opens(name, name) for name in dict.fromkeys(names)], page)
            content += [None if frame.is_copy else table_button()]
            content += [tag("div.rb-grid", others, frame.link(), data_columns=2)]
            content += [as_html(self.board.menu, page)]
        elif opened in (LOG, FILES, COPY, SHARE):
            draw: dict[str, Callable[[], Html | None]] = {
                LOG: frame.log,
                FILES: frame.files,
                COPY: frame.copy_panel or (lambda: None),
                SHARE: frame.sharing,
            }
            content += filter(None, [draw[opened]()])
        if not content:
            self.selection.chosen["sheet"] = ""
            return None
        content += map(layout.problem_text, page.refused.values())
        page.refused.clear()
        return layout.sheet(
            title,
            Press(SET, CHOSEN, {"sheet": ""}),
            tag("div.rb-sheet-body", content, tabindex=0),
            frame.last(),
        )
