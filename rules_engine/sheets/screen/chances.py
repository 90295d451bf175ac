"""Works out the chance that stands beside a roll, as a few figures and what they mean."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from rules_engine.dice.walking.limits import TooBig
from rules_engine.language import remembered, run_on, tr
from rules_engine.rules.formulas.evaluator import Given
from rules_engine.rules.model import Rule
from rules_engine.rules.odds.chances import RuleOdds, rule_odds
from rules_engine.rules.views.brief import in_brief
from rules_engine.rules.views.lines import is_yes_or_no, main_line, own_label
from rules_engine.rules.views.plain import plain_roll
from rules_engine.sheets.by_value import ByValue
from rules_engine.sheets.deeds import Answers, SheetRule
from rules_engine.words import decimal, listed, percent

_MOST_FIGURES = 4
_GOOD = ("good", "great")
# These tell the chance of a good outcome from that of a mixed one.
_MARKS = ("✓", "◐")
# Dice that say more at a glance than their average does, such as 2d6+1.
_PLAIN_DICE = re.compile(r"\d*[^\W\d]\d+([-+−]\d+){0,2}")


# What a group says that its chances are of.
Legend: TypeAlias = tuple[str, ...]


class Chance(NamedTuple):
    """A roll's odds.

    Attributes:
        named: In a few words, such as "Hit 65%" or "1d8+3".
        figures: The least that can be said, under a legend: one percentage, or several in a row.
        legend: What each of those is the chance of.
    """

    named: str = ""
    figures: tuple[str, ...] = ()
    legend: Legend = ()


# Rolls that share a rule and its values share the work, whichever fields they are on.
_CHANCES = ByValue[Chance](1024)


def chance_of(deed: SheetRule, answers: Answers) -> Chance:
    """The chance of a roll. A button that only makes changes has none."""
    rule = deed.rule_for(answers)
    if not rule.lines:
        return Chance()
    values = tuple(item for item in answers.items() if item[0] not in rule.set_borrows)
    return _CHANCES.get((_data(deed), values), lambda: _chance(rule, deed.given(answers)))


@remembered(256)
def _data(deed: SheetRule) -> str:
    """What a rule's odds go by, besides its values. Its options may be those of its sheet."""
    return repr(
        (deed.rule.data, deed.deed.is_plain, [each.options for each in deed.rule.asks.values()])
    )


def _chance(rule: Rule, given: Given) -> Chance:
    plain = None if rule.outcomes else plain_roll(rule, given)
    if plain and _PLAIN_DICE.fullmatch(dice := plain.text.replace(" ", "")):
        return Chance(dice)
    try:
        odds = rule_odds(rule, given)
    except TooBig:
        return Chance()
    if rule.outcomes:
        return _of_outcomes(odds)
    if (name := main_line(rule)) not in odds.shown:
        return Chance(in_brief(rule, given, odds))
    if is_yes_or_no(rule, name):
        label = rule.lines[name].label if len(rule.lines) > 1 else tr("Success")
        return _of_one(label, 1 - odds.shown[name].exactly(0))
    mean = decimal(odds.shown[name].mean, 1)
    if label := own_label(rule.lines[name]):
        return Chance(tr("{dice}, average {mean}", dice=label, mean=mean))
    return Chance(tr("average {mean}", mean=mean))


def _of_outcomes(odds: RuleOdds) -> Chance:
    outcomes, chances = odds.rule.outcomes, odds.outcomes
    if any(each.tone in _GOOD for each in outcomes):
        return _of_toned(odds)
    if len(chances) <= 2:
        # Of two ranges, the later is mostly the one to hope for. Of two conditions, the first.
        wanted = outcomes[-1] if outcomes[-1].bands else outcomes[0]
        return _of_one(wanted.verdict, chances[wanted.verdict])
    if len(chances) > _MOST_FIGURES:
        likeliest = max(chances, key=chances.__getitem__)
        return Chance(_of_one(likeliest, chances[likeliest]).named)
    return _of_several(chances)


def _of_toned(odds: RuleOdds) -> Chance:
    """The chance of any good outcome, and of any one outcome that is a warning."""
    pairs = [*zip(odds.rule.outcomes, odds.each, strict=False)]

    def verdicts(*tones: str) -> list[str]:
        return [*dict.fromkeys(each.verdict for each, _ in pairs if each.tone in tones)]

    name = listed(verdicts(*_GOOD), "or")
    if len(verdicts("good")) == 1 and verdicts("great"):
        # Translators: The name is that of a roll's outcome, as in "Weak hit or better".
        name = tr("{name} or better", name=verdicts("good")[0])
    chance = sum((p for each, p in pairs if each.tone in _GOOD), Fraction())
    if len(mixed := verdicts("warning")) == 1 and verdicts("bad", "plain"):
        both = {name: chance, mixed[0]: odds.outcomes[mixed[0]]}
        figures, legend = (
            tuple(f"{mark} {text}" for mark, text in zip(_MARKS, texts, strict=True))
            for texts in ([percent(each, 0) for each in both.values()], [*both])
        )
        return Chance(_of_several(both).named, figures, legend)
    return _of_one(name, chance)


def _of_several(chances: Mapping[str, Fraction]) -> Chance:
    texts = {name: percent(chance, 0) for name, chance in chances.items()}
    # The legend has the sign, so that four fit beside a rating.
    figures = tuple(re.sub(r"[^\d<>]", "", each) for each in texts.values())
    return Chance(run_on(map(run_on, texts.items()), ", "), figures, _signed(*texts))


def _of_one(name: str, chance: Fraction) -> Chance:
    return Chance(run_on([name, percent(chance, 0)]), (percent(chance, 0),), _signed(name))


def _signed(first: str, *rest: str) -> Legend:
    sign = percent(0, 0).replace(decimal(0), "").strip()
    return (f"{sign} {first}", *rest)
