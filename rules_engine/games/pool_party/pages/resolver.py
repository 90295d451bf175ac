"""The tools that resolve one pool: against a creature, or against a task."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rules_engine import Dice, require
from rules_engine.games.pool_party.play import explain
from rules_engine.games.pool_party.play.forms import OWN, CreatureForm, coloured, is_own
from rules_engine.games.pool_party.rules.creatures import read_wounds
from rules_engine.games.pool_party.rules.matching import best_match
from rules_engine.games.pool_party.rules.patterns import read_target, split_thresholds
from rules_engine.games.pool_party.rules.plans import Attack
from rules_engine.games.pool_party.rules.pools import read_pool, roll_pool
from rules_engine.games.pool_party.rules.solver import MISSED
from rules_engine.games.pool_party.rulings import PoolRulings
from rules_engine.tools import Form, Number, Toggle, Tool
from rules_engine.views import Bars, Facts, Step, Steps, Verdict, View
from rules_engine.words import counted

MAX_FOES = 100


class PoolForm(Form):
    """The input for a pool."""

    pool = coloured("Pool", "Physical: 3d6", read_pool)

    def faces_hint(self) -> str:
        """Say in what order to type the faces."""
        return explain.faces_hint(self.pool)


class Resolver(CreatureForm, PoolForm, Tool[PoolRulings]):
    """Roll a pool against a creature, or against patterns of your own."""

    id = "resolver"
    title = "Resolve a pool"
    foes = Number("Foes", 1, 1, MAX_FOES, fold="More")
    lost = Number("Wounds lost", 0, 0, 99, fold="More")
    horde = Toggle("The pool is a horde's", fold="More")
    follow_up = Toggle("Sneak Attack: no threshold", fold="More")

    @classmethod
    def for_preset(cls, preset: Mapping[str, Any]) -> Resolver:
        """Patterns with no creature named mean a creature of the author's own."""
        typed = {"creature": OWN, "thresholds": ""} if "wounds" in preset else {}
        listed = preset.get("thresholds")
        joined = {"thresholds": " or ".join(listed)} if isinstance(listed, list) else {}
        return cls(**{**typed, **preset, **joined})

    def attack(self) -> Attack:
        """The attack that the inputs describe."""
        creature = self.chosen("The target")
        left = creature.track[self.lost :]
        require(left, f"{creature.name} has only {counted(len(creature.track), 'wound')} to lose.")
        target = self.rulings.target(creature, left)
        if self.follow_up:
            target = target._replace(thresholds=())
        return self.rulings.attack([target] * self.foes, horde=self.horde)

    def odds(self) -> View:
        odds = explain.remembered_odds(self.pool, attack := self.attack())
        shown = None if is_own(self) else explain.target_facts(attack.targets[0])
        return [shown, explain.wound_bars(odds), explain.stakes(odds, attack)]

    def roll(self, dice: Dice) -> View:
        resolution = best_match(roll_pool(self.pool, dice), self.attack())
        return explain.explain(resolution, [self.chosen("The target").name] * self.foes)


class Challenge(PoolForm, Tool[PoolRulings]):
    """Roll a pool against a pattern. Spillover, if there is any to fill, grades the success."""

    id = "challenge"
    title = "Meet a pattern"
    pattern = coloured("Pattern", "Physical: 5", split_thresholds)
    spillover = coloured(
        "Spillover",
        "",
        lambda text: text.strip() and read_wounds(text),
        hint="Each slot filled raises the success by a grade.",
        fold="Grade the success",
    )

    def attack(self) -> Attack:
        """The task, as a target whose wounds are grades."""
        require(self.pattern, "Type a pattern, such as “Physical: 5”.")
        return self.rulings.attack([read_target(self.pattern, self.spillover)])

    def odds(self) -> View:
        odds = explain.remembered_odds(self.pool, self.attack())
        if not self.spillover:
            return [Facts({"Chance of success": odds.at_least(0)})]
        return [Bars("Odds before the roll", {_grade(n): chance for n, chance in odds.items()})]

    def roll(self, dice: Dice) -> View:
        match = best_match(roll_pool(self.pool, dice), self.attack())
        steps = [] if match.met else [Step(says, "patterns#pattern") for says in match.shortfalls()]
        if met := [place for place in match.filled if not place.is_wound]:
            steps.append(Step(f"Pattern met: {explain.uses(match, met)}.", "patterns#pattern"))
        if extra := [place for place in match.filled if place.is_wound]:
            steps.append(
                Step(f"Spillover: {explain.uses(match, extra)}.", "challenges#graded-success")
            )
        verdict = Verdict(
            _grade(match.wounds if match.met else MISSED), "good" if match.met else "bad"
        )
        return [verdict, explain.landed(match, ("pattern", "grade")), Steps(steps)]


def _grade(extra: int) -> str:
    return "Failure" if extra == MISSED else f"Success +{extra}" if extra else "Success"
