"""What the words above a table say of how it is rolled, besides naming its dice."""

import re
from collections.abc import Sequence

from macros.recognise.tables.evidence import ROLL
from macros.recognise.tables.gloss import glossed
from macros.recognise.tables.printed import Printed
from rules_engine.dice.letter import as_d
from rules_engine.dice.notation.prose import find_dice

_SEVERAL = r"(?:two|three|four|five|six|several|[2-9]|a number of|as many|a pair of|your|all)"
_OTHER_DICE = re.compile(
    rf"(?i)\b(?:(?:high|low)e(?:st|r)|(?:best|worst) (?:die|result|roll|one)|pool|(?:dis)?advantage"
    rf"|(?:dice|d[0-9]+s) equal to|{_SEVERAL}(?: [\w-]+)? (?:dice|d[0-9]+s?)|\dd(?!\w)"
    r"|(?:die|dice|d[0-9]+) (?:per|for (?:each|every) (?!column))|sixes|successes|fortune roll)"
)
_EACH_COLUMN = re.compile(
    r"(?i)\b(?:each|every|per|both)(?: of the)?(?: \w+)? columns?\b|\bseparately|\bindependently"
)
_ONE_ROLL = re.compile(r"(?i)\bread|\bacross|\bsame (?:roll|row|result)")
_AGAIN = re.compile(r"(?i)\b(?:again|repeat|twice|then roll|once for)\b")


def other_dice(printed: Printed) -> str:
    """Any words just above a table that describe a roll which its span would not tell."""
    for text in _rolling_words(printed):
        if found := _OTHER_DICE.search(glossed(text)):
            return found[0] if found[0] in text else text
    return ""


def is_by_column(printed: Printed, columns: Sequence[str], dice: str) -> bool:
    """Whether each of a table's columns has a roll of its own."""
    if len(columns) < 2:
        return False
    # “Roll 2d100” above two columns for a d100 is one die for each.
    one_each = f"{len(columns)}{as_d(dice, is_sure=True).lower().removeprefix('1')}"
    stems = [name.lower().split()[-1].removesuffix("s") for name in columns if name.strip()]
    for text in _rolling_words(printed):
        read = glossed(text)
        are_named = len(stems) == len(columns) and all(stem in text.lower() for stem in stems)
        if (
            (_EACH_COLUMN.search(read) and not _ONE_ROLL.search(read))
            or (are_named and _AGAIN.search(read))
            or any(as_d(found[0]).lower() == one_each for found in find_dice(text))
        ):
            return True
    return False


def _rolling_words(printed: Printed) -> list[str]:
    near = (words.text for words in printed.above if words.is_near)
    return [text for text in near if ROLL.search(glossed(text))]
