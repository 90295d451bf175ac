"""Works out a scan's odds, reading pools face by face and merging equal states."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from operator import is_
from typing import Any

from rules_engine.dice.tallies import Pool
from rules_engine.dice.walking.limits import FOR_A_SCAN, Budget
from rules_engine.dice.walking.packed import PackedScan
from rules_engine.dice.walking.results import States
from rules_engine.dice.walking.unrolled import Unrolled


def scan_odds(
    rule: Callable[..., Any],
    start: Any,
    until: Callable[[Any], object] | None,
    pools: Sequence[Pool],
    faces: Sequence[tuple[int, Any]],
    budget: Budget,
) -> dict[Any, int]:
    """The ways of each last state."""
    budget.spend(len(faces) * sum(map(len, pools)), FOR_A_SCAN)
    if packed := PackedScan.of(pools):
        return packed.odds(rule, start, until, faces, budget)
    table = Unrolled([number for number, _ in faces], budget)
    # States go by number, which is quicker to look up than a tuple.
    states = States(rule, start)
    listed, numbers = states.listed, states.numbers
    # For each way that the pools can be waiting, the ways of each state.
    layer = {tuple([table.enter(pool) for pool in pools]): {0: 1}}
    ended: dict[int, int] = {}
    ends: set[int] = set()
    judged = 0
    for _, face in faces:
        if until:
            ends.update([n for n in range(judged, len(listed)) if until(listed[n])])
            judged = len(listed)
        after: dict[tuple[int, ...], dict[int, int]] = {}
        # The rule is asked once for each state and counts, however many dice are waiting.
        answers: dict[tuple[int, ...], dict[int, int]] = {}
        for waiting, held in layer.items():
            if ends and (over := ends.intersection(held)):
                unread = math.prod(map(table.ways, waiting))
                for state in over:
                    ended[state] = ended.get(state, 0) + held.pop(state) * unread
                if not held:
                    continue
            size, moves = _moves(table, waiting)
            budget.spend(size * (len(held) + 3) / 10, FOR_A_SCAN)
            known, asked = list(held.items()), 0
            for counts, rest, factor in moves:
                if (merged := after.get(rest)) is None:
                    merged = after[rest] = {}
                if (answer := answers.get(counts)) is None:
                    answer = answers[counts] = {}
                for state, so_far in known:
                    if state in answer:
                        new = answer[state]
                    else:
                        asked += 1
                        found = rule(listed[state], face, *counts)
                        new = numbers.setdefault(found, len(listed))
                        if new == len(listed):
                            listed.append(found)
                            budget.spend(1, FOR_A_SCAN)
                        elif (first := listed[new]) is not found and not (
                            type(found) is tuple is type(first) and all(map(is_, found, first))
                        ):
                            new = states.number_of(found, new)
                        answer[state] = new
                    if new in merged:
                        merged[new] += so_far * factor
                    else:
                        merged[new] = so_far * factor
            budget.left -= asked / 3
        layer = after
    for held in layer.values():
        for state, ways in held.items():
            ended[state] = ended.get(state, 0) + ways
    return states.with_ways(ended)


def _moves(table: Unrolled, waiting: tuple[int, ...]) -> tuple[int, Iterable[Any]]:
    """Each way for all the pools to meet a face: their counts, what is left, and its ways."""
    if len(waiting) == 1:
        shown, left, ways = table.moves(waiting[0])
        return len(ways), zip(zip(shown), zip(left), ways, strict=True)
    each_shown, each_left, each_ways = zip(*map(table.moves, waiting), strict=True)
    factors = map(math.prod, product(*each_ways))
    moves = zip(product(*each_shown), product(*each_left), factors, strict=True)
    return math.prod(map(len, each_ways)), moves
