"""Where a sentence ends, in any script. In doubt it runs on, which reads better than a stump."""

from __future__ import annotations

import re

LONGEST = 240
# A shorter one, such as "Roll 2d6.", says too little without the next.
_SHORTEST = 25
_CLOSERS = r"""["'”’“»«)\]」』）]*"""
_END = re.compile(rf"[.!?…؟۔।॥։።။។]+(?: »)?{_CLOSERS}(?= |$)|[。！？]+{_CLOSERS}")
# An initial, "z.B", a title such as "Dr", a word with no vowel such as "ft", and some others.
_ABBREVIATION = re.compile(
    r"(?<![\w'’])(?:[^\W\d]|(?:\w+\.)+[^\W\d]{1,2}|[A-ZА-Я][a-zа-я]{1,2}|[b-df-hj-np-tv-xz]+"
    r"|Prof|Capt|approx|ca|e[jx]|esp|incl|inkl|evtl|sog|см|им|напр|англ)$"
)
# As in "der 3. Stufe". The article tells it from a sentence that ends with a number.
_ORDINAL = re.compile(r"\b(?:[dD](?:e[mnrs]|ie|as)|[aiAI]m|zu[mr]|vom|ab|jede[mnrs]?) \d+$")
_BRACKETS = tuple(zip("([（「«", ")]）」»", strict=True))


def has_end(text: str) -> bool:
    """Whether a text holds a whole sentence."""
    return _first_end(text, 0) is not None


def first_sentence(text: str) -> str:
    """A text's first sentence, cut short if it is very long."""
    return clipped(text[: _first_end(text, _SHORTEST)])


def clipped(text: str) -> str:
    """As much of a text as a preview has room for, in whole words where it has spaces."""
    if len(text) <= LONGEST:
        return text
    space = text.rfind(" ", LONGEST - 40, LONGEST)
    return text[: space if space > 0 else LONGEST - 1].rstrip(" ,;:.·–—-(、，") + "…"


def _first_end(text: str, least: int) -> int | None:
    for found in _END.finditer(text, 0, 4 * LONGEST):
        end, is_wide = found.end(), found[0][0] in "。！？"
        if end == len(text):
            return end
        before, following = text[max(0, found.start() - 20) : found.start()], text[end + 1 :][:1]
        if end * (3 if is_wide else 1) < least or any(
            text.count(opening, 0, end) > text.count(closing, 0, end)
            for opening, closing in _BRACKETS
        ):
            continue
        is_short_form = found[0] == "." and (
            following.isdigit() or _ABBREVIATION.search(before) or _ORDINAL.search(before)
        )
        if is_wide or not (is_short_form or following.islower() or following in "(+-−"):
            return end
    return None
