"""The same odds in icepool, as fast as we know how to make them."""

from collections import Counter

import icepool

EXPRESSIONS = {
    "100d6": lambda: 100 @ icepool.d(6),
    "10d100": lambda: 10 @ icepool.d(100),
    "20d10kh5": lambda: icepool.d(10).highest(20, 5),
    "50d20kh10": lambda: icepool.d(20).highest(50, 10),
    "30d10>=8": lambda: 30 @ icepool.Die({0: 7, 1: 3}),
    "(2d6)d8": lambda: (2 @ icepool.d(6)) @ icepool.d(8),
    "4d6kh3": lambda: icepool.d(6).highest(4, 3),
}


class Wounds(icepool.MultisetEvaluator):
    """Goes up through the faces, keeping only how many slots of each colour are waiting.

    A die takes a waiting slot of its own colour, or else a wildcard, and that is optimal.
    """

    def __init__(self, colours, goals):
        self.goals = goals
        self.demands = list(dict.fromkeys(slots for goal in goals for slots in goal[:2]))
        self.colours = [*colours, "Any"]

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        self.arrivals = {
            face: [[slots.count((c, face)) for c in self.colours] for slots in self.demands]
            for face in outcomes
        }
        return ((0,) * len(self.colours),) * len(self.demands)

    def next_state(self, state, order, outcome, *counts):
        following = []
        for waiting, arrived in zip(state, self.arrivals[outcome], strict=True):
            left = [w + new - dice for w, new, dice in zip(waiting, arrived, counts, strict=False)]
            wild = waiting[-1] + arrived[-1] + sum(n for n in left if n < 0)
            following.append(tuple(max(0, n) for n in (*left, wild)))
        return tuple(following)

    def final_outcome(self, final_state, order, outcomes, *sizes):
        unfilled = dict(zip(self.demands, map(sum, final_state), strict=True))
        met = (most - unfilled[whole] for must, whole, most in self.goals if not unfilled[must])
        return max(met, default=0)


def _items(text):
    for part in text.split(";"):
        colour, values = part.split(":")
        yield from ((colour.strip(), value.strip()) for value in values.split(","))


def pool_odds(pool, thresholds, wounds, horde=False):
    *paid, track = (tuple((c, int(n)) for c, n in _items(each)) for each in (*thresholds, wounds))
    levels = sorted({0, *(need for slots in (*paid, track) for _, need in slots)})
    dice = {}
    for colour, text in _items(pool):
        count, sides = map(int, text.split("d"))
        merged = Counter(max(n for n in levels if n <= face) for face in range(1, sides + 1))
        dice.setdefault(colour, []).extend([icepool.Die(merged)] * count)
    # A threshold in a colour that the pool lacks can never be met.
    paid = [slots for slots in paid if all(c in dice or c == "Any" for c, _ in slots)]
    if horde:
        sets = (paid[0] * n + track[:n] for n in range(1, len(track) + 1))
        goals = [(slots, slots, n) for n, slots in enumerate(sets, 1)]
    else:
        goals = [(slots, slots + track, len(track)) for slots in paid]
    return Wounds(dice, goals)(*map(icepool.Pool, dice.values()))
