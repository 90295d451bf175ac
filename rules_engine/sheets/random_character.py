"""Fills in a new character from their sheet's dice and tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules_engine import Dice
from rules_engine.rosters import MAX_NAME
from rules_engine.sheets.characters import Hero
from rules_engine.sheets.drawn import choices_in, one_of, rolled_field
from rules_engine.sheets.field import Field, Fill
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.needs import Value, needed_by
from rules_engine.sheets.reading import Reading
from rules_engine.tables.parts import Throws
from rules_engine.tables.recipes import Recipe, fill
from rules_engine.tables.rich_text import text_of
from rules_engine.tables.rolling import Rolling


def rolled_up(sheet: Sheet, id: str, dice: Dice) -> Hero:
    """A character whose fields are rolled down the sheet, each after any that it depends on."""
    words = filler(sheet, dice)
    reading, waits = Reading(sheet, Hero(stand_in_name(sheet), id=id)), name_waits(sheet)
    reading = reading if waits else named(reading, dice, words)
    for field in in_turn(sheet, (each for each in sheet.fields.values() if each.rolled)):
        reading = reading.changed(rolled_field(field, reading, dice, words), clamps=False)
    return (named(reading, dice, words) if waits else reading).clamped().hero


def name_waits(sheet: Sheet) -> bool:
    """Whether a name is rolled after the fields, since it comes from one of their pages."""
    return bool(choices_in([sheet.rolled_name]))


def named(reading: Reading, dice: Dice, fill: Fill) -> Reading:
    """A character with a rolled name, if one can be rolled for them."""
    name = fill(one_of(reading.sheet.rolled_name, reading, dice))[:MAX_NAME]
    return Reading(reading.sheet, replace(reading.hero, name=name or reading.hero.name))


def stand_in_name(sheet: Sheet) -> str:
    """What a character is called until they have a name."""
    return sheet.title[:MAX_NAME]


def filler(sheet: Sheet, dice: Dice) -> Fill:
    """What rolls a recipe on a sheet's tables, and gives its words."""
    rolling = Rolling(sheet.tables, Throws(dice), is_saved=True)

    def words(recipe: Recipe) -> str:
        return "".join(text_of(each.pieces) for each in fill(recipe, rolling, "")).strip()

    return words


def in_turn(sheet: Sheet, fields: Iterable[Field]) -> list[Field]:
    """Some fields, each after the rolled fields that its own roll reads."""
    order: list[Field] = []
    seen: set[str] = set()

    def visit(field: Field) -> None:
        if field.key not in seen:
            seen.add(field.key)
            for key in rolled_first(sheet, field):
                visit(sheet.fields[key])
            order.append(field)

    for field in fields:
        visit(field)
    return order


def rolled_first(sheet: Sheet, field: Field) -> list[str]:
    """The keys of the other rolled fields that a field's roll reads, through any formulas."""
    seen: set[Value] = set()

    def sources(values: Iterable[Value]) -> Iterator[str]:
        for value in (each for each in values if each not in seen):
            seen.add(value)
            giver = sheet.field_of(value.within or value.name)
            is_most = value.name == giver.most_name and giver.most
            yield from [giver.key] if giver.rolled and not is_most else []
            yield from sources(needed_by(sheet, value))

    text = str(field.rolled[0][0]) if field.rolled and field.takes_rolls == "dice" else ""
    read = (Value("", name) for name in (*sheet.needs(text, field), *choices_in(field.rolled)))
    return [key for key in dict.fromkeys(sources(read)) if key != field.key]
