"""Shows an exchange's odds, and explains one that has been rolled."""

from collections.abc import Iterator, Sequence

from rules_engine import Draw
from rules_engine.games.new_combat.rules import damage
from rules_engine.games.new_combat.rules.attacks import RIPOSTE, attacks_of, why_no_attack
from rules_engine.games.new_combat.rules.defences import DEFENCES, Guard, why_no_defence
from rules_engine.games.new_combat.rules.exchange import STOPPED_BY, Exchange, Outcome, exchange
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.stance import Stance, stamina_text
from rules_engine.views import (
    Bars,
    Cell,
    Faces,
    Facts,
    Note,
    Step,
    Steps,
    Table,
    Value,
    Verdict,
    View,
)
from rules_engine.words import decimal, percent, sentence

D100_HINT = "Type a d100 for each step. It succeeds at or under its chance."


def odds_view(clash: Exchange) -> View:
    """The chance of each outcome, the expected damage and the stamina."""
    chances = {_headline(clash, outcome): chance for outcome, chance in clash.odds.items()}
    facts = {
        "Expected damage": decimal(clash.expected_damage),
        "Attacker pays": stamina_text(clash.attack_cost),
        "Defender pays": stamina_text(clash.defence_cost),
    }
    return [Bars("Odds before the roll", chances), Facts(facts)]


def _headline(clash: Exchange, outcome: Outcome) -> str:
    if outcome is Outcome.COUNTER_WOUND:
        return f"Countered for {clash.counter_damage}"
    return (
        f"{outcome.value} for {clash.damage(outcome)}" if clash.damage(outcome) else outcome.value
    )


def grid(attacker: Stance, defender: Stance, tight: bool, house: HouseNumbers) -> View:
    """Every attack against every defence, with the best replies marked."""
    attacks = [
        each for each in attacks_of(attacker.weapon) if not why_no_attack(attacker, each, tight)
    ]
    legal = [each for each in DEFENCES.values() if not why_no_defence(defender, each)]
    clashes = {d: [exchange(attacker, a, defender, d, house) for a in attacks] for d in legal}
    rows: dict[str, list[Value]] = {
        d.name: [Cell(stamina_text(clashes[d][0].defence_cost), 0)] for d in legal
    }
    for column in zip(*clashes.values(), strict=True):
        undefended = column[0].expected_damage
        best = min(column, key=lambda each: (each.expected_damage, each.defence_cost))
        thrifty = max(
            column, key=lambda each: (undefended - each.expected_damage) / max(each.defence_cost, 1)
        )
        for clash in column:
            marks = ("★" if clash is best else "") + ("◆" if clash is thrifty else "")
            shown = f"{marks} {decimal(clash.expected_damage)}".strip()
            rows[clash.defence.name].append(
                Cell(shown, float(clash.expected_damage), tone="good" if marks else "plain")
            )
    heads = ["Defence", "Cost", *(each.brief for each in attacks)]
    barred = {why_no_defence(defender, each) for each in DEFENCES.values()}
    barred |= {why_no_attack(attacker, each, tight) for each in attacks_of(attacker.weapon)}
    return [
        Table("Expected damage", heads, [[name, *cells] for name, cells in rows.items()]),
        Note(
            " ".join(
                ["★ takes the least damage. ◆ saves the most for its stamina.", *sorted(barred)]
            )
        ),
    ]


def explain(
    clash: Exchange,
    outcome: Outcome,
    stances: tuple[Stance, Stance],
    draws: Sequence[Draw],
    house: HouseNumbers,
    *more: Step,
    who: str = "",
) -> View:
    """The verdict on an exchange, its dice and its steps."""
    detail = f"{who}{clash.attack.name.lower()} against {clash.defence.name.lower()}"
    verdict = Verdict(
        _headline(clash, outcome), "good" if outcome is Outcome.HIT else "plain", sentence(detail)
    )
    return [
        verdict,
        Faces.drawn(draws),
        Steps([*_rolls(clash, outcome), *_effects(clash, outcome, *stances, house), *more]),
    ]


def _rolls(clash: Exchange, outcome: Outcome) -> Iterator[Step]:
    if clash.attack is RIPOSTE:
        yield Step("A riposte meets no defence.", "attacks#riposte", house=True)
    aim = "misses" if outcome is Outcome.MISSED else "is on target"
    yield Step(
        f"The attack {aim} ({percent(clash.on_target)} to hit).",
        "exchange#order-of-play",
        house=True,
    )
    for guard, chance in clash.guards if outcome is not Outcome.MISSED else ():
        works = STOPPED_BY[guard] is outcome or (
            guard is Guard.COUNTER and outcome is Outcome.COUNTER_WOUND
        )
        result = "works" if works else "fails" if chance else "cannot stop this"
        yield Step(
            f"The {guard.value} {result} ({percent(chance)}).",
            f"defences#{guard.value}",
            house=True,
        )
        if works:
            break


def _effects(
    clash: Exchange, outcome: Outcome, attacker: Stance, defender: Stance, house: HouseNumbers
) -> Iterator[Step]:
    if outcome is Outcome.HIT:
        edge = damage.best_edge(attacker, clash.attack, defender.armour, house)
        sum_ = (
            f"{decimal(edge.nominal)} × {decimal(damage.force(attacker, clash.attack, house), 3)}"
        )
        yield Step(
            f"It {edge.verb}: {sum_}, less {percent(edge.resisted)} for armour, is "
            f"{clash.hit_damage}.",
            "attacks#damage",
            house=True,
        )
    elif outcome is Outcome.BLOCKED:
        yield Step(f"Only blunt force gets through: {clash.blocked_damage}.", "defences#block")
    elif outcome is Outcome.PARRIED:
        yield Step("The defender may riposte next turn.", "attacks#riposte")
    elif outcome is Outcome.COUNTER_WOUND:
        yield Step(
            f"The counter wounds the attacker for {clash.counter_damage}.",
            "defences#counter",
            house=True,
        )
    if levels := clash.disadvantage(outcome):
        yield Step(
            f"The attacker is at disadvantage {levels} until their next turn.",
            "attacks#disadvantage",
        )


def costs(attack_cost: int, defence_cost: int) -> Step:
    """Say what each side paid."""
    return Step(
        f"The attacker pays {stamina_text(attack_cost)} stamina, and the defender "
        f"{stamina_text(defence_cost)}.",
        "exchange#stamina",
    )
