"""The numbers and tables that Alpha 2.0's pages print."""

from fractions import Fraction

from rules_engine import turns_to_finish
from rules_engine.games.alpha.play.forms import HUMAN_PLACES
from rules_engine.games.alpha.rules import magic
from rules_engine.games.alpha.rules.attack import (
    AIMING_PENALTY,
    ARMOUR,
    DAMAGE_DIE,
    TRIP_DIFFICULTY,
    Swing,
    Weapon,
    armour_cost,
)
from rules_engine.games.alpha.rules.attack_odds import (
    blow_chance,
    damage_odds,
    effect_chance,
    win_chance,
)
from rules_engine.games.alpha.rules.attributes import (
    HIGHEST,
    LOWEST,
    SAMPLE_SPREAD,
    STARTING_SPREAD,
    Attribute,
)
from rules_engine.games.alpha.rules.bodies import AUTHORS_EFFECTS, faces_of
from rules_engine.games.alpha.rules.characters import (
    BASE_HIT_POINTS,
    MOST_TRAITS,
    SKILL_BONUS,
    SKILLS,
    TRAITS,
    Character,
)
from rules_engine.games.alpha.rules.checks import EASIEST, HARDEST, check_chance, contest_chance
from rules_engine.views import Cell, Facts, Table, Value
from rules_engine.words import listed, sentence, signed

_SHAPE = Swing().shape
_HEAD = _SHAPE[-1]
# The draft gives the aimed faces of these two only.
_AIMED_IN_DRAFT = ("head", "legs")
_BY_DIE = {f"d{sides}": weapon for weapon, sides in DAMAGE_DIE.items()}


def numbers() -> dict[str, str | int]:
    """The numbers in the rules, for sentences."""
    return {
        "spread": listed(map(signed, STARTING_SPREAD)),
        "highest": signed(HIGHEST),
        "lowest": signed(LOWEST),
        "hit_points": BASE_HIT_POINTS,
        "traits": MOST_TRAITS,
        "skill": signed(SKILL_BONUS),
        "easiest": EASIEST,
        "hardest": HARDEST,
        "aiming": AIMING_PENALTY,
        "armour": ARMOUR,
        "armour_cost": armour_cost(2),
        "trip": TRIP_DIFFICULTY,
    }


def sample_character() -> Facts:
    """The draft's sample character."""
    scores = {each.value: signed(SAMPLE_SPREAD[each.place]) for each in Attribute}
    return Facts({**scores, "hp": Character("Sample", SAMPLE_SPREAD).hit_points})


def traits() -> Table:
    """The draft's sample traits."""
    return Table(
        "Sample traits",
        ["Trait", "Once a day, you can"],
        [[t.name, t.daily] for t in TRAITS],
        catalogue=True,
    )


def skills() -> Table:
    """The draft's sample skills."""
    rows: list[list[Value]] = [
        [
            s.name,
            s.does,
            Cell(f"{s.needs.value} {signed(s.at_least)}", ours=True) if s.needs else "–",
        ]
        for s in SKILLS
    ]
    return Table("Sample skills", ["Skill", "Lets you", "Needs"], rows, catalogue=True)


def spell_prices() -> Table:
    """Our sample prices."""
    return Table(
        "Sample costs",
        ["Spell", "Cost"],
        [[name, Cell(str(cost), cost, ours=True)] for name, cost in magic.SAMPLE_PRICES.items()],
    )


def checks(advantage: bool = False) -> Table:
    """The chance of a check, by modifier and difficulty."""
    difficulties = range(EASIEST, HARDEST + 1)
    rows: list[list[Value]] = [
        [signed(m), *(check_chance(m, d, advantage) for d in difficulties)]
        for m in range(-2, HIGHEST + 1)
    ]
    return Table(
        "Checks with advantage, by difficulty" if advantage else "Checks, by difficulty",
        ["Score", *map(str, difficulties)],
        rows,
    )


def contests() -> Table:
    """The chance of a contest, by the attacker's lead."""
    rows: list[list[Value]] = [
        [signed(lead), contest_chance(lead), contest_chance(lead, True)] for lead in range(-5, 7)
    ]
    return Table("Winning a contest", ["Your lead", "Plain", "With advantage"], rows)


def locations() -> Table:
    """The hit-location table, aimed and unaimed."""
    rows: list[list[Value]] = [
        [
            sentence(each.name),
            faces_of(each.band),
            effect_chance(Swing(), each),
            Cell(faces_of(each.aimed), ours=each.name not in _AIMED_IN_DRAFT),
            Cell(each.effect, ours=(each.name, each.effect) not in AUTHORS_EFFECTS),
        ]
        for each in reversed(_SHAPE)
    ]
    return Table("Hit locations", ["Place", "d20", "Chance", "Aimed", "Effect"], rows)


def weapons() -> Table:
    """Damage by class of weapon."""
    covered = frozenset(HUMAN_PLACES)
    rows: list[list[Value]] = []
    for weapon in Weapon:
        swings = (
            Swing(weapon=weapon),
            Swing(weapon=weapon, aim=_HEAD),
            Swing(weapon=weapon, armour=covered),
        )
        rows.append(
            [
                sentence(weapon.value),
                f"d{DAMAGE_DIE[weapon]}",
                *(float(damage_odds(s, landed=True).mean) for s in swings),
            ]
        )
    return Table(
        "Average damage of a hit",
        ["Weapon", "Die", "Plain", "Aimed", "On armour (house rule)"],
        rows,
    )


def to_fell(weapon: Weapon, lead: int = 0, *, landed: bool = False) -> Fraction:
    """The average number of attacks, or of hits, that take all of an average foe's hit points."""
    odds = damage_odds(Swing(strength=lead, weapon=weapon), landed=landed)
    return turns_to_finish(lambda _: odds, BASE_HIT_POINTS)


def felling() -> Table:
    """How long it takes to fell an average foe."""
    leads = (-2, 0, 2)
    rows: list[list[Value]] = [
        [
            die,
            float(to_fell(weapon, landed=True)),
            *(round(float(to_fell(weapon, lead)), 1) for lead in leads),
        ]
        for die, weapon in _BY_DIE.items()
    ]
    heads = ["Die", "Hits", *(f"Attacks at {signed(lead)}" for lead in leads)]
    return Table(f"Taking {BASE_HIT_POINTS} hit points, by str less spd", heads, rows)


def aiming() -> Table:
    """Whether aiming at the head pays, for each blow that lands."""
    rows: list[list[Value]] = [
        [
            f"{die}, {'aimed' if aim else 'unaimed'}",
            effect_chance(swing, _HEAD),
            blow_chance(swing, lambda blow: blow.damage and blow.location == _HEAD),
            float(damage_odds(swing, landed=True).mean),
        ]
        for die, weapon in _BY_DIE.items()
        for aim in (None, _HEAD)
        for swing in [Swing(weapon=weapon, aim=aim)]
    ]
    return Table(
        "Aiming at the head, for each blow that lands",
        ["Blow", "Dazes", "Hurts the head", "Average damage"],
        rows,
    )


def armour() -> Table:
    """What armour saves and what it costs, against an average attacker."""
    order = ("torso", "arms", "legs", "head", "neck")
    rows: list[list[Value]] = []
    for count in range(len(order) + 1):
        swings = [
            Swing(weapon=weapon, armour=frozenset(order[:count])) for weapon in _BY_DIE.values()
        ]
        name = f"+ {order[count - 1]}" if count else "None"
        cost = Cell(signed(-armour_cost(count)), -count, ours=bool(count))
        rows.append(
            [
                name,
                cost,
                win_chance(swings[0]),
                *(float(damage_odds(swing).mean) for swing in swings),
            ]
        )
    return Table(
        "Armour, and the average damage of each attack on it",
        ["Armour", "spd", "Hit", *_BY_DIE],
        rows,
    )


FIGURES = (
    *(check_chance, contest_chance, sample_character, traits, skills, spell_prices),
    *(checks, contests, locations, weapons, felling, aiming, armour, numbers),
)
