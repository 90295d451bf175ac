"""Patterns, and the thresholds and wounds that are made of them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules_engine import RulesError, quoted
from rules_engine.games.pool_party.rules.colours import ANY, coloured_items, write_items

MAX_SLOTS = 100
MAX_THRESHOLDS = 8

_SLOT = re.compile(r"([0-9]{1,4})\+?(?: *[x*] *([0-9]{1,4}))?")


class Slot(NamedTuple):
    """Takes one die of its colour that shows `need` or more."""

    colour: str
    need: int

    def takes(self, colour: str, face: int) -> bool:
        """Whether a die can fill this slot."""
        return face >= self.need and self.colour in (colour, ANY)

    def __str__(self) -> str:
        return f"{self.colour} {self.need}+"


Pattern = tuple[Slot, ...]


class Target(NamedTuple):
    """What a pool is rolled against: any one threshold first, then as many wounds as it can."""

    thresholds: tuple[Pattern, ...]
    wounds: Pattern


def read_pattern(text: str) -> Pattern:
    """Read a pattern such as `Magical: 5; Any: 4, 4`. `4 x 9` is nine slots of 4."""
    slots: list[Slot] = []
    for colour, item, place in coloured_items(text, "Physical: 5, 4"):
        found = _SLOT.fullmatch(item)
        if not found or not int(found[1]):
            message = f"{quoted(item)} is not a number to meet. Write “{colour}: 5, 4”."
            raise RulesError(message, position=place)
        slots += [Slot(colour, int(found[1]))] * int(found[2] or 1)
        if len(slots) > MAX_SLOTS:
            raise RulesError(f"A pattern has at most {MAX_SLOTS} slots.", position=place)
    return tuple(slots)


def write_pattern(pattern: Pattern) -> str:
    """Write a pattern as a stat block does."""
    return write_items(pattern)


def split_thresholds(text: str) -> tuple[str, ...]:
    """Split thresholds that are written with “or” between them, and check each."""
    pieces = (piece.strip() for piece in re.split(r"(?i)\bor\b(?! *:)|\n", text))
    written = tuple(piece for piece in pieces if piece and piece.lower() != "none")
    try:
        return tuple(map(write_pattern, read_target(written, "").thresholds))
    except RulesError as error:
        error.position = error.position if len(written) == 1 else None
        raise


def read_target(thresholds: Iterable[str], wounds: str) -> Target:
    """Read a target's patterns."""
    written = (thresholds,) if isinstance(thresholds, str) else tuple(thresholds or ())
    if len(written) > MAX_THRESHOLDS:
        raise RulesError(f"A target has at most {MAX_THRESHOLDS} thresholds.")
    patterns = tuple(map(read_pattern, written))
    if not all(patterns):
        raise RulesError("A threshold cannot be empty. For no threshold, give none.")
    return Target(patterns, read_pattern(wounds))
