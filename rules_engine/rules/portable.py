"""Writes out what a rule takes from a sheet, so that it can be read where there is none."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rules_engine.rules.amounts import exact
from rules_engine.rules.model import Ask, Rule, Setting, Target


def preset_of(rule: Rule) -> dict[str, Any]:
    """The preset of a rule's tool. Under `sheet` is as much of its setting as it uses, if any."""
    preset = {"rule": rule.data, "plain": rule.setting.is_plain, "sheet": _used_setting(rule)}
    return {key: each for key, each in preset.items() if each}


def _used_setting(rule: Rule) -> dict[str, Any]:
    setting, targets = rule.setting, rule.setting.targets or {}
    choices = (setting.choices[name] for name in rule.asks if name in setting.choices)
    changed = {each.name: targets[each.name] for each in rule.all_sets if each.name in targets}
    data = {
        "dice": {name: ask.text for name, ask in rule.dice_asks.items() if name in setting.dice},
        # As pairs, since a script would put an option such as 0 before the others.
        "choices": {ask.name: [ask.label, ask.default, _pairs(ask.options)] for ask in choices},
        "amounts": {
            name: [label, _pairs(coins or {}), is_exact]
            for name, (label, coins, is_exact) in changed.items()
            if coins or is_exact
        },
    }
    return {key: each for key, each in data.items() if each}


def setting_in(data: Mapping[str, Any], *, is_plain: bool = False) -> Setting:
    """The setting under a preset's `sheet`. Any other name is a character's number."""
    choices = {
        name: Ask(name, label, "choice", default=default, options=_amounts(options))
        for name, (label, default, options) in data.get("choices", {}).items()
    }
    targets = {
        name: Target(label, _amounts(coins), is_exact)
        for name, (label, coins, is_exact) in data.get("amounts", {}).items()
    }
    return Setting(None, targets, is_plain, choices, data.get("dice", {}))


def _pairs(amounts: Mapping[str, object]) -> list[list[str | None]]:
    return [[name, None if each is None else str(each)] for name, each in amounts.items()]


def _amounts(pairs: list[list[Any]]) -> dict[str, Any]:
    return {name: each and exact(each) for name, each in pairs}
