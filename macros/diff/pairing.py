"""Works out which thing in one version is which in the other."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, Self, TypeVar

T = TypeVar("T")

# A feature that more things share tells none of them apart, and would take quadratic time.
_COMMON = 200


class Pairing(Generic[T]):
    """Each step pairs some of what the steps before it left, so the surest comes first."""

    def __init__(self, old: Iterable[T], new: Iterable[T]) -> None:
        self._old, self._new = dict(enumerate(old)), dict(enumerate(new))
        self._pairs: dict[int, tuple[T, T]] = {}

    @property
    def pairs(self) -> list[tuple[T, T]]:
        """The pairs, in the new version's order."""
        return [self._pairs[number] for number in sorted(self._pairs)]

    @property
    def went(self) -> list[T]:
        """What only the old version has."""
        return list(self._old.values())

    @property
    def came(self) -> list[T]:
        """What only the new version has."""
        return list(self._new.values())

    def by(self, key: Callable[[T], Hashable], *, if_alone: bool = False) -> Self:
        """Pair things with equal keys, in order or only if no other has it. None is no key."""
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for number, each in self._old.items():
            waiting[key(each)].append(number)
        keys = {number: key(each) for number, each in self._new.items()}
        counts = Counter(keys.values())
        for number, own in keys.items():
            is_alone = len(waiting[own]) == counts[own] == 1
            if own is not None and waiting[own] and (is_alone or not if_alone):
                self._pair(waiting[own].popleft(), number)
        return self

    def alike(self, features: Callable[[T], Iterable[Hashable]], least: float) -> Self:
        """Pair things that have at least this share of their features in common, best first."""
        old = {number: set(features(each)) for number, each in self._old.items()}
        holders = defaultdict(list)
        for number, own in old.items():
            for feature in own:
                holders[feature].append(number)
        scores = []
        for number, each in self._new.items() if old else ():
            own = set(features(each))
            for other in {n for f in own if len(holders[f]) <= _COMMON for n in holders[f]}:
                share = 2 * len(own & old[other]) / (len(own) + len(old[other]))
                if share >= least:
                    scores.append((-share, other, number))
        for _, other, number in sorted(scores):
            if other in self._old and number in self._new:
                self._pair(other, number)
        return self

    def _pair(self, old: int, new: int) -> None:
        self._pairs[new] = self._old.pop(old), self._new.pop(new)
