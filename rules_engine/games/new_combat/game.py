"""Lists New Combat's tools, rulings, examples and figures for a book."""

from rules_engine.games.new_combat.pages.examples import EXAMPLES
from rules_engine.games.new_combat.pages.figures import FIGURES
from rules_engine.games.new_combat.pages.resolver import Resolver, Wards
from rules_engine.games.new_combat.pages.workbench import Workbench
from rules_engine.games.new_combat.play.screens import Builder, DuelScreen
from rules_engine.games.new_combat.rulings import CombatRulings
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
        "centre": ["center"],
        "chainmail": ["chain mail"],
        "grappling": ["grapple"],
        "three-quarter": ["three quarters"],
        "evade": ["dodge"],
        "blunt": ["bludgeoning"],
        "Dane axe": ["battleaxe"],
    },
)
