"""Turns what a macro says of some rules into a sweep, or into one figure for a sentence."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules_engine import Die, Distribution, RulesError, quoted, require, unknown
from rules_engine.dice.notation.syntax import Term
from rules_engine.rules.formulas.measures import has_numbers
from rules_engine.rules.formulas.syntax import holders
from rules_engine.rules.model import Rule
from rules_engine.rules.odds.chances import RuleOdds, rule_odds
from rules_engine.rules.sweeps import Sweep, sweep, sweepable, versions_of, with_and_without
from rules_engine.rules.sweeps.versions import Version, input_name
from rules_engine.words import slug

Named = Sequence[tuple[str, Rule]]
# A macro's further arguments: `over`, `then`, `compare`, and inputs, which may be under `ask`.
Settings = Mapping[str, Any]

_SEVERAL = re.compile(r"[0-9] *(?:\.\.|[-–]|to|, )|[0-9]\+$")


def sweep_of(rules: Named, settings: Settings) -> Sweep:
    """The sweep of the input `over`, or else of the first that is not held at one value."""
    rest = dict(settings)
    over, compared = rest.pop("over", None), _names(rest.pop("compare", ()))
    asks = {name: ask for _, rule in rules for name, ask in sweepable(rule).items()}
    numbers = [name for name, ask in asks.items() if ask.kind == "number"]
    values, then = _inputs(rest)
    spans = {n: span for n in numbers if n in values and (span := _span(values[n]))}
    if over is None:
        over = next(iter([*spans, *(name for name in asks if name not in values)]), "")
    over = input_name(str(over or ""))
    for name in spans.keys() - {over}:
        raise RulesError(
            f"Only the input that is swept takes a range. Give {quoted(name)} one value."
        )
    versions = versions_of(rules, {n: v for n, v in values.items() if n not in spans}, then)
    if compared:
        require(len(rules) == 1, "Compare two rules, or one with compare=, but not both.")
        versions = with_and_without(versions[0], compared)
    return sweep(versions, over, spans.get(over, "")).checked()


def chance_of(rule: Rule, names: Sequence[str], settings: Settings) -> Fraction:
    """The chance of any of some outcomes, of one `also`, or that one follow-up is allowed."""
    version = _version(rule, settings)
    offered = [name for name in rule.follow_ups if slug(name) in map(slug, names)]
    verdicts = {slug(each.verdict) for each in (*rule.outcomes, *rule.also)}
    offered = [name for name in offered if slug(name) not in verdicts]
    odds = _odds(version._replace(then=[*version.then, *offered]))
    known = {
        **dict.fromkeys(rule.follow_ups, Fraction()),
        **odds.taken,
        **odds.also,
        **odds.outcomes,
    }
    chosen = {_among(name, known, "outcome") for name in names}
    says = f"Say what it is the chance of, such as {quoted(next(iter(odds.outcomes), 'Hit'))}."
    require(chosen, says)
    is_sum = len(chosen) == 1 or chosen <= odds.outcomes.keys()
    require(is_sum, "Only outcomes can be added up, since they never come together.")
    return sum((known[name] for name in chosen), Fraction())


def totals_of(rule: Rule, names: Sequence[str], settings: Settings) -> Distribution:
    """The odds of a line. With none named, it is the one that is shown, or else the result."""
    require(len(names) <= 1 and rule.lines, "Name one of the rule's lines.")
    usual = rule.show[0] if len(rule.show) == 1 else rule.result
    line = _among(names[0], rule.lines, "line") if names else usual
    own = holders(rule.lines[line].formula.root)
    dice = [each.die for each in own if isinstance(each, Term) and isinstance(each.die, Die)]
    require(
        all(map(has_numbers, dice)), f"{quoted(line)} has only symbols. Name a line that counts."
    )
    version = _version(rule, settings)
    only = replace(version.rule, show=[line], outcomes=(), also=())
    return _odds(version._replace(rule=only)).shown[line]


def _version(rule: Rule, settings: Settings) -> Version:
    return versions_of([("", rule)], *_inputs(settings))[0]


def _odds(version: Version) -> RuleOdds:
    return rule_odds(version.rule, version.given(), version.then)


def _inputs(settings: Settings) -> tuple[dict[str, Any], list[str]]:
    rest = dict(settings)
    then, asked = _names(rest.pop("then", ())), dict(rest.pop("ask", {}))
    return {input_name(name): value for name, value in (rest | asked).items()}, then


def _names(given: str | Sequence[str]) -> list[str]:
    return [*map(str, filter(None, [given] if isinstance(given, str) else given))]


def _span(value: object) -> str:
    """An input's value as a range, if it is one: `[0, 3]`, `range(4)`, `[1, 5, 9]` or `"0-3"`."""
    if isinstance(value, range) and value and value.step == 1:
        value = [value[0], value[-1]]
    if isinstance(value, list | tuple) and len(value) == 2:
        return f"{value[0]}..{value[1]}"
    if isinstance(value, list | tuple | range):
        return ", ".join(map(str, value))
    return value if isinstance(value, str) and _SEVERAL.search(value) else ""


def _among(name: str, known: Mapping[str, object], kind: str) -> str:
    """The known name that another stands for, whatever its capitals and stops."""
    alike = (each for each in known if slug(name) and slug(each) == slug(name))
    if (found := name if name in known else next(alike, None)) is None:
        raise unknown(kind, name, known)
    return found
