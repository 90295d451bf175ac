"""The actions that make a character step by step: beginning, rolling, swapping and finishing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rules_engine import Dice, RulesError, TypedDice, require, roll
from rules_engine.dice.sources import Draw
from rules_engine.language import Wording, tr
from rules_engine.rules.amounts import written
from rules_engine.sheets.actions import OnHero, sheet_of
from rules_engine.sheets.characters import Hero, Troupe
from rules_engine.sheets.drawn import rolled_field
from rules_engine.sheets.field import Field, Fill, Held
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.kinds.numbers import NumberField
from rules_engine.sheets.kinds.words import ChoiceField, shortened
from rules_engine.sheets.model import NAME, Sheet
from rules_engine.sheets.random_character import filler, in_turn, name_waits, named, stand_in_name
from rules_engine.sheets.reading import Reading
from rules_engine.sheets.thresholds import crossed_in_making
from rules_engine.tools import Action, Choice, Choices, Done, Rulings
from rules_engine.views import Face, Faces
from rules_engine.views.inline import faces_of
from rules_engine.views.results import face_of


def can_roll(sheet: Sheet, key: str) -> bool:
    """Whether the name or a field can be left to the dice. Any choice can."""
    field = sheet.fields.get(key)
    if not field:
        return key == NAME and bool(sheet.rolled_name)
    return bool(field.rolled) or (isinstance(field, ChoiceField) and len(field.options) > 1)


def swappable(sheet: Sheet, keys: Sequence[str]) -> list[Field]:
    """Those of some fields that are numbers, and are rolled as another of them is."""
    fields = (sheet.fields.get(key) for key in keys)
    rolled = [each for each in fields if isinstance(each, NumberField) and each.rolled]
    return [each for each in rolled if sum(each.rolled == other.rolled for other in rolled) > 1]


@dataclass
class Thrown(Faces):
    """The dice that were rolled for the name, or for the field that has this key."""

    key: str = ""


class Begin(Action[Troupe, Rulings]):
    """Add a character who is yet to be made."""

    verb = Wording("Make a character")

    def apply(self, dice: Dice) -> Done[Troupe]:
        hero = Hero(stand_in_name(sheet_of(self)), is_unfinished=True, id=self.new_id)
        return Done(self.state.joined_by(hero), tr("A new character is begun."))


class Finish(OnHero):
    """Bring a character into play, with the thresholds that they have reached on the way."""

    # Translators: The verb: to end the making of a character.
    verb = Wording("Finish")

    def apply(self, dice: Dice) -> Done[Troupe]:
        require(self.who.is_unfinished, tr("The game has changed. Choose again."))
        sheet, hero = sheet_of(self), replace(self.who, is_unfinished=False)
        after, crossings = crossed_in_making(Reading(sheet, hero))
        return self.after_crossing(after, crossings, tr("{name} joins.", name=hero.name))


def _rollable(form: OnHero) -> list[str]:
    sheet = sheet_of(form)
    return [key for key in (NAME, *sheet.fields) if can_roll(sheet, key)]


class RollParts(OnHero):
    """Roll a character's name or some of their fields, each after any that it depends on."""

    verb = Wording("Roll")
    rolls = True
    parts: Choices[str] = Choices("Parts", _rollable)

    def apply(self, dice: Dice) -> Done[Troupe]:
        require(self.parts, tr("The game has changed. Choose again."))
        after, sheet, name = self.reading, sheet_of(self), self.who.name
        fill, said, thrown = filler(sheet, dice), list[str](), list[Thrown]()
        fields = [each for key, each in sheet.fields.items() if key in self.parts]
        keys = [each.key for each in in_turn(sheet, fields)]
        keys = [*keys, NAME] if name_waits(sheet) else [NAME, *keys]
        for key in (each for each in keys if each in self.parts):
            start, before = len(dice.drawn), after
            if key == NAME:
                after = named(after, dice, fill)
                said.append(f"{tr('Name')}: {after.hero.name}")
                thrown.append(Thrown([*map(face_of, dice.drawn[start:])], tr("Name"), NAME))
                continue
            field = sheet.fields[key]
            after = after.changed(_rolled(field, after, dice, fill), clamps=False)
            said.append(f"{field.label}: {_in_words(field, after)}")
            thrown.append(Thrown(_faces(field, before, dice.drawn[start:]), field.label, field.key))
        # Translators: The results are such as "Strength: 12, Trade: Smith".
        says = tr("{name} rolls {results}.", name=name, results=", ".join(said))
        return self.leaves(after.clamped(), says, [each for each in thrown if each.faces])


def _rolled(field: Field, reading: Reading, dice: Dice, fill: Fill) -> Mapping[str, Held]:
    if isinstance(field, ChoiceField) and not field.rolled:
        return {field.key: [*field.options][dice.roll(len(field.options), field.label) - 1]}
    return rolled_field(field, reading, dice, fill)


def _in_words(field: Field, reading: Reading) -> str:
    if isinstance(field, ListField):
        return shortened(", ".join(each.name for each in field.held(reading)))
    is_number = isinstance(field, NumberField)
    return reading.own_figure(field.key) if is_number else shortened(field.summary(reading))


def _faces(field: Field, reading: Reading, draws: Sequence[Draw]) -> list[Face]:
    """A field's dice. Where its roll is plain notation, that tells which were dropped."""
    with suppress(RulesError):
        if isinstance(field, NumberField):
            notation = reading.as_dice(field, field.rolled_dice)
            return faces_of(roll(notation, dice=TypedDice([each.face for each in draws])))
    return [*map(face_of, draws)]


def _numbers(form: OnHero) -> list[str]:
    sheet = sheet_of(form)
    return [each.key for each in swappable(sheet, [*sheet.fields])]


class Swap(OnHero):
    """Give each of two rolled numbers the other's value."""

    # Translators: The verb: to exchange two numbers.
    verb = Wording("Swap")
    one: Choice[str] = Choice("One", _numbers)
    other: Choice[str] = Choice("Other", _numbers)

    def apply(self, dice: Dice) -> Done[Troupe]:
        reading, changes = self.reading, dict[str, Held]()
        one, other = (reading.sheet.fields[key] for key in (self.one, self.other))
        for field, value in ((one, reading.own(other.key)), (other, reading.own(one.key))):
            says = tr("{label} cannot be {value}.", label=field.label, value=written(value))
            require(field.bounded(field.key, value) == value, says)
            changes |= dict.fromkeys(field.saved, value)
        says = tr(
            "{name} swaps {one} and {other}.", name=self.who.name, one=one.label, other=other.label
        )
        return self.leaves(reading.changed(changes), says)
