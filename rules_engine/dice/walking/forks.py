"""Defines a fork, which is one draw with all its results, and makes those of plain pools."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from rules_engine.dice.die import Die
from rules_engine.dice.named import Deck, side_of
from rules_engine.dice.tallies import copies_of
from rules_engine.dice.walking.keys import face_types
from rules_engine.dice.walking.limits import MAX_BRANCHES, MAX_DEPTH, TooBig, for_a_pool
from rules_engine.dice.walking.results import Apart

Option: TypeAlias = tuple[Any, int]

# Of odds that already fall short of 1, one part in this many is not worth carrying.
DUST = 10**22
_MOST_LISTED = 100
_MOST_BITS, _KEPT_BITS = 1024, 256


class Fork:
    """One draw: each of the `size` things that it can show, with its ways out of `total`.

    Attributes:
        pool: The number of dice and their die, if it is a plain pool.
        lost: The chance that its options leave out, since it could go on for ever.
        sums: The forks for sums of so many of it, as they are worked out.
    """

    __slots__ = ("lost", "options", "pool", "size", "sums", "total")

    def __init__(
        self,
        size: int,
        total: int,
        options: Mapping[int, Option] | Sequence[Option],
        pool: tuple[int, Die] | None = None,
    ) -> None:
        self.size, self.total, self.options, self.pool = size, total, options, pool
        self.lost = 0.0
        self.sums: dict[int, Fork] = {}

    def ways(self) -> dict[Any, int]:
        """The ways of each thing that it can show. Those that are equal are counted as one."""
        options = [*map(self.options.__getitem__, range(self.size))]
        if len(ways := dict(options)) < self.size:
            ways = dict.fromkeys(ways, 0)
            for shown, count in options:
                ways[shown] += count
        return ways


def fork_of(ways: Mapping[Any, int], total: int) -> Fork:
    """A fork over results. One whose ways fall short of `total` is trimmed, lest it grow."""
    missing = total - sum(ways.values())
    if missing:
        dust = total // DUST
        cut = total.bit_length() - _KEPT_BITS if total.bit_length() > _MOST_BITS else 0
        # Always rounded down, so that whatever is dropped shows up in what is lost.
        ways = {result: count >> cut for result, count in ways.items() if count > dust}
        total = -(-total >> cut)
        common = math.gcd(total, *ways.values())
        ways, total = {result: count // common for result, count in ways.items()}, total // common
        missing = total - sum(ways.values())
    options = list(ways.items())
    if Apart in map(type, ways):
        options = [(each.result if type(each) is Apart else each, n) for each, n in options]
    fork = Fork(len(ways), total, options)
    fork.lost = missing / total
    return fork


def pool_fork(count: int, die: Die) -> Fork:
    """The unordered rolls of some dice, or the hands of some cards."""
    return _pool_fork(count, die, face_types(die))


@lru_cache(maxsize=64)
def _pool_fork(count: int, die: Die, _types: tuple[type, ...]) -> Fork:
    if count > MAX_DEPTH:
        raise TooBig(for_a_pool(count, die))
    copies = copies_of(die.faces)
    if count == 1 and len(copies) <= _MOST_LISTED and not isinstance(die, Deck):
        # Every face of one small die will be wanted, and they are quicker to list than to number.
        faces = [((side_of(die, face),), copies[face]) for face in sorted(copies, reverse=True)]
        return Fork(len(faces), len(die.faces), faces, (count, die))
    options: _Hands | _Rolls
    if isinstance(die, Deck):
        options = _Hands(count, copies)
        size, total = options.size, math.comb(len(die.faces), count)
    else:
        size, total = math.comb(len(copies) + count - 1, count), len(die.faces) ** count
    if size > MAX_BRANCHES:
        raise TooBig(for_a_pool(count, die))
    if not isinstance(die, Deck):
        options = _Rolls(count, die, copies, size)
    return Fork(size, total, options, (count, die))


class _Rolls(dict[int, Option]):
    """A pool's unordered rolls, numbered from the highest down, and the ways of each.

    Each is worked out from its number when first wanted, so that sizing a big pool is quick.
    """

    def __init__(self, count: int, die: Die, copies: Mapping[int, int], size: int) -> None:
        self._die, self._copies, self._faces, self._size = die, copies, sorted(copies), size
        # For each die in turn, and each face: how many rolls of the dice left stay under it.
        self._under = [
            [math.comb(place + left - 1, left) for place in range(len(copies))]
            for left in range(count, 0, -1)
        ]

    def __missing__(self, number: int) -> Option:
        rolled: list[int] = []
        lower, ways, alike = self._size - 1 - number, 1, 0
        for under in self._under:
            place = bisect_right(under, lower) - 1
            lower -= under[place]
            face = self._faces[place]
            alike = alike + 1 if rolled and rolled[-1] == face else 1
            rolled.append(face)
            ways = ways * len(rolled) // alike * self._copies[face]
        self[number] = tuple([side_of(self._die, face) for face in rolled]), ways
        return self[number]


class _Hands(dict[int, Option]):
    """The same for cards. A hand is given by its cards' numbers, which leave the deck."""

    def __init__(self, count: int, copies: Mapping[int, int]) -> None:
        self._count = count
        # For each card from the lowest: how many hands of each size the cards under it make.
        self._cards: list[tuple[int, int, list[int]]] = []
        hands = [1] + [0] * count
        for card, alike in sorted(copies.items()):
            self._cards.append((card, alike, hands))
            hands = [sum(hands[max(0, size - alike) : size + 1]) for size in range(count + 1)]
        self.size = hands[count]

    def __missing__(self, number: int) -> Option:
        hand: list[int] = []
        rest, ways = number, 1
        for card, alike, under in reversed(self._cards):
            if not (left := self._count - len(hand)):
                break
            taken = min(alike, left)
            while rest >= under[left - taken]:
                rest -= under[left - taken]
                taken -= 1
            hand += [card] * taken
            ways *= math.comb(alike, taken)
        self[number] = tuple(hand), ways
        return self[number]
