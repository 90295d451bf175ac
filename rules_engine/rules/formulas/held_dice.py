"""Reads the dice that an input or a character's field holds as text."""

from __future__ import annotations

from rules_engine.dice.notation.limits import check_rollable
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.syntax import Node
from rules_engine.errors import RulesError
from rules_engine.language import remembered, tr

MAX_DICE_TEXT = 80


def held_dice(text: str) -> Node:
    """Plain notation or a number, as new dice each time. Empty text is 0."""
    if len(text) > MAX_DICE_TEXT:
        raise RulesError(tr("A roll may be at most {most} characters long.", most=MAX_DICE_TEXT))
    root = parse(text).root if text.strip() else 0
    check_rollable(root)
    return root


# A sheet asks this of the same few texts for each of its rolls, at every tap.
@remembered(256)
def require_dice(text: str) -> None:
    """Refuse a text that `held_dice` would."""
    held_dice(text)
