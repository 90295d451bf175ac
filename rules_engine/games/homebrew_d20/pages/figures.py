"""The numbers and tables that Homebrew d20's pages print."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from rules_engine import odds
from rules_engine.games.homebrew_d20.play.explain import BENEFITS
from rules_engine.games.homebrew_d20.rules import acting
from rules_engine.games.homebrew_d20.rules.acting import IDEAL_BONUS, TARGETS, Attempt, Deed
from rules_engine.games.homebrew_d20.rules.characters import (
    MAJOR,
    MOST_LUCK,
    STARTING_LUCK,
    BodyPart,
    Character,
    Form,
    Ideal,
)
from rules_engine.games.homebrew_d20.rules.damage import hit, hits_to_knock_out, open_to_harm
from rules_engine.games.homebrew_d20.rules.healing import levels_healed
from rules_engine.games.homebrew_d20.rulings import D20Rulings
from rules_engine.views import Table, Value, chance_cell
from rules_engine.words import decimal


def succeeds(target: int, bonus: int = 0, disabled: bool = False, luck: bool = False) -> Fraction:
    """The chance that an action succeeds."""
    return acting.chance(Attempt(target, bonus, disabled), luck=luck)


def numbers() -> dict[str, int]:
    """The numbers in the rules, for sentences."""
    targets = {name.lower(): target for name, target in TARGETS.items()}
    return targets | {
        "luck": STARTING_LUCK,
        "most_luck": MOST_LUCK,
        "shield": D20Rulings().shield_hits,
    }


def ideals() -> Table:
    """The three ideals."""
    return _benefits("The three ideals", "Ideal", Ideal)


def forms() -> Table:
    """The three forms."""
    return _benefits("The three forms", "Form", Form)


def _benefits(caption: str, kind: str, options: Iterable[Ideal | Form]) -> Table:
    rows = [[each.value, BENEFITS[each]] for each in options]
    return Table(caption, [kind, "Gives"], rows, catalogue=True)


def appendix() -> Table:
    """The draft's own table, with its working."""
    rows: list[list[Value]] = []
    for name, target in TARGETS.items():
        win, lucky = succeeds(target), succeeds(target, luck=True)
        working = f"{decimal(win)} + {decimal(1 - win)} × {decimal(win)}"
        rows.append([f"{name} {target}", chance_cell(win, 2), chance_cell(lucky, 2), working])
    return Table(
        "One roll, and a roll with luck", ["Target", "Plain", "With luck", "Working"], rows
    )


def all_odds() -> Table:
    """The draft's table, extended to the ideal's bonus and to disabled parts."""
    cases = [(False, False), (False, True), (True, False), (True, True)]
    rows: list[list[Value]] = [
        [
            f"{name} {target}{f', +{bonus}' if bonus else ''}",
            *(chance_cell(succeeds(target, bonus, *case), 2) for case in cases),
        ]
        for name, target in TARGETS.items()
        for bonus in (0, IDEAL_BONUS)
    ]
    return Table(
        "Chance of success", ["Target", "Plain", "With luck", "Disabled", "Disabled, luck"], rows
    )


def reroll_or_advantage() -> Table:
    """What a point of luck buys, spent after a failure or before the roll."""
    rows: list[list[Value]] = []
    for name, target in TARGETS.items():
        win, reroll = succeeds(target), succeeds(target, luck=True)
        advantage = odds(f"1d20>={target} adv").exactly(1)
        cost, value = 1 - win, (reroll - win) / (1 - win) / (advantage - win)
        rows.append(
            [
                name,
                chance_cell(reroll, 2),
                chance_cell(advantage, 2),
                float(cost),
                f"{decimal(value)}×",
            ]
        )
    heads = ["Target", "Reroll", "Advantage", "Luck per reroll", "Value for luck"]
    return Table("A reroll against bought advantage", heads, rows)


def healing_levels() -> Table:
    """The levels that one success heals."""
    rows: list[list[Value]] = [
        [
            form.value,
            *(levels_healed(form, ally=ally, bonus_on_self=False) for ally in (False, True)),
        ]
        for form in Form
    ]
    return Table("Levels healed", ["Patient", "By themselves", "By an ally"], rows)


@cache
def attacks_survived(character: Character, target: int, arms_first: bool) -> Fraction:
    """The average attacks that it takes to knock out someone who defends with their arms."""
    if character.knocked_out:
        return Fraction(0)
    parts = open_to_harm(character, MAJOR)
    if arms_first:
        parts = [
            next(part for part in (BodyPart.SHIELD, BodyPart.ARMS, BodyPart.CORE) if part in parts)
        ]
    fails = 1 - acting.chance(acting.attempt(character, Deed.DEFEND, BodyPart.ARMS, target))
    onward = [attacks_survived(hit(character, part, MAJOR), target, arms_first) for part in parts]
    return 1 / fails + sum(onward, Fraction(0)) / len(onward)


def lasting(target: int = acting.MEDIUM) -> Table:
    """How long each form lasts."""
    rows: list[list[Value]] = []
    for form in Form:
        character = Character(form.value, Ideal.ATTACKER, form)
        fewest, most = hits_to_knock_out(character, MAJOR)
        averages = (
            round(float(attacks_survived(character, target, cruel)), 1) for cruel in (True, False)
        )
        rows.append([form.value, f"{fewest} to {most}", *averages])
    return Table(
        "How long each form lasts",
        ["Form", "Hits", "Attacks, cruel GM", "Attacks, random GM"],
        rows,
    )


FIGURES = (
    succeeds,
    ideals,
    forms,
    appendix,
    all_odds,
    reroll_or_advantage,
    healing_levels,
    lasting,
    numbers,
)
