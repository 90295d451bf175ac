"""Reads a whole rule, part by part."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules_engine.errors import unknown
from rules_engine.rules.formulas.evaluator import Given
from rules_engine.rules.formulas.syntax import LineName
from rules_engine.rules.model import DiceAsk, Rule, Setting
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
    asks = dict(rule.dice_asks)
    for name, text in texts.items():
        if name not in asks:
            raise unknown("input", name, asks)
        asks[name] = asks[name]._replace(text=text.strip() or "0")
    return rule if asks == rule.dice_asks else _read_again(rule, *asks.values())


def with_values(rule: Rule, values: Mapping[str, object]) -> tuple[Rule, Given]:
    """A rule with the dice among some values, and the rest of those as its roll takes them.

    A number may be past its input's bounds, as a character's own may be.
    """
    dice = {name: str(each) for name, each in values.items() if name in rule.dice_asks}
    rest = {name: each for name, each in values.items() if name not in dice}
    return with_dice(rule, dice), rule.given(rest, is_bounded=False)


@lru_cache(maxsize=256)
def _read_again(rule: Rule, *asks: DiceAsk) -> Rule:
    again = _read(rule.data, rule.setting, {ask.name: ask.read(ask.text) for ask in asks})
    # Its inputs may have been given other labels or bounds since it was read.
    return replace(again, asks=rule.asks, dice_asks={ask.name: ask for ask in asks})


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
