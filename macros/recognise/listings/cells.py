"""Finds the number or the dice in a cell, such as “1,500 gp”, “3rd” or “1d8 slashing”."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from rules_engine.dice.notation.prose import find_dice, notation_of
from rules_engine.rules.amounts import Amount, Units, exact, parts_of, unit_of
from rules_engine.words import plain, slug

COPPERS = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1_000}
_SMALLER = {"lb": {"oz": Fraction(1, 16)}, "kg": {"g": Fraction(1, 1_000)}}
# As in “15k”, which is no unit.
_THOUSAND = "k"
_ASIDE = re.compile(r" *(?:\([^()0-9]*\)|[*†‡]+)$")
_ORDINAL = re.compile(r"(?i)(?<=[0-9])(?:st|nd|rd|th|è?re|er|e|\.?[ºª°]|\.(?= *(?:$|-)))(?![\w.])")
# The number in “11 + Dex modifier” and in “8 (16 if mounted)”.
_BEFORE_WORDS = re.compile(r"([-+]?[0-9][^-+(]*?) *(?:[-+] *[^\W\d].*|\(.*\))")
# The only one in “Str 13”, or in a first sentence such as “Your speed is 25 feet.”
_AFTER_WORDS = re.compile(r"[^0-9().]+\.? ([-+]?[0-9]+(?: [^\W\d_]+)?)(?:\.|\. [^\W\d].*)?")
# A weapon's ranges, as in “20/60”, are no fraction.
_TWO_NUMBERS = re.compile(r"(?<![0-9])([0-9]+)/([0-9]+)")
_IN_BRACKETS = re.compile(r"\(([^()]+)\)$")
_COUNTED = re.compile(r"(?:(\S*[0-9]) +)?([^\W\d_]+(?:[ -][^\W\d_]+)?)")
_ONLY_WORDS = re.compile(r"[^-+*/0-9¼-¾]*")
_WHOLE = re.compile(r"([-+]?[0-9]{1,4})(?![0-9]|[.,/][0-9]| *-)(.*)")


class Part(NamedTuple):
    """What is read of a cell. It `is_whole` unless something that may matter is left out."""

    text: str
    is_whole: bool = True


def without_aside(cell: str) -> str:
    """A cell without the footnote's mark or the words in brackets that end it."""
    return _ASIDE.sub("", cell)


def without_ordinals(cell: str) -> str:
    """A cell with 3 in place of 3rd."""
    return _ORDINAL.sub("", plain(cell))


def amount_part(cell: str) -> Part | None:
    """The part of a cell that is an amount, if any is."""
    text = without_ordinals(without_aside(cell))
    pairs = ((int(top), int(bottom)) for top, bottom in _TWO_NUMBERS.findall(text))
    if any(find_dice(text)) or any(top > bottom or gcd(top, bottom) > 1 for top, bottom in pairs):
        return None
    if parts := parts_of(text):
        if any(unit == _THOUSAND for _, unit in parts):
            return Part(str(parts[0][0] * 1_000)) if len(parts) == 1 else None
        # Several words, as in “2 per level”, are more than a unit.
        return Part(text, not any(" " in unit for _, unit in parts))
    found = _BEFORE_WORDS.fullmatch(text) or _AFTER_WORDS.fullmatch(text)
    return Part(found[1], is_whole=False) if found and parts_of(found[1]) else None


def dice_part(cell: str) -> Part | None:
    """The first dice in a cell, or else the number that it starts with, as in “1 piercing”."""
    if found := next(find_dice(cell), None):
        dice, rest = notation_of(found), cell[: found.start()] + cell[found.end() :]
    elif found := _WHOLE.fullmatch(plain(cell)):
        dice, rest = found[1].removeprefix("+"), found[2]
    else:
        return None
    return Part(dice, bool(_ONLY_WORDS.fullmatch(plain(rest))))


def in_brackets(name: str) -> dict[str, str]:
    """What ends a name such as “Mail (2 Armour, bulky)”, under its words. A lone word has 1."""
    found = _IN_BRACKETS.search(name)
    parts = (_COUNTED.fullmatch(each.strip()) for each in (found[1].split(",") if found else ()))
    return {part[2]: part[1] or "1" for part in parts if part}


def mentions(cell: str, words: str) -> bool:
    """Whether a cell has some whole words in it."""
    return f"-{slug(words)}-" in f"-{slug(cell)}-"


def units_in(texts: Iterable[str]) -> list[str]:
    """The unit of each number in these amounts."""
    return [unit for text in texts for _, unit in parts_of(without_aside(text))]


def usual_coins(used: Iterable[str]) -> dict[str, Amount]:
    """The worth of the five usual coins: in gold, or else in the greatest that is used."""
    known = COPPERS.keys() & set(used) or {"gp"}
    base = COPPERS["gp"] if "gp" in known else max(COPPERS[coin] for coin in known)
    return {coin: exact(Fraction(worth, base)) for coin, worth in COPPERS.items()}


def worths(used: list[str], heading: str, coins: Units) -> Units:
    """What each unit in a column is worth. One that cannot be told from the rest has no worth."""
    counts, named = Counter(used), [unit_of(word) for word in slug(heading).split("-")]
    if money := [unit for unit in counts if unit in coins]:
        usual = "gp" if "gp" in money else max(money, key=coins.__getitem__)
        return {**coins, "": coins[next((word for word in named if word in coins), usual)]}
    for unit, smaller in _SMALLER.items():
        if unit in counts or (unit in named and counts.keys() <= {"", *smaller}):
            bare = next((smaller[word] for word in named if word in smaller), 1)
            return {unit: 1, **smaller, "": bare}
    ranked = sorted(counts, key=lambda unit: (unit not in named, -counts[unit], not unit, unit))
    return dict.fromkeys(ranked[:1], 1)
