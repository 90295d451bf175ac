"""Pools of coloured dice, before and after the roll."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rules_engine import Dice, Die, RulesError, quoted
from rules_engine.games.pool_party.rules.colours import ANY, coloured_items, write_items

MAX_POOL = 200
MAX_SIDES = 1_000

_FACE = r" *-?[0-9]{1,4} *"
_DICE = re.compile(rf"([0-9]{{0,9}}) *[dD] *(?:([0-9]{{1,9}})|\{{({_FACE}(?:,{_FACE}){{0,99}})\}})")


class PoolDie(NamedTuple):
    """A die in a pool."""

    colour: str
    die: Die


class Rolled(NamedTuple):
    """A die on the table."""

    colour: str
    face: int
    die: str = "d6"

    def __str__(self) -> str:
        return f"{self.colour} {self.face}"


Pool = tuple[PoolDie, ...]


def read_dice(text: str) -> tuple[int, Die]:
    """Read `3d6`, `d8` or `2d{0,0,4,6}`."""
    found = _DICE.fullmatch(text.strip())
    if not found:
        example = f"{text}d6" if text.isascii() and text.isdigit() else "3d6"
        raise RulesError(f"{quoted(text)} is not dice. Write something like {quoted(example)}.")
    if found[2] and not 1 <= int(found[2]) <= MAX_SIDES:
        raise RulesError(f"A die in a pool has from 1 to {MAX_SIDES:,} sides.")
    die = Die.of(int(found[2]) if found[2] else [int(face) for face in found[3].split(",")])
    return int(found[1] or 1), die


def read_pool(text: str) -> Pool:
    """Read a pool such as `Magical: 4d6; Physical: 1d6, 1d8`."""
    pool: list[PoolDie] = []
    items = list(coloured_items(text, "Physical: 3d6"))
    if not items:
        raise RulesError("Type a pool, such as “Physical: 3d6; Magical: 1d6”.")
    for colour, item, place in items:
        try:
            for count, die in map(read_dice, item.split("+")):
                check_dice(colour, len(pool) + count)
                pool += [PoolDie(colour, die)] * count
        except RulesError as error:
            error.position = place
            raise
    return tuple(pool)


def read_roll(text: str) -> tuple[Rolled, ...]:
    """Read rolled dice such as `Physical: 5, 3, 1; Magical: 3`."""
    rolled: list[Rolled] = []
    for colour, item, place in coloured_items(text, "Physical: 5, 3, 1"):
        for face in item.split() or [item]:
            if not re.fullmatch(_FACE, face):
                message = f"{quoted(face)} is not a rolled face. Write “{colour}: 5, 3, 1”."
                raise RulesError(message, position=place)
            check_dice(colour, len(rolled) + 1)
            rolled.append(Rolled(colour, int(face)))
    if not rolled:
        raise RulesError("Type the rolled dice, such as “Physical: 5, 3, 1; Magical: 3”.")
    return tuple(rolled)


def check_dice(colour: str, size: int) -> None:
    """Refuse a die without a real colour, or a pool that has grown too big."""
    if colour == ANY:
        raise RulesError("“Any” belongs in patterns. A die has a colour, such as Physical.")
    if size > MAX_POOL:
        raise RulesError(f"A pool has at most {MAX_POOL} dice.")


def kinds(pool: Iterable[PoolDie]) -> list[tuple[PoolDie, int]]:
    """Each kind of die and its count, with the kinds of one colour together."""
    counts = Counter(pool)
    colours = list(dict.fromkeys(kind.colour for kind in counts))
    return sorted(counts.items(), key=lambda item: colours.index(item[0].colour))


def write_pool(pool: Iterable[PoolDie]) -> str:
    """Write a pool as a player would type it."""
    return write_items((kind.colour, f"{count}{kind.die.name}") for kind, count in kinds(pool))


def roll_pool(pool: Pool, dice: Dice) -> tuple[Rolled, ...]:
    """Roll every die of a pool."""
    return tuple(
        Rolled(kind.colour, face, kind.die.name)
        for kind, count in kinds(pool)
        for face in dice.pool(count, kind.die, kind.colour)
    )
