"""Defines `Dice`, from which a mechanic takes its dice, and the source that is random."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar, overload

from rules_engine.dice.die import AnyDie, Die
from rules_engine.dice.named import Deck, NamedDie, cards_left, side_of
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.rolling import Roll, roll_parsed
from rules_engine.dice.tallies import Kind, counts_for, faces_of, read_pools, shaped_like, summed
from rules_engine.errors import RulesError, quoted
from rules_engine.language import tr
from rules_engine.words import grouped

T = TypeVar("T")

MAX_DRAWS = 200_000
# Each step takes two or more of Python's thousand frames.
MAX_STEPS_DEEP = 300


class Draw(NamedTuple):
    """One die that a source gave out. A named face or a card is given by its number, from 1."""

    die: Die
    face: int
    label: str


class Dice(ABC):
    """A source of dice. A mechanic takes one and never touches `random` itself.

    `total`, `step`, `repeat`, `tally` and `scan` simply roll. When odds are wanted, each is one
    fork over its results, however many ways the dice have to reach them.

    Attributes:
        drawn: Every die given out so far, in order.
    """

    _steps_deep = 0
    _is_model = False

    def __init__(self) -> None:
        self.drawn: list[Draw] = []

    @overload
    def roll(self, die: NamedDie[T], label: str = "") -> T: ...  # type: ignore[overload-overlap]
    @overload
    def roll(self, die: AnyDie, label: str = "") -> int: ...
    def roll(self, die: AnyDie, label: str = "") -> Any:
        """Roll one die, or draw a card. The label tells a player with real dice what it is for."""
        shape = Die.of(die)
        return side_of(shape, self._record(shape, label, 1))

    @overload
    def pool(self, count: int, die: NamedDie[T], label: str = "") -> tuple[T, ...]: ...  # type: ignore[overload-overlap]
    @overload
    def pool(self, count: int, die: AnyDie, label: str = "") -> tuple[int, ...]: ...
    def pool(self, count: int, die: AnyDie, label: str = "") -> tuple[Any, ...]:
        """Roll dice whose order does not matter, and give their faces from high to low."""
        shape = Die.of(die)
        numbers = self._numbers(count, shape, label)
        return tuple(side_of(shape, n) for n in numbers) if isinstance(die, NamedDie) else numbers

    def chance(self, probability: Fraction, label: str = "") -> bool:
        """Roll d100 against a chance. A roll that lands on its fraction is settled by another."""
        ways, total = probability.as_integer_ratio()
        while 0 < ways < total:
            ways = ways * 100 - (self.roll(100, label) - 1) * total
        return ways >= total

    def total(
        self, expression: str, label: str = "", *, values: Mapping[str, int] | None = None
    ) -> int:
        """Roll an expression such as `8d6` or `4d6kh3 + str`, and give its total."""
        checked_label(label)
        return roll_parsed(parse(expression, values), lambda die: self.roll(die, label)).total

    def step(self, rule: Callable[..., T], *args: Any) -> T:
        """Play `rule(dice, *args)`, whose odds are worked out once for each set of arguments.

        The rule should change nothing, or it is followed die by die. It may take further steps,
        and may take itself again without end.
        """
        if self._steps_deep >= MAX_STEPS_DEEP:
            raise RulesError(tr("One roll may go at most {most} steps deep.", most=MAX_STEPS_DEEP))
        self._steps_deep += 1
        try:
            return rule(self, *args)
        finally:
            self._steps_deep -= 1

    def repeat(self, count: int, rule: Callable[..., Any], *args: Any) -> Any:
        """Add up `count` steps that give whole numbers, or tuples of them, part by part."""
        if pool_size(count):
            return summed([self.step(rule, *args) for _ in range(count)])
        if self._is_model:
            return 0
        # Only a run of the rule can tell whether nothing is 0 or a tuple of them.
        scratch = Scratch()
        scratch._is_model = True
        model = summed([rule(scratch, *args)])
        return shaped_like(model, [0] * len(model)) if isinstance(model, tuple) else 0

    def tally(self, count: int, die: AnyDie, *kinds: Kind, label: str = "") -> tuple[int, ...]:
        """Roll a pool, and give how many of its faces are of each kind.

        A kind is a face, a collection of faces, a symbol, or a function of a face. Kinds may
        overlap, and a symbol counts as often as it is on the face.
        """
        shape = Die.of(die)
        rows = [counts_for(shape, number, kinds) for number in self._numbers(count, shape, label)]
        return tuple(sum(row[place] for row in rows) for place in range(len(kinds)))

    def scan(
        self,
        rule: Callable[..., T],
        start: T,
        *pools: Sequence[AnyDie],
        until: Callable[[T], object] | None = None,
        labels: Sequence[str] = (),
    ) -> T:
        """Roll pools, each a list of dice, and read them face by face from the highest.

        `rule(state, face, *counts)` gives the next state, from how many dice of each pool show
        that face, which may be none. It stops at a state for which `until` is true. The sooner
        it stops, and the less that a state holds, the quicker are the odds.
        """
        read = read_pools(pools, labels)
        shown = [
            Counter(number for count, die in pool for number in self._numbers(count, die, label))
            for pool, label in zip(read, labels or [""] * len(read), strict=True)
        ]
        for number, face in faces_of(read):
            if until and until(start):
                break
            start = rule(start, face, *[counts[number] for counts in shown])
        return start

    def _merged_roll(self, expression: str, values: Mapping[str, int] | None) -> Roll | None:
        """The roll of a whole expression, from a source that need not roll each of its dice."""
        return None

    def _numbers(self, count: int, die: Die, label: str) -> tuple[int, ...]:
        numbers = [self._record(die, label, left) for left in range(pool_size(count), 0, -1)]
        return tuple(sorted(numbers, reverse=True))

    def _record(self, die: Die, label: str, wanted: int) -> int:
        if len(self.drawn) >= MAX_DRAWS:
            raise RulesError(tr("One roll may use at most {most} dice.", most=grouped(MAX_DRAWS)))
        label, left = checked_label(label), die
        if isinstance(die, Deck):
            dealt = (each.face for each in self.drawn if each.die is die or die == each.die)
            left = cards_left(die, dealt, wanted)
        face = self._face(left, label, wanted)
        self.drawn.append(Draw(die, face, label))
        return face

    @abstractmethod
    def _face(self, die: Die, label: str, wanted: int) -> int:
        """Give one face. `wanted` counts this die and the rest of its pool."""


def checked_label(label: str) -> str:
    """Refuse a label that is not text, as in `dice.roll(2, 6)`, which would be one d2."""
    if not isinstance(label, str):
        raise TypeError("A label is text. For several dice, write dice.pool(count, sides).")
    return label


def pool_size(count: int) -> int:
    """Check the number of dice that a mechanic asks for."""
    if not 0 <= count <= MAX_DRAWS:
        raise RulesError(
            tr(
                "A pool has from 0 to {most} dice, not {given}.",
                most=grouped(MAX_DRAWS),
                given=count,
            )
        )
    return count


class RandomDice(Dice):
    """Random dice: the same on every platform for one seed, and fresh without one."""

    # Counted so that a mechanic which goes round its own dice source can be caught.
    made = 0

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        if seed is not None and not isinstance(seed, int):
            raise RulesError(f"A seed is a whole number, not {quoted(seed)}.")
        RandomDice.made += 1
        # A generator of its own, because a restored snapshot would repeat the global one.
        self._random = random.Random(seed)

    def _face(self, die: Die, label: str, wanted: int) -> int:
        return die.faces[self._random.randrange(len(die.faces))]


class Scratch(RandomDice):
    """Seeded dice for the engine's own trials, which are no part of any roll."""

    def __init__(self) -> None:
        super().__init__(0)
        RandomDice.made -= 1


def roll(
    expression: str,
    seed: int | None = None,
    *,
    dice: Dice | None = None,
    values: Mapping[str, int] | None = None,
) -> Roll:
    """Roll an expression such as `4d6kh3` or `1d20 + str`, from a seed or a source of dice."""
    if dice and (merged := dice._merged_roll(expression, values)):
        return merged
    return roll_parsed(parse(expression, values), (dice or RandomDice(seed)).roll)
