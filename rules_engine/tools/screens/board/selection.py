"""Tracks the piece and the offer that the reader has chosen, and what each tap would do."""

from __future__ import annotations

import zlib
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from rules_engine.errors import RulesError
from rules_engine.language import tr
from rules_engine.tools.forms.choices import Choice, Choices
from rules_engine.tools.screens.action_form import ActionForm
from rules_engine.tools.screens.board.parts import CHOSEN, Board, Offer, Piece
from rules_engine.tools.screens.request import Press
from rules_engine.tools.screens.tracker_page import SET, TrackerPage
from rules_engine.views import Facts
from rules_engine.views.part import parts_of
from rules_engine.views.tables import cell_of

# Odds are worked out for this many targets.
_MOST_STAKES = 8


class Aim(NamedTuple):
    """What a tap on a target does, with a few words for it, and whether it is picked already."""

    press: Press
    says: str
    is_picked: bool = False

    @property
    def acts(self) -> bool:
        """Whether the tap takes the action, and does not only prepare it."""
        return self.press.action != SET


class Selection:
    """The chosen piece and its offer. Until the reader taps one, the game suggests the piece."""

    def __init__(self, board: Board, page: TrackerPage) -> None:
        self.board, self.page, self.pieces = board, page, board.pieces
        self.chosen = page.drafts.setdefault(CHOSEN, {})
        moment = str(zlib.crc32(repr(board.moment).encode(errors="replace")))
        is_past = self.chosen.setdefault("moment", moment) != moment
        if page.has_heard:
            # What someone is choosing outlasts what others do meanwhile.
            self.chosen["moment"], is_past = moment, False
        if is_past or self.chosen.get("who") not in self.pieces:
            self.chosen |= {"moment": moment, "who": "", "offer": "", "at": "", "tapped": ""}
        # One stray tap should not spend another player's turn.
        turn = "" if page.is_newcomer or page.is_anothers(board.turn) else board.turn
        self.piece = self.pieces.get(self.chosen["who"] or page.who or turn)
        self.is_tapped = bool(self.chosen.get("tapped"))
        given = self.piece.offers() if self.piece and self.piece.offers else ()
        self.offers = {offer.label: offer for offer in given if offer}
        self.named = self.offers.get(self.chosen.get("offer", ""))
        self._forms: dict[int, ActionForm] = {}

    @property
    def offer(self) -> Offer | None:
        """What the main button does."""
        if self.board.main and not self.is_tapped:
            return self.board.main
        return self.named or next(iter(self.offers.values()), None)

    def form(self, offer: Offer) -> ActionForm:
        """An offer's form."""
        assert offer.action
        if id(offer) not in self._forms:
            preset = dict(offer.preset)
            for key, values in offer.if_played.items():
                if key == self.page.who or self.page.is_anothers(key):
                    preset.update(values)
            name, _, key = self.chosen.get("at", "").partition("=")
            if offer is self.named and name:
                preset[name] = key
            self._forms[id(offer)] = ActionForm(offer.action, preset, self.page)
        return self._forms[id(offer)]

    def choose(self, piece: Piece, offer: str = "", at: str = "") -> Press:
        """The press that chooses a piece, or one of its offers, perhaps `at` "input=key"."""
        return Press(SET, CHOSEN, {"who": piece.key, "offer": offer, "at": at, "tapped": "on"})

    def tap(self, piece: Piece) -> Press:
        """What a tap on a piece does, if it is no target. A second tap lets go of it."""
        if piece is self.piece and self.is_tapped:
            return Press(SET, CHOSEN, {"who": "", "offer": "", "tapped": ""})
        if not piece.offers and (piece.facts or piece.upkeep):
            return Press(SET, CHOSEN, {"sheet": f"@{piece.key}"})
        return self.choose(piece)

    @cached_property
    def aims(self) -> dict[str, Aim]:
        """The targets, and what a tap on each does."""
        found: dict[str, Aim] = {}
        selected = self.offer
        # While the main button is the board's own, no piece's offer is selected.
        if not (self.piece and selected and selected.action) or selected is self.board.main:
            return found
        for key, piece in self.pieces.items():
            suited = next((offer for offer in self.offers.values() if key in offer.suits), None)
            is_shy = piece.is_shy and piece.offers and not self.is_tapped
            if piece is self.piece or is_shy or not (self.named or suited):
                continue
            with_stakes = sum(each.acts for each in found.values()) < _MOST_STAKES
            if aim := self._aim(selected, key, with_stakes):
                found[key] = aim
            elif suited and not self.named and (name := self._input_for(suited, key)):
                press = self.choose(self.piece, suited.label, f"{name}={key}")
                found[key] = Aim(press, f"{suited.label}…")
        return found

    @property
    def rival(self) -> Piece | None:
        """The target who would act next, since a tap on them cannot now choose them."""
        able = [p for p in map(self.pieces.__getitem__, self.aims) if p.offers and not p.is_shy]
        rivals = [each for each in able if self.piece and each.tone != self.piece.tone]
        return min(rivals, key=lambda each: each.state != "ready", default=None)

    def aimed_at(self, offer: Offer) -> list[list[Piece]]:
        """The pieces that an offer is aimed at as it stands, for each input that has any."""
        action = self.form(offer).action
        fields = [action.inputs[name] for name in (*offer.picks, *offer.at)]
        texts = [f.settled(action.text_of(f.name), action) for f in fields if f.is_shown(action)]
        named = ([self.pieces[k] for k in text.split(",") if k in self.pieces] for text in texts)
        return [*filter(None, named)]

    def _input_for(self, offer: Offer, key: str) -> str:
        """The input of an offer's that a tap on a piece would fill, if there is one."""
        for name in (*offer.picks, *offer.at):
            action = self.form(offer).action
            field = action.inputs[name]
            assert isinstance(field, Choice | Choices)
            if field.is_shown(action) and key in (field.offered(action) or ()):
                return name
        return ""

    def _aim(self, offer: Offer, key: str, with_stakes: bool) -> Aim | None:
        if not (name := self._input_for(offer, key)):
            return None
        form = self.form(offer)
        action, field = form.action, form.action.inputs[name]
        now = field.settled(action.text_of(name), action).split(",")
        if isinstance(field, Choices):
            after = ",".join(sorted({*now} ^ {key})).strip(",")
            # Translators: Said of a target.
            says = tr("Chosen") if key in now else tr("Add")
            return Aim(Press(SET, form.key, {name: after}), says, key in now)
        if name in offer.picks:
            return Aim(Press(SET, form.key, {name: key}), field.label, key in now)
        press = replace(form.press, values=form.press.values | {name: key})
        stakes = _headline(form, name, key) if with_stakes else ""
        # An ally whom it could not help is left free to be chosen.
        if stakes is None and self.piece and self.piece.tone == self.pieces[key].tone:
            return None
        return Aim(press, f"{stakes or ''} {offer.label}".strip())


def _headline(form: ActionForm, name: str, key: str) -> str | None:
    """The first of the odds against one target, or None if they are refused."""
    try:
        odds = form.action.filled({name: key}).checked().odds()
    except RulesError:
        return None
    facts = (part.facts.values() for part in parts_of(odds) if isinstance(part, Facts))
    return next((cell_of(value).shown for values in facts for value in values), "")
