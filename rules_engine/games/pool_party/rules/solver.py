"""Exact odds for a pool, one colour at a time.

By Hall's theorem, the slots that a roll leaves unfilled are those that each colour misses, plus
the wildcards' worst shortfall at any level against the dice that the colours can spare. So each
colour reduces to a short summary, and the summaries of different colours simply add up.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import add, gt, sub
from typing import NamedTuple

from rules_engine import Die, Distribution, RulesError
from rules_engine.games.pool_party.rules.colours import ANY
from rules_engine.games.pool_party.rules.patterns import Slot
from rules_engine.games.pool_party.rules.plans import Attack, plans_for
from rules_engine.games.pool_party.rules.pools import Pool

MISSED = -1
MAX_STEPS = 3_000_000

# Some counts, each stopped at the most that can matter, and the ways to roll them.
Tally = dict[tuple[int, ...], int]


def wound_odds(pool: Pool, attack: Attack) -> Distribution:
    """The odds of the wounds dealt."""
    ways = _outcomes(pool, attack)
    ways[0] = ways.get(0, 0) + ways.pop(MISSED, 0)
    return Distribution(ways)


def outcome_odds(pool: Pool, attack: Attack) -> Distribution:
    """The odds of the wounds dealt, with `MISSED` for a roll that meets no threshold."""
    return Distribution(_outcomes(pool, attack))


class Fill(NamedTuple):
    """How some dice fill some slots.

    Attributes:
        missed: The slots of the dice's own colour that stay empty.
        spare: For each level of wildcard, from the highest, the dice left over that reach it.
    """

    missed: int
    spare: tuple[int, ...]


_ALL_FILLED = (0,)


class _Demand:
    """Slots to be filled together."""

    def __init__(self, slots: Iterable[Slot], only_colour: str | None) -> None:
        self.needs: dict[str, list[int]] = {}
        for colour, need in slots:
            # With one colour in the pool, a wildcard is just a slot of that colour.
            wanted = only_colour if colour == ANY and only_colour else colour
            self.needs.setdefault(wanted, []).append(need)
        self.wild = self.needs.pop(ANY, [])
        self.wild_levels = sorted(set(self.wild), reverse=True)
        self.wild_counts = tuple(_from_each(self.wild_levels, self.wild))

    def read(self, counts: Iterator[int]) -> Fill:
        """Take its fill from the front of a row of counts."""
        return Fill(next(counts), tuple(islice(counts, len(self.wild_counts))))


class _Goal:
    """A plan, as the demand that must be met and the demand with every wound in it."""

    def __init__(self, required: list[Slot], optional: list[Slot], only_colour: str | None) -> None:
        self.must = _Demand(required, only_colour)
        self.whole = _Demand(required + optional, only_colour)
        self.wounds = len(optional)
        # A failed plan's counts are its caps, which no other colour can then change.
        self.caps = (1, *self.must.wild_counts, self.wounds, *self.whole.wild_counts)
        self.sure = self.most = 0

    def dealt(self, must: Fill, whole: Fill) -> int:
        if must.missed or must.spare != self.must.wild_counts:
            return MISSED
        short = max(map(sub, self.whole.wild_counts, whole.spare), default=0)
        return self.sure + min(self.most, self.wounds - whole.missed - short)


def _outcomes(pool: Pool, attack: Attack) -> dict[int, int]:
    plans = plans_for(attack, len(pool))
    named = {place.slot.colour for plan in plans for place in plan.required + plan.optional}
    colours: dict[str, dict[Die, int]] = {}
    for colour, die in pool:
        # Colours that no slot names can only fill wildcards, so they count as one.
        dice = colours.setdefault(colour if colour in named else "other", {})
        dice[die] = dice.get(die, 0) + 1
    only_colour = next(iter(colours)) if len(colours) == 1 else None
    goals = []
    for plan in plans:
        required = [place.slot for place in plan.required]
        if all(colour in colours or colour == ANY for colour, _ in required):
            optional = [
                p.slot for p in plan.optional if p.slot.colour in colours or p.slot.colour == ANY
            ]
            goal = _Goal(required, optional, only_colour)
            goal.sure, goal.most = sum(place.is_wound for place in plan.required), plan.most
            goals.append(goal)
    if not goals:
        return {MISSED: 1}
    caps = tuple(cap for goal in goals for cap in goal.caps)
    budget = _Budget()
    tally = _sum((_summaries(*each, goals, budget) for each in colours.items()), caps, budget)
    ways: dict[int, int] = {}
    for summary, count in tally.items():
        counts, best = iter(summary), MISSED
        for goal in goals:
            best = max(best, goal.dealt(goal.must.read(counts), goal.whole.read(counts)))
        ways[best] = ways.get(best, 0) + count
    return ways


def _summaries(colour: str, dice: dict[Die, int], goals: list[_Goal], budget: _Budget) -> Tally:
    """Reduce one colour's dice to what each goal needs to know of them."""
    wanted = [goal.whole.needs.get(colour, []) + goal.whole.wild for goal in goals]
    levels = sorted({need for needs in wanted for need in needs}, reverse=True)
    caps = tuple(map(max, zip(*(_from_each(levels, needs) for needs in wanted), strict=True)))
    counts = _sum(
        (_level_counts(*each, levels, caps, budget) for each in dice.items()), caps, budget
    )
    budget.spend(len(counts) * len(goals) * (4 + len(levels)))
    readers = [
        (_Reader(goal.must, colour, levels), _Reader(goal.whole, colour, levels), goal.caps)
        for goal in goals
    ]
    tally: Tally = {}
    for reached, ways in counts.items():
        summary: tuple[int, ...] = ()
        for must, whole, failed in readers:
            if any(map(gt, must.slots, reached)):
                summary += failed
            else:
                summary += must.fill(reached) if must.wild else _ALL_FILLED
                summary += whole.fill(reached)
        tally[summary] = tally.get(summary, 0) + ways
    return tally


class _Reader:
    """Works out how one colour fills a demand, from its dice at or above each level."""

    def __init__(self, demand: _Demand, colour: str, levels: list[int]) -> None:
        self.slots = _from_each(levels, demand.needs.get(colour, []))
        self.wild = list(
            zip(map(levels.index, demand.wild_levels), demand.wild_counts, strict=True)
        )

    def fill(self, reached: tuple[int, ...]) -> tuple[int, ...]:
        """A `Fill` as a row of counts, so that two colours' can be added in one step."""
        short = list(map(sub, self.slots, reached))
        missed = max(0, 0, *short)
        if not self.wild:
            return (missed,)
        return (missed, *[min(most, missed - max(short[at:])) for at, most in self.wild])


def _level_counts(
    die: Die, count: int, levels: list[int], caps: tuple[int, ...], budget: _Budget
) -> Tally:
    """How many of some identical dice reach each level, working down from the highest."""
    enough = min(count + 1, max(caps, default=1))
    states: dict[tuple[tuple[int, ...], int], int] = {((), 0): 1}
    tally: Tally = {}
    below = len(die.faces)
    for at, level in enumerate(levels):
        # States never get fewer, so each level to come will cost at least as much.
        budget.spend(len(states) * enough, times=len(levels) - at)
        before, below = below, bisect_left(die.faces, level)
        following: dict[tuple[tuple[int, ...], int], int] = {}
        splits = {
            reached: _split(count - reached, enough - reached, before, below)
            for reached in {reached for _, reached in states}
        }
        for (history, reached), ways in states.items():
            shares, plenty = splits[reached]
            for now, share in enumerate(shares, reached):
                key = ((*history, min(now, caps[at])), now)
                following[key] = following.get(key, 0) + ways * share
            if plenty:
                full = history + caps[at:]
                tally[full] = tally.get(full, 0) + ways * plenty
        states = following
    for (history, reached), ways in states.items():
        if share := ways * below ** (count - reached):
            tally[history] = tally.get(history, 0) + share
    return tally


def _split(waiting: int, enough: int, before: int, below: int) -> tuple[list[int], int]:
    """The ways for each number of dice, short of enough, to reach a level, and for the rest."""
    # Whatever leads to no other state has enough dice for every lower level too.
    shares, plenty = [], before**waiting
    for more in range(enough if before > below else 1):
        shares.append(share := math.comb(waiting, more) * (before - below) ** more)
        plenty -= share * below ** (waiting - more)
    return shares, plenty


def _sum(tallies: Iterable[Tally], caps: tuple[int, ...], budget: _Budget) -> Tally:
    """Add independent counts, stopping each at its cap."""
    total, *others = tallies
    for other in others:
        budget.spend(len(total) * len(other) * (1 + len(caps) // 8))
        summed: Tally = {}
        for first, first_ways in total.items():
            for second, second_ways in other.items():
                key = tuple(map(min, map(add, first, second), caps))
                summed[key] = summed.get(key, 0) + first_ways * second_ways
        total = summed
    return total


def _from_each(levels: Sequence[int], needs: Sequence[int]) -> list[int]:
    """How many slots need each level or more."""
    rising = sorted(needs)
    return [len(rising) - bisect_left(rising, level) for level in levels]


class _Budget:
    """Refuses a step that would take too long, before it is taken."""

    def __init__(self) -> None:
        self.left = MAX_STEPS

    def spend(self, steps: int, times: int = 1) -> None:
        """Take some steps, which are the first of at least `times` as many."""
        left, self.left = self.left, self.left - steps
        if steps * times > left:
            raise RulesError(
                "Exact odds for this pool would take too long. It can still be rolled; "
                "for odds, use fewer different numbers in the patterns."
            )
