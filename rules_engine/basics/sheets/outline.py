"""Lays characters out for merging as their sheet reads them, with numbers as numbers."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules_engine.basics.sheets.characters import Entry, Hero, Item, Troupe
from rules_engine.basics.sheets.model import MAX_VALUE, Field, Kind, Sheet
from rules_engine.basics.sheets.reading import Reading
from rules_engine.rosters import MAX_ROSTER
from rules_engine.tools.state.outline import ITEM, Outline, Tree, gathered, spread
from rules_engine.tools.state.records import from_data, to_data

# A character has all their VALUES, the names of those that are WRITTEN down and not left to their
# defaults, and the entries that are LEFT over from fields that have gone.
_VALUES, _WRITTEN, _LEFT = "values", "_written", "left"
# In WRITTEN: a number that its author's newer bounds would not allow, which merging leaves alone.
_OUTSIDE = "outside"


class SheetOutline(Outline[Troupe]):
    """A field that was renamed with `was` is under its present key."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(Troupe)
        self.sheet = sheet
        # A track comes after all that its maximum may depend on.
        fields = sorted(sheet.fields.values(), key=lambda field: field.kind is Kind.TRACK)
        self.fields = {
            field.key + end: (field, end)
            for field in fields
            for end in ("_max", "")[not field.keeps_most :]
            if field.kind is not Kind.FORMULA
        }
        self.renamed = {
            (parent, mark + old + end): mark + key
            for key, (field, end) in self.fields.items()
            for old in field.was
            for parent, mark in ((_VALUES, ""), (_WRITTEN, ITEM))
            if old + end not in self.fields
        }
        self._of_hero = lru_cache(2 * MAX_ROSTER)(self._spread)

    def tree(self, state: Troupe) -> Tree:
        heroes = {ITEM + hero.key: self._of_hero(hero) for hero in state.characters}
        return {"characters": heroes, "acted": spread(state.acted)}

    def data(self, tree: Tree) -> Any:
        heroes = [to_data(self._gathered(hero)) for hero in tree["characters"].values()]
        return {"characters": heroes, "acted": gathered(tree["acted"])}

    def label(self, key: str) -> str:
        if key in self.fields:
            return self.sheet.label_of(key)
        return "" if key in (_VALUES, _LEFT) else super().label(key)

    def _spread(self, hero: Hero) -> Tree:
        reading, values, written = Reading(self.sheet, hero), {}, {}
        for key, (field, end) in sorted(self.fields.items()):
            values[key] = value = _value(reading, field, key)
            if reading.entry(field, end):
                is_outside = field.kind is Kind.NUMBER and not field.low <= value <= field.high
                written[ITEM + key] = _OUTSIDE * is_outside
        left = spread(sorted(reading.leftovers(), key=lambda entry: entry.key))
        return {"name": hero.name, "id": hero.id, _VALUES: values, _WRITTEN: written, _LEFT: left}

    def _gathered(self, tree: Tree) -> Hero:
        values, written = (
            {self.renamed.get((parent, key), key): each for key, each in tree[parent].items()}
            for parent in (_VALUES, _WRITTEN)
        )
        hero = Hero(
            tree["name"], from_data(tuple[Entry, ...], gathered(tree[_LEFT])), id=tree["id"]
        )
        for key in [*sorted(values.keys() - self.fields.keys()), *self.fields]:
            field, value = self.fields.get(key, (None, ""))[0], values.get(key)
            if value is None or not (field or ITEM + key in written):
                continue
            reading = Reading(self.sheet, hero)
            if field and ITEM + key not in written and value == _value(reading, field, key):
                continue
            if field and isinstance(value, int) and not written.get(ITEM + key):
                low, high = (field.low, field.high) if key == field.key else (0, MAX_VALUE)
                value = max(low, min(value, high))
            hero = _with_entry(hero, key, value)
        return _within_maximums(Reading(self.sheet, hero))


def _value(reading: Reading, field: Field, key: str) -> Tree:
    if field.kind is Kind.LIST:
        return spread(reading.items(field))
    return reading.text(field) if field.kind in (Kind.TEXT, Kind.CHOICE) else reading.value(key)


def _with_entry(hero: Hero, key: str, value: Tree) -> Hero:
    if old := hero.entry(key):
        hero = hero.with_entry(replace(old, key=hero.free_key(key)))
    if isinstance(value, dict):
        return hero.with_entry(Entry(key, items=from_data(tuple[Item, ...], gathered(value))))
    return hero.with_entry(Entry(key, str(value)))


def _within_maximums(reading: Reading) -> Hero:
    """Two rests may add up to more than a track holds."""
    hero = reading.hero
    for field in reading.sheet.fields.values():
        if field.kind is Kind.TRACK and (entry := reading.entry(field)):
            hero = hero.with_entry(replace(entry, text=str(reading.value(field.key))))
    return hero
