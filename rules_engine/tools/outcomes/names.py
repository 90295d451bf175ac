"""Checks that a mechanic's result is an outcome, and puts it into words."""

from __future__ import annotations

from enum import Enum
from typing import Any, TypeGuard

from rules_engine.dice.named import PlayingCard
from rules_engine.language import tr
from rules_engine.rosters import name_of
from rules_engine.words import decimal, sentence

_PLAIN_PARTS = frozenset({int, str, bool})


def has_parts(outcome: object) -> TypeGuard[tuple[Any, ...]]:
    """Whether an outcome is a tuple. A card is one thing, though it has a rank and a suit."""
    return isinstance(outcome, tuple) and not isinstance(outcome, PlayingCard | Enum)


def is_outcome(value: object) -> bool:
    """Whether a rule may return this."""
    if not isinstance(value, tuple):
        return isinstance(value, (int, str, Enum))
    # Odds ask this of every result, and most tuples can be passed on their parts' types alone.
    is_plain = _PLAIN_PARTS.issuperset(map(type, value))
    return is_plain or isinstance(value, Enum) or all(map(is_outcome, value))


def part_names(outcome: tuple[Any, ...]) -> list[str]:
    """What a named tuple calls its parts. A plain one calls them nothing."""
    return [field.replace("_", " ") for field in getattr(outcome, "_fields", ())]


def outcome_name(outcome: object) -> str:
    """An outcome as a verdict, or beside its bar."""
    if isinstance(outcome, bool):
        return tr("Success") if outcome else tr("Failure")
    if isinstance(outcome, int):
        return decimal(outcome)
    if not has_parts(outcome):
        return sentence(name_of(outcome))
    names = part_names(outcome) or [""] * len(outcome)
    return sentence(", ".join(map(_part, names, outcome))) or tr("Nothing")


def _part(name: str, value: object) -> str:
    if name and isinstance(value, bool):
        # Translators: A part of a result that did not happen, as in "Hit, no crit".
        return name if value else tr("no {name}", name=name)
    is_number = type(value) is int or has_parts(value)
    return f"{name} {outcome_name(value)}" if name and is_number else outcome_name(value)
