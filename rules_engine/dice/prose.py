"""Finds the dice in a sentence."""

from __future__ import annotations

import re

_CONDITION = r"(?:(?:[<>]=?|[=≥≤])?[0-9]+)"
_MODIFIER = rf"(?:(?:k[hl]?|d[hl])[0-9]*|(?:!!?|xo|rr?|ro|cs|f){_CONDITION}|xo|!!?(?=[a-z+]))"
_DICE = rf"[0-9]*[dD](?:[0-9]+|%|F){_MODIFIER}*"
_BY_ITSELF = r"(?![\w%]|[.,][0-9])"
# A spaced dash is as often punctuation as a minus, so only an unspaced one subtracts.
_ADDED = rf"(?:(?:[ \u00a0]?[+×−*][ \u00a0]?|[-–])(?:{_DICE}|[0-9]+)|/[0-9]+){_BY_ITSELF}"
_COMPARED = rf"(?:[<>]=?|[≥≤])[0-9]+(?:f[0-9]+)?{_BY_ITSELF}"

# In prose, “roll 1d6!” is an exclamation, so a final “!” does not explode.
DICE_IN_PROSE = re.compile(
    rf"(?<![\w/.#@&=-])(?!dF\b|D[0-3]\b|d[01]\b){_DICE}{_BY_ITSELF}"
    rf"(?:{_ADDED})*(?:{_COMPARED})?(?!-[a-zA-Z]|\.[a-z]{{2,4}}\b)"
)
