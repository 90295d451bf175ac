"""Reads and writes the reader's letter for a die, such as the W of the German 2W6."""

from __future__ import annotations

import re
from functools import cache

from rules_engine.language import Translated, english, remembered, words_for

# The second d of “4d6d1” drops a die.
_DIE = re.compile(r"(?<![\w!%}])([0-9]*)d(?=[0-9%({]|F\b)")
# With no count before it, any other number more likely names a room, a tier or a road.
_USUAL_SIDES = r"(?:%|(?:[3468]|10|12|20|30|66|100|666|1000|00)(?![0-9A-Z]))"


def letters() -> list[str]:
    """What the reader's language writes in place of d, with the usual letter first."""
    # Translators: The letter in dice such as 2d6, or several with commas, the usual one first.
    return [each for each in words_for("dice letter", "d") if len(each) == 1 and each.isalpha()]


@remembered(32)
def other_letters() -> str:
    """Those that are not d, in lower case."""
    return "".join(letters()).lower().replace("d", "")


def lettered(text: str) -> str:
    """Some notation, or the name of a die, with the reader's letter in place of each d."""
    own = letters()
    return Translated.of(_DIE.sub(rf"\g<1>{own[0]}", text), english(text)) if own else text


def as_d(text: str, *, is_sure: bool = False) -> str:
    """A text with d for the reader's letter in its dice. Every other character keeps its place.

    Unless it `is_sure` to be dice, a letter with no count needs a usual number of sides.
    """
    own = other_letters()
    return _own_dice(own, is_sure).sub(r"\1d", text) if own else text


@cache
def _own_dice(own: str, is_sure: bool) -> re.Pattern[str]:
    sides = r"(?:[0-9%({]|F\b)"
    alone = sides if is_sure else _USUAL_SIDES
    return re.compile(rf"(?<![\w!%}}])([0-9]+|(?=.{alone}))(?i:[{own}])(?={sides})")
