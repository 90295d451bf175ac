"""Reads the keys of a look-up table: levels such as 1st, ranges such as 1-4, or thresholds."""

import re
from collections.abc import Sequence
from itertools import pairwise

from macros.recognise.listings.cells import without_aside, without_ordinals
from rules_engine import RulesError, quoted
from rules_engine.dice.bands import Band, read_bands
from rules_engine.language import current
from rules_engine.rules.amounts import MAX_AMOUNT, amount_in
from rules_engine.sheets.kinds.look_ups import Span

_THOUSANDS = re.compile(r"(?<![0-9][.,])\b[1-9][0-9]{0,2}(?:[,. '][0-9]{3})+\b")
_LIST = re.compile(r"[1-9][0-9]?(?:,[0-9]{1,2})+")
# “4/5” is two values, where “1/2” and “3/4” are fractions.
_NEIGHBOURS = re.compile(r"(?:[4-9]|[1-9][0-9]+)/[0-9]+")
# As in “Level 3” and “300 XP”.
_WORD = re.compile(r"^[^\W\d_]+\.? +(?=[0-9])|(?<=[0-9+]) *[^\W\d_]{2,}\.?$")


def spans_in(key: str) -> list[Span] | None:
    """The values that a key stands for by itself, unless it is words."""
    text = without_ordinals(without_aside(key)).strip()
    text = _THOUSANDS.sub(lambda found: re.sub("[^0-9]", "", found[0]), text)
    return _spans(text) or _spans(_WORD.sub("", text))


def spans_of(keys: Sequence[str]) -> list[list[Span]]:
    """The values that each row is for. Single numbers with gaps between them are thresholds."""
    rows = [spans_in(key) or [] for key in keys]
    ordered = sorted(
        ((span, key) for key, spans in zip(keys, rows, strict=True) for span in spans),
        key=lambda each: -MAX_AMOUNT * MAX_AMOUNT if each[0].low is None else each[0].low,
    )
    lows = [span.low for span, _ in ordered]
    are_single = all(len(spans) == 1 for spans in rows) and len(set(lows)) == len(lows)
    are_single &= all(_is_single(span) for span, _ in ordered[:-1])
    are_single &= _is_single(last := ordered[-1][0]) or last.below is None
    if are_single and any(a.below != b.low for (a, _), (b, _) in pairwise(ordered)):
        following = dict(pairwise([*lows, None]))
        return [[Span(span.low, following[span.low])] for (span,) in rows]
    for (first, key), (second, other) in pairwise(ordered):
        if first.below is None or second.low is None or first.below > second.low:
            says = f"The rows for {quoted(key)} and {quoted(other)} overlap."
            raise RulesError(f"{says} Change one, or leave it out with “without”.")
    return rows


def _is_single(span: Span) -> bool:
    return span.low is not None and span.below == span.low + 1


def _spans(text: str) -> list[Span] | None:
    point = current().signs[0]
    is_list = (point != "," and _LIST.fullmatch(text)) or _NEIGHBOURS.fullmatch(text)
    if not is_list and (number := amount_in(text, None, point)) is not None:
        return [Span(number, number + 1)]
    try:
        return list(map(_span, read_bands(text)))
    except RulesError:
        return None


def _span(band: Band) -> Span:
    if not band.is_open:
        return Span(band.low, band.high + 1)
    return Span(band.low, None) if band.high > -band.low else Span(None, band.high + 1)
