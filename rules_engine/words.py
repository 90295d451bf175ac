"""Writes numbers, lists and names as a rulebook prints them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction

from rules_engine.language import Translated, current, english, numeral, remembered, run_on, tr

__all__ = ["counted", "decimal", "listed", "percent", "plain", "sentence", "signed", "slug"]

# What a PDF or a phone keyboard gives in place of plain ASCII. One character each, so that an
# error's position still points at the reader's own text.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u200b\u202f\ufeff\t\r\n", " ")
    | {"×": "*", "✕": "*", "÷": "/", "＋": "+"}
)
_NOT_LETTERS = re.compile(r"[\W_]+")


def plain(text: str) -> str:
    """Replace typographic dashes, spaces and signs with the ones on a keyboard."""
    return text if text.isascii() and text.isprintable() else text.translate(_TYPOGRAPHY)


# Tables have the same few chances again and again.
@remembered(512)
def percent(chance: Fraction | float, places: int = 1) -> str:
    """Write a chance as a percentage, never 0% or 100% for what is only nearly so."""
    value, steps = chance * 100, 10**places
    top, bottom = value.as_integer_ratio()
    if top and 2 * top * steps < bottom:
        return run_on(["<", _per_hundred(Fraction(1, steps), places)], "")
    if (rest := 100 * bottom - top) and 2 * rest * steps <= bottom:
        return run_on([">", _per_hundred(100 - Fraction(1, steps), places)], "")
    return _per_hundred(value, places)


def _per_hundred(value: Fraction | float, places: int) -> str:
    figure = decimal(value, places)
    return Translated.of(current().percent.format(n=figure), f"{english(figure)}%")


def decimal(value: Fraction | float, places: int = 2) -> str:
    """Write a number rounded half up, without trailing zeros, with the reader's decimal point."""
    top, bottom = value.as_integer_ratio()
    whole, part = divmod((2 * abs(top) * 10**places + bottom) // (2 * bottom), 10**places)
    digits = f"{whole}.{part:0{places}}".rstrip("0").rstrip(".") if part else str(whole)
    return numeral(f"−{digits}" if value < 0 and (whole or part) else digits)


def grouped(count: int) -> str:
    """Write a large number with its thousands apart: 10,000."""
    return numeral(f"{count:,}")


def signed(value: int) -> str:
    """Write a modifier: +2, 0 or −1."""
    return f"+{value}" if value > 0 else decimal(value)


def counted(count: int, one: str, many: str = "") -> str:
    """Write a count with its noun: 1 wound, 2 wounds."""
    return run_on([grouped(count), one if count == 1 else many or one + "s"])


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence does: a, b and c."""
    words = list(items)
    if len(words) < 2:
        return run_on(words)
    others, final = run_on(words[:-1], ", "), words[-1]
    if last == "and":
        return tr("{others} and {last}", others=others, last=final)
    if last == "or":
        return tr("{others} or {last}", others=others, last=final)
    return run_on([others, last, final])


def sentence(text: str) -> str:
    """Give text a capital, and leave the rest of it alone."""
    return Translated.of(*(each[:1].upper() + each[1:] for each in (str(text), english(text))))


def slug(name: str) -> str:
    """Turn a name into an id for anchors, links and saves."""
    return _NOT_LETTERS.sub("-", name.lower().replace("'", "").replace("’", "")).strip("-")
