"""Cuts a text down to what the preview of a link has room for."""

import re

from rules_engine.sentences import sentence_ends

LONGEST = 240
# A shorter one, such as "Roll 2d6.", says too little without the next.
_SHORTEST = 25
# After an initial, a title such as "Hr." or an ordinal such as "3.", or before a number or bracket.
_DOUBTFUL = re.compile(r"(?:(?<=\b\w\.)|(?<=\b[A-Z][a-z]\.)) |(?<![。！？]) [(0-9]")


def has_end(text: str) -> bool:
    """Whether a text holds a whole sentence."""
    return any(_ends(text))


def first_sentence(text: str) -> str:
    """A text's first sentence, cut short if it is very long. In doubt it runs on to the next."""
    return clipped(text[: next((end for end in _ends(text) if _says_enough(text[:end])), None)])


def clipped(text: str) -> str:
    """As much of a text as a preview has room for, in whole words where it has spaces."""
    if len(text) <= LONGEST:
        return text
    space = text.rfind(" ", LONGEST - 40, LONGEST)
    return text[: space if space > 0 else LONGEST - 1].rstrip(" ,;:.·–—-(、，") + "…"


def _ends(text: str) -> list[int]:
    return [end for end in sentence_ends(text) if not _DOUBTFUL.match(text, end)]


def _says_enough(text: str) -> bool:
    # A character of Chinese or Japanese says about as much as three letters.
    return len(text) * (3 if re.search("[。！？]", text) else 1) >= _SHORTEST
