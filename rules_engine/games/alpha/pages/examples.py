"""Worked examples. The draft sketches its scenes without dice, so the dice are ours."""

from rules_engine.games.alpha.pages.rollers import Attack, Check
from rules_engine.games.alpha.play.actions import Cast, Create, InventSpell, Rest
from rules_engine.games.alpha.play.rolls import MakeCheck
from rules_engine.games.alpha.play.screens import Sheet
from rules_engine.tools import Beat, Example

EXAMPLES = (
    Example(
        "hatchet",
        "George and Martin",
        [
            Beat(
                "George, with str +1, swings a hatchet at Martin, whose spd is 0. The scores and "
                "dice are ours.",
                Attack(strength=1),
                "3 4",
                "Miss",
            ),
            Beat(
                "He tries again and wins, so he rolls the location and then the damage.",
                Attack(strength=1),
                "5 2 14 2",
                "2 to the arms",
            ),
        ],
    ),
    Example(
        "club",
        "A club to the head",
        [
            Beat(
                "A fighter aims a club, which we take as heavy, at the head. An 18 would usually "
                "be the neck. The dice are ours.",
                Attack(weapon="heavy, one hand", aim="head"),
                "4 2 18 3",
                "1 to the head",
            )
        ],
    ),
    Example(
        "chain",
        "A chain round the legs",
        [
            Beat(
                "A guard whips a chain, which we take as light, at the legs of a fleeing thief. "
                "It does no damage, but finds its mark. The scores and dice are ours.",
                Attack(aim="legs"),
                "5 3 7 2",
                "0 to the legs",
            ),
            Beat(
                "The thief, with spd +1, rolls to stay upright.", Check(modifier=1), "2", "Failure"
            ),
        ],
    ),
    Example(
        "double-six",
        "A graceful leap",
        [
            Beat(
                "Ilse has spd −2, but she is Graceful, and tries a leap that her total cannot "
                "reach.",
                Check(modifier=-2, difficulty=5, advantage=True),
                "6 6",
                "Double six",
            )
        ],
        ours=True,
    ),
    Example(
        "drain",
        "The price of a spell",
        [
            Beat(
                "Brand is the draft's sample character, with str +2 and sta +1. His spell costs 3.",
                Cast(who="Brand", ties="str"),
                verdict="Shove",
            ),
            Beat(
                "Now he must force a door with ordinary strength.",
                MakeCheck(who="Brand", attribute="str"),
                "3",
                "Failure",
            ),
            Beat("He sleeps on it.", Rest(who="Brand")),
            Beat(
                "In the morning, the same roll is enough.",
                MakeCheck(who="Brand", attribute="str"),
                "3",
                "Success",
            ),
        ],
        Sheet,
        [
            Create(name="Brand"),
            InventSpell(who="Brand", name="Shove", cost=3, does="hurl a barrel across the room"),
        ],
        ours=True,
    ),
)
