"""The letter that stands for a die in the reader's language, as the W of the German 2W6 does."""

from __future__ import annotations

import re

from rules_engine.language import Translated, english, words_for

# The second d of “4d6d1” drops a die.
_DIE = re.compile(r"(?<![\w!%}])([0-9]*)d(?=[0-9%({]|F\b)")


def letters() -> list[str]:
    """What the reader's language writes in place of d, with the usual letter first."""
    # Translators: The letter in dice such as 2d6, or several with commas, the usual one first.
    return [each for each in words_for("dice letter", "d") if len(each) == 1 and each.isalpha()]


def lettered(text: str) -> str:
    """Some notation, or the name of a die, with the reader's letter in place of each d."""
    own = letters()
    return Translated.of(_DIE.sub(rf"\g<1>{own[0]}", text), english(text)) if own else text
