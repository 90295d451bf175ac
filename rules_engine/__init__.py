"""Rollbook's rules engine: dice, exact odds and the tools built on them."""

from importlib import import_module
from typing import TYPE_CHECKING

from rules_engine import progress as progress
from rules_engine.dice.die import Die
from rules_engine.dice.distribution import Distribution
from rules_engine.dice.named import Deck, NamedDie, PlayingCard
from rules_engine.dice.notation.rolling import Roll
from rules_engine.dice.real import TypedDice
from rules_engine.dice.sources import Dice, Draw, RandomDice, roll
from rules_engine.errors import RulesError, quoted, require, unknown

if TYPE_CHECKING:
    from rules_engine.dice.simulation import simulated_odds
    from rules_engine.dice.solvers.attrition import turns_to_finish
    from rules_engine.dice.solvers.expression_odds import odds
    from rules_engine.dice.walking.walk import exact_odds
else:
    # A browser's first roll needs no odds, and the solvers are a third of the engine's start.
    _SOLVERS = {
        "exact_odds": "walking.walk",
        "odds": "solvers.expression_odds",
        "simulated_odds": "simulation",
        "turns_to_finish": "solvers.attrition",
    }

    def __getattr__(name: str) -> object:
        if name not in _SOLVERS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.dice.{_SOLVERS[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_SOLVERS]


__all__ = [
    "Deck",
    "Dice",
    "Die",
    "Distribution",
    "Draw",
    "NamedDie",
    "PlayingCard",
    "RandomDice",
    "Roll",
    "RulesError",
    "TypedDice",
    "exact_odds",
    "odds",
    "quoted",
    "require",
    "roll",
    "simulated_odds",
    "turns_to_finish",
    "unknown",
]
