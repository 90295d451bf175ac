"""The source of dice that continues a roll which a page's plan has begun."""

from __future__ import annotations

from collections.abc import Iterable

from rules_engine.dice.die import Die
from rules_engine.dice.named import name_of
from rules_engine.dice.sources import Dice
from rules_engine.errors import RulesError
from rules_engine.language import tr


class Resumed(Dice):
    """Gives the faces that were rolled already, and then those of another source.

    A plan may stop part of the way. Rolling afresh from there would favour the rows that it knows.
    """

    def __init__(self, faces: Iterable[int], rest: Dice) -> None:
        self.drawn, self._rest, self._faces = rest.drawn, rest, iter(faces)

    def _face(self, die: Die, label: str, wanted: int) -> int:
        face = next(self._faces, None)
        if face is None:
            return self._rest._face(die, label, wanted)
        if face not in die.faces:
            raise RulesError(tr("A {die} cannot show {face}.", die=name_of(die), face=face))
        return face
