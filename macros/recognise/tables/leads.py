"""Finds the further rolls that a cell asks for: links to tables, and words such as “roll twice”."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from macros.recognise.tables import orders
from macros.recognise.tables.gloss import before_a_link
from macros.recognise.tables.orders import DICE, LINK, Doubt, Terms
from rules_engine import RulesError, odds, quoted
from rules_engine.tables.model import COUNTED, LEADS_TO, Lead, Piece
from rules_engine.tables.result import text_of
from rules_engine.words import plain

_MOST_TIMES = 100
_READ_ON = 8
_SENTENCE = re.compile(r"[^ .;!](?:[^.;!]|\.(?=[0-9])|(?<=\b[a-z])\.|(?<=\bcf)\.)*")
MAY_LEAD = re.compile(r'(?i)"href"|\b(?<!"data-)(?:re-?)?roll')


def with_leads(
    pieces: Sequence[Piece], leads_to: Callable[[str], str | None], doubts: list[str]
) -> list[Any]:
    """A cell's pieces, and then its leads. `leads_to` gives the table that a link is to.

    Each lead that waits for a tap adds its reason to `doubts`.
    """
    marked = list(_marked(pieces, leads_to))
    text = "".join(mark for mark, _ in marked)
    if LINK not in text and "roll" not in text.lower():
        return [pieces]
    at = [piece for mark, piece in marked for _ in mark]
    sentences = list(_SENTENCE.finditer(text))
    asked: list[tuple[str, Terms]] = []
    for number, sentence in enumerate(sentences):
        own = at[sentence.start() : sentence.end()]
        links = [each for each in own if each and LEADS_TO in each[1]]
        try:
            every = _terms([each[0].rstrip() for each in sentences[number:][:_READ_ON]], own)
            if every and number:
                orders.require_no_condition(sentences[number - 1][0])
        except Doubt as doubt:
            every = [{"is_offered": True, "words": text_of([each])} for each in links or [""]]
            words = re.sub(f"[{DICE}{LINK}]", "…", str(doubt)).strip(" ,(")
            doubts.append(
                f"The row {quoted(text_of(pieces))} gets a button for its next roll, "
                f"since {quoted(words)} might change that."
            )
        asked += zip([each[1][LEADS_TO] for each in links] or [""], every, strict=False)
    counted = [piece for mark, piece in marked if mark == DICE and COUNTED in piece[1]]
    leads = []
    for table, terms in asked:
        if isinstance(button := terms.get("times"), list):
            among = next(number for number, each in enumerate(counted) if each is button)
            terms = terms | {"times": button[1]["data-roll"], "among": among}
        leads.append(Lead(table, **terms).written())
    return [pieces, *leads]


def _terms(sentences: Sequence[str], pieces: Sequence[Any]) -> list[Terms]:
    """The terms of the first sentence's leads. Dice that say how often are given as their piece."""
    sentence, *later = sentences
    if LINK in sentence:
        every = orders.terms_of_links(sentence)
    else:
        every = [own] if (own := orders.terms_of_own(sentence)) else []
    for each in later if every else ():
        is_next = LINK in each or orders.terms_of_own(each)
        if is_next and not re.match(r"(?i)or\b|otherwise|else", each):
            break
        more = orders.terms_after(each)
        every = [terms | more for terms in every]
    for terms in every:
        if isinstance(terms.get("times"), int):
            button = terms["times"] = pieces[terms["times"]]
            if not _has_odds(button[1]["data-roll"]):
                raise Doubt(button[1]["data-roll"])
            button[1][COUNTED] = ""
    return every


def _marked(
    pieces: Sequence[Piece], leads_to: Callable[[str], str | None]
) -> Iterator[tuple[str, Any]]:
    """A cell's words, with one character for each of its dice and for each link to a table."""
    for piece in pieces:
        if isinstance(piece, str):
            # A long dash sets words apart, and is no minus.
            words = plain(before_a_link(piece).replace("—", ",")).replace("*", "×")
            yield words.replace(DICE, " ").replace(LINK, " "), None
        elif "data-roll" in piece[1]:
            yield DICE, piece
        elif "href" in piece[1] and (table := leads_to(piece[1]["href"])) is not None:
            piece[1][LEADS_TO] = table
            yield LINK, piece
        else:
            yield from _marked(piece[2], leads_to) if piece[0] != "br" else [(". ", None)]


def _has_odds(dice: str) -> bool:
    try:
        return max(odds(dice)) <= _MOST_TIMES
    except RulesError:
        return False
