"""Finds the dice in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from rules_engine.dice.letter import as_d
from rules_engine.dice.notation.in_context import as_meant
from rules_engine.dice.range_words import any_word
from rules_engine.language import ENGLISH, current, words_for

_UNITS = "[gscep]p|[gsc]|ft|feet|yds?|mi|[kc]?m|lbs?|kg|oz|[hx]p|dmg|mins?|hrs?|rds?|cr|days?"
# A lone “s” after dice makes them plural, and so is no unit there.
_UNIT = rf"(?i:(?!s\b)(?:{_UNITS})\b)"
_CONDITION = r"(?:(?:[<>]=?|[=≥≤])?[0-9]+)"
_MODIFIER = rf"(?:(?:k[hl]?|d[hl])[0-9]*|(?:!!?|xo|rr?|ro|cs|f){_CONDITION}|xo|!!?(?=[a-z+]))"
_DICE = rf"[0-9]*[dD](?:[0-9]+|%|F)(?:(?!{_UNIT}){_MODIFIER})*"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
_THOUSAND = r"[,. \u00a0\u2009\u202f][0-9]{3}(?![0-9])"
_GAP = r"[ \u00a0\u2009\u202f]?"
_BY_ITSELF = rf"(?:(?={_UNIT})|(?!\w|[.,][0-9]))"
# “1d4+1%” is a roll, where “1d8+50%” may be half as much again.
_SHARE = r"(?<=[0-9]{2})%(?! ?(?i:chance))"
_SIGNED = rf"{_GAP}[+×−*÷]{_GAP}(?:{_DICE}|{_NUMBER})|{_GAP}\+{_GAP}[-−–]{_NUMBER}"
# “d4–d12” is a range of dice.
_DASHED = rf"[-–]{_NUMBER}|-(?=[0-9]){_DICE}"
# A spaced dash is as often punctuation as a minus, unless the roll plainly ends with its number.
# The 1 of “1d6 - 1 rounds” cannot be what counts them.
_SPACED = rf"[ \u00a0][-–][ \u00a0](?:{_NUMBER}(?=[).,;]| ·|\s*$)|1(?= [a-z]+[^\Wsu]s\b))"
# “1d6/2” is halved, but “1d8/19–20” gives a critical range, and “+1/2 level” is a fraction.
_HALVED = r"/[2-9](?![-–/0-9]|[dD][0-9])"
_THOUSANDS = rf"{_GAP}[×*]{_GAP}[0-9]{{1,3}}(?:{_THOUSAND})+"
# In “1d6 + 2 × level” and “1d8+1/level”, the number is not what is added.
_PER_LEVEL = r"(?i:/(?:\w+ )?(?:level|lvl?|hd)\b)"
_SCALED = rf"{_GAP}(?:[×*]{_GAP}|[xX] )(?![dD][0-9])\(?[^\W\d]|{_PER_LEVEL}"
_TERM = rf"(?:{_SIGNED}|{_DASHED}|{_SPACED})"
_ADDED = rf"(?:(?:{_THOUSANDS}|{_TERM}(?!{_SCALED}|{_SHARE}))(?!{_HALVED}){_BY_ITSELF})"
_COMPARED = rf"(?:[<>]=?|[≥≤])[0-9]+(?:f[0-9]+)?{_BY_ITSELF}"
# In “at level 5 +1d6”, the uneven spaces show that the 5 is not added.
_LEADING = rf"(?:(?<![+−–×*,]){_NUMBER}(?:[-+−]|[ \u00a0][+−][ \u00a0]))"
# “Claws (1d6) x2” counts attacks, and “1d8 x3” is a critical. Treasure starts at “x5”.
_TIMES = (
    rf"{_GAP}[xX×*]{_GAP}(?:[0-9]{{1,3}}(?:{_THOUSAND})+|(?![0-4](?![0-9]))[0-9]+)"
    rf"(?:{_GAP}[xX]{_GAP}{_NUMBER})*(?:(?=[^\W\d_](?![0-9]))|{_BY_ITSELF})"
)
# Nothing starts inside a number, as the “000d6” of “1,000d6” would.
_FIRST = rf"(?!dF\b|D[0-3]\b|d[01]\b|0[0-9]|(?<=[0-9],)[0-9]{{3}}[dD]){_DICE}"
_BARE = rf"{_LEADING}?{_FIRST}(?:{_TIMES}|(?:{_HALVED})?{_BY_ITSELF})"
_BRACKETED = rf"\({_LEADING}?{_FIRST}(?:{_ADDED})*\){_TIMES}"

# In prose, “roll 1d6!” is an exclamation, so a final “!” does not explode.
_ROLL = rf"(?:{_BRACKETED}|{_BARE})(?:{_ADDED})*(?:{_COMPARED})?(?!-[a-zA-Z]|\.[a-z]{{2,4}}\b)"
# A dash that touches dice and nothing before them is a minus. A hyphen may be a list's bullet.
_MINUS = r"(?:(?<![^ \u00a0(\[:])[–−]|(?:(?<=[\w:] )|(?<=[(\[])|^(?=\S+\s*$))-)(?=[0-9]*[dD])"
DICE_IN_PROSE = re.compile(rf"(?:{_MINUS}|(?<![\w/.#@&=^-])){_ROLL}")
# Nobody writes 2d8 as “d8+d8”. Books that write that keep the higher die, or count two attacks.
PAIRED = re.compile(r"(?i)(?<![\w+`])d([0-9]+) ?\+ ?d\1\b")
_ALTERNATIVE = re.compile(rf"(?<=/){_ROLL}")
# “1d4+1 x 10” may multiply the sum or only the 1, and “1d4+1” alone is neither.
_UNCLEAR = re.compile(rf"(?<=[0-9]){_TIMES}")
_ANY_DICE = re.compile(r"[dD][0-9%F]")
# Scripts that put no spaces between words, and the wide forms that they have for our signs.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_ALL = re.compile(r".*", re.DOTALL)
# A Cyrillic keyboard has a letter of its own that looks like x.
_CYRILLIC_TIMES = re.compile(rf"(?<=[0-9)])({_GAP})[хХ](?={_GAP}[0-9])")


def find_dice(text: str) -> Iterator[re.Match[str]]:
    """Each roll in a text. Dice follow a slash in “d6/d8”, but not in an address."""
    read = _as_in_english(text)
    for found in _find(read):
        if written := found if read is text else _ALL.match(text, *found.span()):
            yield written


def _as_in_english(text: str) -> str:
    """The text as our patterns can read it, with every character in its place."""
    if not text.isascii() and max(text) >= "\u0e00":
        text = _UNSPACED.sub("·", text.translate(_NARROW))
    if current() is ENGLISH:
        return text
    text = _CYRILLIC_TIMES.sub(r"\1x", as_d(text))
    levels = words_for("table word", "level")
    per_level = rf"(?<=[0-9])/{any_word(levels)}(?!\w)"
    return re.sub(per_level, lambda found: "/lv".ljust(len(found[0]))[: len(found[0])], text)


def _find(text: str) -> Iterator[re.Match[str]]:
    found = DICE_IN_PROSE.search(text) if _ANY_DICE.search(text) else None
    while found:
        if not _UNCLEAR.match(text, found.end()):
            yield found
        found = _ALTERNATIVE.match(text, found.end() + 1) or DICE_IN_PROSE.search(text, found.end())


def notation_of(found: re.Match[str]) -> str:
    """What to roll for dice that were found in a text, by all that the text says of them."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    return as_meant(as_notation(found[0]), before, after)


@lru_cache(maxsize=1024)
def as_notation(written: str) -> str:
    """What to roll for dice that were found in prose, where “x10” multiplies and never explodes."""
    written = re.sub(rf"(?<=[0-9])(?={_THOUSAND}).", "", written.translate(_NARROW))
    written = re.sub("^[–−]", "-", written)
    return re.sub(r"[xXхХ](?!o)", "×", re.sub(rf"\+({_GAP})[-−–]", r"-\1", written))
