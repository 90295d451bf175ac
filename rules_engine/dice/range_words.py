"""Puts ranges in the reader's language, such as “7 à 9”, into English to be read."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rules_engine.language import ENGLISH, current, remembered, words_for

_NUMBER = r"([-+]?[0-9]{1,15})"
_NEVER = "(?!)"
_APOSTROPHE = "['’]"


def any_word(words: Iterable[str]) -> str:
    """A pattern for the longest of a catalogue's words that fits. A `*` stands for any ending."""
    each = (re.escape(word) for word in sorted(words, key=lambda word: (-len(word), word)))
    pattern = "|".join(each).replace(r"\*", r"[^\W\d]*")
    return f"(?i:{re.sub(_APOSTROPHE, _APOSTROPHE, pattern) or _NEVER})"


def in_english(text: str) -> str:
    """A range with English words for the reader's. Anything else is left as it is."""
    for pattern, english in _rules() if current() is not ENGLISH else ():
        text = pattern.sub(english, text)
    return text


def worded_range() -> str:
    """A pattern for one range that has some of the reader's words in it."""
    return "|".join(pattern.pattern for pattern, _ in _rules())


@remembered(32)
def _rules() -> list[tuple[re.Pattern[str], str]]:
    # Translators: Each "range" is read in a book's tables. List every way to say it, with commas.
    # This one stands between two numbers: "7 to 9".
    to = words_for("range", "to")
    # Translators: It may start a range: "from 7 to 9".
    start = words_for("range", "from")
    # Translators: It stands between two numbers: "1 or 2".
    either = words_for("range", "or")
    after = {
        # Translators: It follows a number: "3 or less".
        "or less": words_for("range", "or less"),
        # Translators: It follows a number: "10 or more".
        "or more": words_for("range", "or more"),
    }
    before = {
        # Translators: It comes before a number, which is included: "up to 6".
        "up to": words_for("range", "up to"),
        # Translators: It comes before a number, which is included: "at least 10".
        "at least": words_for("range", "at least"),
        # Translators: It comes before a number, which is left out: "less than 7".
        "less than": words_for("range", "less than"),
        # Translators: It comes before a number, which is left out: "more than 9".
        "more than": words_for("range", "more than"),
    }
    ends, starts = r"(?![^\W\d])", r"(?<!\w)"
    # The German “bis” is both “to” and “up to”, so the longer readings come first.
    rules = [
        (
            rf"{starts}{any_word(start)} *{_NUMBER} *(?:{any_word(to)}|[-–—]) *{_NUMBER}",
            r"\1 to \2",
        ),
        (rf"{_NUMBER} *{any_word(to)} *{_NUMBER}", r"\1 to \2"),
        *((rf"{_NUMBER} *{any_word(own)}{ends}", rf"\1 {ours}") for ours, own in after.items()),
        (rf"{_NUMBER} +{any_word(either)} +{_NUMBER}", r"\1 or \2"),
        *((rf"{starts}{any_word(own)} *{_NUMBER}", rf"{ours} \1") for ours, own in before.items()),
    ]
    return [(re.compile(pattern), english) for pattern, english in rules]
