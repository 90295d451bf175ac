"""Rewrites a rule from a move, a page or a sheet, so that its text needs none of those."""

from __future__ import annotations

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from rules_engine.rules.formulas.parser import without_coins
from rules_engine.rules.model import NAME_IN_TEXT, ROLL, Ask, DiceAsk, Rule


def standing_alone(rule: Rule) -> dict[str, Any]:
    """A rule's data, as a fence in a book with no sheet could have it."""
    data = deepcopy(dict(rule.data))
    _count_coins(rule, data)
    _drop_a_moves_liberties(rule, data)
    if rule.inputs.keys() & {*rule.setting.choices, *rule.setting.dice}:
        key = next((key for key in data if key.lower() == "ask"), "ask")
        own = data.pop(key) if isinstance(data.get(key), Mapping) else {}
        written = {name.lower() for name in own}
        more = {name: _written(ask) for name, ask in rule.inputs.items() if name not in written}
        first = {"title": data["title"]} if "title" in data else {}
        data = first | {key: None} | data | {key: own | more}
    return data


def _count_coins(rule: Rule, data: dict[str, Any]) -> None:
    for change in rule.all_sets:
        if (target := (rule.setting.targets or {}).get(change.name)) and target.coins:
            *route, key = change.route
            changes = data
            for step in route:
                changes = changes[step]
            changes[key] = without_coins(change.formula.text, target.coins)


def _drop_a_moves_liberties(rule: Rule, data: dict[str, Any]) -> None:
    """Only a move may have words after its dice, or stray braces."""
    known = {*rule.lines, *rule.inputs, *rule.borrows}

    def unbraced(found: re.Match[str]) -> str:
        return found[0] if found[1].lower() in known else f"[{found[1]}]"

    if isinstance(dice := data.get("dice"), str) and ROLL in rule.lines:
        data["dice"] = dice.strip().removesuffix(rule.lines[ROLL].formula.label).rstrip(" #")
    if isinstance(outcomes := data.get("outcomes"), Mapping):
        data["outcomes"] = {
            key: NAME_IN_TEXT.sub(unbraced, words) or key if isinstance(words, str) else words
            for key, words in outcomes.items()
        }


def _written(ask: Ask | DiceAsk) -> object:
    """How an author would ask for a sheet's dice or its choice, or for a bare number."""
    if isinstance(ask, DiceAsk):
        return {"type": "dice", "default": ask.text}
    if not ask.options:
        return "number"
    numbered = {name: str(number) for name, number in ask.options.items()}
    default = {"default": [*ask.options][int(ask.default)]} if ask.default else {}
    return {"options": numbered if ask.has_number else [*ask.options], **default}
