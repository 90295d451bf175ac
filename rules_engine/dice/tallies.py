"""Checks and counts the arguments of `tally`, `repeat` and `scan`, for rolls and for odds."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import groupby
from typing import Any, TypeAlias, TypeVar

from rules_engine.dice.die import AnyDie, Die
from rules_engine.dice.named import NamedDie, side_of, spelling, symbols, written
from rules_engine.errors import quoted

T = TypeVar("T")

Kind: TypeAlias = int | str | Container[Any] | Callable[[Any], int]
# Each run of like dice in a pool, with how many there are.
Pool: TypeAlias = tuple[tuple[int, Die], ...]


def copies_of(things: Iterable[T]) -> dict[T, int]:
    """How many there are of each. A `Counter` takes longer to set up than most dice to count."""
    copies: dict[T, int] = {}
    for thing in things:
        copies[thing] = copies.get(thing, 0) + 1
    return copies


def counts_for(die: Die, number: int, kinds: Sequence[Kind]) -> tuple[int, ...]:
    """How many times a face counts as each kind."""
    side = side_of(die, number)
    return tuple([_times(die, number, side, kind) for kind in kinds])


def _times(die: Die, number: int, side: Any, kind: Kind) -> int:
    if isinstance(kind, str):
        if isinstance(die, NamedDie):
            name, wanted = spelling(written(die, number)), spelling(kind)
            return 1 if name == wanted else symbols(name).count(wanted)
        raise TypeError(f"A {die.name} has no symbols. For a label, write label={kind!r}.")
    if side == kind:
        return 1
    if callable(kind):
        return int(kind(side))
    # To ask an abstract class is slow, so the usual kinds are told apart first.
    if type(kind) is int:
        return 0
    return int(isinstance(kind, (range, tuple, list, set, Container)) and side in kind)


def summed(results: Sequence[Any]) -> Any:
    """Add up numbers, or add up tuples part by part."""
    first = results[0]
    check_addable(results)
    if not isinstance(first, tuple):
        return sum(results)
    return shaped_like(first, map(sum, zip(*results, strict=True)))


def check_addable(results: Sequence[Any]) -> None:
    """Refuse results that are not all whole numbers, or all tuples of as many of them."""
    size = len(results[0]) if isinstance(results[0], tuple) else None
    for result in results:
        parts = result if isinstance(result, tuple) else (result,)
        is_alike = size == (len(result) if isinstance(result, tuple) else None)
        if not is_alike or not all(isinstance(part, int) for part in parts):
            raise TypeError(
                "dice.repeat adds up whole numbers, or tuples of them that are all as long, "
                f"so its rule cannot return {quoted(repr(result))}."
            )


def shaped_like(model: tuple[Any, ...], parts: Iterable[int]) -> tuple[int, ...]:
    """A tuple of these parts, with the model's names if it has any."""
    return tuple.__new__(type(model), parts)


def read_pools(pools: Sequence[Sequence[AnyDie]], labels: Sequence[str]) -> tuple[Pool, ...]:
    """Check the pools of a scan, each of which is a list of dice."""
    if not pools or any(isinstance(p, Die) or not isinstance(p, list | tuple) for p in pools):
        raise TypeError("dice.scan takes each pool as a list of dice, such as [6] * 8 or [8, 10].")
    if isinstance(labels, str) or len(labels) not in (0, len(pools)):
        raise TypeError("dice.scan takes a list of labels, with one for each pool.")
    read = tuple(
        tuple((len(list(run)), Die.of(die)) for die, run in groupby(pool)) for pool in pools
    )
    if len({die._sides if isinstance(die, NamedDie) else None for p in read for _, die in p}) > 1:
        raise TypeError("The dice of one scan all have numbers, or all have the same names.")
    return read


def faces_of(pools: Sequence[Pool]) -> list[tuple[int, Any]]:
    """Every face that a scan visits, from high to low: its number, and what a rule sees."""
    dice = [die for pool in pools for _, die in pool]
    numbers = sorted({number for die in dice for number in die.faces}, reverse=True)
    return [(number, side_of(dice[0], number)) for number in numbers]
