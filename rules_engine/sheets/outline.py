"""Lays characters out for merging as their sheet reads them, with numbers as numbers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from rules_engine.rosters import MAX_ROSTER
from rules_engine.rules.amounts import Amount, exact, storable
from rules_engine.sheets.characters import Entry, Hero, Item, OpenRoll, Troupe
from rules_engine.sheets.field import Field
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.needs import Value, needed_by
from rules_engine.sheets.reading import Reading
from rules_engine.tools.state.outline import ITEM, Outline, Tree, gathered, number, spread
from rules_engine.tools.state.records import from_data, to_data

_LEFT = "left"
# Their open ROLLS are each whole, but for whether it is offered, which any later roll changes.
_ROLLS = "_rolls"
_UNFINISHED = "_unfinished"
# Beside the name of a number that its author's newer bounds would not allow. Merging leaves it be.
_OUTSIDE = "outside"


class _Keys(NamedTuple):
    """Where a character or a row has all its values, and the names of those that are written down.

    The rest are left to their defaults. Entries whose fields have gone are under `_LEFT`.
    """

    values: str
    written: str


_OF_HERO, _OF_ROW = _Keys("values", "_written"), _Keys("fields", "_filled")


class SheetOutline(Outline[Troupe]):
    """A field that was renamed with `was` is under its present key."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(Troupe)
        self.sheet = sheet
        self.fields = {name: field for field in _maximums_first(sheet) for name in field.saved}
        self._parts = {name: e for e in sheet.all_fields if e.within for name in e.saved}
        self.renamed = {
            (parent, mark + old): mark + key
            for keys, fields in ((_OF_HERO, self.fields), (_OF_ROW, self._parts))
            for key, field in fields.items()
            for old in field.keys_for(key)
            for parent, mark in ((keys.values, ""), (keys.written, ITEM))
            if old not in fields
        }
        self._of_hero = lru_cache(2 * MAX_ROSTER)(self._spread)

    def tree(self, state: Troupe) -> Tree:
        heroes = {ITEM + hero.key: self._of_hero(hero) for hero in state.characters}
        return {"characters": heroes, "acted": spread(state.acted)}

    def data(self, tree: Tree) -> Any:
        heroes = [to_data(self._gathered(hero)) for hero in tree["characters"].values()]
        return {"characters": heroes, "acted": gathered(tree["acted"])}

    def label(self, key: str) -> str:
        if field := self.fields.get(key) or self._parts.get(key):
            return field.label_of(key)
        return "" if key in (_OF_HERO.values, _OF_ROW.values, _LEFT) else super().label(key)

    def _spread(self, hero: Hero) -> Tree:
        rolls = {ITEM + each.id: _spread_roll(each) for each in hero.rolls}
        values = self._spread_values(Reading(self.sheet, hero), self.fields, _OF_HERO)
        unseen = {_ROLLS: rolls, _UNFINISHED: hero.is_unfinished}
        return {"name": hero.name, "id": hero.id, **values, **unseen}

    def _spread_values(self, reading: Reading, fields: Mapping[str, Field], keys: _Keys) -> Tree:
        values, written = {}, {}
        for key, field in sorted(fields.items()):
            values[key] = self._held(reading, field, key)
            if reading.entry(field, key):
                is_outside = field.is_number and field.bounded(key, n := reading.own(key)) != n
                written[ITEM + key] = _OUTSIDE * is_outside
        left = _lean(spread(sorted(reading.leftovers(), key=lambda entry: entry.key)))
        return {keys.values: values, keys.written: written, _LEFT: left}

    def _held(self, reading: Reading, field: Field, key: str) -> Tree:
        if not field.parts:
            return _lean(spread(field.held(reading, key)))
        rows = [(each, replace(each.row, cells=())) for each in reading.rows(field) if each.row]
        bare = _lean(spread([row for _, row in rows]))
        return {
            item: tree | self._spread_values(each, _saved_in(field), _OF_ROW)
            for (item, tree), (each, _) in zip(bare.items(), rows, strict=True)
        }

    def _gathered(self, tree: Tree) -> Hero:
        # An earlier release's event may have added them, with no place for rolls.
        rolls = tuple(map(_gathered_roll, tree.get(_ROLLS, {}).values()))
        hero = Hero(tree["name"], (), rolls, tree.get(_UNFINISHED, False), id=tree["id"])
        read = partial(Reading, self.sheet)
        # Two rests may add up to more than a track holds.
        return read(self._filled(hero, tree, self.fields, _OF_HERO, read)).clamped().hero

    def _filled(
        self,
        holder: Hero,
        tree: Tree,
        fields: Mapping[str, Field],
        keys: _Keys,
        read: Callable[[Hero], Reading],
    ) -> Hero:
        """A character, or a row as one, with the entries that its tree has."""
        values, written = (
            {self.renamed.get((parent, key), key): each for key, each in tree[parent].items()}
            for parent in keys
        )
        holder = replace(holder, entries=from_data(tuple[Entry, ...], gathered(tree[_LEFT])))
        for key in [*sorted(values.keys() - fields.keys()), *fields]:
            field, value = fields.get(key), values.get(key)
            if value is None or not (field or ITEM + key in written):
                continue
            if (amount := number(value)) is not None:
                value = to_data(exact(amount))
            if (
                field
                and ITEM + key not in written
                and value == self._held(read(holder), field, key)
            ):
                continue
            if amount is not None:
                value = _stored(field, key, amount, is_bounded=not written.get(ITEM + key))
            if isinstance(value, dict):
                items = (self._item(each, field, read(holder)) for each in value.values())
                holder = _with_entry(holder, Entry(key, items=tuple(items)))
            else:
                holder = _with_entry(holder, Entry(key, str(value)))
        return holder

    def _item(self, tree: Tree, field: Field | None, whole: Reading) -> Item:
        """An item or a row. Its field may have been of the other kind when the tree was made."""
        own = {key: each for key, each in tree.items() if key not in (*_OF_ROW, _LEFT)}
        item = from_data(Item, gathered(own))
        if _OF_ROW.values not in tree:
            return item

        def read(holder: Hero) -> Reading:
            return whole.with_row(field.key if field else "", item.with_entries(holder.entries))

        fields = _saved_in(field) if field else {}
        return item.with_entries(self._filled(item.as_hero, tree, fields, _OF_ROW, read).entries)


def _saved_in(field: Field) -> dict[str, Field]:
    """The field of each name that a row saves, with tracks after what may set their maximums."""
    parts = sorted(field.parts.values(), key=lambda each: each.most_name in each.names)
    return {name: each for each in parts for name in reversed(each.saved)}


def _lean(tree: Tree) -> Tree:
    """Without what only some items have, as in the events of earlier releases."""
    if not isinstance(tree, dict):
        return tree
    return {
        key: _lean(each) for key, each in tree.items() if each or key not in ("cells", "picked")
    }


def _spread_roll(roll: OpenRoll) -> Tree:
    return {"roll": [to_data(replace(roll, is_offered=False))], "is_offered": roll.is_offered}


def _gathered_roll(tree: Tree) -> OpenRoll:
    return from_data(OpenRoll, gathered(tree["roll"]) | {"is_offered": tree["is_offered"]})


def _maximums_first(sheet: Sheet) -> list[Field]:
    """The fields, with each track after all that its maximum depends on."""

    @cache
    def depth(value: Value) -> int:
        return max((1 + depth(each) for each in needed_by(sheet, value)), default=0)

    return sorted(sheet.fields.values(), key=lambda field: depth(Value("", field.key)))


def _stored(field: Field | None, key: str, amount: Amount, *, is_bounded: bool) -> str:
    if not field:
        return str(amount)
    return field.stored(storable(field.bounded(key, amount) if is_bounded else amount))


def _with_entry(holder: Hero, entry: Entry) -> Hero:
    if old := holder.entry(entry.key):
        holder = holder.with_entry(replace(old, key=holder.free_key(entry.key)))
    return holder.with_entry(entry)
