"""Finds the further rolls that a cell asks for: links to tables, and words such as “roll twice”."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from macros.pages.tables.gloss import before_a_link
from rules_engine import RulesError, odds
from rules_engine.basics.tables.model import COUNTED, LEADS_TO, Lead, Piece

_MOST_TIMES = 100
_DICE, _LINK = "\ufffc", "\ufffd"
_WORDS = dict(zip("once twice thrice".split(), "123", strict=True))
_WORDS |= {word: str(n) for n, word in enumerate("one two three four five six".split(), 1)}
_NUMBER = rf"\b[1-9][0-9]?|\b(?:one|two|three|four|five|six)|{_DICE}"
_TIMES = (
    rf"(?P<times>\b(?:once|twice|thrice)|(?:{_NUMBER})(?=(?: more)? (?:times?|rolls?)\b))"
    r"(?: more)?(?: times?| rolls?)?"
)
_BEFORE_LINK = re.compile(rf"(?i){_TIMES}(?: more| again)?(?: each)? (?:on|from|in) (?:the )?$")
_AFTER_LINK = re.compile(rf"(?i)(?: table)?,? \(?{_TIMES}")
# An order at the start of a sentence. “You roll twice” and “roll twice for damage” are other rules.
_AGAIN = re.compile(
    rf"(?i)(?:^|[.;:!(] ?|\b(?:and|then) )(?:roll (?:{_TIMES}|again)|re-?roll)"
    r"(?: more| again| (?:twice))*"
    r"(?: (?:on|from) (?:this|the same) (?:table|chart|list)"
    r"|(?= ?(?:$|[.;!)]|[,(]? ?(?:and )?(?:combin|us(?:e|ing) both|apply|ignor|re-?roll|discard))))"
)
_SKIPS = re.compile(
    r"(?i)\b(?:ignor|re-?roll|discard)\w* (?:this|further|any|all|\w*\d|results|dupl)"
)
MAY_LEAD = re.compile(r'(?i)"href"|\b(?<!"data-)(?:re-?)?roll')


def with_leads(pieces: Sequence[Piece], leads_to: Callable[[str], str | None]) -> list[Any]:
    """A cell's pieces, and then its leads. `leads_to` gives the table that a link is to."""
    marked = list(_marked(pieces, leads_to))
    text = "".join(mark for mark, _ in marked)
    at = [piece for mark, piece in marked for _ in mark]
    asked: list[tuple[str, re.Match[str] | None, bool]] = []
    for link in re.finditer(_LINK, text):
        times = _BEFORE_LINK.search(text, 0, link.start()) or _AFTER_LINK.match(text, link.end())
        asked.append((at[link.start()][1][LEADS_TO], times, False))
    if again := _AGAIN.search(text):
        asked.append(("", again, bool(_SKIPS.search(text, again.end()))))
    dice = [at[m.start("times")] if m and m["times"] == _DICE else None for _, m, _ in asked]
    for button in filter(None, dice):
        button[1][COUNTED] = ""
    counted = [piece for mark, piece in marked if mark == _DICE and COUNTED in piece[1]]
    leads = []
    for (table, found, skips), button in zip(asked, dice, strict=True):
        if button and _has_odds(button[1]["data-roll"]):
            among = next(number for number, each in enumerate(counted) if each is button)
            leads.append(Lead(table, button[1]["data-roll"], among, skips))
        else:
            word = (
                found and not button and (found["times"] or ("twice" in found[0].lower() and "2"))
            )
            leads.append(
                Lead(table, _WORDS.get(str(word).lower(), word) if word else "1", None, skips)
            )
    return [pieces, *leads]


def _marked(
    pieces: Sequence[Piece], leads_to: Callable[[str], str | None]
) -> Iterator[tuple[str, Any]]:
    """A cell's words, with one character for each of its dice and for each link to a table."""
    for piece in pieces:
        if isinstance(piece, str):
            yield before_a_link(piece).replace(_DICE, " ").replace(_LINK, " "), None
        elif "data-roll" in piece[1]:
            yield _DICE, piece
        elif "href" in piece[1] and (table := leads_to(piece[1]["href"])) is not None:
            piece[1][LEADS_TO] = table
            yield _LINK, piece
        else:
            yield from _marked(piece[2], leads_to) if piece[0] != "br" else [(". ", None)]


def _has_odds(dice: str) -> bool:
    try:
        return max(odds(dice)) <= _MOST_TIMES
    except RulesError:
        return False
