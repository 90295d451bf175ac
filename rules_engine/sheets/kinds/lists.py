"""The sheet field that holds a list of items, and the actions on those items."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar

from rules_engine import Dice, require, roll
from rules_engine.dice.letter import lettered
from rules_engine.dice.notation.prose import as_notation, find_dice
from rules_engine.language import Wording, tr, tr_n
from rules_engine.rosters import MAX_NAME, updated, with_ids, without
from rules_engine.rules.amounts import MAX_AMOUNT, Amount, Units, read_by_reader, written
from rules_engine.rules.quantity import Quantity
from rules_engine.sheets.actions import OnHero, action_for, sheet_of
from rules_engine.sheets.characters import MAX_ITEMS, Entry, Item, Troupe
from rules_engine.sheets.field import Actions, Field, Fill, Held, Settings, Values, Worked
from rules_engine.sheets.stock import BETWEEN, FROM, StockFile, is_blank, noted
from rules_engine.tools import Choice, Done, Name, Number, OptionalChoice
from rules_engine.tools.forms.inputs import MAX_TEXT, Input
from rules_engine.views.inline import roll_view
from rules_engine.words import listed, slug

_MOST_SIZE = 99
# Translators: The room that an item takes in an inventory.
_SLOTS = Wording("Slots")
SOMETHING_ELSE = Wording("Something else")


def _lists(form: OnHero) -> dict[str, ListField]:
    return {key: each for key, each in sheet_of(form).fields.items() if isinstance(each, ListField)}


def dice_named(item: Item) -> str:
    """The first dice in an item's name or note, if there are any."""
    return next((as_notation(found[0]) for found in find_dice(f"{item.name} {item.note}")), "")


class _OnItem(OnHero):
    within_list = Choice(Wording("List"), _lists)
    item: Choice[Item] = Choice(Wording("Item"), lambda form: form.items)

    @property
    def items(self) -> tuple[Item, ...]:
        return _lists(self)[self.within_list].held(self.reading)


class DropItem(_OnItem):
    """Strike an item off a list."""

    # Translators: The verb: to take an item off a character's list.
    verb = Wording("Drop")

    def apply(self, dice: Dice) -> Done[Troupe]:
        after = self.reading.changed({self.within_list: without(self.items, self.item)})
        says = tr("{name} loses {item}.", name=self.who.name, item=self.item.name)
        return self.leaves(after, says)


class RenameItem(_OnItem):
    """Give an item another name."""

    verb = Wording("Rename")
    name = Name(Wording("Name"))

    def apply(self, dice: Dice) -> Done[Troupe]:
        item, stock = self.item, _lists(self)[self.within_list].stock
        picked = item.origin if item.origin in stock and self.name != item.origin else ""
        items = updated(self.items, replace(item.renamed(self.name), picked=picked))
        says = tr("{old} is now {new}.", old=self.item.name, new=self.name)
        return self.leaves(self.reading.changed({self.within_list: items}), says)


class ResizeItem(_OnItem):
    """Change the slots that one of a player's own items takes."""

    verb = Wording("Save")
    size = Number(_SLOTS, 1, 0, _MOST_SIZE)

    def apply(self, dice: Dice) -> Done[Troupe]:
        items = updated(self.items, replace(self.item, size=self.size))
        label = f"{self.item.name}, {_SLOTS}"
        says = tr("{name} has {label}: {value}.", name=self.who.name, label=label, value=self.size)
        return self.leaves(self.reading.changed({self.within_list: items}), says)


class MoveItem(_OnItem):
    """Move an item down its list by so many places, or up."""

    verb = Wording("Move")
    places = Number("Places", 1, -MAX_ITEMS, MAX_ITEMS)

    def apply(self, dice: Dice) -> Done[Troupe]:
        others, place = [*without(self.items, self.item)], self.items.index(self.item)
        others.insert(max(place + self.places, 0), self.item)
        says = tr("{name} moves {item}.", name=self.who.name, item=self.item.name)
        return self.leaves(self.reading.changed({self.within_list: tuple(others)}), says)


class RollItem(_OnItem):
    """Roll the first dice that an item names."""

    verb = Wording("Roll")
    rolls = True

    def apply(self, dice: Dice) -> Done[Troupe]:
        expression, item = dice_named(self.item), self.item.name
        require(expression, tr("{item} names no dice.", item=item))
        rolled = roll(expression, dice=dice)
        says = tr(
            "{name} rolls {item}: {total}.", name=self.who.name, item=item, total=rolled.total
        )
        return self.done(self.who.moving_on(), says, roll_view(lettered(expression), rolled))


class _AddItem(OnHero):
    verb = Wording("Add")
    field: ClassVar[ListField]
    name: str
    size: int

    def apply(self, dice: Dice) -> Done[Troupe]:
        field, reading = self.field, self.reading
        typed = ((field.columns[key], getattr(self, f"its_{key}")) for key in field.counted)
        note = noted({each.label: written(n, each.unit) for each, n in typed if n})
        item = field.item(getattr(self, "item", None) or self.name, self.size, note)
        after = reading.changed({field.key: (*field.held(reading), replace(item, id=self.new_id))})
        if field.most:
            (most,) = reading.values([field.most_name]).values()
            used = reading.own(field.key)
            size, free = after.own(field.key) - used, max(most - used, 0)
            # Translators: Both numbers are slots.
            says = tr(
                "{item} takes {size}, and {list} has {free} free.",
                item=item.name,
                size=written(size),
                list=field.label,
                free=written(free),
            )
            require(size <= free, says)
        says = tr("{name} gains {item}.", name=self.who.name, item=item.name)
        return self.leaves(after, says)


def in_note(item: Item, label: str) -> str:
    """What an item's note has after a label."""
    cell = rf"(?:^|, |{BETWEEN}){re.escape(label)} (.*?)(?:, [^\W\d]|{BETWEEN}|$)"
    return found[1] if (found := re.search(cell, item.note)) else ""


@dataclass
class ListField(Field):
    """A list of items. Its value is the slots that they take, and `most` is how many it has.

    Attributes:
        counted: The keys of the columns whose sums the sheet uses.
    """

    kind = "list"
    settings: ClassVar[Sequence[str]] = ("roll", "slots", *FROM)
    implied_by = formula_setting = "slots"
    is_list = is_played = True
    takes_rolls = "several"
    in_overview = False
    shared_actions = (DropItem, RenameItem, ResizeItem, MoveItem, RollItem)

    counted: list[str] = field(default_factory=list)

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        self.most = str(given.get("slots", ""))
        if stock:
            self.stock, self.columns = stock.read(coins)

    @property
    def names(self) -> list[str]:
        most = [self.most_name] if self.most else []
        return [self.key, *most, *self.column_names(of_dice=False)]

    def name_for(self, item: str) -> str:
        """A name for how many of an item it has, so that a change can add one or remove some."""
        name = f"{self.key}__{slug(item).replace('-', '_')}"
        self.worded.setdefault(name, item)
        return name

    @property
    def settable(self) -> list[str]:
        return [*self.worded]

    def given_number(self, reading: Values, name: str, amount: Amount) -> tuple[str, Held]:
        items, alike = self.held(reading), self._alike(reading, name)
        count, taken = max(0, min(amount // 1, MAX_ITEMS)), {each.id for each in items}
        new = with_ids([self.item(self.worded[name])] * (len(items) + count), slug(name))
        added = [each for each in new if each.id not in taken][: max(0, count - len(alike))]
        return self.key, (*(each for each in items if each not in alike[count:]), *added)

    def _alike(self, reading: Values, name: str) -> list[Item]:
        return [each for each in self.held(reading) if slug(each.name) == slug(self.worded[name])]

    def formula_for(self, name: str) -> str:
        return self.most if name == self.most_name else ""

    def use(self, name: str) -> None:
        self.counted = [key for key in self.columns if key in (*self.counted, self.column_of(name))]

    def is_used(self, name: str) -> bool:
        return self.column_of(name) in ("", *self.counted)

    def has_fractions(self, name: str) -> bool:
        return any(each.has_fraction(self.column_of(name)) for each in self.stock.values())

    def fits(self, entry: Entry) -> bool:
        return not entry.text

    def held(self, reading: Values, name: str = "") -> tuple[Item, ...]:
        return entry.items if (entry := reading.entry(self)) else ()

    def item(self, text: str, size: int = 1, note: str = "") -> Item:
        """An item by its name, with what the stock says of it."""
        alike = (name for name in self.stock if slug(name) == slug(text))
        if name := text if text in self.stock else next(alike, ""):
            return Item(name, math.ceil(self.stock[name].size), self.stock[name].note)
        return Item(text[:MAX_NAME], size, text[:MAX_TEXT] if len(text) > MAX_NAME else note)

    def size_of(self, item: Item) -> Amount:
        """The slots that an item takes."""
        return self.stocked(item).size if item.origin in self.stock else item.size

    def _number_of(self, item: Item, key: str) -> Amount | None:
        """What an item adds to a column's sum, or None if it has words there.

        A player's own item has it in its note, and so has one that the stock no longer lists.
        """
        if item.origin in self.stock:
            return self.stocked(item).numbers.get(key, 0)
        column = self.columns[key]
        cell = in_note(item, column.label)
        return 0 if is_blank(cell) else read_by_reader(cell, column.units)

    def work_out(self, reading: Values, name: str) -> Worked:
        if name in self.worded:
            return Worked(len(self._alike(reading, name)))
        if name == self.key:
            return Worked(sum(map(self.size_of, self.held(reading))))
        if not (key := self.column_of(name)):
            return reading.evaluate(self, self.most)
        numbers = [(item.name, self._number_of(item, key)) for item in self.held(reading)]
        total = sum(number or 0 for _, number in numbers)
        if not (unread := dict.fromkeys(item for item, number in numbers if number is None)):
            return Worked(total)
        says = tr(
            "{column} in {list} is added up without {items}, which has no number for it.",
            column=self.columns[key].label,
            list=self.label,
            items=listed(unread),
        )
        return Worked(total, doubts=[says])

    def roll(self, reading: Values, dice: Dice, fill: Fill) -> dict[str, tuple[Item, ...]]:
        texts = (self.rolled_entry(each, dice, fill) for each in self.rolled)
        items = [self.item(text) for text in texts if text]
        return {self.key: with_ids(items, self.key.replace("_", "-"))}

    @cached_property
    def actions(self) -> Actions:
        def is_own(form: Any) -> bool:
            return not self.stock or form.item is None

        inputs: dict[str, Input[Any]] = {}
        if self.stock:
            inputs["item"] = OptionalChoice[str](
                Wording("Item"), [*self.stock, None], none=SOMETHING_ELSE
            )
        inputs["name"] = Name(Wording("Name"), "", shown=is_own)
        inputs["size"] = Number(
            _SLOTS,
            1,
            0,
            _MOST_SIZE,
            shown=lambda f: bool(self.most) and not self.parts and is_own(f),
        )
        for key in self.counted:
            column = self.columns[key]
            label, units = (
                ", ".join(filter(None, [column.label, column.unit])),
                {**column.units, "": 1},
            )
            inputs[f"its_{key}"] = Quantity(label, 0, -MAX_AMOUNT, MAX_AMOUNT, units, shown=is_own)
        return action_for(f"add-{self.key}", _AddItem, field=self, **inputs)

    def line(self, item: Item) -> str:
        """An item, with its note and any size but the usual."""
        if item.note.startswith(item.name):
            return item.note
        return f"{item.name} ({remarks})" if (remarks := self.remarks(item)) else item.name

    def remarks(self, item: Item) -> str:
        """Those two alone."""
        slots = self.size_of(item)
        # Plurals are known only for whole numbers, and a fraction mostly goes as two does.
        count = slots if isinstance(slots, int) else 2
        # They are those of a row, if the list was once rows.
        cells = "" if self.parts else item.cells_in_words
        size = tr_n("{n} slot", "{n} slots", count, n=written(slots))
        return ", ".join(filter(None, (item.note, size if self.most and slots != 1 else "", cells)))
