"""Makes a whole tool out of one function that is written against a dice source."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from typing import Any, ClassVar

from rules_engine.dice.distribution import Distribution
from rules_engine.dice.source import Dice
from rules_engine.dice.walk import exact_odds
from rules_engine.errors import RulesError, quoted
from rules_engine.tools.inputs import Input, name_of
from rules_engine.tools.rulings import Rulings
from rules_engine.tools.tool import Tool
from rules_engine.views import Bars, Face, Faces, Facts, Verdict, View
from rules_engine.words import decimal, sentence, slug


class Mechanic(Tool[Rulings]):
    """A tool whose roll and whose odds both come from its `rule`."""

    rule: ClassVar[Callable[..., Hashable]]

    def outcome(self, dice: Dice) -> Hashable:
        """Play the rule once with these inputs."""
        return type(self).rule(dice, **{name: getattr(self, name) for name in self.inputs})

    def chances(self) -> Mapping[Any, Fraction]:
        """The exact chance of each outcome with these inputs."""
        rule, values = type(self).rule, {name: getattr(self, name) for name in self.inputs}
        return exact_odds(lambda dice: rule(dice, **values))

    def odds(self) -> View:
        chances = self.chances()
        if all(type(outcome) is int for outcome in chances):
            odds = Distribution.of(chances)
            return [Bars.of("Odds", odds), Facts({"Average": decimal(odds.mean)})]
        return [Bars("Odds", {_name(outcome): chance for outcome, chance in chances.items()})]

    def roll(self, dice: Dice) -> View:
        outcome = self.outcome(dice)
        rows: dict[str, list[Face]] = {}
        for draw in dice.drawn:
            rows.setdefault(draw.label, []).append(Face(draw.face, draw.die.name))
        return [Verdict(_name(outcome)), *(Faces(faces, label) for label, faces in rows.items())]


def _name(outcome: object) -> str:
    if isinstance(outcome, bool):
        return "Success" if outcome else "Failure"
    return decimal(outcome) if isinstance(outcome, int) else sentence(name_of(outcome))


def mechanic(
    title: str, /, **inputs: Input[Any]
) -> Callable[[Callable[..., Hashable]], type[Mechanic]]:
    """Turn `rule(dice, **inputs)` into a tool with a roller, real dice, odds and a command.

    The rule returns its outcome: a number, a text, an enum member, or True or False.
    """
    for name in inputs.keys() & {
        *dir(Mechanic),
        "id",
        "title",
        "rule",
        "rulings",
        "texts",
        "faces",
    }:
        raise RulesError(f"An input cannot be called {quoted(name)}. Choose another name.")

    def declare(rule: Callable[..., Hashable]) -> type[Mechanic]:
        body = {"id": slug(rule.__name__), "title": title, "rule": rule, "__doc__": rule.__doc__}
        fields = {name: copy.copy(field) for name, field in inputs.items()}
        return type(rule.__name__, (Mechanic,), body | fields | {"__module__": rule.__module__})

    return declare
