"""Rolls a name or a field from what is listed in the page of an entry that has been chosen."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules_engine import Dice
from rules_engine.sheets.field import Field, Fill, Held, Values
from rules_engine.tables.recipes import Recipe

_CHOICE, _LISTS = "choice", "lists"


def drawing_on(choice: str, lists: Mapping[str, Sequence[Recipe]]) -> Recipe:
    """A recipe that stands for the list of whichever option of a choice is chosen."""
    return [{_CHOICE: choice, _LISTS: lists}]


def choices_in(recipes: Sequence[Recipe]) -> list[str]:
    """The keys of the choices that some recipes draw on."""
    gaps = (gap for recipe in recipes for gap in recipe if isinstance(gap, dict))
    return [gap[_CHOICE] for gap in gaps if _CHOICE in gap]


def rolled_field(field: Field, reading: Values, dice: Dice, fill: Fill) -> Mapping[str, Held]:
    """What a field is rolled up with. One that takes several gets the whole of any such list."""
    if not choices_in(field.rolled):
        return field.roll(reading, dice, fill)
    if field.takes_rolls == "several":
        recipes = [each for recipe in field.rolled for each in _listed(recipe, reading)]
    else:
        recipes = [one_of(field.rolled[0], reading, dice)]
    return replace(field, rolled=recipes).roll(reading, dice, fill)


def one_of(recipe: Recipe, reading: Values, dice: Dice) -> Recipe:
    """A recipe, or one at random from the list that it stands for."""
    listed = _listed(recipe, reading) or [()]
    return listed[dice.roll(len(listed)) - 1 if listed[1:] else 0]


def _listed(recipe: Recipe, reading: Values) -> Sequence[Recipe]:
    for gap in (each for each in recipe if isinstance(each, dict) and _CHOICE in each):
        listed: Sequence[Recipe] = gap[_LISTS].get(reading.option(gap[_CHOICE]), ())
        return listed
    return [recipe]
