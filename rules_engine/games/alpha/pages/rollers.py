"""The tools that stand beside each rule, and need no saved character."""

from rules_engine import Dice, odds
from rules_engine.dice.bands import row_chances
from rules_engine.games.alpha.play import explain, explain_attack
from rules_engine.games.alpha.play.forms import HUMAN_PLACES, Aiming, Scores, difficulty, score
from rules_engine.games.alpha.rules import checks, magic
from rules_engine.games.alpha.rules.attack import Swing, Weapon, attack
from rules_engine.games.alpha.rules.attributes import Attribute, check_spread
from rules_engine.games.alpha.rules.bodies import FACES, HUMANOID, faces_of, read_shape
from rules_engine.games.alpha.rules.characters import Character
from rules_engine.games.alpha.rulings import AlphaRulings
from rules_engine.tools import Choice, Choices, Number, Parsed, Toggle, Tool
from rules_engine.views import Bars, Face, Faces, Facts, Note, Verdict, View


class Check(Tool[AlphaRulings]):
    """Roll a d6 and a modifier against a difficulty."""

    id = "check"
    title = "Make a check"
    modifier = Number("Modifier", 0, -10, 10)
    difficulty = difficulty()
    advantage = Toggle("Advantage")

    def odds(self) -> View:
        return [
            Facts({"Chance": checks.check_chance(self.modifier, self.difficulty, self.advantage)})
        ]

    def roll(self, dice: Dice) -> View:
        return explain.roll_check(dice, self.modifier, self.difficulty, self.advantage)


class Contest(Tool[AlphaRulings]):
    """Roll against an opponent, who wins ties."""

    id = "contest"
    title = "Make an opposed roll"
    modifier = Number("Your modifier", 0, -10, 10)
    against = Number("Their modifier", 0, -10, 10)
    advantage = Toggle("You have advantage")
    against_advantage = Toggle("They have advantage")

    def odds(self) -> View:
        lead = self.modifier - self.against
        return [
            Facts({"Chance": checks.contest_chance(lead, self.advantage, self.against_advantage)})
        ]

    def roll(self, dice: Dice) -> View:
        return explain.roll_contest(
            dice,
            self.modifier,
            self.against,
            self.advantage,
            against_advantage=self.against_advantage,
        )


class _Fighters(Tool[AlphaRulings]):
    strength = score("Attacker's str")
    speed = score("Defender's spd")
    weapon = Choice("Weapon", Weapon)


class Attack(Aiming, _Fighters):
    """Make a whole attack: contest, location, damage and effect."""

    id = "attack"
    stops_early = True
    title = "Attack"
    verb = "Attack"
    armour = Choices("Covered", HUMAN_PLACES, fold="The defender's armour")

    def planned(self) -> Swing:
        """The attack that the inputs describe."""
        return self.swing(
            self.strength, self.speed, self.weapon, self.armour, self.rulings.readings
        )

    def odds(self) -> View:
        return [explain_attack.stakes(self.planned())]

    def roll(self, dice: Dice) -> View:
        return explain_attack.explain(self.planned(), attack(dice, self.planned()))


class Location(Tool[AlphaRulings]):
    """Roll on a hit-location table, the draft's or your own."""

    id = "location"
    title = "Roll a hit location"
    table = Parsed(
        "Table",
        HUMANOID,
        read_shape,
        lines=5,
        hint="Faces, a location, and its effect after a colon.",
    )

    def odds(self) -> View:
        chances = row_chances([[each.band] for each in self.table], odds(f"d{FACES}"))
        return [
            Bars(
                "", {each.name.capitalize(): p for each, p in zip(self.table, chances, strict=True)}
            )
        ]

    def roll(self, dice: Dice) -> View:
        face = dice.roll(FACES)
        found = next(each for each in self.table if each.band.holds(face))
        verdict = Verdict(found.name.capitalize(), detail=f"{faces_of(found.band)} {found.effect}")
        return [
            verdict,
            Faces([Face(face, f"d{FACES}")]),
            explain_attack.diagram(self.table, frozenset(), found.name),
        ]


class Spread(Scores, Tool[AlphaRulings]):
    """Check a new character's attributes."""

    id = "spread"
    title = "Check a spread"

    def odds(self) -> View:
        check_spread(self.scores())
        return [
            Note("This spread is legal.", "good"),
            Facts({"Hit points": Character("New", self.scores()).hit_points}),
        ]


class Drain(Scores, Tool[AlphaRulings]):
    """See what a spell's cost does to the caster's attributes."""

    id = "drain"
    title = "Pay for a spell"
    cost = Number("Cost", 3, 1, magic.MOST_COST)
    ties = Choice("On a tie, spend", Attribute)

    def odds(self) -> View:
        return [
            explain.drain_facts(self.scores(), magic.drain(self.scores(), self.cost, self.ties))
        ]
