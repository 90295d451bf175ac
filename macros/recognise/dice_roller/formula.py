"""Writes a formula of Dice Roller's in our notation, in which the same letters may mean more."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from macros.recognise.dice_roller.terms import TERM, term_notation
from rules_engine import RulesError, quoted, require
from rules_engine.basics.roller import rollable
from rules_engine.dice.letter import as_d

_TOKEN = re.compile(rf"{TERM.pattern}|(?P<name>[^\W\d]\w*)|[0-9]+|[-+*/() ]|(?P<other>.)")
_TWO_FACES = re.compile(r"\[(\d+) *, *(\d+)\]")
_SIDE_BY_SIDE = re.compile(r"[x)] *[x(]")


class Formula(NamedTuple):
    """A formula in our notation, and as it was written but with a number for each name.

    Attributes:
        doubt: What to tell its author, if they may have meant something else.
    """

    notation: str
    words: str
    has_dice: bool
    doubt: str = ""


def read_formula(text: str, values: Mapping[str, int], rounding: str = "") -> Formula:
    """Read a formula whose names have these values. `rounding` is one of our functions."""
    notation = words = shape = doubt = ""
    has_dice = False
    for found in _TOKEN.finditer(as_d(text)):
        ours = shown = text[found.start() : found.end()]
        if found["letter"]:
            has_dice, doubt = True, doubt or _doubt(found["sides"])
            # Dice that need no change keep the letter of the book's language.
            ours = shown if (term := term_notation(found)) == found[0] else term
        elif name := found["name"]:
            value = values.get(name.lower())
            require(value is not None, f"This page gives no whole number for {quoted(name)}.")
            ours = shown = str(value)
        elif found["other"]:
            raise RulesError(f"{quoted(text[found.start() :])} is not understood.")
        notation, words = notation + ours, words + shown
        shape += found[0] if found[0] in "-+*/() " else "x"
    require(not _SIDE_BY_SIDE.search(shape), "A sign is missing.")
    if "/" in shape:
        require(rounding, "It may give a fraction. Add |floor, |ceil or |round.")
        notation = f"{rounding}({notation})"
    rollable(notation)
    return Formula(notation, re.sub(r"\+( *)-", r"-\1", words), has_dice, doubt)


def _doubt(sides: str) -> str:
    found = _TWO_FACES.fullmatch(sides)
    if not found or int(found[2]) - int(found[1]) < 2:
        return ""
    return (
        f"{quoted(sides)} is a die with only those two faces, as it is in Dice Roller since its "
        f"version 10.5. For every number between, write [{found[1]}-{found[2]}]."
    )
