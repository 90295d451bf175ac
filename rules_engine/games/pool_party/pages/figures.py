"""The numbers, tables and stat blocks that Pool Party's pages print."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules_engine import Dice, Distribution, exact_odds, turns_to_finish
from rules_engine.games.pool_party import resolve
from rules_engine.games.pool_party.pages import designer
from rules_engine.games.pool_party.play import explain, slots
from rules_engine.games.pool_party.play.joining import DEFENCE, HEROES
from rules_engine.games.pool_party.play.offers import OUR_ATTACK
from rules_engine.games.pool_party.play.spells import CHANNEL_DICE
from rules_engine.games.pool_party.rules.creatures import (
    BESTIARY,
    creature_named,
    read_creature,
    write_phases,
)
from rules_engine.games.pool_party.rules.matching import best_match
from rules_engine.games.pool_party.rules.patterns import Target, read_pattern, read_target
from rules_engine.games.pool_party.rules.plans import Attack
from rules_engine.games.pool_party.rules.pools import read_pool, roll_pool, write_pool
from rules_engine.games.pool_party.rules.solver import MISSED, outcome_odds, wound_odds
from rules_engine.tools import StatBlock
from rules_engine.views import Bars, Cell, Table, Value
from rules_engine.words import counted, percent

_SAMPLES = {
    "simple": ("Physical: 5, 5", "Mental: 6", "Magical: 4, 4, 4"),
    "varied": ("Mental: 5, 4", "Magical: 6, 4, 4", "Physical: 5, 2, 2, 2"),
    "mixed": ("Physical: 5; Magical: 5", "Mental: 5; Magical: 6, 4, 4", "Magical: 5; Any: 4"),
    "basic": ("Physical: 5",),
}
_ACE = "Physical: 3d6; Magical: 1d6"
_SCENES = {
    "Ace, kobold": ("Physical: 3d6", "kobold"),
    "Ace, ghoul": (_ACE, "ghoul"),
    "Fireball, cockatrice": ("Magical: 4d6; Physical: 1d6", "cockatrice"),
    "With Channel": ("Magical: 7d6; Physical: 1d6", "cockatrice"),
}


def _against(creature: str, *, foes: int = 1, horde: bool = False) -> Attack:
    return Attack((creature_named(creature).target(),) * foes, horde)


def wounds(pool: str, creature: str, foes: int = 1, horde: bool = False) -> Distribution:
    """The odds of the wounds that a pool deals to a creature."""
    return wound_odds(read_pool(pool), _against(creature, foes=foes, horde=horde))


def fells(pool: str, creature: str, horde: bool = False) -> Fraction:
    """The chance that one roll takes all of a creature's wounds."""
    return wounds(pool, creature, horde=horde).at_least(len(creature_named(creature).track))


def meets(pool: str, thresholds: Sequence[str] = (), creature: str = "") -> Fraction:
    """The chance that a pool meets one of some patterns, or a creature's threshold."""
    patterns = creature_named(creature).thresholds if creature else thresholds
    return outcome_odds(read_pool(pool), Attack((read_target(patterns, ""),))).at_least(0)


def dealt(roll: str, thresholds: Sequence[str], track: str, horde: bool = False) -> int:
    """The wounds that some rolled dice deal."""
    return resolve(roll, thresholds, track, horde).wounds


def wound_chart(pool: str, creature: str, foes: int = 1, horde: bool = False) -> Bars:
    """Chart the wounds that a pool deals to a creature."""
    odds = outcome_odds(read_pool(pool), _against(creature, foes=foes, horde=horde))
    return explain.wound_bars(
        odds, f"{pool} against {counted(foes, creature_named(creature).name)}"
    )


def samples(kind: str) -> Table:
    """The draft's sample patterns of one kind, by pool size."""
    sizes = (1, 2, 3, 4, 6) if kind in ("mixed", "basic") else (2, 3, 4, 6, 8)
    rows: list[list[Value]] = []
    for pattern in _SAMPLES[kind]:
        colours = dict.fromkeys(
            slot.colour.replace("Any", "Physical") for slot in read_pattern(pattern)
        )
        pools = ("; ".join(f"{colour}: {size}d6" for colour in colours) for size in sizes)
        rows.append([pattern, *(meets(pool, [pattern]) for pool in pools)])
    each = "in each of two colours" if kind == "mixed" else "of the right colour"
    return Table(f"Chance of a {kind} pattern, by dice {each}", ["Pattern", *map(str, sizes)], rows)


def scenes() -> Table:
    """The odds of the draft's single-roll scenes."""
    rows: list[list[Value]] = []
    for name, (pool, creature) in _SCENES.items():
        odds = outcome_odds(read_pool(pool), _against(creature))
        most = len(creature_named(creature).track)
        rows.append([name, *(odds.exactly(n) if n <= most else "" for n in range(MISSED, 4))])
    return Table("Wounds dealt in the draft's scenes", ["Scene", "Miss", "0", "1", "2", "3"], rows)


def creature_grid(creature: str) -> Table:
    """The chance of felling a creature, by pool size and mix of colours."""
    found = creature_named(creature)
    return designer.odds_grid(
        _against(creature), len(found.track), f"{found.name}: felled in one roll"
    )


def horde_sizes() -> Table:
    """What a horde of Froggos does to Brobarian, by its size."""
    rows: list[list[Value]] = []
    for count in range(3, 13):
        odds = wounds(f"Physical: {2 * count}d6", "brobarian", horde=True)
        rows.append(
            [counted(count, "Froggo"), odds.at_least(1), odds.at_least(3), float(odds.mean)]
        )
    return Table("A horde against Brobarian", ["Horde", "Any wound", "He falls", "Average"], rows)


def sneak_odds() -> Table:
    """The chance of felling the ghoul with each kind of chain."""

    def follow_up(dice: Dice) -> bool:
        ace = best_match(roll_pool(read_pool(_ACE), dice), _against("ghoul"))
        left = creature_named("ghoul").track[ace.wounds :]
        if not ace.met or not left:
            return ace.met
        bex = best_match(roll_pool(read_pool("Physical: 2d6"), dice), Attack((Target((), left),)))
        return bex.wounds == len(left)

    rows: list[list[Value]] = [
        ["Ace alone", fells(_ACE, "ghoul")],
        ["Ace, then Bex's Sneak Attack", exact_odds(follow_up)[True]],
        ["All six dice in one pool", fells("Physical: 5d6; Magical: 1d6", "ghoul")],
    ]
    return Table("Felling the ghoul", ["Chain", "Chance"], rows)


def alchemy_odds() -> Table:
    """What one use of Pool Alchemy adds to the draft's smaller scenes."""

    def with_alchemy(pool: str, creature: str) -> Fraction:
        def best(dice: Dice) -> bool:
            rolled = roll_pool(read_pool(pool), dice)
            raised = (
                (*rolled[:i], d._replace(face=min(6, d.face + 1)), *rolled[i + 1 :])
                for i, d in enumerate(rolled)
            )
            return any(best_match(each, attack).felled() for each in raised)

        attack = _against(creature)
        return exact_odds(best)[True]

    rows: list[list[Value]] = [
        [name, fells(*scene), with_alchemy(*scene)] for name, scene in list(_SCENES.items())[:3]
    ]
    return Table("Felling it with one die turned up", ["Scene", "Plain", "With Alchemy"], rows)


def boss_phases(creature: str, pools: Sequence[str]) -> Table:
    """How each pool fares in each of a boss's phases, and how many rolls the whole fight takes."""
    boss = creature_named(creature)
    starts = [len(boss.track), *(phase.wounds_left for phase in boss.phases)]
    rows: list[list[Value]] = []
    for pool in pools:
        odds = {
            n: wound_odds(read_pool(pool), Attack((boss.target(boss.track[:n]),)))
            for n in range(1, starts[0] + 1)
        }
        row: list[Value] = [pool, *(odds[left].at_least(1) for left in starts)]
        stuck = not all(each.at_least(1) for each in odds.values())
        rows.append(
            [*row, "never" if stuck else float(turns_to_finish(odds.__getitem__, starts[0]))]
        )
    heads = [f"{left} left" for left in starts]
    return Table(f"Chance to wound the {boss.name}", ["Pool", *heads, "Rolls to fell"], rows)


def die_sizes() -> Table:
    """How other dice fare against the same numbers."""
    patterns = ("Physical: 5", "Physical: 5, 5", "Physical: 6, 4, 4")
    dice = ("3d4", "3d6", "3d8", "3d10", "3d12", "3d{1,1,1,6,6,6}", "3d{3,3,4,4,5,5}")
    rows: list[list[Value]] = [
        [each, *(meets(f"Physical: {each}", [p]) for p in patterns)] for each in dice
    ]
    return Table(
        "Three dice of each kind", ["Dice", *(p.removeprefix("Physical: ") for p in patterns)], rows
    )


def heroes() -> Table:
    """The draft's heroes, as the table sets them up."""
    given = {
        "Ace": ("strength", "weapon", "enchantment"),
        "Bex": ("stealth",),
        "Carp": ("magic",),
        "Bren": ("magic",),
        "Tan": ("strength",),
        "Brobarian": ("strength", "weapon", "size"),
    }
    rows: list[list[Value]] = [
        [
            name,
            *(
                Cell(str(n or "–"), n, ours=bool(n) and key not in given[name])
                for key, n in vars(each).items()
            ),
        ]
        for name, each in HEROES.items()
    ]
    return Table("The heroes' dice", ["Hero", *map(str.capitalize, vars(HEROES["Ace"]))], rows)


def numbers() -> dict[str, str | int]:
    """The numbers and patterns in the rules, for sentences."""
    (basic,) = read_pattern(*_SAMPLES["basic"])
    return {
        "basic": basic.need,
        "channel": CHANNEL_DICE,
        "threshold": " or ".join(DEFENCE.thresholds),
        "wounds": DEFENCE.wounds,
    }


def foes() -> Table:
    """The draft's foes, a line each."""
    rows: list[list[Value]] = [
        [
            f"{each.name}{' (horde)' * each.horde}",
            " or ".join(each.thresholds) or "None",
            each.wounds,
            each.attack or Cell(OUR_ATTACK, ours=True),
        ]
        for each in BESTIARY
        if not each.ours and each.name not in HEROES
    ]
    return Table("The foes", ["Foe", "Threshold", "Wounds", "Attack"], rows)


def stat_block(source: str | Mapping[str, Any]) -> StatBlock:
    """The stat block of a creature in the bestiary, or of an entry in an author's data file."""
    creature = creature_named(source) if isinstance(source, str) else read_creature(source)
    ways = {"Threshold": creature.thresholds}
    ways |= {f"At {phase.wounds_left} left": phase.thresholds for phase in creature.phases}
    ways |= {"Wounds": (creature.wounds,)}
    stats: dict[str, Value] = {
        name: slots.in_words([*map(read_pattern, written)]) for name, written in ways.items()
    }
    stats |= {"Attack": creature.attack} if creature.attack else {}
    target = creature.target()
    six = designer.SIZES.index(6)
    attack, pools = Attack((target,)), (sized[six] for sized in designer.mixes(target).values())
    best = max(pools, key=lambda pool: wound_odds(pool, attack).mean)
    odds = wound_odds(best, attack)
    note = (
        f"Six dice ({write_pool(best)}) wound it {percent(odds.at_least(1))} of the time, "
        f"and fell it {percent(odds.at_least(len(target.wounds)))} of the time."
    )
    preset: dict[str, object] = {"creature": creature}
    if creature not in BESTIARY:
        patterns = {"thresholds": list(creature.thresholds), "wounds": creature.wounds}
        preset = {**patterns, "phases": write_phases(creature.phases)}
    marks = {"horde": creature.horde, "boss": creature.phases, "ours": creature.ours}
    kind = ", ".join(mark for mark, applies in marks.items() if applies)
    return StatBlock(
        creature.name, kind, stats, note, "resolver", {"pool": write_pool(best), **preset}
    )


FIGURES = (
    *(wounds, fells, meets, dealt, wound_chart, samples, scenes, creature_grid),
    *(horde_sizes, sneak_odds, alchemy_odds, boss_phases, die_sizes, heroes, numbers, foes),
)
