"""Lists Alpha 2.0's tools, rulings, examples and figures for a book."""

from rules_engine.games.alpha.pages.examples import EXAMPLES
from rules_engine.games.alpha.pages.figures import FIGURES
from rules_engine.games.alpha.pages.rollers import Attack, Check, Contest, Drain, Location, Spread
from rules_engine.games.alpha.play.screens import GmScreen, Sheet
from rules_engine.games.alpha.rulings import AlphaRulings
from rules_engine.tools import Game

GAME = Game(
    id="alpha",
    title="Alpha 2.0",
    tools=(Check, Contest, Attack, Location, Spread, Drain, Sheet, GmScreen),
    rulings=AlphaRulings,
    examples=EXAMPLES,
    figures=FIGURES,
    synonyms={
        "spd": ["speed"],
        "str": ["strength"],
        "sta": ["stamina"],
        "wil": ["willpower"],
        "int": ["intelligence"],
        "hp": ["hit points"],
        "automatic success": ["sure success"],
        "illusory": ["illusion"],
        "destructive": ["destruction"],
        "double six": ["critical", "crit"],
    },
)
