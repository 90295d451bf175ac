"""The items of a list: what each takes up, and what it adds to each sum."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping

from rules_engine.dice.notation.prose import as_notation, find_dice
from rules_engine.rosters import MAX_NAME
from rules_engine.rules.amounts import Amount, read_by_reader
from rules_engine.sheets.characters import Item
from rules_engine.sheets.model import Field
from rules_engine.tools.forms.inputs import MAX_TEXT
from rules_engine.words import slug


def item_of(field: Field, text: str, size: int = 1, note: str = "") -> Item:
    """An item by its name, with what the list's stock says of it."""
    alike = (name for name in field.stock if slug(name) == slug(text))
    if name := text if text in field.stock else next(alike, ""):
        return Item(name, math.ceil(field.stock[name].size), field.stock[name].note)
    return Item(text[:MAX_NAME], size, text[:MAX_TEXT] if len(text) > MAX_NAME else note)


def noted(cells: Mapping[str, str]) -> str:
    """An item's note, from what it has under each heading."""
    return ", ".join(f"{heading} {text}" for heading, text in cells.items())[:MAX_TEXT]


def size_of(item: Item, field: Field) -> Amount:
    """The slots that an item takes."""
    return field.stock[item.name].size if item.name in field.stock else item.size


def number_of(item: Item, field: Field, key: str) -> Amount | None:
    """What an item adds to a column's sum, or None if it has words there.

    A player's own item has it in its note, and so has one that the stock no longer lists.
    """
    if item.name in field.stock:
        return field.stock[item.name].numbers.get(key, 0)
    column = field.columns[key]
    found = re.search(rf"(?:^|, ){re.escape(column.label)} (.*?)(?:, [^\W\d]|$)", item.note)
    return 0 if not found or is_blank(found[1]) else read_by_reader(found[1], column.units)


def is_blank(cell: str) -> bool:
    """Whether a cell says that there is nothing."""
    return cell.strip(" -‐‑–—−").lower() in ("", "n/a", "none")


def dice_of(item: Item) -> str:
    """The first dice in an item's words."""
    return next((as_notation(found[0]) for found in find_dice(f"{item.name} {item.note}")), "")
