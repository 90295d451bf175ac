"""Declares the tool that a page places for a rule."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rules_engine.basics.rule.form import RuleForm, rule_in
from rules_engine.basics.rule.screen import RuleScreen
from rules_engine.tools.screens.tool.screen import OwnScreen, ToolScreen


class RuleTool(OwnScreen, RuleForm):
    """Roll a rule, and take its follow-ups."""

    @staticmethod
    def screen_kind() -> type[ToolScreen]:
        return RuleScreen

    @staticmethod
    def uses_character(preset: Mapping[str, Any]) -> bool:
        rule = rule_in(preset)
        return bool(rule.inputs or rule.borrows or rule.all_sets)
