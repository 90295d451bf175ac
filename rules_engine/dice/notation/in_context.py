"""Reads the words after dice in prose that change them, such as “drop the lowest”."""

from __future__ import annotations

import re

from rules_engine.dice.letter import as_d
from rules_engine.dice.notation.spellings import NUMBER_WORDS

_HOW_MANY = rf"[1-9]|{'|'.join(NUMBER_WORDS)}"
_KEEP = re.compile(
    r"(?i)\b(?:(?P<keep>keep|tak|us|choos|pick|read|count|add|sum|total)|drop|discard|remov|ignor)"
    rf"(?:e?s?|p?ing)(?: up| only)?(?: the)?(?: (?P<before>{_HOW_MANY}))?(?: single)? "
    r"(?:(?P<high>highest|higher|best|better)|lowest|lower|worst|worse)"
    rf"(?: (?P<after>{_HOW_MANY}))?"
    r"(?= (?:die|dice|rolls?|results?|numbers?|one|and|as|for|of them)\b|\s*(?:[^\w\s-]|$))"
)
_STRAIGHT_ON = re.compile(r"(?i)[ ,(]*(?:(?:and|then|but) )*")
# Further on, the words are about these dice only if nothing between offers another choice.
_BETWEEN = re.compile(
    r"(?i)(?:(?!\b(?:twice|times|or|again|than|if|both)\b)[a-z’' ,]){,90}"
    r"(?:instead of 1?d[0-9]+)?(?:\. )?"
)
_APART = re.compile(
    r"(?i)[^.]{,60}(?:\. )?[^.]{,30}\b(?:(?:tens|ones|units) (?:place|digit|die)|as (?:the )?tens"
    r"|(?:use|read|for) each (?:roll|die|result)|(?:choose|pick) (?:one|either|the result))\b"
)
_ROLLED = re.compile(r"(?i)\broll\w* $")
_POOL = re.compile(r"(?P<count>[0-9]*)d(?P<sides>[0-9]+)(?: ?[×*] ?(?P<times>[2-4]))?(?P<rest>.*)")
_COUNT_BEFORE = re.compile(rf"(?i)(?<![\w-])(?:([2-9]) ?[×x] ?|({_HOW_MANY}) )$")


def as_meant(dice: str, before: str, after: str) -> str:
    """Notation, with any keep or drop that the next words give, as in “and discard the lowest”."""
    keep = _KEEP.search(after, 0, 140)
    pool = keep and _POOL.fullmatch(as_d(dice).lower())
    if not keep or not pool or re.search("[a-z]", pool["rest"]):
        return dice
    between = after[: keep.start()]
    counted = None if pool["count"] or pool["times"] else _COUNT_BEFORE.search(before)
    is_rolled = _ROLLED.search(before[: counted.start()] if counted else before)
    if not (_STRAIGHT_ON.fullmatch(between) or (is_rolled and _BETWEEN.fullmatch(between))):
        return dice
    # “2×d6” and “d6×2” are two dice when one of them is kept.
    count = _number(counted[1] or counted[2]) if counted else int(pool["count"] or 1)
    count *= int(pool["times"] or 1)
    many = _number(keep["before"] or keep["after"] or "1")
    if many >= count or (pool["times"] and pool["count"] not in ("", "1")):
        return dice
    modifier = f"{'k' if keep['keep'] else 'd'}{'h' if keep['high'] else 'l'}{many}"
    letter = dice[len(pool["count"])]
    return f"{count}{letter}{pool['sides']}{modifier}{pool['rest']}"


def is_read_apart(dice: str, before: str, after: str) -> bool:
    """Whether the next words read a roll's dice one by one, as tens and units are, with no sum."""
    is_pool = re.fullmatch(r"[2-9][^\W\d][0-9]+", dice)
    return bool(is_pool and _ROLLED.search(before) and _APART.match(after))


def _number(word: str) -> int:
    return int(word) if word.isdigit() else NUMBER_WORDS.index(word.lower()) + 1
