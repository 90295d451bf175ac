"""Offers each rule that a sheet rolls to the bench, starting at a character's values."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rules_engine import RulesError
from rules_engine.language import tr
from rules_engine.rules.portable import preset_of
from rules_engine.sheets.deeds import SheetRule
from rules_engine.sheets.reading import Reading
from rules_engine.tools.screens.layout import bench_button
from rules_engine.views import Fold, Grid, Note, Part
from rules_engine.views.markup import Html
from rules_engine.views.part import Page


@dataclass
class _Trial(Part):
    """The button for one rule, which all of these deeds roll. The first gives it its values."""

    deeds: Sequence[SheetRule]
    reading: Reading

    def html(self, page: Page) -> Html:
        first = self.deeds[0]
        is_shared = self.deeds[1:] or first.deed.within
        name = (is_shared and first.rule.title) or first.deed.name
        preset = preset_of(first.rule) | {"values": self._values(first)}
        preset["rule"] = {"title": name, **first.rule.data}
        return bench_button(name, "rb-button", first.key, preset)

    def _values(self, deed: SheetRule) -> dict[str, Any]:
        for reading in self.reading.scopes(deed.deed.within):
            with suppress(RulesError):
                return {name: str(each) for name, each in deed.answers(reading).items()}
        return {}


def trials(deeds: Iterable[SheetRule], reading: Reading) -> Fold | None:
    """A fold with a button for each different rule that has odds."""
    users: dict[str, list[SheetRule]] = {}
    for each in filter(_has_a_rule, deeds):
        users.setdefault(json.dumps(each.rule.data), []).append(each)
    buttons = [_Trial(each, reading) for each in users.values()]
    about = Note(tr("Open a copy of a roll, to edit it and compare the odds."))
    return Fold(tr("Try a change"), [about, Grid(buttons, columns=2)]) if buttons else None


def _has_a_rule(deed: SheetRule) -> bool:
    """Whether it has dice, and more to it than those that a field holds."""
    return bool(deed.rule.lines) and deed.rule.data != {"dice": deed.deed.of_field}
