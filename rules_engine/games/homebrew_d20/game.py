"""Lists Homebrew d20's tools, rulings, examples and figures for a book."""

from rules_engine.games.homebrew_d20.pages.examples import EXAMPLES
from rules_engine.games.homebrew_d20.pages.figures import FIGURES
from rules_engine.games.homebrew_d20.pages.rollers import BodyChart, Healing, Roller
from rules_engine.games.homebrew_d20.play.screens import GmScreen, Sheet
from rules_engine.games.homebrew_d20.rulings import D20Rulings
from rules_engine.tools import Game

GAME = Game(
    id="homebrew-d20",
    title="Homebrew d20",
    tools=(Roller, BodyChart, Healing, Sheet, GmScreen),
    rulings=D20Rulings,
    examples=EXAMPLES,
    figures=FIGURES,
    synonyms={"Tanacity": ["Tenacity"], "knocked out": ["knockout", "unconscious"]},
)
