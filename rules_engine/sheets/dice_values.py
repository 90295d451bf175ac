"""Reads the dice that a player has written in a field."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Mapping

from rules_engine.dice.letter import as_d
from rules_engine.language import remembered
from rules_engine.rules.amounts import Amount
from rules_engine.rules.formulas.held_dice import require_dice
from rules_engine.rules.formulas.parser import Vocabulary, read_formula
from rules_engine.rules.formulas.syntax import Formula
from rules_engine.words import plain

_WORD = re.compile(r"\b[^\W\d]\w*")


def as_notation(text: str, names: Collection[str], value_of: Callable[[str], Amount]) -> str:
    """Dice as plain notation, with a number for each of these names and without any last words."""
    if not (text := plain(as_d(text)).strip()):
        return ""
    formula = _read(text, tuple(names))
    if formula.label:
        text = text[: text.rindex(formula.label)].rstrip(" #[,")
    numbers = {name: str(math.floor(value_of(name))) for name in formula.names}
    text = with_texts(text, numbers)
    text = re.sub(r"([-+])( *)-", lambda signs: "+-"[signs[1] == "+"] + signs[2], text)
    require_dice(text)
    return text


@remembered(256)
def _read(text: str, names: tuple[str, ...]) -> Formula:
    return read_formula(text, Vocabulary(names, has_label=True))


def with_texts(formula: str, texts: Mapping[str, str]) -> str:
    """A formula with a text in the place of each of some names."""
    return _WORD.sub(lambda word: texts.get(word[0].lower(), word[0]), formula)


def words_in(formula: str) -> list[str]:
    """All that may be a name in a formula, in small letters."""
    return _WORD.findall(formula.lower())
