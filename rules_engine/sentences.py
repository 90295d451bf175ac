"""Splits text into sentences, in any script."""

from __future__ import annotations

import re
from itertools import pairwise

from rules_engine.language import remembered, words_for

_CLOSERS = r"""["'”’“»«)\]」』）]*"""
# Chinese and Japanese put no space after a stop.
_STOP = re.compile(rf"[.!?…؟۔।॥։።။។]+(?: »)?{_CLOSERS}(?=\s|$)|(?P<wide>[。！？]+){_CLOSERS}")
_LAST_WORD = re.compile(r"[\w'’+.-]*$")
_ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "St", "approx", "vs", "cf")
_NEAR = 20


def sentence_ends(text: str) -> list[int]:
    """Where each sentence ends: at a stop, unless of an abbreviation or before a small letter."""
    return [stop.end() for stop in _STOP.finditer(text) if stop["wide"] or _is_an_end(stop)]


def sentences(text: str) -> list[str]:
    """The sentences of a text. The last may lack its stop."""
    parts = (text[start:end].strip() for start, end in pairwise([0, *sentence_ends(text), None]))
    return [each for each in parts if each] or [""]


def _is_an_end(stop: re.Match[str]) -> bool:
    text, start = stop.string, stop.start()
    following = text[stop.end() :][:_NEAR].lstrip()[:1]
    word = _LAST_WORD.findall(text, max(0, start - _NEAR), start)[0]
    # As in “p. 12” and “z.B”. A capital by itself may well end one, as in “plan B”.
    is_initial = (len(word) == 1 and word.islower()) or (word[-2:-1] == "." and word[-1].isalpha())
    is_short = stop[0] == "." and (is_initial or word in _abbreviations())
    return not (following and (following.islower() or is_short))


@remembered(32)
def _abbreviations() -> set[str]:
    # Translators: List your language's own, whose full stop does not end a sentence.
    own = words_for("abbreviations", "Mr., Dr., approx., e.g.")
    return {*_ABBREVIATIONS, *(part.removesuffix(".") for each in own for part in each.split())}
