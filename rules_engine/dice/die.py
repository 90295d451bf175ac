"""A die with numbers on it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from rules_engine.errors import RulesError
from rules_engine.language import tr
from rules_engine.words import grouped

MAX_SIDES = 1_000_000


class Die(NamedTuple):
    """A die: its name, and its faces from low to high, each as likely as the next."""

    name: str
    faces: Sequence[int]

    @staticmethod
    def of(die: int | Die | Sequence[int]) -> Die:
        """Make a die from a number of sides, or from a list of faces."""
        if isinstance(die, Die):
            return die
        if isinstance(die, int):
            if not 1 <= die <= MAX_SIDES:
                raise RulesError(
                    tr(
                        "A die has from 1 to {most} sides, not {given}.",
                        most=grouped(MAX_SIDES),
                        given=die,
                    )
                )
            return Die(f"d{die}", range(1, die + 1))
        if not die or not all(isinstance(face, int) for face in die):
            raise RulesError(
                "A die is a number of sides, or a list of whole-number faces. "
                "For faces with names, make a NamedDie."
            )
        return Die("d{" + ",".join(map(str, sorted(die))) + "}", tuple(sorted(die)))


AnyDie: TypeAlias = int | Die | Sequence[int]
