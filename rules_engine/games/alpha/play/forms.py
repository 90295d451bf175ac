"""The inputs that the sheet and the stand-alone tools share."""

from collections.abc import Iterable
from typing import Unpack

from rules_engine.games.alpha.rules.attack import Readings, Swing, Weapon
from rules_engine.games.alpha.rules.attributes import HIGHEST, LOWEST, SAMPLE_SPREAD, Attribute
from rules_engine.games.alpha.rules.bodies import HUMANOID, Location, Shape, places_in, read_shape
from rules_engine.games.alpha.rules.checks import EASIEST, HARDEST
from rules_engine.tools import Form, Layout, Number, OptionalChoice, Toggle

ANYWHERE = "anywhere"
HUMAN_PLACES = places_in(HUMANOID)


def score(label: str, default: int = 0, **layout: Unpack[Layout]) -> Number:
    """The input for an attribute's score."""
    return Number(label, default, LOWEST, HIGHEST, **layout)


def difficulty(**layout: Unpack[Layout]) -> Number:
    """The input for a check's difficulty."""
    return Number("Difficulty", 4, EASIEST, HARDEST, **layout)


class Scores(Form):
    """All six scores, starting as the draft's sample character."""

    speed, strength, stamina, will, intellect, luck = (
        score(each.value, start) for each, start in zip(Attribute, SAMPLE_SPREAD, strict=True)
    )

    def scores(self) -> tuple[int, ...]:
        """The scores, in the order of `Attribute`."""
        return self.speed, self.strength, self.stamina, self.will, self.intellect, self.luck


class Aiming(Form):
    """How an attack is made."""

    aim = OptionalChoice[Location]("Aim", lambda form: reversed(form.shape()), none=ANYWHERE)
    advantage = Toggle("Advantage")

    def shape(self) -> Shape:
        """The defender's body."""
        return read_shape(HUMANOID)

    def faces_hint(self) -> str:
        """Say in what order to type an attack's dice."""
        mine = "two d6" if self.advantage else "d6"
        hit = "and for a hit the d20 and the damage die"
        return f"In this order: the attacker's {mine}, the defender's d6, {hit}."

    def swing(
        self, strength: int, speed: int, weapon: Weapon, armour: Iterable[str], readings: Readings
    ) -> Swing:
        """The attack, given who is making it and who is meeting it."""
        return Swing(
            strength,
            speed,
            weapon,
            self.advantage,
            self.aim,
            frozenset(armour),
            self.shape(),
            readings,
        )
