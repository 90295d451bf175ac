"""What can be done to any sheet. Those with an input of a field's own are made for each."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from rules_engine import Dice, require, roll
from rules_engine.basics.move import outcome_view, stakes
from rules_engine.basics.parts import Throws
from rules_engine.basics.recipes import Recipe, fill
from rules_engine.basics.sheets.characters import Hero, Item, Troupe
from rules_engine.basics.sheets.model import MAX_VALUE, Deed, Field, Kind, Sheet
from rules_engine.basics.sheets.reading import Reading
from rules_engine.basics.tables.result import text_of
from rules_engine.basics.tables.rolling import Rolling
from rules_engine.dice.letter import lettered, letters
from rules_engine.dice.notation.prose import as_notation, find_dice
from rules_engine.language import Wording, tr
from rules_engine.rosters import MAX_NAME, with_ids, without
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
from rules_engine.tools.forms.inputs import MAX_TEXT, Input
from rules_engine.views import Note, View, verdict_of
from rules_engine.views.inline import roll_view
from rules_engine.words import sentence, slug

_MOST_SIZE = 99
ROLLED = "roll"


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
        sheet = sheet_of(self)
        rolling = Rolling(sheet.tables, Throws(dice), is_saved=True)

        def words(recipe: Recipe) -> str:
            return "".join(text_of(each.pieces) for each in fill(recipe, rolling, "")).strip()

        name = words(sheet.rolled_name)[:MAX_NAME] or sheet.title[:MAX_NAME]
        reading = Reading(sheet, Hero(name, id=self.new_id))
        for field in (each for each in sheet.fields.values() if each.rolled):
            if field.kind in (Kind.NUMBER, Kind.TRACK):
                total = roll(str(field.rolled[0][0]), dice=dice, values=reading.values).total
                reading = reading.set(f"{field.key}_max", total) if field.keeps_most else reading
                reading = reading.set(field.key, total)
            elif field.kind is Kind.LIST:
                items = [item_of(field, text) for text in map(words, field.rolled) if text]
                reading = Reading(
                    sheet,
                    reading.written(field, items=with_ids(items, field.key.replace("_", "-"))),
                )
            else:
                text = words(field.rolled[0])[:MAX_TEXT]
                text = next((each for each in field.options if slug(each) == slug(text)), text)
                reading = Reading(sheet, reading.written(field, text))
        # Translators: A character has been made at random.
        return Done(self.state.joined_by(reading.hero), tr("{name} is rolled up.", name=name))


def item_of(field: Field, text: str, size: int = 1) -> Item:
    """An item by its name, with what the list's stock says of it."""
    for name, stocked in field.stock.items():
        if slug(name) == slug(text):
            return Item(name, stocked["size"], stocked["note"])
    return Item(text[:MAX_NAME], size, text[:MAX_TEXT] if len(text) > MAX_NAME else "")


class _OnField(OnHero):
    field: ClassVar[Field]
    name_set: ClassVar[str]


class _Write(_OnField):
    # Translators: The verb.
    verb = Wording("Save")
    value: Any

    def apply(self, dice: Dice) -> Done[Troupe]:
        field, label = self.field, self.inputs["value"].label
        if field.kind in (Kind.TEXT, Kind.CHOICE):
            text = self.value or ""
            return self._has(self.reading.written(field, text), label, text or tr("none"))
        after = self.reading.set(self.name_set, int(self.value))
        now = after.value(self.name_set)
        require(now == self.value, tr("{label} stops at {value}.", label=label, value=now))
        # Translators: The two states of a tick box.
        shown = (tr("off"), tr("on"))[now] if field.kind is Kind.CHECK else now
        return self._has(after.hero, label, shown)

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
        item = item_of(field, getattr(self, "item", None) or self.name, self.size)
        if field.most:
            free = max(reading.value(f"{field.key}_max") - reading.value(field.key), 0)
            # Translators: Both numbers are slots.
            says = tr(
                "{item} takes {size}, and {list} has {free} free.",
                item=item.name,
                size=item.size,
                list=field.label,
                free=free,
            )
            require(item.size <= free, says)
        items = (*reading.items(field), replace(item, id=self.new_id))
        says = tr("{name} gains {item}.", name=self.who.name, item=item.name)
        return self.done(reading.written(field, items=items), says)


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
        return self.done(self.reading.written(self.field, items=items), says)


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


def dice_of(item: Item) -> str:
    """The first dice in an item's words."""
    return next((as_notation(found[0]) for found in find_dice(f"{item.name} {item.note}")), "")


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


class _Do(OnHero):
    deed: ClassVar[Deed]
    amount: int

    def values(self) -> dict[str, int]:
        return self.reading.values | ({self.deed.ask: self.amount} if self.deed.ask else {})

    def odds(self) -> View:
        return (
            [Note(stakes(self.deed.dice, self.values(), self.deed.outcomes))]
            if self.deed.dice
            else ()
        )

    def apply(self, dice: Dice) -> Done[Troupe]:
        deed, before, values, view = self.deed, self.reading, self.values(), list[Any]()
        if deed.dice:
            rolled = roll(deed.dice, dice=dice, values=values)
            view, values[ROLLED] = [*outcome_view(deed.dice, rolled, deed.outcomes)], rolled.total
        after = before
        # Every formula sees the sheet as it was, so their order does not matter.
        totals = {name: roll(f, dice=dice, values=values).total for name, f in deed.sets.items()}
        for name in sorted(totals, key=lambda name: name in before.sheet.fields):
            after = after.set(name, totals[name])
        changes = [
            f"{before.sheet.label_of(name)} {before.value(name)} → {after.value(name)}"
            for name in deed.sets
            if before.value(name) != after.value(name)
        ]
        verdict = verdict_of(view)
        said = ", ".join([*([str(verdict.headline)] if verdict else []), *changes]) or tr(
            "no change"
        )
        view += [Note(", ".join(changes))] if changes and view else []
        return self.done(after.hero, f"{self.who.name}, {deed.name}: {said}.", view)


def made_for(sheet: Sheet) -> dict[str, type[OnHero]]:
    """The sheet's own actions, by their keys."""
    made: dict[str, type[OnHero]] = {}

    def make(key: str, base: type[OnHero], **body: object) -> None:
        made[key] = type(key, (base,), {"known_as": key, **body})

    for field in sheet.fields.values():
        if field.kind is Kind.LIST:
            make(f"add-{field.key}", _AddItem, field=field, **_item_inputs(field))
        elif field.kind is not Kind.FORMULA:
            make(f"set-{field.key}", _Write, field=field, name_set=field.key, value=_input(field))
        if field.keeps_most:
            most = Number(sheet.label_of(name := f"{field.key}_max"), 0, 0, MAX_VALUE)
            make(f"set-{name}", _Write, field=field, name_set=name, value=most)
    for deed in (*sheet.rolls, *sheet.buttons):
        label = sentence(deed.ask.replace("_", " "))
        asked = (
            {"amount": Number(label, int(not deed.dice), -MAX_VALUE, MAX_VALUE)} if deed.ask else {}
        )
        die = rf"(?i)\b\d*[d{''.join(letters())}][\d(%]"
        rolls = bool(deed.dice) or any(re.search(die, f) for f in deed.sets.values())
        make(f"do-{slug(deed.name)}", _Do, deed=deed, verb=deed.name, rolls=rolls, **asked)
    return made


def _input(field: Field) -> Input[Any]:
    if field.kind is Kind.TEXT:
        return Parsed(field.label, "", str.strip)
    if field.kind is Kind.CHOICE:
        return Choice(field.label, list(field.options))
    if field.kind is Kind.CHECK:
        return Toggle(field.label)
    return Number(field.label, field.low, field.low, field.high)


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
    }
