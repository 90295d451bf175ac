"""Rolls on a table that an author printed in a page."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules_engine import Dice, roll
from rules_engine.dice.bands import read_bands, row_for
from rules_engine.dice.prose import DICE_IN_PROSE, as_notation
from rules_engine.errors import RulesError
from rules_engine.tools import Rulings, Tool
from rules_engine.views import Part, Verdict, View
from rules_engine.views.inline import roll_view
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page
from rules_engine.words import decimal


@dataclass
class Highlight(Part):
    """Tells the page which row of the printed table came up."""

    row: int

    def html(self, page: Page) -> Html:
        return tag("span", data_highlight_row=self.row, hidden=True)


class RandomTable(Tool[Rulings]):
    """Roll on a table. The page supplies `dice`, and `rows` of a range, a text and its dice."""

    id = "table"
    title = "Random table"
    in_pages_only = True
    expression: str
    rows: Sequence[tuple[str, str, Sequence[str]]]

    @classmethod
    def for_preset(cls, preset: Mapping[str, Any]) -> RandomTable:
        if preset.keys() != {"title", "dice", "rows"}:
            raise RulesError("Write a random table in Markdown, with dice as its first header.")
        table = cls()
        table.expression, table.rows = preset["dice"], preset["rows"]
        vars(table).update(title=preset["title"], verb=f"Roll {table.expression}")
        return table

    def roll(self, dice: Dice) -> View:
        rolled = roll(self.expression, dice=dice)
        index = row_for([read_bands(row[0]) for row in self.rows], rolled.total)
        _, text, inner = self.rows[index]
        waiting, extras = list(inner), []

        def rolled_out(expression: str) -> str:
            waiting.remove(expression)
            result = roll(expression, dice=dice)
            extras.append(roll_view(expression, result)[1])
            return f"{decimal(result.total)} ({expression})"

        def in_place(found: re.Match[str]) -> str:
            expression = as_notation(found[0])
            return rolled_out(expression) if expression in waiting else found[0]

        text = DICE_IN_PROSE.sub(in_place, text)
        # What is left came from the `roll` macro, and may be under a label of its own.
        results = [text, *map(rolled_out, tuple(waiting))]
        verdict = Verdict(" · ".join(results), detail=f"{self.expression}: {rolled.total}")
        return [verdict, roll_view(self.expression, rolled)[1], *extras, Highlight(index)]
