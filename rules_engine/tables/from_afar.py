"""Rolls on a table from a button that stands elsewhere in its book."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import cycle
from typing import Any

from rules_engine import Dice, require, roll
from rules_engine.language import Wording
from rules_engine.tables.linked import LinkedTables, tables_in
from rules_engine.tables.model import Lead
from rules_engine.tables.parts import PartedTool, PartsScreen
from rules_engine.tables.result import result_of
from rules_engine.tables.rolling import Rolling, rolls_on
from rules_engine.tools.screens.tool.screen import OwnScreen, ToolScreen
from rules_engine.views import View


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
        times = rolling.throws.part("times", lambda own: roll(lead.times, dice=own)).total
        rolls = rolls_on(self.tables[lead.table], lead)
        paths = map(str, range(len(rolls) * times))
        return result_of([rolling.one(asked, path) for path, asked in zip(paths, cycle(rolls))])
