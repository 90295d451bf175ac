"""Worked examples. The design document has none, so all are ours."""

from rules_engine.games.new_combat.pages.resolver import Resolver
from rules_engine.games.new_combat.play.arena import Begin, Equip
from rules_engine.games.new_combat.play.screens import DuelScreen
from rules_engine.games.new_combat.play.turns import Prepare, Strike
from rules_engine.tools import Beat, Example

EXAMPLES = (
    Example(
        "first-blood",
        "First blood",
        [
            Beat(
                "Two fighters wear gambesons and carry arming swords. One cuts from the elbow. "
                "The other has chosen to evade and parry, and both fail.",
                Resolver(attack="elbow swing", defence="evade and parry"),
                "40 71 58",
                "Hit for 6",
            )
        ],
        ours=True,
    ),
    Example(
        "mail",
        "Edge and point against mail",
        [
            Beat(
                "A longsword's edge cannot cut mail, so the swing lands as a strike.",
                Resolver(weapon="longsword", foe_armour="chainmail", attack="elbow swing"),
                "30",
                "Hit for 3",
            ),
            Beat(
                "Its point pierces mail, and does far more.",
                Resolver(weapon="longsword", foe_armour="chainmail", attack="advancing thrust"),
                "30",
                "Hit for 8",
            ),
        ],
        ours=True,
    ),
    Example(
        "riposte",
        "Parry and riposte",
        [
            Beat(
                "Aldous has the first turn. Brenna commits to a parry before she sees what is "
                "coming.",
                Prepare(defence="parry"),
            ),
            Beat(
                "He swings from the shoulder, which is slow and easy to meet.",
                Strike(attack="shoulder swing"),
                "12 20",
                "Parried",
            ),
            Beat(
                "Now he must prepare, at a disadvantage. He means to evade.",
                Prepare(defence="evade"),
            ),
            Beat(
                "It does not matter. Brenna ripostes.", Strike(attack="riposte"), "77", "Hit for 6"
            ),
        ],
        DuelScreen,
        [
            Equip(side=0, name="Aldous", first="arming sword"),
            Equip(side=1, name="Brenna", first="arming sword"),
            Begin(opponent="a second player", surprised="Brenna is"),
        ],
        ours=True,
    ),
)
