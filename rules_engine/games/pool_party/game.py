"""Lists Pool Party's tools, rulings, examples and figures for a book."""

from rules_engine.games.pool_party.pages.designer import Designer, Finder
from rules_engine.games.pool_party.pages.examples import EXAMPLES
from rules_engine.games.pool_party.pages.figures import FIGURES, stat_block
from rules_engine.games.pool_party.pages.resolver import Challenge, Resolver
from rules_engine.games.pool_party.play.table import FightTable
from rules_engine.games.pool_party.rulings import PoolRulings
from rules_engine.tools import Game

GAME = Game(
    id="pool-party",
    title="Pool Party",
    tools=(Resolver, Challenge, FightTable, Designer, Finder),
    rulings=PoolRulings,
    examples=EXAMPLES,
    figures=FIGURES,
    stat_block=stat_block,
    synonyms={"Pool Party": ["PoPa"], "wildcard": ["wild"], "spillover": ["overflow"]},
)
