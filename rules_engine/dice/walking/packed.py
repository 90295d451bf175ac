"""Works out a scan's odds in big integers, for small pools of one die or deck each.

Such a pool waits in only one way for each number of dice that it has left. So all the ways of a
state fit in one big integer, a slot for each number left, and one shift moves them all at once.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import comb, factorial, prod
from typing import Any

from rules_engine.dice.die import Die
from rules_engine.dice.named import Deck
from rules_engine.dice.tallies import Pool, copies_of
from rules_engine.dice.walking.limits import FOR_A_SCAN, Budget
from rules_engine.dice.walking.results import States

# Past these sizes, a state that fills few of its slots would waste too much.
_MOST_DICE, _MOST_BITS = 50, 16_384
# One or two dice leave too little to move at once.
_FEWEST_SLOTS = 4


class _Axis:
    """One pool's part in the slots.

    A slot of dice holds its ways times the factorial of the dice left. The ways for some of them
    to show a face are then the same multiple of every slot, as they already are for cards.

    Attributes:
        scales: What a slot's ways are multiplied by, for each number left.
    """

    def __init__(self, count: int, die: Die, stride: int, bits: int) -> None:
        self._count, self._stride = count, stride
        self._is_deck, self._copies = isinstance(die, Deck), copies_of(die.faces)
        self.scales = [1 if self._is_deck else factorial(left) for left in range(count + 1)]
        self._here, self._later = 0, len(die.faces)
        # A 1 wherever this pool's slots start again, for each number left in later pools.
        self._starts = ((1 << bits) - 1) // ((1 << stride * (count + 1)) - 1)
        self._not_all = self._up_to(count - 1)
        self._possible = self._up_to(count)

    def _up_to(self, left: int) -> int:
        """A mask of the slots in which this pool has at most so many left."""
        return ((1 << self._stride * (left + 1)) - 1) * self._starts

    def turn_to(self, number: int) -> None:
        """Go on to the next face."""
        self._here = self._copies.get(number, 0)
        self._later -= self._here
        if self._later < (self._count if self._is_deck else 1):
            self._possible = self._up_to(self._later)

    def split(self, packed: int) -> list[tuple[int, int]]:
        """Each number of these dice that can show the face, and the slots after that."""
        stride, not_all, possible = self._stride, self._not_all, self._possible
        copies, used_up = self._here, self._is_deck
        found, shown = [], 0
        while True:
            if ways := packed & possible:
                found.append((shown, ways))
            if not (copies and (packed := packed >> stride & not_all)):
                return found
            shown += 1
            packed = packed * copies // shown
            copies -= used_up

    def unread(self) -> list[int]:
        """The ways in which each number left can fall on the faces still to come."""
        ways: Callable[[int, int], int] = comb if self._is_deck else pow
        return [ways(self._later, left) for left in range(self._count + 1)]


class PackedScan:
    """The slots of a scan's pools, each `width` bits wide."""

    def __init__(self, pools: Sequence[tuple[int, Die]], width: int) -> None:
        self._width = stride = width
        bits = width * prod([count + 1 for count, _ in pools])
        self._axes: list[_Axis] = []
        for count, die in pools:
            self._axes.append(_Axis(count, die, stride, bits))
            stride *= count + 1
        self._scales = _by_slot([axis.scales for axis in self._axes])
        # At first, the one way is in the last slot, where every die is left.
        self._first = self._scales[-1] << bits - width

    @staticmethod
    def of(pools: Sequence[Pool]) -> PackedScan | None:
        """The slots for these pools, unless they are mixed or of the wrong size."""
        slots = fullest = 1
        for pool in pools:
            if len(pool) != 1 or pool[0][0] > _MOST_DICE:
                return None
            slots *= pool[0][0] + 1
            fullest *= _fullest(*pool[0])
        width = fullest.bit_length()
        if slots < _FEWEST_SLOTS or slots * width > _MOST_BITS:
            return None
        return PackedScan([pool[0] for pool in pools], width)

    def odds(
        self,
        rule: Callable[..., Any],
        start: Any,
        until: Callable[[Any], object] | None,
        faces: Sequence[tuple[int, Any]],
        budget: Budget,
    ) -> dict[Any, int]:
        """The ways of each last state."""
        *others, last = axes = self._axes
        # States go by number, so that each is hashed, and paid for, only once.
        states = States(rule, start)
        listed, numbers = states.listed, states.numbers
        layer = {0: self._first}
        ended: dict[int, int] = {}
        for number, face in faces:
            if until and (over := [held for held in layer if until(listed[held])]):
                budget.spend(len(self._scales) / 10, FOR_A_SCAN)
                unread = _by_slot([axis.unread() for axis in axes])
                for held in over:
                    ended[held] = ended.get(held, 0) + self._ways(layer.pop(held), unread, budget)
            for axis in axes:
                axis.turn_to(number)
            after: dict[int, int] = {}
            for held, packed in layer.items():
                state, known, asked = listed[held], len(listed), 0
                for counts, part in _split_all(others, packed) if others else [((), packed)]:
                    asked += len(splits := last.split(part))
                    for count, ways in splits:
                        # To unpack no counts would take as long as a short rule does.
                        if counts:
                            found = rule(state, face, *counts, count)
                        else:
                            found = rule(state, face, count)
                        if found is state:
                            new = held
                        elif (new := numbers.setdefault(found, len(listed))) == len(listed):
                            listed.append(found)
                        elif listed[new] is not found:
                            new = states.number_of(found, new)
                        after[new] = after.get(new, 0) + ways
                work = asked * (0.4 + packed.bit_length() / 18_000)
                budget.spend(work + len(listed) - known, FOR_A_SCAN)
            layer = after
        # No dice are left, so only the first slot is filled.
        for held, ways in layer.items():
            ended[held] = ended.get(held, 0) + ways
        return states.with_ways(ended)

    def _ways(self, packed: int, unread: Sequence[int], budget: Budget) -> int:
        """The ways of a state that reads no more dice."""
        ways = filled = 0
        while packed:
            slot = (packed.bit_length() - 1) // self._width
            top = packed >> slot * self._width
            packed ^= top << slot * self._width
            ways += top // self._scales[slot] * unread[slot]
            filled += 1
        budget.spend(filled / 6, FOR_A_SCAN)
        return ways


def _fullest(count: int, die: Die) -> int:
    """The most that a slot of one pool can hold."""
    faces = len(die.faces)
    if isinstance(die, Deck):
        return comb(faces, min(count, faces // 2))
    shown = min(count, faces)
    return int(faces**shown) * factorial(count) // factorial(shown)


def _by_slot(factors: Sequence[list[int]]) -> list[int]:
    """For each slot, the product of each pool's factor for the number that it has left there."""
    products = factors[0]
    for own in factors[1:]:
        products = [earlier * factor for factor in own for earlier in products]
    return products


def _split_all(axes: Sequence[_Axis], packed: int) -> list[tuple[tuple[int, ...], int]]:
    """Each way for some pools to meet the face: their counts, and the slots after that."""
    found: list[tuple[tuple[int, ...], int]] = [((), packed)]
    for axis in axes:
        found = [((*counts, n), ways) for counts, part in found for n, ways in axis.split(part)]
    return found
