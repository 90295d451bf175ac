"""The actions that start a ready-made fight, or go on to the next."""

from typing import NamedTuple

from rules_engine import Dice
from rules_engine.games.pool_party.play.joining import DEFENCE, HEROES
from rules_engine.games.pool_party.play.resolving import Move
from rules_engine.games.pool_party.rules.creatures import Creature, creature_named
from rules_engine.games.pool_party.rules.fight import Fight
from rules_engine.games.pool_party.rules.fighters import Fighter
from rules_engine.rosters import with_ids
from rules_engine.tools import Choice, Done, Toggle


class Scene(NamedTuple):
    """Some heroes, and how many of each foe they meet."""

    name: str
    heroes: tuple[str, ...]
    foes: dict[str, int]
    ours: bool = False


SCENES = (
    Scene("The ghoul", ("Ace", "Bex"), {"Ghoul": 1}),
    Scene("The cockatrice", ("Carp", "Bren"), {"Cockatrice": 1}),
    Scene("The horde", ("Tan", "Brobarian"), {"Froggo": 14}),
    Scene("An ambush", ("Ace", "Carp", "Bren"), {"Ghoul": 1, "Cockatrice": 1}, ours=True),
)


class StartScene(Move):
    """Put a ready-made fight on the table, in place of what is there."""

    verb = "Start the scene"
    scene = Choice("Scene", SCENES)

    def apply(self, dice: Dice) -> Done[Fight]:
        heroes = [
            Fighter(name, Creature(name, DEFENCE.wounds, DEFENCE.thresholds), HEROES[name])
            for name in self.scene.heroes
        ]
        foes = [
            Fighter(name, creature_named(name), lost=((),) * count)
            for name, count in self.scene.foes.items()
        ]
        cast = with_ids([*heroes, *foes], self.new_id)
        return Done(Fight(fighters=cast), f"{self.scene.name}: the fight begins.")


class NextFight(Move):
    """Clear away the foes and the pools, and keep the heroes."""

    verb = "Next fight"
    rested = Toggle("The heroes recover first", True)

    def apply(self, dice: Dice) -> Done[Fight]:
        fight = self.state.next_fight(rested=self.rested)
        return Done(fight, "The table is ready for the next fight.")
