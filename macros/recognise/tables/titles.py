"""Gives a random table its title and its anchor, on which published links depend."""

import re
from collections.abc import Sequence

from macros.recognise.tables import evidence
from macros.recognise.tables.gloss import glossed, without_fillers
from macros.recognise.tables.named_dice import named_in, whole_header
from macros.recognise.tables.printed import Origin, Printed
from macros.recognise.tables.trial import Reading
from rules_engine.language import ENGLISH, Wording, speaking
from rules_engine.words import slug

UNTITLED = Wording("Random table")
_SPOKEN = re.compile(r"(?i)\b(?:rolls?|throw|you|then|is|are|see|use|consult|below|following)\b")
_SCRAP = re.compile(r"(?:an?|and|for|on|or|to)\b")
_LONGEST_TITLE = 80


def title_of(printed: Printed, reading: Reading) -> str:
    """The first of its headers, its captions and the labels above it that would do as a name."""
    shape, named = reading.shape, reading.named[0]
    is_own = len(shape.scales) == 1 and named.origin.is_in_table
    own = [without_fillers(named.words)] if is_own else []
    labels = [
        words.text
        for words in printed.above
        if words.is_near and (words.origin is not Origin.SENTENCE or _is_name(words.text))
    ]
    single = shape.columns if len(shape.columns) == 1 else []
    for text in (*single, *own, *shape.titles, *labels, *shape.columns):
        dice = named_in(text)
        # What is left of “Roll a d6 to see” is no title.
        if dice and _SCRAP.match(dice.words):
            continue
        if title := (dice.words if dice else text).strip(":. "):
            return title[:_LONGEST_TITLE] if slug(title) else str(UNTITLED)
    return str(UNTITLED)


def anchor_from_title(printed: Printed, reading: Reading) -> str:
    """The anchor of most tables. It is found in English, so that no translation can move it."""
    with speaking(ENGLISH):
        return f"{slug(title_of(printed, reading)).removesuffix('-table')}-table"


def anchor_from_headers(headers: Sequence[str]) -> str:
    """The anchor of a table whose first header is only dice with a d. Any other has none."""
    with speaking(ENGLISH):
        name = "".join(headers[1:2]) or UNTITLED
        return f"{slug(name)}-table" if headers and whole_header(headers[0]) else ""


def _is_name(text: str) -> bool:
    return evidence.is_label(text) and not _SPOKEN.search(glossed(text))
