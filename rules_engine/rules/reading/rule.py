"""Reads a whole rule, part by part."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rules_engine.errors import unknown
from rules_engine.rules.formulas.held_dice import held_dice
from rules_engine.rules.formulas.syntax import LineName
from rules_engine.rules.model import Rule, Setting
from rules_engine.rules.reading.changes import read_sets
from rules_engine.rules.reading.entries import Entry
from rules_engine.rules.reading.follow_ups import read_follow_ups
from rules_engine.rules.reading.inputs import (
    read_asks,
    read_dice,
)
from rules_engine.rules.reading.lines import read_lines, read_shown
from rules_engine.rules.reading.names import Names
from rules_engine.rules.reading.outcomes import MAX_ALSO, MAX_OUTCOMES, read_outcome

_KEYS = ("title", "ask", "faces", "dice", "outcomes", "also", "show", "set", "then")


def read_rule(data: Any, setting: Setting | None = None) -> Rule:
    """Read a rule, or raise a `RuleFault`. Its numbers may be given as text."""
    return _read(data, setting or Setting(), {})


def with_dice(rule: Rule, texts: Mapping[str, str]) -> Rule:
    """A rule with other dice in some of its `dice_asks`."""
    held = {name: ask.text for name, ask in rule.dice_asks.items()}
    for name in texts.keys() - held.keys():
        raise unknown("input", name, held)
    wanted = held | {name: text.strip() or "0" for name, text in texts.items()}
    return rule if wanted == held else _read_again(rule, tuple(wanted.items()))


@lru_cache(maxsize=256)
def _read_again(rule: Rule, held: tuple[tuple[str, str], ...]) -> Rule:
    for _, text in held:
        held_dice(text)
    return _read(rule.data, rule.setting, dict(held))


def _read(data: Any, setting: Setting, held: Mapping[str, str]) -> Rule:
    whole = Entry(data)
    whole.require(whole.has_names, "A rule is names with values, such as “dice: 2d6”.")
    keys = {key: Entry("", (key,)) for key in _KEYS} | whole.settings(_KEYS)
    names = Names(setting, read_asks(keys["ask"]), read_dice(keys["faces"]), held)
    outcomes = keys["outcomes"].named(MAX_OUTCOMES)
    # A check on the total has only two outcomes.
    read_lines(keys["dice"], names, counts=len(outcomes) > 2)
    rule = Rule(
        keys["title"].text(200),
        data,
        names.asks,
        names.lines,
        [read_outcome(each, names) for each in outcomes],
        [read_outcome(each, names) for each in keys["also"].named(MAX_ALSO)],
        read_shown(keys["show"], names),
        read_sets(keys["set"], names),
        read_follow_ups(keys["then"], names),
        names.borrows,
        {name: at for name, at in names.set_borrows.items() if name not in names.borrows},
        frozenset(names.read_terms),
        names.dice_asks,
        setting,
    )
    whole.require(rule.lines or rule.sets or outcomes, "A rule needs “dice”, such as “dice: 2d6”.")
    if rule.lines and not (outcomes or rule.show or rule.also):
        names.require_number(keys["dice"], LineName(rule.result, (), 0))
    return rule
