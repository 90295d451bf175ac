"""Worked examples. The draft has none, so all are ours."""

from rules_engine.games.homebrew_d20.play.actions import Create, Hit
from rules_engine.games.homebrew_d20.play.rolls import Act, Heal, SpendLuck
from rules_engine.games.homebrew_d20.play.screens import Sheet
from rules_engine.tools import Beat, Example

_MARA = Create(name="Mara", ideal="attacker", form="tanacity")
_ODO = Create(name="Odo", ideal="healer", form="bulky")
_PIP = Create(name="Pip", ideal="defender", form="midrange")

EXAMPLES = (
    Example(
        "luck",
        "Mara's second chance",
        [
            Beat(
                "Mara, an Attacker, swings at an armoured guard. The GM calls it hard.",
                Act(who="Mara", target=15),
                "11",
                "Failure",
            ),
            Beat(
                "She spends a point of luck and rolls again. Matching the target is enough.",
                SpendLuck(who="Mara"),
                "13",
                "Success",
            ),
        ],
        Sheet,
        [_MARA],
        ours=True,
    ),
    Example(
        "tanacity",
        "Mara fights on",
        [
            Beat(
                "Mara's arms are disabled, but nothing else is. Tanacity lets her roll one die.",
                Act(who="Mara"),
                "9",
                "Success",
            ),
            Beat(
                "Her legs were already at moderate, and the next blow takes them.",
                Hit(who="Mara", part="legs"),
            ),
            Beat(
                "With two parts disabled, Tanacity no longer helps at all.",
                Act(who="Mara"),
                "17 4",
                "Failure",
            ),
        ],
        Sheet,
        [_MARA, *[Hit(who="Mara", part="arms")] * 3, *[Hit(who="Mara", part="legs")] * 2],
        ours=True,
    ),
    Example(
        "healing",
        "Odo patches up Pip",
        [
            Beat(
                "Pip, who is Midrange, has disabled legs and minor damage to the core. Odo is a "
                "Healer. The core is treated first, and the rest goes to the legs.",
                Heal(who="Odo", patient="Pip"),
                "8",
                "Success",
            )
        ],
        Sheet,
        [_ODO, _PIP, *[Hit(who="Pip", part="legs")] * 3, Hit(who="Pip", part="core")],
        ours=True,
    ),
)
