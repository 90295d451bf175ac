"""`rollbook odds` for rules: the odds of one, a sweep of an input, or a comparison."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping
from fractions import Fraction

from macros.commands.rule_files import RuleFile, read_rules
from rules_engine import RulesError, require
from rules_engine.rules.odds.chances import RuleOdds, rule_odds
from rules_engine.rules.sweeps import (
    Sweep,
    Version,
    sweep,
    sweep_csv,
    sweep_table,
    with_and_without,
)
from rules_engine.rules.sweeps.remarks import held_values, refusals
from rules_engine.rules.views import odds_view
from rules_engine.views import Note
from rules_engine.views.part import as_text
from rules_engine.words import percent


def print_odds(arguments: Namespace) -> int:
    """Print a rule's odds, and then anything that is wrong with it."""
    over, _, span = arguments.over.partition("=")
    files, versions = read_rules(arguments.values, arguments.then, over)
    require(not (arguments.json and arguments.csv), "Choose one of --json and --csv.")
    if arguments.compare:
        require(len(versions) == 1, "Compare two rules, or one with --compare, but not both.")
        versions = with_and_without(versions[0], arguments.compare)
    if over or len(versions) > 1 or arguments.csv:
        _print_sweep(sweep(versions, over, span).checked(), arguments)
    else:
        _print_one(files[0], versions[0], arguments.json)
    for file in files:
        file.warn()
    return 0


def odds_data(odds: RuleOdds) -> dict[str, object]:
    """Odds as exact fractions in text. What cannot happen is left out."""

    def written(chances: Mapping[str, Fraction]) -> dict[str, str]:
        return {name: str(chance) for name, chance in chances.items() if chance}

    # A line goes by its name as the author spelt it.
    spelt = {name: [name, *line.route[1:]][-1] for name, line in odds.rule.lines.items()}
    means = {spelt[name]: str(totals.mean) for name, totals in odds.shown.items()}
    data = {"outcomes": written(odds.outcomes), "also": written(odds.also), "means": means}
    cut_off = {"open_ended": True} if odds.open_ended else {}
    return {**data, **written({"uncovered": odds.uncovered}), **cut_off}


def _print_one(file: RuleFile, version: Version, as_json: bool) -> None:
    given = version.given()
    with file.blamed(version):
        odds = rule_odds(version.rule, given, version.then)
    if as_json:
        print(json.dumps(odds_data(odds)))
    else:
        heading = " ".join([f"{version.name}.", held_values(version)]).strip()
        print(as_text([Note(heading), *odds_view(version.rule, given, odds)]))
    if odds.uncovered:
        says = f"No outcome covers {percent(odds.uncovered)} of these rolls."
        print(file.problem(("outcomes",), says), file=sys.stderr)


def _print_sweep(found: Sweep, arguments: Namespace) -> None:
    if arguments.json:
        print(json.dumps([*_points(found)]))
    elif arguments.csv:
        print(sweep_csv(found).replace("\r\n", "\n"), end="")
        for note in refusals(found):
            print(note.says, file=sys.stderr)
    else:
        print(sweep_table(found).text())


def _points(found: Sweep) -> Iterator[dict[str, object]]:
    axis = found.axis
    for place, results in enumerate(found.results):
        swept = {axis.ask.name: axis.values[place]} if axis else {}
        ask = {name: str(n) if isinstance(n, Fraction) else n for name, n in swept.items()}
        for version, result in zip(found.versions, results, strict=True):
            data = {"refused": str(result)} if isinstance(result, RulesError) else odds_data(result)
            yield {"ask": ask, **({"version": version.name} if found.compares else {}), **data}
