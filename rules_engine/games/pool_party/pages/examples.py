"""Worked examples: the draft's seven scenes retold, and the three that it left unwritten."""

from rules_engine.games.pool_party.pages.resolver import Challenge, Resolver
from rules_engine.games.pool_party.play import actions, spells
from rules_engine.games.pool_party.play.joining import AddFoe, AddHero
from rules_engine.games.pool_party.play.resolving import ApplyWounds, EndRound, RollPool
from rules_engine.games.pool_party.play.table import FightTable
from rules_engine.tools import Beat, Example

_ACE_STRIKES = Beat(
    "Ace's enchanted sword adds a Magical die to the three Physical ones.",
    actions.MagicalMeleeAttack(who="Ace"),
)
_ACE_ROLLS = Beat(
    "The ghoul's threshold takes a die of each colour. One of the two left is good for a wound.",
    RollPool(),
    "Physical: 5, 3, 1; Magical: 3",
    "1 wound",
)
_FIREBALL = Beat(
    "Carp has Magic 3, and a fireball brings one Magical die and one Physical.",
    spells.DirectSpell(who="Carp"),
)

EXAMPLES = (
    Example(
        "kobold",
        "Ace and the kobold",
        [
            Beat(
                "Strength 2 and sword skill 1 give Ace three Physical dice against a kobold.",
                Resolver(pool="Physical: 3d6", creature="kobold"),
                "5 3 2",
                "1 wound",
            )
        ],
    ),
    Example(
        "ghoul",
        "Ace and the ghoul",
        [
            _ACE_STRIKES,
            _ACE_ROLLS,
            Beat(
                "The wound lasts. The next attack faces the whole threshold again.", ApplyWounds()
            ),
        ],
        FightTable,
        [AddHero(hero="Ace"), AddFoe(creature="ghoul")],
    ),
    Example(
        "sneak-attack",
        "Bex finishes the ghoul",
        [
            _ACE_ROLLS,
            Beat("The ghoul is hurt, and its guard is open for a moment.", ApplyWounds()),
            Beat("Bex slips in behind Ace with stealth 2.", actions.SneakAttack(who="Bex")),
            Beat("Both dice are spillover, and either would do.", RollPool(), "4 3", "1 wound"),
        ],
        FightTable,
        [
            AddHero(hero="Ace"),
            AddHero(hero="Bex"),
            AddFoe(creature="ghoul"),
            actions.MagicalMeleeAttack(who="Ace"),
        ],
    ),
    Example(
        "fireball",
        "Carp's fireball",
        [
            _FIREBALL,
            Beat(
                "One 6 is not the two that the first threshold wants, but the blast opens the "
                "second.",
                RollPool(),
                "Magical: 6, 4, 2, 1; Physical: 5",
                "1 wound",
            ),
        ],
        FightTable,
        [AddHero(hero="Carp"), AddFoe(creature="cockatrice")],
    ),
    Example(
        "channel",
        "Bren channels into the fireball",
        [
            _FIREBALL,
            Beat(
                "Carp leaves the pool open. Bren adds Magic 2, and one die for Channel.",
                spells.Channel(who="Bren"),
            ),
            Beat(
                "Bren ends the chain. One threshold pays for all three wounds.",
                RollPool(),
                "Magical: 6, 5, 4, 4, 3, 2, 1; Physical: 4",
                "3 wounds",
            ),
        ],
        FightTable,
        [AddHero(hero="Carp"), AddHero(hero="Bren"), AddFoe(creature="cockatrice")],
    ),
    Example(
        "throw",
        "Tan throws Brobarian",
        [
            Beat(
                "Tan's strength 3 and Brobarian's size 2 open a pool against the Froggos. We "
                "count fourteen.",
                actions.ThrowTeammate(who="Tan", teammate="Brobarian"),
            ),
            Beat(
                "Brobarian lands swinging, with strength 2 and an axe worth 2.",
                actions.DefeatTheHordes(who="Brobarian"),
            ),
            Beat(
                "Every die of 4 or more fells a Froggo. The draft gives no roll, so these dice "
                "are ours.",
                RollPool(targets="Froggo"),
                "6 5 5 4 4 3 2 2 1",
                "5 wounds",
            ),
        ],
        FightTable,
        [AddHero(hero="Tan"), AddHero(hero="Brobarian"), AddFoe(creature="froggo", count=14)],
    ),
    Example(
        "horde",
        "The Froggos strike back",
        [
            Beat(
                "Nine Froggos can reach Brobarian. Each brings a die for Body and one for its "
                "spear.",
                actions.FoeAttack(who="Froggo", attackers=9, each="Physical: 2d6"),
            ),
            Beat(
                "The GM rolls three of every face, and pays the threshold once for each wound.",
                RollPool(),
                "6 6 6 5 5 5 4 4 4 3 3 3 2 2 2 1 1 1",
                "3 wounds",
            ),
        ],
        FightTable,
        [AddHero(hero="Brobarian"), AddFoe(creature="froggo", count=9)],
    ),
    Example(
        "boss",
        "Three ways into the Bell Warden",
        [
            Beat(
                "The Warden's bronze shell yields only to force, so Tan throws Brobarian at it.",
                actions.ThrowTeammate(who="Tan", teammate="Brobarian"),
            ),
            Beat("Brobarian brings the axe down.", actions.MeleeAttack(who="Brobarian")),
            Beat("Two high dice crack the shell.", RollPool(), "6 5 5 4 3 3 2 1 1", "2 wounds"),
            Beat("A spirit pours out of the crack. From here on, it takes magic.", ApplyWounds()),
            _FIREBALL,
            Beat(
                "The fire finds the spirit.",
                RollPool(),
                "Magical: 6, 4, 4, 2; Physical: 5",
                "2 wounds",
            ),
            Beat(
                "The spirit drags the shell back on. Now it takes both colours at once.",
                ApplyWounds(),
            ),
            Beat("The heroes catch their breath.", EndRound()),
            _ACE_STRIKES,
            Beat("Bren channels into the blade.", spells.Channel(who="Bren")),
            Beat(
                "The bell falls silent.",
                RollPool(),
                "Physical: 5, 4, 2; Magical: 6, 4, 3, 1",
                "2 wounds",
            ),
        ],
        FightTable,
        [
            *(AddHero(hero=name) for name in ("Tan", "Brobarian", "Carp", "Bren", "Ace")),
            AddFoe(creature="bell warden"),
        ],
        ours=True,
    ),
    Example(
        "repair",
        "Bex mends the winch",
        [
            Beat(
                "Bex must see the fault and then force the gear home. Each die that spills over "
                "makes the mend last another day.",
                Challenge(
                    pool="Mental: 3d6; Physical: 2d6",
                    pattern="Mental: 5; Physical: 3",
                    spillover="Any: 4, 4",
                ),
                "Mental: 5, 4, 2; Physical: 3, 1",
                "Success +1",
            )
        ],
        ours=True,
    ),
    Example(
        "gate",
        "The warded gate",
        [
            Beat(
                "The gate must be lifted while its ward is held open. Tan tries alone, and has "
                "no Magical die.",
                Challenge(pool="Physical: 3d6", pattern="Physical: 5, 4, 4; Magical: 5"),
                "6 5 4",
                "Failure",
            ),
            Beat(
                "Next round Tan opens a pool, Brobarian joins the lift, and Carp adds Magic 3.",
                Challenge(
                    pool="Physical: 5d6; Magical: 3d6", pattern="Physical: 5, 4, 4; Magical: 5"
                ),
                "Physical: 6, 4, 4, 2, 1; Magical: 5, 3, 2",
                "Success",
            ),
        ],
        ours=True,
    ),
)
