"""Makes a whole tool out of one function that is written against a dice source."""

from __future__ import annotations

import copy
import inspect
import random
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cached_property
from itertools import filterfalse
from typing import Any, ClassVar

from rules_engine.dice.named import SUITS, NamedDie, written
from rules_engine.dice.simulation import simulated_odds
from rules_engine.dice.sources import Dice, RandomDice, Scratch
from rules_engine.dice.walking.keys import key_of
from rules_engine.dice.walking.limits import TooBig
from rules_engine.dice.walking.walk import exact_odds, odds_of
from rules_engine.errors import RulesError, quoted
from rules_engine.language import current, run_on, tr
from rules_engine.tools.forms.inputs import Input
from rules_engine.tools.forms.rulings import Rulings
from rules_engine.tools.outcomes.charts import estimated_charts, exact_charts
from rules_engine.tools.outcomes.faces import dice_shown
from rules_engine.tools.outcomes.names import is_outcome, outcome_name
from rules_engine.tools.tool import ADVICE, Tool
from rules_engine.views import Verdict, View
from rules_engine.words import slug

_TRIALS = 50
_REMEMBERED = 32
_RECENT: dict[object, tuple[View, str]] = {}
_ALSO_TAKEN = ("id", "title", "rule", "rulings", "texts", "faces")


class Mechanic(Tool[Rulings]):
    """A tool whose roll and whose odds both come from its `rule`."""

    rule: ClassVar[Callable[..., Hashable]]
    # Whether the rule takes its inputs by position, in the order they were declared.
    _in_order: ClassVar[bool] = False

    def outcome(self, dice: Dice) -> Hashable:
        """Play the rule once with these inputs."""
        return self._checked_outcome(type(self).rule(dice, **self._values))

    def _checked_outcome(self, outcome: Hashable) -> Hashable:
        if not is_outcome(outcome):
            raise RulesError(
                f"The rule {quoted(self.id)} returned {quoted(repr(outcome))}. An outcome is a "
                "whole number, a text, an enum member, a card, True or False, or a tuple of these."
            )
        return outcome

    @cached_property
    def _values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.inputs}

    @property
    def stops_early(self) -> bool:  # type: ignore[override]
        trials = [RandomDice(seed) for seed in range(_TRIALS)]
        for dice in trials:
            self.outcome(dice)
        return len({len(dice.drawn) for dice in trials}) > 1

    def chances(self) -> Mapping[Any, Fraction]:
        """The exact chance of each outcome with these inputs."""
        with _only_its_dice(self):
            if not self._in_order:
                return exact_odds(self.outcome)
            # The rule is called directly, and each outcome checked once, at twice the speed.
            try:
                chances = odds_of(type(self).rule, tuple(self._values.values()))
            except TypeError:
                # It may have returned a list, which is better reported as no outcome.
                self.outcome(Scratch())
                raise
        for outcome in filterfalse(is_outcome, chances):
            self._checked_outcome(outcome)
        return chances

    def odds(self) -> View:
        # Every tap asks again, and odds that took a while should not take it twice.
        key = type(self), key_of((type(self).rule, self._values)), current()
        view, advice = _RECENT[key] = _RECENT.pop(key) if key in _RECENT else _odds(self)
        if advice:
            ADVICE[type(self)] = advice
        if len(_RECENT) > _REMEMBERED:
            del _RECENT[next(iter(_RECENT))]
        return view

    def roll(self, dice: Dice) -> View:
        outcome = self.outcome(dice)
        return [Verdict(outcome_name(outcome)), *dice_shown(dice.drawn)]

    def faces_hint(self) -> str:
        dice = Scratch()
        with suppress(RulesError):
            self.outcome(dice)
        names = [written(die, face) for die, face, _ in dice.drawn if isinstance(die, NamedDie)]
        if not names:
            return super().faces_hint()
        example = ", ".join(list(dict.fromkeys(names))[:3])
        hint = tr("Type each by name, in order, such as {example}.", example=quoted(example))
        if example[-1] not in SUITS:
            return hint
        # Translators: KS is the king of spades. The letters are the English ones in any language.
        return run_on([hint, tr("A suit can be a letter, as in KS.")])


def _odds(tool: Mechanic) -> tuple[View, str]:
    """The charts, and a note for the author if they had to be simulated."""
    kind = type(tool)
    try:
        return tuple(exact_charts(tool.chances(), kind.rule)), ""
    except TooBig as refusal:
        settings = ", ".join(f"{name}={tool.text_of(name)}" for name in tool.inputs)
        where = f" with {settings}" if settings else ""
        advice = f"The odds of {quoted(kind.id)}{where} are simulated. {refusal.advice}"
    with _only_its_dice(tool):
        return tuple(estimated_charts(simulated_odds(tool.outcome), kind.rule)), advice


@contextmanager
def _only_its_dice(tool: Mechanic) -> Iterator[None]:
    before = RandomDice.made, random.getstate()
    yield
    if before != (RandomDice.made, random.getstate()):
        raise RulesError(
            f"The rule {quoted(tool.id)} rolls dice of its own, so its odds cannot be worked "
            'out. Use the source that it is given: dice.roll(6), or roll("2d6", dice=dice).'
        )


def mechanic(
    title: str, /, **inputs: Input[Any]
) -> Callable[[Callable[..., Hashable]], type[Mechanic]]:
    """Turn `rule(dice, **inputs)` into a tool with a roller, real dice, odds and a command.

    The rule returns its outcome: a whole number, a text, an enum member, a card, True or False,
    or a tuple of these. Odds that are too big to be exact are simulated. The tool's id is the
    rule's name with hyphens, so `wade_in` is `wade-in`.
    """
    for name in inputs.keys() & {*dir(Mechanic), *_ALSO_TAKEN}:
        raise RulesError(f"An input cannot be called {quoted(name)}. Choose another name.")

    def declare(rule: Callable[..., Hashable]) -> type[Mechanic]:
        try:
            inspect.signature(rule).bind(None, **inputs)
        except TypeError as error:
            wanted = ", ".join(["dice", *inputs])
            raise TypeError(f"{rule.__name__} must take ({wanted}).") from error
        body: dict[str, Any] = {
            "id": slug(rule.__name__),
            "title": title,
            "rule": rule,
            "__doc__": rule.__doc__,
        }
        taken = [*inspect.signature(rule, follow_wrapped=False).parameters.values()][1:]
        body["_in_order"] = [p.name for p in taken if p.kind is p.POSITIONAL_OR_KEYWORD] == [
            *inputs
        ]
        fields = {name: copy.copy(field) for name, field in inputs.items()}
        return type(rule.__name__, (Mechanic,), body | fields | {"__module__": rule.__module__})

    return declare
