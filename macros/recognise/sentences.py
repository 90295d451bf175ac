"""Where a sentence ends, in any script. In doubt it runs on, which reads better than a stump."""

from __future__ import annotations

import re

LONGEST = 240
# A shorter one, such as "Roll 2d6.", says too little without the next.
_SHORTEST = 25
_CLOSERS = r"""["'”’“»«)\]」』）]*"""
_END = re.compile(rf"[.!?…؟۔।॥։።။។]+(?: »)?{_CLOSERS}(?= |$)|[。！？]+{_CLOSERS}")
# An initial, "z.B", a title such as "Dr", or a number that may be an ordinal, as in "3. Stufe".
_SHORT_FORM = re.compile(r"(?<![\w'’+-])(?:\w|[A-Z][a-z])\.$")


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
        end = found.end()
        if end == len(text):
            return end
        if found[0][0] in "。！？":
            # Each character says about as much as three letters.
            if 3 * end >= least:
                return end
        elif end >= least and not _runs_on(text[:end], text[end + 1 : end + 2]):
            return end
    return None


def _runs_on(before: str, following: str) -> bool:
    return following.islower() or following in "(0123456789" or bool(_SHORT_FORM.search(before))
