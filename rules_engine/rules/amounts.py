"""Reads and writes exact amounts as rulebooks have them: 1½, 0,5, 1,200 gp or 3 gp 5 sp."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias

from rules_engine.language import current, run_on
from rules_engine.words import decimal, plain

Amount: TypeAlias = int | Fraction
# What one of each unit is worth. A bare number has the unit "".
Units: TypeAlias = Mapping[str, Amount]

MAX_AMOUNT = 999_999
_PLACES = 6
_VULGAR = dict(
    zip(
        "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒",
        "1/2 1/3 2/3 1/4 3/4 1/5 2/5 3/5 4/5 1/6 5/6 1/7 1/8 3/8 5/8 7/8 1/9 1/10".split(),
        strict=True,
    )
)
VULGAR = f"[{''.join(_VULGAR)}]"
_SPELT_OUT = str.maketrans({"⁄": "/", **{mark: f" {text}" for mark, text in _VULGAR.items()}})
_PART = re.compile(
    r" *(?P<symbol>[$€£¥]?) *(?:(?:(?P<whole>[0-9]{1,9}) +)?(?P<part>[0-9]{1,15}/[1-9][0-9]{0,8})"
    r"|(?P<digits>[0-9]{1,15}(?:[., '][0-9]{3}(?![0-9/])){0,3}(?:[.,][0-9]{1,9})?|[.,][0-9]{1,9}))"
    r" *(?P<unit>[$€£¥%]|[^\W\d_]+(?: [^\W\d_]+)*\.?|)(?![0-9])(?: *[,+](?= *[0-9]))?"
)
_LONGEST = 80


def exact(amount: Amount | str) -> Amount:
    """An amount as an int if it is whole. Text is as `str` writes one: 3 or 5/2."""
    if type(amount) is int:
        return amount
    fraction = Fraction(amount)
    return fraction.numerator if fraction.denominator == 1 else fraction


def storable(amount: Amount) -> Amount:
    """An amount that can be saved. Repeated division would make an exact one grow without end."""
    is_short = amount.denominator <= 10**_PLACES
    return exact(amount if is_short else round(Fraction(amount), _PLACES))


def unit_of(word: str) -> str:
    """A unit as it is compared with others, so that “lb.” and “Lbs” are one."""
    unit = word.lower().strip(" .")
    return unit.removesuffix("s") if len(unit) > 2 else unit


def parts_of(text: str, point: str = ".") -> list[tuple[Amount, str]]:
    """Each number in an amount, with its unit. There are none if it is anything else.

    `point` settles only what could be read either way, such as 1,200.
    """
    text = plain(text).translate(_SPELT_OUT).strip()
    sign = -1 if text.startswith("-") else 1
    text, at, parts = re.sub("^[-+]", "", text), 0, list[tuple[Amount, str]]()
    while at < len(text) <= _LONGEST and (found := _PART.match(text, at)):
        if found["part"]:
            number: Amount | None = int(found["whole"] or 0) + Fraction(found["part"])
        else:
            number = _decimal(found["digits"], point)
        if number is None:
            return []
        parts.append((exact(sign * number), unit_of(found["symbol"] or found["unit"])))
        at = found.end()
    is_whole = at == len(text) and (len(parts) == 1 or all(unit for _, unit in parts))
    return parts if is_whole else []


def _decimal(digits: str, point: str) -> Fraction | None:
    for mark in sorted(".,", key=lambda mark: mark != point):
        whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[^0-9{mark}][0-9]{{3}})+"
        if found := re.fullmatch(rf"({whole})(?:[{mark}]([0-9]+))?", digits):
            return Fraction(f"0{re.sub('[^0-9]', '', found[1])}.{found[2] or 0}")
    return None


def amount_in(text: str, units: Units | None = None, point: str = ".") -> Amount | None:
    """What a text is worth, unless it is no amount or has a unit that is not among these."""
    parts, worths = parts_of(text, point), {"": 1, **(units or {})}
    if not parts or any(unit not in worths for _, unit in parts):
        return None
    return exact(sum(number * worths[unit] for number, unit in parts))


def read_by_reader(text: str, units: Units | None = None) -> Amount | None:
    """The same for text in the reader's language."""
    return amount_in(text, units, current().signs[0])


def written(amount: Amount, unit: str = "") -> str:
    """An amount as a reader sees it. It is never rounded: a third is 1/3."""
    figure = decimal(amount, _PLACES)
    if 10**_PLACES % amount.denominator:
        whole, part = divmod(abs(Fraction(amount)), 1)
        figure = f"{'−' * (amount < 0)}{f'{whole} ' * bool(whole)}{part}"
    return run_on([figure, unit]) if unit else figure
