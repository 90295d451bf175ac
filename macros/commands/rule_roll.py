"""`rollbook roll` for a rule: what a player sees, with the follow-ups that they may take."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

from macros.commands.rule_files import read_rules
from macros.commands.rule_odds import odds_data
from rules_engine import RulesError, require
from rules_engine.dice.named import NamedDie, written
from rules_engine.rules import amounts
from rules_engine.rules.formulas.throws import Throw
from rules_engine.rules.odds.chances import follow_up_odds
from rules_engine.rules.play import Play, play
from rules_engine.rules.views import follow_up_stakes, play_view
from rules_engine.tools.tool import dice_for, finish
from rules_engine.views.part import as_text


def roll_rule(arguments: Namespace) -> int:
    """Roll a rule, and take each follow-up that was named if the dice allow it."""
    files, versions = read_rules(arguments.values, arguments.then)
    require(len(files) == 1, "Roll one rule at a time.")
    file, version = files[0], versions[0]
    given, dice = version.given(), dice_for(arguments.faces, arguments.seed)
    with file.blamed(version):
        plays = [play(version.rule, given, dice)]
        for name in version.then:
            if version.rule.follow_ups[name] in plays[-1].allowed:
                plays.append(plays[-1].then(name, dice))
            else:
                print(f"These dice do not allow {name}.", file=sys.stderr)
    finish(dice)
    last = plays[-1]
    if arguments.json:
        print(json.dumps(_as_data(last)))
    else:
        print("\n\n".join(filter(None, [*map(_as_text, plays), "\n".join(_what_next(last))])))
    if file.rule.outcomes and not last.outcome:
        print(file.problem(("outcomes",), "No outcome covers this roll."), file=sys.stderr)
    return 0


def _as_text(roll: Play) -> str:
    heading = f"Then {roll.taken[-1].name}:\n" if roll.taken else ""
    return heading + as_text(play_view(roll))


def _what_next(roll: Play) -> Iterator[str]:
    labels = {change.name: change.label for change in roll.rule.all_sets}
    for name, value in roll.changes.items():
        yield f"{labels[name]} becomes {amounts.written(value)}."
    if roll.allowed:
        yield "You may then (--then NAME):"
    for each in roll.allowed:
        yield ": ".join(filter(None, [f"- {each.name}", follow_up_stakes(roll, each.name)]))


def _as_data(roll: Play) -> dict[str, object]:
    outcome = roll.outcome
    headline, detail = roll.said(outcome) if outcome else (None, None)
    return {
        "outcome": outcome.verdict if outcome else None,
        "headline": headline,
        "detail": detail,
        "also": [each.verdict for each in roll.also],
        "totals": roll.totals,
        "dice": [die for throw in roll.throws for die in _dice_of(throw)],
        "changes": {name: str(value) for name, value in roll.changes.items()},
        "taken": [each.name for each in roll.taken],
        "then": {each.name: _odds_of(roll, each.name) for each in roll.allowed},
    }


def _dice_of(throw: Throw) -> Iterator[dict[str, object]]:
    kind = throw.dice.die
    for die in throw.shown:
        face = written(kind, die.face) if isinstance(kind, NamedDie) else die.face
        yield {"line": throw.place.line, "die": die.die, "face": face, "dropped": die.dropped}


def _odds_of(roll: Play, name: str) -> dict[str, object] | None:
    with suppress(RulesError):
        return odds_data(follow_up_odds(roll, name))
    return None
