"""Tracks the branch that a run follows through the tree of a mechanic's draws."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rules_engine.dice.walking.forks import Fork
from rules_engine.dice.walking.limits import FOR_A_LOOP, MAX_DEPTH, TooBig

# A branch this deep and this unlikely is an open-ended roll, and is followed no further.
_DEEP, _UNLIKELY = 12, 10**16


# None of these is an `Exception`, so that a rule which catches its own errors lets them by.
class Negligible(BaseException):
    """Abandons a branch that is too unlikely to matter."""


class Unknown(BaseException):
    """Leaves a branch at a step of which no result is known so far."""


class Branch:
    """The option taken at each fork so far, and what it shows.

    The first `n` forks have a chance of `ways[n]` in `totals[n]`.
    """

    __slots__ = ("forks", "shown", "taken", "totals", "ways")

    def __init__(self) -> None:
        self.forks: list[Fork] = []
        self.taken: list[int] = []
        self.shown: list[Any] = []
        self.ways, self.totals = [1], [1]

    def open(self, fork: Fork, option: int = 0) -> None:
        """Go on through one more fork."""
        if not fork.size:
            raise Unknown
        if len(self.forks) >= _DEEP:
            if self.ways[-1] * _UNLIKELY < self.totals[-1]:
                raise Negligible
            if len(self.forks) >= MAX_DEPTH:
                raise TooBig(FOR_A_LOOP)
        shown, ways = fork.options[option]
        self.forks.append(fork)
        self.taken.append(option)
        self.shown.append(shown)
        self.ways.append(self.ways[-1] * ways)
        self.totals.append(self.totals[-1] * fork.total)

    def turns(self) -> Iterator[bool]:
        """Turn to each later branch like an odometer, as runs open new forks in between."""
        forks, taken, shown, ways = self.forks, self.taken, self.shown, self.ways
        while taken:
            last, fork = len(taken) - 1, forks[-1]
            options, before = fork.options, ways[last]
            for option in range(taken[last] + 1, fork.size):
                taken[last] = option
                shown[last], own = options[option]
                ways[last + 1] = before * own
                yield True
                if len(taken) > last + 1:
                    break
            else:
                del forks[last], taken[last], shown[last], ways[-1], self.totals[-1]
