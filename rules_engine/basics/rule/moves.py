"""Writes a move, or the bare dice of one of a book's phrases, as the preset of a rule."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules_engine import RulesError
from rules_engine.basics.rule.form import rule_in
from rules_engine.errors import quoted, require
from rules_engine.rules.checks import check_rule
from rules_engine.rules.portable import preset_of
from rules_engine.rules.reading import Setting, read_rule


def move_preset(
    title: object, dice: object, outcomes: object, inputs: object = None
) -> dict[str, Any]:
    """The preset of a move, whose inputs are given as `[lowest, highest, start]`."""
    inputs = inputs or {}
    if not (isinstance(outcomes, Mapping) and outcomes and isinstance(inputs, Mapping)):
        raise RulesError('A move needs outcomes, such as {"6-": "Miss", "7+": "Hit"}.')
    asks = {str(name): _ask(str(name), bounds) for name, bounds in inputs.items()}
    words = {str(band): str(text) for band, text in outcomes.items()}
    return _plain(title=str(title), ask=asks, dice=str(dice), outcomes=words)


def check_move(preset: Mapping[str, Any]) -> None:
    """Refuse a move with an unused input, or whose ranges leave a total out or give it twice."""
    rule = rule_in(preset)
    used = {name for line in rule.lines.values() for name in line.formula.names}
    for ask in rule.asks.values():
        says = f"The input {quoted(ask.label)} is not in {quoted(rule.data['dice'])}."
        require(ask.name in used, says)
    for finding in check_rule(rule, is_plain=True):
        raise RulesError(finding.says)


def bare_preset(title: str, dice: str) -> dict[str, Any]:
    """The preset of some dice that borrow a character's values, and have no outcomes."""
    return _plain(title=title, dice=dice)


def fitted(preset: Mapping[str, Any], setting: Setting) -> dict[str, Any]:
    """Either of those, with what it needs to know of the book's sheets."""
    return preset_of(read_rule(preset["rule"], replace(setting, is_plain=True)))


def _plain(**data: object) -> dict[str, Any]:
    return {"rule": {key: value for key, value in data.items() if value}, "plain": True}


def _ask(name: str, bounds: Any) -> dict[str, int]:
    require(
        re.fullmatch(r"[^\W\d]\w+", name),
        f"Rename the input {quoted(name)}: use one word of two letters or more, unlike dice.",
    )
    if not (isinstance(bounds, list | tuple) and len(bounds) in (2, 3)) or (
        any(type(each) is not int for each in bounds) or not bounds[0] <= bounds[-1] <= bounds[1]
    ):
        raise RulesError(f"Give {quoted(name)} as [lowest, highest] or [lowest, highest, start].")
    return dict(zip(("min", "max", "default"), bounds, strict=False))
