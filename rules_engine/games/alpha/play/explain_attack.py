"""Shows the odds of an attack, and explains one that has been made."""

from collections.abc import Iterator

from rules_engine.games.alpha.play.explain import contest_steps, shown
from rules_engine.games.alpha.rules import attack as rules
from rules_engine.games.alpha.rules.attack import Attack, Blow, Swing
from rules_engine.games.alpha.rules.attack_odds import (
    blow_chance,
    damage_odds,
    effect_chance,
    win_chance,
)
from rules_engine.games.alpha.rules.bodies import AUTHORS_EFFECTS, FACES, Location, Shape, faces_of
from rules_engine.views import Body, Face, Faces, Facts, Region, Row, Step, Steps, Verdict, View
from rules_engine.words import decimal, signed


def stakes(swing: Swing) -> Facts:
    """The headline odds of an attack."""
    odds, won = damage_odds(swing), win_chance(swing)
    hits = won * blow_chance(swing, lambda blow: blow.location)
    aimed = {f"Hits {swing.aim.name}": won * effect_chance(swing, swing.aim)} if swing.aim else {}
    return Facts(
        {"Hits": hits, **aimed, "Does damage": odds.at_least(1), "Average": decimal(odds.mean)}
    )


def diagram(shape: Shape, armour: frozenset[str], struck: str, aim: Location | None = None) -> Body:
    """A body with its d20 faces, its armour and the place that was struck."""
    regions = []
    for name, band, _ in reversed(shape):
        faces = f"aimed, {faces_of(aim.aimed)}" if aim and aim.name == name else faces_of(band)
        notes = [faces, "armoured" if name in armour else "", "struck" if name == struck else ""]
        regions.append(
            Region(name.capitalize(), 3 if name == struck else 0, ", ".join(filter(None, notes)))
        )
    return Body(regions)


def explain(swing: Swing, made: Attack, *more: Step) -> View:
    """The verdict on an attack, and why."""
    blow = made.blow
    dice = [shown(made.mine, "Attacker"), shown(made.theirs, "Defender")]
    steps = contest_steps(made.mine, made.theirs, "combat#attack")
    if cost := rules.armour_cost(len(swing.armour)):
        steps.insert(0, Step(f"Armour costs the defender {cost} spd.", "combat#armour", house=True))
    if blow:
        dice.append(Faces([Face(blow.face, f"d{FACES}")], "Location"))
        steps += _blow_steps(swing, blow)
    if not blow or not blow.location:
        return [Verdict("Miss", "bad"), Row(dice), Steps(steps)]
    dice.append(Faces([Face(blow.rolled, f"d{rules.DAMAGE_DIE[swing.weapon]}")], "Damage"))
    effect = f"Suggested effect: {blow.effect}." if blow.effect else ""
    verdict = Verdict(
        f"{blow.damage} to the {blow.location.name}", "good" if blow.has_effect else "plain", effect
    )
    return [
        verdict,
        Row(dice),
        diagram(swing.shape, swing.armour, blow.location.name, swing.aim),
        Steps([*steps, *more]),
    ]


def _blow_steps(swing: Swing, blow: Blow) -> Iterator[Step]:
    if swing.aim:
        inside = "inside" if swing.aim.aimed.holds(blow.face) else "outside"
        yield Step(
            f"A roll of {blow.face} is {inside} the aimed {faces_of(swing.aim.aimed)}.",
            "combat#aiming",
        )
    if not blow.location:
        return
    name, effect = blow.location.name, blow.location.effect
    yield Step(f"A roll of {blow.face} hits the {name}.", "combat#hit-location")
    least = " (at least 1)" if swing.readings.aimed_minimum else ""
    changes = [
        f"{signed(swing.strength)} for str" if swing.readings.strength_damage else "",
        f"−{rules.AIMING_PENALTY} for aiming{least}" if swing.aim else "",
        f"−{rules.ARMOUR} for armour" if name in swing.armour else "",
    ]
    working = "".join(f", {change}" for change in changes if change)
    yield Step(f"The weapon rolls {blow.rolled}{working}: {blow.damage} damage.", "combat#weapons")
    if not blow.has_effect:
        yield Step("No damage, so no effect.", "combat#effects")
    elif effect == "trip":
        yield Step(
            f"They trip unless they pass a spd check against {rules.TRIP_DIFFICULTY}.",
            "combat#effects",
            house=True,
        )
    elif effect:
        yield Step(
            f"If it fits the scene: {effect}.",
            "combat#effects",
            house=(name, effect) not in AUTHORS_EFFECTS,
        )
