"""Reads a line that may hold several rolls: `d20+5; 2d6+3`, or `6x 4d6kh3`."""

from __future__ import annotations

import re
from typing import NamedTuple

from rules_engine.dice.notation.limits import Survey
from rules_engine.dice.notation.other_rollers import unwrapped
from rules_engine.dice.notation.parser import MAX_LENGTH, parse
from rules_engine.dice.notation.syntax import Expression
from rules_engine.errors import RulesError
from rules_engine.language import tr
from rules_engine.words import plain

MAX_EXPRESSIONS = 10
MAX_ROLLS = 100
# A semicolon inside square brackets belongs to a type or a label.
_PIECE = re.compile(r"(?:\[[^\[\]]*\]|[^;])+")
_TIMES = re.compile(r" *([0-9]{1,9})[x#](?= *[^ ])", re.IGNORECASE)


class Repeat(NamedTuple):
    """An expression, and how many times to roll it."""

    times: int
    expression: Expression


def read_rolls(text: str) -> list[Repeat]:
    """Read rolls that are safe to make. Together they keep within the limits of one."""
    survey, repeats = Survey(), list[Repeat]()
    for start, times, piece in _pieces(text):
        try:
            repeats.append(Repeat(times, expression := parse(piece)))
            if not times or sum(each.times for each in repeats) > MAX_ROLLS:
                message = tr("A line makes from 1 to {most} rolls.", most=MAX_ROLLS)
                raise RulesError(message, position=0)
            if len(repeats) > MAX_EXPRESSIONS:
                message = tr("A line has at most {most} expressions.", most=MAX_EXPRESSIONS)
                raise RulesError(message, position=0)
            survey.repeat(expression.root, times)
        except RulesError as error:
            if error.position is not None:
                error.position += start
            raise
    return repeats


def _pieces(text: str) -> list[tuple[int, int, str]]:
    """Where each roll starts, how often it is made, and its text."""
    alone = [(0, 1, text)]
    # A label may have a semicolon in it, so what can be read as one roll is one roll.
    if len(text) > MAX_LENGTH or _is_one_roll(text):
        return alone
    pieces = []
    for found in _PIECE.finditer(unwrapped(plain(text))):
        if found[0].strip():
            times = _TIMES.match(unwrapped(found[0]))
            piece = unwrapped(found[0])[times.end() :] if times else found[0]
            start = found.end() - len(piece)
            pieces.append((start, int(times[1]) if times else 1, piece))
    return pieces or alone


def _is_one_roll(text: str) -> bool:
    try:
        parse(text)
    except RulesError:
        return False
    return True
