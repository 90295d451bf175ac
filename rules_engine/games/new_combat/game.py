"""New Combat, as a book uses it."""

from rules_engine.games.new_combat.examples import EXAMPLES
from rules_engine.games.new_combat.figures import FIGURES
from rules_engine.games.new_combat.resolver import Resolver, Wards
from rules_engine.games.new_combat.rulings import CombatRulings
from rules_engine.games.new_combat.screens import Builder, DuelScreen
from rules_engine.games.new_combat.workbench import Workbench
from rules_engine.tools import Game

GAME = Game(
    id="new-combat",
    title="New Combat",
    tools=(Resolver, Wards, Builder, DuelScreen, Workbench),
    rulings=CombatRulings,
    examples=EXAMPLES,
    figures=FIGURES,
    synonyms={
        "armoury": ["armory"],
        "chainmail": ["chain mail"],
        "grappling": ["grapple"],
        "evade": ["dodge"],
        "blunt": ["bludgeoning"],
        "Dane axe": ["battleaxe"],
    },
)
