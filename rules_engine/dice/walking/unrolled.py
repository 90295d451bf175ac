"""Tracks the dice of a scanned pool that have yet to show a face.

Dice with the same faces still to come are counted together, so a d12 under 7 joins the d6s.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import comb
from typing import Any, TypeAlias

from rules_engine.dice.named import Deck
from rules_engine.dice.tallies import Pool, copies_of
from rules_engine.dice.walking.limits import FOR_A_SCAN, Budget

# What a die has still to show: its copies of the next face, how many faces it has after those,
# the number of what is ahead of it then, and whether it is a deck.
_Ahead: TypeAlias = tuple[int, int, int, bool]
# How many dice have each `_Ahead`, by its number.
_Dice: TypeAlias = tuple[tuple[int, int], ...]
# Three lists in step: how many dice show the next face, what is then waiting, and the ways.
Moves: TypeAlias = tuple[Sequence[int], Sequence[int], Sequence[int]]


class Unrolled:
    """Numbers each way that a pool can be waiting, and works out its moves once."""

    def __init__(self, faces: Sequence[int], budget: Budget) -> None:
        self._faces, self._budget = faces, budget
        self._aheads: _Numbers = _Numbers()
        self._dice: _Numbers = _Numbers()
        self._moves: dict[int, Moves] = {}

    def enter(self, pool: Pool) -> int:
        """The number of a pool that has shown nothing yet."""
        waiting: dict[int, int] = {}
        for count, die in pool:
            copies, is_deck, later, ahead = copies_of(die.faces), isinstance(die, Deck), 0, -1
            for face in reversed(self._faces):
                if (here := copies.get(face, 0)) or later:
                    ahead = self._aheads[here, later, ahead, is_deck]
                    later += here
            waiting[ahead] = waiting.get(ahead, 0) + count
        return self._dice[tuple(sorted(waiting.items()))]

    def ways(self, number: int) -> int:
        """The ways in which these dice can fall."""
        ways = 1
        for ahead, count in self._dice.listed[number]:
            here, later, _, is_deck = self._aheads.listed[ahead]
            ways *= comb(here + later, count) if is_deck else (here + later) ** count
        return ways

    def moves(self, number: int) -> Moves:
        """Each way for these dice to meet the next face."""
        if number not in self._moves:
            found: list[tuple[int, _Dice, int]] = [(0, (), 1)]
            for place, (ahead, count) in enumerate(self._dice.listed[number]):
                self._budget.spend(len(found) * (count + 1) * (1 + count**2 / 40_000), FOR_A_SCAN)
                splits = _splits(self._aheads.listed[ahead], count)
                found = _together(found, splits) if place else splits
            shown, left, ways = zip(*found, strict=True)
            self._moves[number] = shown, [*map(self._dice.__getitem__, left)], ways
        return self._moves[number]


class _Numbers(dict[Any, int]):
    """Gives each new key the next number."""

    def __init__(self) -> None:
        self.listed: list[Any] = []

    def __missing__(self, key: Any) -> int:
        number = self[key] = len(self.listed)
        self.listed.append(key)
        return number


def _splits(ahead: _Ahead, count: int) -> list[tuple[int, _Dice, int]]:
    here, later, then, is_deck = ahead
    if is_deck:
        shown = range(max(0, count - later), min(count, here) + 1)
    else:
        shown = range(0 if later else count, count + 1 if here else 1)
    return [
        (
            some,
            ((then, count - some),) if some < count else (),
            comb(here, some) if is_deck else comb(count, some) * here**some,
        )
        for some in shown
    ]


def _together(
    first: list[tuple[int, _Dice, int]], second: list[tuple[int, _Dice, int]]
) -> list[tuple[int, _Dice, int]]:
    found: dict[tuple[int, _Dice], int] = {}
    for shown, left, ways in first:
        for more, also, factor in second:
            key = shown + more, _joined(left, also) if left and also else left or also
            found[key] = found.get(key, 0) + ways * factor
    return [(shown, left, ways) for (shown, left), ways in found.items()]


def _joined(first: _Dice, second: _Dice) -> _Dice:
    both = dict(first)
    for ahead, count in second:
        both[ahead] = both.get(ahead, 0) + count
    return tuple(sorted(both.items()))
