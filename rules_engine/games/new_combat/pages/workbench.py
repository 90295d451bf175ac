"""The tool that tests the balance of two loadouts, by simulating their duels."""

from rules_engine import Dice
from rules_engine.games.new_combat.pages.resolver import Pair
from rules_engine.games.new_combat.pages.simulation import Tally, simulate, weak_spots
from rules_engine.tools import Number
from rules_engine.views import Facts, Lines, Note, Table, Value, Verdict, View
from rules_engine.words import decimal, percent

MOST_DUELS = 20_000


def win_rate(tally: Tally) -> str:
    """A share of wins. No sample can show that a result is certain."""
    return percent(min(max(tally.wins / max(tally.finished, 1), 0.001), 0.999), 0)


def interval_text(tally: Tally) -> str:
    """A win rate's confidence interval."""
    low, high = tally.interval
    return f"{percent(low, 0)} to {percent(high, 0)}"


class Workbench(Pair):
    """Run many duels between two loadouts, for a simulated win rate."""

    id = "workbench"
    title = "Simulate duels"
    verb = "Run the duels"
    real_dice = False
    duels = Number("Duels", 500, 10, MOST_DUELS)

    def odds(self) -> View:
        self.stances()
        return ()

    def roll(self, dice: Dice) -> View:
        # One die seeds the run, so that a link to the result can replay it.
        tally = simulate(
            self.stances(), self.duels, dice.roll(1_000_000), self.rulings.house, tight=self.tight
        )
        detail = f"Simulated over {tally.finished:,} duels."
        detail += f" 95% confidence interval: {interval_text(tally)}."
        mine, theirs = ((tally.attacks[side], tally.defences[side]) for side in (0, 1))
        rows: list[list[Value]] = [
            [name, *(percent(used[name] / max(used.total(), 1), 0) for used in pair)]
            for pair in zip(mine, theirs, strict=True)
            for name, _ in (pair[0] + pair[1]).most_common()
        ]
        spots = list(weak_spots(tally, self.stances()))
        return [
            Verdict(f"The first fighter wins {win_rate(tally)}", detail=detail)
            if tally.finished
            else Verdict("Nobody wins", detail=f"None of {self.duels:,} duels came to an end."),
            Facts({"Average rounds": decimal(tally.mean_rounds, 1)}) if tally.finished else None,
            Note("Weak spots:", "warning") if spots else Note("No weak spot shows in this match."),
            Lines(spots),
            Table("What each side chose", ["Choice", "First", "Foe"], rows),
        ]
