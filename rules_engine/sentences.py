"""Splits text into sentences, in any script."""

from __future__ import annotations

import re
from itertools import pairwise

from rules_engine.language import remembered, words_for

_CLOSERS = r"""["'”’“»«)\]」』）]*"""
# Chinese and Japanese put no space after a stop.
_STOP = re.compile(rf"[.!?…؟۔।॥։።။។]+(?: »)?{_CLOSERS}(?=\s|$)|(?P<wide>[。！？]+){_CLOSERS}")
_NEXT_LETTER = re.compile(r"\s*(\S?)")
_ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "St", "approx", "vs", "cf")
_LONGEST_ABBREVIATION = 20


def sentence_ends(text: str) -> list[int]:
    """Where each sentence ends: at a stop, unless of an abbreviation or before a small letter."""
    return [stop.end() for stop in _STOP.finditer(text) if stop["wide"] or _is_an_end(stop)]


def sentences(text: str) -> list[str]:
    """The sentences of a text. The last may lack its stop."""
    parts = (text[start:end].strip() for start, end in pairwise([0, *sentence_ends(text), None]))
    return [each for each in parts if each] or [""]


def _is_an_end(stop: re.Match[str]) -> bool:
    text, start = stop.string, stop.start()
    following = _NEXT_LETTER.match(text, stop.end())
    if not following or not following[1]:
        return True
    word = _abbreviation().search(text, max(0, start - _LONGEST_ABBREVIATION), start)
    return not (following[1].islower() or (word and stop[0] == "."))


@remembered(32)
def _abbreviation() -> re.Pattern[str]:
    """Matches a listed word, or a single letter such as the last of “e.g”, at the end of a text."""
    # Translators: List your language's own, whose full stop does not end a sentence.
    own = words_for("abbreviations", "Mr., Dr., approx., e.g.")
    words = (*_ABBREVIATIONS, *(part.removesuffix(".") for each in own for part in each.split()))
    return re.compile(rf"(?<![\w'’+-])(?:[^\W\d]|{'|'.join(map(re.escape, words))})$")
