"""Works out the odds of a sum of independent runs, of numbers or of tuples."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rules_engine.dice.tallies import check_addable, shaped_like
from rules_engine.dice.walking.forks import DUST
from rules_engine.dice.walking.limits import FOR_A_SUM, Budget


def sum_of(count: int, ways: Mapping[Any, int], budget: Budget, is_endless: bool) -> dict[Any, int]:
    """The ways of each sum of `count` results, given the ways of one.

    If a result could go on for ever, the highest sums may be left out where they are only dust.
    """
    results = list(ways)
    check_addable(results)
    model = results[0]
    if not isinstance(model, tuple):
        low = min(results)
        sums = _power({result - low: n for result, n in ways.items()}, count, budget, is_endless)
        return {code + low * count: n for code, n in sums.items()}
    # A tuple's parts are the digits of one number, each with room enough never to carry.
    digits, place = [], 1
    for column in zip(*results, strict=True):
        room = (max(column) - min(column)) * count + 1
        digits.append((place, room, min(column)))
        place *= room
    codes = {
        sum([(part - low) * at for part, (at, _, low) in zip(result, digits, strict=True)]): n
        for result, n in ways.items()
    }
    sums = _power(codes, count, budget, is_endless)
    budget.spend(len(sums) * len(digits) / 8, FOR_A_SUM)
    columns = [[code // at % room + low * count for code in sums] for at, room, low in digits]
    rows: Any = zip(*columns, strict=True) if columns else [()]
    if type(model) is not tuple:
        rows = (shaped_like(model, row) for row in rows)
    return dict(zip(rows, sums.values(), strict=True))


def _power(ways: dict[int, int], count: int, budget: Budget, is_endless: bool) -> dict[int, int]:
    """Raise a polynomial to a power: as one big integer if it is dense, and else term by term."""
    width = sum(ways.values()).bit_length() * count // 8 + 1
    slots = max(ways) * count + 1
    # Python multiplies big integers by Karatsuba's method.
    packed_work = min(slots * width, 10**9) ** 1.585 / 15_000 + min(slots, 10**9) / 8
    if packed_work > min(budget.left, _most_sums(len(ways), count, slots) * len(ways) * count / 40):
        return _term_by_term(ways, count, budget, width)
    budget.spend(packed_work, FOR_A_SUM)
    if is_endless and slots * len(ways) * (1 + width**2 / count / 1500) / 25 < packed_work:
        return _lowest_first(ways, count)
    packed: int = sum(n << 8 * width * code for code, n in ways.items()) ** count
    data, read = packed.to_bytes(slots * width, "little"), int.from_bytes
    counts = [read(data[start : start + width], "little") for start in range(0, len(data), width)]
    return {code: n for code, n in enumerate(counts) if n}


def _lowest_first(ways: dict[int, int], count: int) -> dict[int, int]:
    """Find each term from those below it, by J. C. P. Miller's recurrence, until little is left."""
    (low, first), *others = sorted(ways.items())
    higher = [(code - low, n) for code, n in others]
    terms: list[int] = [first**count]
    total = sum(ways.values()) ** count
    left, dust = total - terms[0], total // DUST
    while left > dust:
        at = len(terms)
        parts = [((count + 1) * up - at) * n * terms[at - up] for up, n in higher if up <= at]
        terms.append(sum(parts) // (at * first))
        left -= terms[at]
    return {code: n for code, n in enumerate(terms, low * count) if n}


def _most_sums(terms: int, count: int, slots: int) -> int:
    most = 1
    for term in range(1, terms):
        if (most := most * (count + term) // term) > slots:
            return slots
    return most


def _term_by_term(ways: dict[int, int], count: int, budget: Budget, width: int) -> dict[int, int]:
    sums = ways
    for done in range(1, count):
        # No later round is smaller than this one, so a hopeless sum is refused early.
        work = len(sums) * len(ways) * (1 + width / 200) / 12 + 1
        budget.spend(work if work * (count - done) <= budget.left else budget.left + 1, FOR_A_SUM)
        longer: dict[int, int] = {}
        so_far = longer.get
        for code, n in ways.items():
            for earlier, m in sums.items():
                longer[earlier + code] = so_far(earlier + code, 0) + n * m
        sums = longer
    return sums
