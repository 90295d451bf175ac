"""Finds the dice in a sentence."""

from __future__ import annotations

import re

_CONDITION = r"(?:(?:[<>]=?|[=≥≤])?[0-9]+)"
_MODIFIER = rf"(?:(?:k[hl]?|d[hl])[0-9]*|(?:!!?|xo|rr?|ro|cs|f){_CONDITION}|xo|!!?(?=[a-z+]))"
_DICE = rf"[0-9]*[dD](?:[0-9]+|%|F){_MODIFIER}*"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
_GAP = r"[ \u00a0]?"
_BY_ITSELF = r"(?![\w%]|[.,][0-9])"
_SIGNED = rf"{_GAP}[+×−*÷]{_GAP}(?:{_DICE}|{_NUMBER})"
# “d4–d12” is a range of dice.
_DASHED = rf"[-–]{_NUMBER}|-(?=[0-9]){_DICE}"
# A spaced dash is as often punctuation as a minus, unless the roll plainly ends with its number.
_SPACED = rf"[ \u00a0][-–][ \u00a0]{_NUMBER}(?=[).,;]| ·|\s*$)"
# “1d6/2” is halved, but “1d8/19–20” gives a critical range, and “+1/2 level” is a fraction.
_HALVED = r"/[2-9](?![-–/0-9])"
_ADDED = rf"(?:(?:{_SIGNED}|{_DASHED}|{_SPACED})(?!{_HALVED}){_BY_ITSELF})"
_COMPARED = rf"(?:[<>]=?|[≥≤])[0-9]+(?:f[0-9]+)?{_BY_ITSELF}"
# In “at level 5 +1d6”, the uneven spaces show that the 5 is not added.
_LEADING = rf"(?:(?<![+−–×*,]){_NUMBER}(?:[-+−]|[ \u00a0][+−][ \u00a0]))"
# “Claws (1d6) x2” counts attacks, and “1d8 x3” is a critical. Treasure starts at “x5”.
_TIMES = rf"{_GAP}[xX×*]{_GAP}(?![0-4](?![0-9]|,[0-9]{{3}})){_NUMBER}{_BY_ITSELF}"
_FIRST = rf"(?!dF\b|D[0-3]\b|d[01]\b){_DICE}"
_BARE = rf"{_LEADING}?{_FIRST}(?:{_TIMES}|(?:{_HALVED})?{_BY_ITSELF})"
_BRACKETED = rf"\({_LEADING}?{_FIRST}(?:{_ADDED})*\){_TIMES}"

# In prose, “roll 1d6!” is an exclamation, so a final “!” does not explode.
DICE_IN_PROSE = re.compile(
    rf"(?<![\w/.#@&=-])(?:{_BRACKETED}|{_BARE})"
    rf"(?:{_ADDED})*(?:{_COMPARED})?(?!-[a-zA-Z]|\.[a-z]{{2,4}}\b)"
)


def as_notation(written: str) -> str:
    """What to roll for dice that were found in prose, where “x10” multiplies and never explodes."""
    return re.sub(r"[xX](?!o)", "×", written.replace(",", ""))
