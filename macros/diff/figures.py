"""Finds the chances, numbers and dice in a text, however its language writes them."""

import re
from dataclasses import dataclass, field
from functools import cache

from macros.languages.tags import locale_of, numbers_in
from rules_engine import RulesError, odds
from rules_engine.words import plain

CHANCE, NUMBER, DICE = "chance", "number", "dice"
# Stands for a figure among a text's words.
GAP = "\ufffc"

_LETTER = "[dwtkдк]"
_THOUSANDS = "\u00a0\u202f'’\u066c"
_NUMBER = (
    rf"(?:[1-9]\d{{0,2}}(?:[.,{_THOUSANDS}]\d{{3}}){{1,5}}(?!\d)|\d{{1,18}})(?:[.,\u066b]\d+)?"
)
_FIGURE = re.compile(
    rf"""(?<![\d_a-zа-я])(?:
        (?P<dice>\d*{_LETTER}\d+(?:[a-z]{{1,2}}\d+|!(?=\S))*
            (?:\s?[-+−]\s?(?:\d*{_LETTER})?\d+)*)
      | (?P<bound>[<>])?≈?(?P<sign>(?<![%)])[-+−])?(?P<first>%)?(?P<number>{_NUMBER})
        (?P<last>\s?[%٪])?(?:\s?±\s?(?P<margin>{_NUMBER})(?P<after>\s?[%٪])?)?
    )""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Figure:
    """One figure. Two are equal if they mean the same, such as 58.3% and 58,3 %.

    Attributes:
        value: A chance in per cent, or the average of dice if they have one.
        form: What else tells it from another: the dice, or the sign in “<0.1%”.
        at: Where it starts in its text.
        margin: How far a simulated figure may be from the truth.
    """

    kind: str
    value: float | None
    form: str = ""
    shown: str = field(default="", compare=False)
    at: int = field(default=0, compare=False)
    margin: float = field(default=0, compare=False)


@dataclass(frozen=True)
class Text:
    """A cell or a sentence: its words, with a `GAP` for each of its figures."""

    words: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    shown: str = field(default="", compare=False)

    @property
    def has_words(self) -> bool:
        """Whether it is more than figures and signs."""
        return any(word.isalpha() for word in self.words)


def read(shown: str, language: str = "en") -> Text:
    """Take a text apart. Its spacing, capitals and punctuation are dropped."""
    shown = shown.replace(GAP, "")
    figures = tuple(_figure(found, language) for found in _FIGURE.finditer(shown))
    rest = plain(_FIGURE.sub(GAP, shown)).casefold()
    words = re.findall(r"""\w+|[^\w\s.,:;!?'"‘’“”„«»()\[\]†-]""", rest)
    return Text(tuple(words), figures, shown)


def _figure(found: re.Match[str], language: str) -> Figure:
    if found["dice"]:
        dice = re.sub(rf"(?<![a-z]){_LETTER}(?=\d)", "d", plain(found[0]).lower().replace(" ", ""))
        dice = re.sub(r"(?<![^-+])d", "1d", dice)
        return Figure(DICE, _average(dice), dice, found[0], found.start())
    value = _number(found["number"], language) * (-1 if found["sign"] in ("-", "−") else 1)
    kind = CHANCE if found["first"] or found["last"] or found["after"] else NUMBER
    margin = _number(found["margin"], language) if found["margin"] else 0
    return Figure(kind, value, found["bound"] or "", found[0], found.start(), margin)


def _number(written: str, language: str) -> float:
    *groups, last = re.split(r"[.,\u066b]", re.sub(f"[{_THOUSANDS}]", "", written))
    marks = re.findall(r"[.,\u066b]", written)
    # Only “1,234” could be either, so that a point typed in a German book is still a point.
    could_group = len(set(marks)) == 1 and len(last) == 3 and groups != ["0"]
    if not marks or (could_group and (len(marks) > 1 or marks[0] != _point(language))):
        return float("".join(groups) + last)
    return float(f"{''.join(groups)}.{last}")


@cache
def _point(language: str) -> str:
    return numbers_in(locale_of(language))[0][0]


@cache
def _average(dice: str) -> float | None:
    """Added up term by term, since the odds of a large sum are slow."""
    total = 0.0
    try:
        for sign, term in re.findall(r"([-+]?)([^-+]+)", dice):
            simple = re.fullmatch(r"(\d+)d(\d+)", term)
            mean = int(simple[1]) * (int(simple[2]) + 1) / 2 if simple else float(odds(term).mean)
            total += -mean if sign == "-" else mean
    except (RulesError, OverflowError):
        return None
    return total
