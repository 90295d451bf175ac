"""A recipe: words with gaps in them, which dice and the book's tables fill."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from rules_engine import roll
from rules_engine.language import tr_as
from rules_engine.tables.model import TableModel
from rules_engine.tables.rich_text import Piece, text_of
from rules_engine.tables.rolling import Asked, Rolling, usual_rolls
from rules_engine.tables.wording import in_words, with_article
from rules_engine.words import decimal

# Text, `{"dice": "3d6"}`, or `{"tables": [...], "scale": 0, "column": 1}` to roll on one of those.
Recipe: TypeAlias = Sequence["str | dict[str, Any]"]


class Filled(NamedTuple):
    """A stretch of a recipe. What was rolled has the `path` of its part."""

    pieces: Sequence[Piece]
    path: str = ""


def fill(recipe: Recipe, rolling: Rolling, path: str) -> list[Filled]:
    """Roll for every gap."""
    filled = [
        Filled([each]) if isinstance(each, str) else _gap(each, rolling, f"{path}.{number}")
        for number, each in enumerate(recipe)
    ]
    for number, (words, after) in enumerate(zip(recipe, filled[1:], strict=False)):
        if isinstance(words, str) and after.path:
            filled[number] = Filled([with_article(words, text_of(after.pieces))])
    return filled


def _gap(gap: dict[str, Any], rolling: Rolling, path: str) -> Filled:
    if "dice" in gap:
        total = rolling.throws.part(path, lambda dice: roll(gap["dice"], dice=dice).total)
        return Filled([decimal(total)], path)
    among = gap["tables"]
    label = tr_as("die that picks a random table", "table")
    number = rolling.throws.part(path, lambda d: d.roll(len(among), label) - 1) if among[1:] else 0
    table, kept = rolling.tables[among[number]], rolling.throws.kept
    # What was made before a table's columns were rolled apart has one throw for the whole row.
    if rolling.by_row or (f"{path}.0" in kept and f"{path}.1" not in kept):
        table = replace(table, by_column=False)
    rolls = _rolls(table, gap)
    return Filled(in_words([rolling.one(e, f"{path}.{n}") for n, e in enumerate(rolls)]), path)


def _rolls(table: TableModel, gap: dict[str, Any]) -> list[Asked]:
    if "scale" not in gap:
        return usual_rolls(table)
    return [Asked(table, table.scales[gap["scale"]], table.usual_modifier, gap.get("column"))]
