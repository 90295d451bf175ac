"""What the reader has chosen on a board, and so what a tap on each piece would do."""

from __future__ import annotations

import zlib
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from rules_engine.errors import RulesError
from rules_engine.language import tr
from rules_engine.tools.forms.choices import Choice, Choices
from rules_engine.tools.screens.board import CHOSEN, Board, Offer, Piece
from rules_engine.tools.screens.posing import SET, Posed, TrackerPage
from rules_engine.tools.screens.request import Press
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


class Choosing:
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
            self.chosen |= {"moment": moment, "who": "", "offer": "", "tapped": ""}
        # One stray tap should not spend another player's turn.
        turn = "" if page.is_newcomer or page.is_anothers(board.turn) else board.turn
        self.piece = self.pieces.get(self.chosen["who"] or page.who or turn)
        self.is_tapped = bool(self.chosen.get("tapped"))
        given = self.piece.offers() if self.piece and self.piece.offers else ()
        self.offers = {offer.label: offer for offer in given if offer}
        self.named = self.offers.get(self.chosen.get("offer", ""))
        self._posed: dict[int, Posed] = {}

    @property
    def offer(self) -> Offer | None:
        """What the main button does."""
        if self.board.main and not self.is_tapped:
            return self.board.main
        return self.named or next(iter(self.offers.values()), None)

    def posed(self, offer: Offer) -> Posed:
        """An offer's form."""
        assert offer.action
        if id(offer) not in self._posed:
            preset = dict(offer.preset)
            for key, values in offer.if_played.items():
                if key == self.page.who or self.page.is_anothers(key):
                    preset.update(values)
            self._posed[id(offer)] = Posed(offer.action, preset, self.page)
        return self._posed[id(offer)]

    def choose(self, piece: Piece, offer: str = "") -> Press:
        """The press that chooses a piece, or one of its offers."""
        return Press(SET, CHOSEN, {"who": piece.key, "offer": offer, "tapped": "on"})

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
        if not (self.offer and self.offer.action):
            return found
        for key, piece in self.pieces.items():
            suited = (offer for offer in self.offers.values() if key in offer.suits)
            offer = self.named or next(suited, None)
            is_open = piece is not self.piece and (
                self.is_tapped or not (piece.is_shy and piece.offers)
            )
            if is_open and offer and (aim := self._aim(offer, key, len(found) < _MOST_STAKES)):
                found[key] = aim
        return found

    @property
    def rival(self) -> Piece | None:
        """The target who would act next, since a tap on them cannot now choose them."""
        able = [p for p in map(self.pieces.__getitem__, self.aims) if p.offers and not p.is_shy]
        rivals = [each for each in able if self.piece and each.tone != self.piece.tone]
        return min(rivals, key=lambda each: each.state != "ready", default=None)

    def aimed_at(self, offer: Offer) -> list[Piece]:
        """The pieces that an offer is aimed at as it stands."""
        action = self.posed(offer).action
        fields = [action.inputs[name] for name in (*offer.picks, *offer.at)]
        texts = [f.settled(action.text_of(f.name), action) for f in fields if f.is_shown(action)]
        return [self.pieces[key] for key in ",".join(texts).split(",") if key in self.pieces]

    def _aim(self, offer: Offer, key: str, with_stakes: bool) -> Aim | None:
        for name in (*offer.picks, *offer.at):
            posed = self.posed(offer)
            action, field = posed.action, posed.action.inputs[name]
            assert isinstance(field, Choice | Choices)
            if not field.is_shown(action) or key not in (field.offered(action) or ()):
                continue
            now = field.settled(action.text_of(name), action).split(",")
            if isinstance(field, Choices):
                after = ",".join(sorted({*now} ^ {key})).strip(",")
                # Translators: Said of a target.
                says = tr("Chosen") if key in now else tr("Add")
                return Aim(Press(SET, posed.key, {name: after}), says, key in now)
            if name in offer.picks:
                return Aim(Press(SET, posed.key, {name: key}), field.label, key in now)
            press = replace(posed.press, values=posed.press.values | {name: key})
            stakes = _headline(posed, name, key) if with_stakes else ""
            # An ally whom it could not help is left free to be chosen.
            is_ally = self.piece and self.piece.tone == self.pieces[key].tone
            if stakes is not None or not is_ally:
                return Aim(press, f"{stakes or ''} {offer.label}".strip())
        return None


def _headline(posed: Posed, name: str, key: str) -> str | None:
    """The first of the odds against one target, or None if they are refused."""
    try:
        odds = posed.action.filled({name: key}).checked().odds()
    except RulesError:
        return None
    facts = (part.facts.values() for part in parts_of(odds) if isinstance(part, Facts))
    return next((cell_of(value).shown for values in facts for value in values), "")
