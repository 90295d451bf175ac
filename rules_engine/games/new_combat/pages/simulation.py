"""Many duels with the computer on both sides, and the weak spots that they show."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rules_engine import RandomDice, progress
from rules_engine.games.new_combat.play import opponent
from rules_engine.games.new_combat.rules.attacks import RIPOSTE
from rules_engine.games.new_combat.rules.defences import DEFENCES, Guard
from rules_engine.games.new_combat.rules.duel import Duel, Fighter, fight, first_turn, ready
from rules_engine.games.new_combat.rules.gear import FIST, PAVISE, PLANTED_PAVISE
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.loadout import Hands, Loadout
from rules_engine.games.new_combat.rules.stance import WINS_TO_HARDEN, Stance
from rules_engine.words import decimal, percent

MOST_ROUNDS = 200
_LONG_DUEL = 15
_ONE_NOTE = 0.7
_LOPSIDED = 0.8
_Z_95 = 1.96


@dataclass
class Tally:
    """The results of some duels, with how often each side used each attack and defence."""

    duels: int = 0
    wins: int = 0
    unfinished: int = 0
    rounds: int = 0
    squared_rounds: int = 0
    attacks: list[Counter[str]] = field(default_factory=lambda: [Counter(), Counter()])
    defences: list[Counter[str]] = field(default_factory=lambda: [Counter(), Counter()])

    @property
    def finished(self) -> int:
        """How many duels had a winner. Rates and averages are of these alone."""
        return self.duels - self.unfinished

    @property
    def mean_rounds(self) -> float:
        """The length of a duel that was finished."""
        return self.rounds / max(self.finished, 1)

    @property
    def rounds_margin(self) -> float:
        """Nineteen times in twenty, the true mean is no further than this from `mean_rounds`."""
        variance = self.squared_rounds / max(self.finished, 1) - self.mean_rounds**2
        return _Z_95 * math.sqrt(max(variance, 0) / max(self.finished - 1, 1))

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the first fighter's win rate."""
        if not self.finished:
            return 0, 1
        rate, spread = self.wins / self.finished, _Z_95**2 / self.finished
        half = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4)
        return max(0, (rate + spread / 2 - half) / (1 + spread)), min(
            1, (rate + spread / 2 + half) / (1 + spread)
        )


def _fighter(stance: Stance, house: HouseNumbers) -> Fighter:
    weapon, planted = stance.weapon, stance.shield is PLANTED_PAVISE
    loadout = Loadout(
        "Computer",
        stance.armour.name,
        shield=PAVISE.name if planted else stance.shield.name if stance.shield else "",
        first="" if weapon.is_large or weapon is FIST else weapon.name,
        large=weapon.name if weapon.is_large else "",
        perks=tuple(stance.perks),
        wins=WINS_TO_HARDEN * stance.hardened,
    )
    return replace(ready(loadout, Hands(weapon.name, bool(stance.shield)), house), planted=planted)


def simulate(
    stances: tuple[Stance, Stance],
    duels: int,
    seed: int,
    house: HouseNumbers,
    *,
    tight: bool = False,
) -> Tally:
    """Fight some duels. One that outlasts `MOST_ROUNDS` is stopped, and counts for neither side."""
    tally, fighters = Tally(duels), tuple(_fighter(stance, house) for stance in stances)
    dice = RandomDice(seed)
    for number in range(duels):
        progress.report(number, duels)
        dice.drawn.clear()
        duel = Duel(fighters, first_turn(dice, None), tight=tight)
        while duel.winner is None and duel.round <= MOST_ROUNDS:
            attack = opponent.choose_attack(duel, house)
            defence = opponent.choose_defence(duel, house)
            if attack is not RIPOSTE:
                tally.attacks[duel.active][attack.name] += 1
                tally.defences[1 - duel.active][defence.name] += 1
            duel, _ = fight(duel, attack, defence, dice, house)
        tally.wins += duel.winner == 0
        tally.unfinished += duel.winner is None
        tally.rounds += 0 if duel.winner is None else duel.round
        tally.squared_rounds += 0 if duel.winner is None else duel.round**2
    return tally


def weak_spots(tally: Tally, stances: tuple[Stance, Stance]) -> Iterator[str]:
    """What a designer should look at in these results."""
    low, high = tally.interval
    if not tally.unfinished and (low > _LOPSIDED or high < 1 - _LOPSIDED):
        yield "The match is lopsided: gear decides it."
    if tally.mean_rounds > _LONG_DUEL:
        yield f"The duels drag, at {decimal(tally.mean_rounds, 0)} rounds each."
    if tally.unfinished:
        yield f"{tally.unfinished} were stopped after {MOST_ROUNDS} rounds, and are not counted."
    for side, who in enumerate(("The first fighter", "The foe")):
        for used in (tally.attacks[side], tally.defences[side]):
            for name, times in used.most_common(1):
                if times > _ONE_NOTE * used.total():
                    share = percent(times / used.total(), 0)
                    yield f"{who} has little to decide: “{name}” is {share} of their choices."
        blocks = sum(
            times
            for name, times in tally.defences[side].items()
            if Guard.BLOCK in DEFENCES[name].guards
        )
        if (shield := stances[side].shield) and blocks < tally.defences[side].total() / 5:
            yield f"{who} seldom blocks: the {shield.name.lower()} is not worth its stamina."
