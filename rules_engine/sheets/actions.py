"""What can be done to any sheet. Those with an input of a field's own are made for each."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from rules_engine import Dice, require, roll
from rules_engine.dice.letter import lettered
from rules_engine.language import Wording, tr
from rules_engine.rosters import without
from rules_engine.rules.amounts import MAX_AMOUNT, Amount, written
from rules_engine.rules.quantity import Quantity
from rules_engine.sheets.characters import Hero, Item, Troupe
from rules_engine.sheets.items import dice_of, item_of, noted, size_of
from rules_engine.sheets.model import Column, Field, Kind, Sheet
from rules_engine.sheets.paper import figure
from rules_engine.sheets.rolling_up import rolled_up
from rules_engine.sheets.values import Reading
from rules_engine.tools import (
    Action,
    Choice,
    Done,
    Name,
    Number,
    OptionalChoice,
    Parsed,
    Personal,
    Rulings,
    Toggle,
)
from rules_engine.tools.forms.inputs import Input
from rules_engine.tools.screens.tracker.actions import STEPPED
from rules_engine.views import View
from rules_engine.views.inline import roll_view

_MOST_SIZE = 99
# How far a number was moved by its + or −, if it was not typed.
_STEP = f"{STEPPED}value"


def sheet_of(action: Action[Any, Any]) -> Sheet:
    """The sheet that an action is taken on."""
    sheet: Sheet = vars(action.tracker)["sheet"]
    return sheet


class OnHero(Personal[Troupe, Hero, Rulings]):
    """Something that is done to one character."""

    @property
    def reading(self) -> Reading:
        """Their values."""
        return Reading(sheet_of(self), self.who)

    def done(self, hero: Hero, says: str, view: View = ()) -> Done[Troupe]:
        """Finish by changing them. Unlike `becomes`, this takes a whole sentence."""
        return Done(self.state.with_character(hero), says, view)


class Create(Action[Troupe, Rulings]):
    """Start a blank sheet."""

    verb = Wording("Start a blank sheet")
    name = Name(Wording("Name"))

    def apply(self, dice: Dice) -> Done[Troupe]:
        troupe = self.state.joined_by(Hero(self.name, id=self.new_id))
        return Done(troupe, tr("{name} joins.", name=self.name))


class RollUp(Action[Troupe, Rulings]):
    """Roll up a character from the sheet's dice and tables."""

    verb = Wording("Roll up a character")
    rolls = True

    def apply(self, dice: Dice) -> Done[Troupe]:
        hero = rolled_up(sheet_of(self), self.new_id, dice)
        # Translators: A character has been made at random.
        return Done(self.state.joined_by(hero), tr("{name} is rolled up.", name=hero.name))


class _OnField(OnHero):
    field: ClassVar[Field]
    name_set: ClassVar[str]


class _Write(_OnField):
    # Translators: The verb.
    verb = Wording("Save")
    value: Any

    def apply(self, dice: Dice) -> Done[Troupe]:
        field, name, reading = self.field, self.name_set, self.reading
        label = reading.sheet.label_of(name)
        if field.kind in (Kind.TEXT, Kind.CHOICE):
            text = self.value or ""
            return self._has(reading.changed({name: text}).hero, label, text or tr("none"))
        if field.kind is Kind.CHECK:
            # Translators: The two states of a tick box.
            shown = (tr("off"), tr("on"))[self.value]
            return self._has(reading.changed({name: int(self.value)}).hero, label, shown)
        before, step = reading.value(name), getattr(self, _STEP)
        after = reading.changed({name: before + step if step else self.value})
        now = figure(after, name)
        is_done = after.value(name) != before if step else after.value(name) == self.value
        require(is_done, tr("{label} stops at {value}.", label=label, value=now))
        return self._has(after.hero, label, now)

    def _has(self, hero: Hero, label: str, value: object) -> Done[Troupe]:
        says = tr("{name} has {label}: {value}.", name=hero.name, label=label, value=value)
        return self.done(hero, says)


class _AddItem(_OnField):
    verb = Wording("Add")
    item: Any
    name: str
    size: int

    def apply(self, dice: Dice) -> Done[Troupe]:
        field, reading = self.field, self.reading
        numbers = {column.label: self._cell(key, column) for key, column in _counted(field).items()}
        note = noted({label: text for label, text in numbers.items() if text})
        item = item_of(field, getattr(self, "item", None) or self.name, self.size, note)
        if field.most:
            (most,) = reading.values([field.most_name]).values()
            size, free = size_of(item, field), max(most - reading.value(field.key), 0)
            # Translators: Both numbers are slots.
            says = tr(
                "{item} takes {size}, and {list} has {free} free.",
                item=item.name,
                size=written(size),
                list=field.label,
                free=written(free),
            )
            require(size <= free, says)
        items = (*reading.items(field), replace(item, id=self.new_id))
        says = tr("{name} gains {item}.", name=self.who.name, item=item.name)
        return self.done(reading.changed({field.key: items}).hero, says)

    def _cell(self, key: str, column: Column) -> str:
        amount: Amount = getattr(self, f"its_{key}")
        return written(amount, column.unit) if amount else ""


def _counted(field: Field) -> dict[str, Column]:
    return {key: column for key, column in field.columns.items() if column.is_counted}


def _lists(form: OnHero) -> list[str]:
    return [key for key, each in sheet_of(form).fields.items() if each.kind is Kind.LIST]


class _OnItem(OnHero):
    within_list = Choice(Wording("List"), _lists)
    item: Choice[Item] = Choice(Wording("Item"), lambda form: form.reading.items(form.field))

    @property
    def field(self) -> Field:
        return sheet_of(self).fields[self.within_list]


class DropItem(_OnItem):
    """Strike an item off a list."""

    # Translators: The verb: to take an item off a character's list.
    verb = Wording("Drop")

    def apply(self, dice: Dice) -> Done[Troupe]:
        items = without(self.reading.items(self.field), self.item)
        says = tr("{name} loses {item}.", name=self.who.name, item=self.item.name)
        return self.done(self.reading.changed({self.field.key: items}).hero, says)


class RollItem(_OnItem):
    """Roll the dice that an item names."""

    verb = Wording("Roll")
    rolls = True

    def apply(self, dice: Dice) -> Done[Troupe]:
        expression = dice_of(self.item)
        require(expression, tr("{item} names no dice.", item=self.item.name))
        rolled = roll(expression, dice=dice)
        says = tr(
            "{name} rolls {item}: {total}.",
            name=self.who.name,
            item=self.item.name,
            total=rolled.total,
        )
        return self.done(self.who, says, roll_view(lettered(expression), rolled))


class Discard(OnHero):
    """Throw away a value that has no field left."""

    verb = Wording("Discard")
    key = Parsed("Its name", "", str)

    def apply(self, dice: Dice) -> Done[Troupe]:
        require(
            self.key in [each.key for each in self.reading.leftovers()],
            # Translators: Only a value whose field has gone from the sheet can be discarded.
            Wording("That is not left over."),
        )
        entries = tuple(each for each in self.who.entries if each.key != self.key)
        says = tr("{name} no longer has {field}.", name=self.who.name, field=self.key)
        return self.done(replace(self.who, entries=entries), says)


def field_actions(sheet: Sheet) -> dict[str, type[OnHero]]:
    """The actions that fill in a sheet's fields, by their keys."""
    made: dict[str, type[OnHero]] = {}

    def make(key: str, base: type[OnHero], field: Field, **body: object) -> None:
        made[key] = type(key, (base,), {"known_as": key, "field": field, **body})

    for key, field in sheet.fields.items():
        if field.kind is Kind.LIST:
            make(f"add-{key}", _AddItem, field, **_item_inputs(field))
        elif field.kind is not Kind.FORMULA:
            make(f"set-{key}", _Write, field, name_set=key, **_inputs(field))
        if field.keeps_most:
            name = field.most_name
            most = _number_inputs(field, sheet.label_of(name), 0, MAX_AMOUNT)
            make(f"set-{name}", _Write, field, name_set=name, **most)
    return made


def _inputs(field: Field) -> dict[str, Any]:
    if field.kind is Kind.TEXT:
        return {"value": Parsed(field.label, "", str.strip)}
    if field.kind is Kind.CHOICE:
        return {"value": Choice(field.label, list(field.options))}
    if field.kind is Kind.CHECK:
        return {"value": Toggle(field.label)}
    return _number_inputs(field, field.label, field.low, field.high)


def _number_inputs(field: Field, label: str, low: Amount, high: Amount) -> dict[str, Any]:
    """A step is an event of its own kind, so that two players' steps add up from any value."""

    def is_stepped(form: Any) -> bool:
        return bool(form.texts.get(_STEP))

    label = f"{label}, {field.coin}" if field.coin else label
    value = Quantity(label, low, low, high, field.coins, shown=lambda form: not is_stepped(form))
    # A sum such as 1221.05 would not fit between the buttons.
    value.width = "wide" if field.coins else value.width
    return {"value": value, _STEP: Quantity(label, 0, -MAX_AMOUNT, MAX_AMOUNT, shown=is_stepped)}


def _item_inputs(field: Field) -> Mapping[str, Input[Any]]:
    def is_own(form: Any) -> bool:
        return not field.stock or form.item is None

    stock = OptionalChoice[str](
        Wording("Item"), [*field.stock, None], none=Wording("Something else")
    )
    return {
        **({"item": stock} if field.stock else {}),
        "name": Name(Wording("Name"), "", shown=is_own),
        "size": Number(
            # Translators: The room that an item takes in an inventory.
            Wording("Slots"),
            1,
            0,
            _MOST_SIZE,
            shown=lambda f: bool(field.most) and is_own(f),
        ),
        **{
            f"its_{key}": Quantity(
                ", ".join(filter(None, [column.label, column.unit])),
                *(0, -MAX_AMOUNT, MAX_AMOUNT, {**column.units, "": 1}),
                shown=is_own,
            )
            for key, column in _counted(field).items()
        },
    }
