"""The creature designer: from patterns to odds, and from odds back to patterns."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement

from rules_engine import Dice, Die, progress, require
from rules_engine.games.pool_party.play.forms import coloured
from rules_engine.games.pool_party.play.table import FightTable
from rules_engine.games.pool_party.rules.colours import ANY, PHYSICAL
from rules_engine.games.pool_party.rules.creatures import Creature, read_wounds
from rules_engine.games.pool_party.rules.fight import Fight
from rules_engine.games.pool_party.rules.fighters import Fighter
from rules_engine.games.pool_party.rules.matching import fill
from rules_engine.games.pool_party.rules.patterns import (
    Pattern,
    Slot,
    Target,
    read_target,
    split_thresholds,
    write_pattern,
)
from rules_engine.games.pool_party.rules.plans import Attack
from rules_engine.games.pool_party.rules.pools import Pool, PoolDie, Rolled, read_pool
from rules_engine.games.pool_party.rules.solver import wound_odds
from rules_engine.games.pool_party.rulings import PoolRulings
from rules_engine.tools import Choice, GameLink, Name, Number, Session, Tool, ToolLink
from rules_engine.views import Cell, Copyable, Note, Table, Value, Verdict, View
from rules_engine.words import percent

SIZES = (2, 3, 4, 5, 6, 8, 10, 12)
MAX_HERO_POOL = 10
_D6 = Die.of(6)
_NEAR = Fraction(1, 10)
_GOALS = ("fell it", "wound it")


def never_best(thresholds: tuple[Pattern, ...]) -> Iterator[tuple[Pattern, Pattern]]:
    """Each threshold whose own dice would always do for another, with that other."""
    for index, harder in enumerate(thresholds):
        for rival, easier in enumerate(thresholds):
            # Of two equal thresholds, only the later is reported.
            distinct = rival < index or (rival > index and not _covers(easier, harder))
            if distinct and _covers(harder, easier):
                yield harder, easier
                break


def _covers(harder: Pattern, easier: Pattern) -> bool:
    return fill(easier, [Rolled(*slot) for slot in harder]) is not None


def mixes(target: Target) -> dict[str, list[Pool]]:
    """Some ways to share each pool size among the colours that a target asks for."""
    slots = (slot for pattern in (*target.thresholds, target.wounds) for slot in pattern)
    colours = [c for c in dict.fromkeys(slot.colour for slot in slots) if c != ANY] or [PHYSICAL]
    orders = {f"All {colour}": [colour] * max(SIZES) for colour in colours[:4]}
    if len(colours) > 1:
        orders["Even mix"] = colours * max(SIZES)
        for main in colours[:4]:
            others = [colour for colour in colours if colour != main]
            name = f"{main} + 1 {others[0] if len(others) == 1 else 'of each'}"
            orders[name] = [main, *others, *[main] * max(SIZES)]
    return {
        name: [tuple(PoolDie(colour, _D6) for colour in order[:size]) for size in SIZES]
        for name, order in orders.items()
    }


def odds_grid(attack: Attack, wounds: int, caption: str) -> Table:
    """The chance of dealing so many wounds, by pool size and mix of colours."""
    columns = mixes(attack.targets[0])
    rows: list[list[Value]] = [
        [size, *(wound_odds(pools[row], attack).at_least(wounds) for pools in columns.values())]
        for row, size in enumerate(SIZES)
    ]
    return Table(caption, ["Dice", *columns], rows)


class Designer(Tool[PoolRulings]):
    """Type a creature's patterns and see how hard it is to beat."""

    id = "designer"
    title = "Creature designer"
    name = Name("Name", "Bog Hound")
    goal = Choice("Chance that one roll will", _GOALS)
    thresholds = coloured(
        "Thresholds",
        "Physical: 5, 3 or Magical: 5",
        split_thresholds,
        hint="Put “or” between alternatives. Leave it empty for none.",
    )
    wounds = coloured("Wounds", "Any: 4, 4", read_wounds)

    def odds(self) -> View:
        target = read_target(self.thresholds, self.wounds)
        warnings = [
            f"“{write_pattern(harder)}” is never the best threshold: "
            f"its dice always meet “{write_pattern(easier)}” too."
            for harder, easier in never_best(target.thresholds)
        ]
        patterns = (*target.thresholds, target.wounds)
        if any(slot.need > len(_D6.faces) for pattern in patterns for slot in pattern):
            warnings.append("A number above 6 needs a larger die. This grid rolls only d6.")
        needed = len(target.wounds) if self.goal == "fell it" else 1
        entry = {"name": self.name, "thresholds": self.thresholds, "wounds": self.wounds}
        # JSON values are valid YAML, whatever a name has in it.
        lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in entry.items())
        return [
            *(Note(warning, "warning") for warning in warnings),
            odds_grid(
                self.rulings.attack([target]), needed, f"Chance that one roll will {self.goal}"
            ),
            GameLink("Take it to the table", "play#table", self._encounter()),
            Copyable("Copy the stat block", "- " + "\n  ".join(lines)),
        ]

    def _encounter(self) -> Session[Fight]:
        foe = Fighter(self.name, Creature(self.name, self.wounds, self.thresholds))
        return Session(FightTable(), f"pool-party.{FightTable.save}", Fight(fighters=(foe,)))


def _to_designer(target: Target) -> Cell:
    threshold, wounds = write_pattern(target.thresholds[0]), write_pattern(target.wounds)
    link = ToolLink(threshold, Designer.id, {"thresholds": threshold, "wounds": wounds})
    return Cell(threshold, part=link)


def _doubt(wanted: Sequence[Fraction], closest: Sequence[Fraction]) -> str:
    """Why the closest pattern is not what was asked for, if it is not."""
    if wanted[1] < wanted[0]:
        return "No pattern can do that: two heroes never do worse than one. These come closest."
    if any(abs(got - wish) > _NEAR for got, wish in zip(closest, wanted, strict=True)):
        return "No pattern comes near those odds. Ask for others, or change the hero's pool."
    return ""


class Finder(Tool[PoolRulings]):
    """Say how often one hero and two heroes should win, and get the closest patterns."""

    id = "finder"
    title = "Find patterns from odds"
    verb = "Find patterns"
    real_dice = False
    pool = coloured("One hero's pool", "Physical: 3d6; Magical: 1d6", read_pool)
    one = Number("One hero wins, %", 10, 0, 100)
    two = Number("Two heroes win, %", 60, 0, 100)

    def roll(self, dice: Dice) -> View:
        require(0 < len(self.pool) <= MAX_HERO_POOL, f"Give the hero 1 to {MAX_HERO_POOL} dice.")
        wanted = (Fraction(self.one, 100), Fraction(self.two, 100))
        found = sorted(
            self._candidates(),
            key=lambda each: (each[1] - wanted[0]) ** 2 + (each[2] - wanted[1]) ** 2,
        )
        # Patterns with the same odds play alike, so the first stands for the rest.
        distinct = list({each[1:]: each for each in reversed(found[:60])}.values())
        best = sorted(distinct, key=found.index)[:6]
        rows: list[list[Value]] = [
            [_to_designer(target), write_pattern(target.wounds), one, two]
            for target, one, two in best
        ]
        detail = f"Wounds {rows[0][1]}. One hero {percent(best[0][1])}, two {percent(best[0][2])}."
        doubt = _doubt(wanted, best[0][1:])
        return [
            Verdict(
                write_pattern(best[0][0].thresholds[0]), "warning" if doubt else "good", detail
            ),
            *([Note(doubt, "warning")] if doubt else []),
            Table(
                "Closest patterns, for one hero and for two",
                ["Threshold", "Wounds", "One", "Two"],
                rows,
            ),
            Note("To win is to fell it in one roll. Two heroes share one pool."),
            Note("Tap a threshold to take its row into the designer."),
        ]

    def _candidates(self) -> Iterator[tuple[Target, Fraction, Fraction]]:
        colours = list(dict.fromkeys(die.colour for die in self.pool))[:2]
        slots = [Slot(colour, need) for colour in colours for need in range(6, 1, -1)]
        thresholds = [each for n in (1, 2) for each in combinations_with_replacement(slots, n)]
        for done, threshold in enumerate(thresholds):
            progress.report(done, len(thresholds))
            for need in range(2, 7):
                # The odds of a long track hold those of every shorter one.
                longest = Target((threshold,), (Slot(ANY, need),) * 6)
                attack = self.rulings.attack([longest])
                one, two = (wound_odds(pool, attack) for pool in (self.pool, self.pool * 2))
                for count in range(1, len(longest.wounds) + 1):
                    target = longest._replace(wounds=longest.wounds[:count])
                    yield target, one.at_least(count), two.at_least(count)
