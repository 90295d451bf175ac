"""Rolls on tables as part of a sentence, with what each link led to in its place."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_engine.language import current
from rules_engine.tables.rich_text import Piece, text_of
from rules_engine.tables.rolling import Drawn, Found

# A capital A in the middle of a sentence is a name, as in “Plan A”.
_ARTICLE = re.compile(r"(?:(?<![\w'’-])an?|(?:^|(?<=[.!?:] ))An?) $")
_HAS_ITS_OWN = re.compile(r"(?i)(?:an?|the|some|[0-9]+(?: \(.*\))?) ")
_VOWEL_SOUND = re.compile(
    r"(?i:h(?:our|onest|onou?r|eir)|8|1[18](?![0-9])"
    r"|(?!e[uw]|on(?:c?e)\b|uni(?![mn]|dent)|u[bfkrst][aeiou])[aeiouæé])|[FHLMNRSX][A-Z]{1,2}\b"
)


def in_words(drawn: Sequence[Drawn]) -> list[Piece]:
    """Some rolls, with commas between them."""
    return _with_commas([_said(cell) for each in drawn for cell in each.found])


def filled_in(drawn: Drawn) -> Drawn:
    """A roll in which each cell whose leads all fill their links has become a plain sentence."""

    def filled(cell: Found) -> Found:
        if cell.then and all(each.lead.fills for each in cell.then):
            return replace(cell, pieces=_said(cell), then=[])
        return cell

    return replace(drawn, found=list(map(filled, drawn.found)))


def with_article(before: str, after: str) -> str:
    """The words before a gap, with a last “a” or “an” that suits what fills it."""
    found = _ARTICLE.search(before)
    if not found or not after or current().code.partition("-")[0] != "en":
        return before
    if _HAS_ITS_OWN.match(after):
        return before[: found.start()]
    return f"{before[: found.start() + 1]}{'n' * bool(_VOWEL_SOUND.match(after))} "


def _said(cell: Found) -> list[Piece]:
    rolled = [each for each in cell.then if not each.lead.is_offered]
    if all(each.lead.is_in_place for each in rolled):
        led: dict[str, list[list[Piece]]] = {}
        for each in rolled:
            led.setdefault(each.lead.table, []).append(in_words(each.results))
        return _filled(cell.pieces, led)
    results = [drawn for each in rolled for drawn in each.results]
    # A dash is the same in every language, as a saved character's words must be.
    return in_words(results) or ["—"]


def _with_commas(results: list[list[Piece]]) -> list[Piece]:
    return [piece for result in results for piece in (", ", *result)][1:]


def _filled(pieces: Sequence[Piece], led: dict[str, list[list[Piece]]]) -> list[Piece]:
    filled: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, str):
            filled.append(piece)
            continue
        waiting = None if piece.leads_to is None else led.get(piece.leads_to)
        words = (waiting and waiting.pop(0)) or [replace(piece, inside=_filled(piece.inside, led))]
        if filled and isinstance(filled[-1], str) and text_of(words) != text_of([piece]):
            filled[-1] = with_article(filled[-1], text_of(words))
        filled += words
    return filled
