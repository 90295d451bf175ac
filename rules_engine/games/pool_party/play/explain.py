"""Shows a pool's odds, and explains how its roll was resolved."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from rules_engine import Distribution
from rules_engine.games.pool_party.play import slots
from rules_engine.games.pool_party.rules.colours import ANY, ink_of
from rules_engine.games.pool_party.rules.matching import Resolution
from rules_engine.games.pool_party.rules.patterns import Target
from rules_engine.games.pool_party.rules.plans import Attack, Place
from rules_engine.games.pool_party.rules.pools import Pool, write_pool
from rules_engine.games.pool_party.rules.solver import MISSED, outcome_odds
from rules_engine.views import Bars, Face, Faces, Facts, Pictured, Row, Step, Steps, Verdict, View
from rules_engine.words import counted, decimal, listed

# A screen shows the same pool's odds again on every redraw.
remembered_odds = lru_cache(maxsize=64)(outcome_odds)


def all_wounds(attack: Attack) -> int:
    """How many wounds the targets have between them."""
    return sum(len(target.wounds) for target in attack.targets)


def stakes(odds: Distribution, attack: Attack, *, of_many: bool = False) -> Facts:
    """The headline odds of an attack."""
    fells = "Fells all" if len(attack.targets) > 1 else "Fells one" if of_many else "Fells it"
    average = decimal(odds.map(lambda wounds: max(wounds, 0)).mean)
    return Facts(
        {
            "Any wound": odds.at_least(1),
            fells: odds.at_least(all_wounds(attack)),
            "Average wounds": average,
        }
    )


def target_facts(target: Target) -> Facts:
    """A target's patterns."""
    patterns = {"Threshold": target.thresholds, "Wounds": [target.wounds]}
    return Facts({name: slots.in_words(each) for name, each in patterns.items()}, listed=True)


def wound_bars(odds: Distribution, caption: str = "Odds before the roll") -> Bars:
    """The chance of each number of wounds."""
    return Bars(caption, {_outcome_name(wounds): chance for wounds, chance in odds.items()})


def _outcome_name(wounds: int) -> str:
    return "Miss" if wounds == MISSED else counted(wounds, "wound") if wounds else "No wound"


def faces_hint(pool: Pool) -> str:
    """Tell a player in what order to type a pool's faces."""
    return f"In this order: {write_pool(pool)}. Or name the colours, as in “Magical 6, 4”."


def dice_rows(resolution: Resolution, parts: tuple[str, str] = ("threshold", "wound")) -> Row:
    """The dice by colour, each marked with the slot that it filled."""
    uses = {die: place for place, die in resolution.filled.items()}
    rows: dict[str, list[Face]] = {}
    all_fall = resolution.wounds == all_wounds(resolution.attack)
    for index, die in enumerate(resolution.dice):
        place = uses.get(index)
        note = f"{parts[place.is_wound]} {place.slot.need}+" if place else ""
        note = note or ("spare" if all_fall else "")
        face = Face(die.face, die.die, place is None, note, ink_of(die.colour))
        rows.setdefault(die.colour, []).append(face)
    return Row([Faces(faces, colour) for colour, faces in rows.items()])


def landed(resolution: Resolution, parts: tuple[str, str] = ("threshold", "wound")) -> Pictured:
    """The dice in the slots that they filled, and the rest beside them."""
    return Pictured([slots.filled(resolution, parts)], dice_rows(resolution, parts))


def explain(resolution: Resolution, names: Sequence[str], *, hostile: bool = False) -> View:
    """The verdict, the dice and the steps of an attack on the targets so named."""
    verdict = _verdict(resolution, names)
    if hostile:
        verdict.tone = "bad" if resolution.wounds else "good"
    return [verdict, landed(resolution), Steps(list(_steps(resolution, names)))]


def _verdict(resolution: Resolution, names: Sequence[str]) -> Verdict:
    if not resolution.met:
        return Verdict("Miss", "bad", "The threshold is not met.")
    wounds, felled = resolution.wounds, resolution.felled()
    if len(names) > 1:
        by_foe = f" Wounds: {wounds_by_foe(resolution, names)}." if len(set(names)) > 1 else ""
        detail = f"{felled} of {len(names)} fall.{by_foe}"
    elif felled:
        detail = f"{names[0]} falls."
    else:
        detail = f"{names[0]} has {counted(all_wounds(resolution.attack) - wounds, 'wound')} left."
    return Verdict(
        _outcome_name(wounds), "great" if felled else "good" if wounds else "plain", detail
    )


def wounds_by_foe(resolution: Resolution, names: Sequence[str]) -> str:
    """Say how many wounds each foe, or group of foes, takes."""
    taken = Counter(names[place.target] for place in resolution.filled if place.is_wound)
    return listed(f"{taken[name]} to {name}" for name in dict.fromkeys(names))


def uses(resolution: Resolution, places: Sequence[Place]) -> str:
    """Say which die went to each of some slots."""
    said = []
    for place in places:
        die = resolution.dice[resolution.filled[place]]
        wild = "any " if place.slot.colour == ANY else ""
        said.append(f"{die} for {wild}{place.slot.need}+")
    return listed(said)


def _steps(resolution: Resolution, names: Sequence[str]) -> Iterator[Step]:
    attack = resolution.attack
    if not resolution.met:
        yield from (Step(says, "thresholds#threshold") for says in resolution.shortfalls())
        return
    paid = [place for place in resolution.filled if not place.is_wound]
    for (target, payment), places in groupby(paid, lambda place: (place.target, place.payment)):
        whose = f" of {names[target]}" if len(names) > 1 else ""
        again = " again" if payment else ""
        rule = "hordes#horde-attacks" if attack.horde else "thresholds#threshold"
        yield Step(f"Threshold{whose} met{again}: {uses(resolution, list(places))}.", rule)
    if wounds := [place for place in resolution.filled if place.is_wound]:
        rule = "hordes#several-foes" if len(names) > 1 else "thresholds#spillover"
        yield Step(f"Spillover: {uses(resolution, wounds)}.", rule)
    if short := resolution.next_wound():
        yield Step(short, "hordes#horde-attacks" if attack.horde else "thresholds#spillover")
