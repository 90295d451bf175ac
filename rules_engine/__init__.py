"""Rollbook's rules engine: dice, exact odds and the tools built on them."""

from rules_engine.dice.distribution import Distribution
from rules_engine.dice.expression_odds import odds
from rules_engine.dice.rolling import Roll, roll
from rules_engine.dice.source import Dice, Die, RandomDice, TypedDice
from rules_engine.dice.walk import exact_odds
from rules_engine.errors import RulesError

__all__ = [
    "Dice",
    "Die",
    "Distribution",
    "RandomDice",
    "Roll",
    "RulesError",
    "TypedDice",
    "exact_odds",
    "odds",
    "roll",
]
