"""Rolls on a table from a button that stands elsewhere in its book."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import cycle
from typing import Any

from rules_engine import Dice, require, roll
from rules_engine.dice.letter import lettered
from rules_engine.language import Wording
from rules_engine.tables.linked import LinkedTables, tables_in
from rules_engine.tables.model import Lead
from rules_engine.tables.parts import PartedTool, PartsScreen
from rules_engine.tables.result import result_of
from rules_engine.tables.rolling import Rolling, rolls_on
from rules_engine.tools.screens.tool.screen import OwnScreen, ToolScreen
from rules_engine.views import View
from rules_engine.views.inline import faces_of
from rules_engine.words import decimal


class TableFromAfar(PartedTool, OwnScreen):
    """Roll on a table that a page names."""

    id = "table-from-afar"
    title = "Random table"
    verb = Wording("Roll")
    lead: Lead
    tables: LinkedTables

    @classmethod
    def for_preset(cls, preset: Mapping[str, Any]) -> TableFromAfar:
        require("lead" in preset, "Write a link to a table in a page.")
        made, lead = cls(), Lead(**preset["lead"])
        vars(made).update(title=preset["title"], lead=lead, tables=tables_in(preset))
        return made

    @staticmethod
    def screen_kind() -> type[ToolScreen]:
        return PartsScreen

    def roll(self, dice: Dice) -> View:
        rolling, lead = Rolling(self.tables, self.throws(dice)), self.lead
        times = rolling.throws.part("times", lambda own: roll(lead.times, dice=own))
        rolls = rolls_on(self.tables[lead.table], lead)
        paths = map(str, range(len(rolls) * times.total))
        drawn = [rolling.one(asked, path) for path, asked in zip(paths, cycle(rolls))]
        if drawn and (faces := faces_of(times)):
            drawn[0].faces[:0] = faces
            drawn[0].totals.insert(0, f"{lettered(lead.times)}: {decimal(times.total)}")
        return result_of(drawn)
