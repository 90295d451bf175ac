"""A sheet as its author described it: its fields, its rolls, its buttons and their places."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rules_engine.rules.formulas.parser import Vocabulary, read_formula
from rules_engine.rules.formulas.syntax import Formula
from rules_engine.rules.model import Ask, Rule
from rules_engine.sheets.field import Field
from rules_engine.tables.linked import LinkedTables
from rules_engine.tables.recipes import Recipe
from rules_engine.views.part import Tone
from rules_engine.words import slug

# Stands for a character's name among the keys of fields.
NAME = "name"


@dataclass
class Deed:
    """A roll or a button, as its page has it.

    Attributes:
        rule: The data of its rule.
        fills: What its author gave `with` it: a formula or an option for some of that rule's names.
        picks: For each input that the player fills from the sheet, the formulas to pick among.
        is_plain: Whether it has only dice, ranges, one number to ask for and changes.
        is_button: Whether its author listed it as a button.
        of_field: The key of the field whose tap rolls it. That of a whole row is its `within`.
        within: The key of the rows that each have it, if it is theirs.
        each: Under the key of some rows, the formulas for what it sets in every one of them.
    """

    name: str
    rule: Mapping[str, Any]
    fills: Mapping[str, str] = field(default_factory=dict)
    picks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    is_plain: bool = False
    is_button: bool = False
    of_field: str = ""
    within: str = ""
    each: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    @property
    def key(self) -> str:
        """What events and sections call it."""
        if self.of_field:
            return "-".join(dict.fromkeys(filter(None, ["roll", self.within, self.of_field])))
        return f"do-{self.within}--{slug(self.name)}" if self.within else f"do-{slug(self.name)}"


class Effect(NamedTuple):
    """A value's new formula for as long as a condition holds, on the sheet or `within` each row."""

    condition: str
    name: str
    formula: str
    within: str = ""


class Threshold(NamedTuple):
    """What is said and set as a condition comes to hold, on the sheet or `within` a row."""

    condition: str
    say: str
    sets: Mapping[str, str]
    tone: Tone = "warning"
    within: str = ""


class Group(NamedTuple):
    """The keys of some fields and deeds, under a heading that may be empty."""

    title: str
    keys: Sequence[str]


class Section(NamedTuple):
    """A tab of the sheet."""

    title: str
    groups: Sequence[Group]


class Step(NamedTuple):
    """A step in making a character. Its keys may include `NAME`."""

    title: str
    say: str
    keys: Sequence[str]


@dataclass(eq=False)
class Sheet:
    """A whole sheet, or the sheet as one of its rows sees it.

    Attributes:
        sections: As its author wrote them, so they may leave out any field, or be none.
        vitals: The keys of the fields and deeds that are always in view.
        subtitle: The keys of the fields that stand under a character's name.
        within: The key of the rows whose fields it has too, in the place of any namesakes.
        overview: The keys of the fields that the GM sees of everyone.
        rivals: The keys of each other sheet whose characters were once saved with this one's.
        rules_read: Each rule that a deed has read, for any other that would read it alike.
    """

    title: str
    fields: Mapping[str, Field]
    deeds: Sequence[Deed] = ()
    overview: Sequence[str] = ()
    rolled_name: Recipe = ()
    tables: LinkedTables = field(default_factory=LinkedTables)
    rivals: Sequence[Sequence[str]] = ()
    effects: list[Effect] = field(default_factory=list)
    thresholds: list[Threshold] = field(default_factory=list)
    sections: Sequence[Section] = ()
    vitals: Sequence[str] = ()
    subtitle: Sequence[str] = ()
    steps: Sequence[Step] = ()
    within: str = ""
    rules_read: dict[object, Rule] = field(default_factory=dict, init=False)
    _formulas: dict[object, Formula] = field(default_factory=dict, init=False)

    @cached_property
    def givers(self) -> dict[str, Field]:
        """The field that gives each value."""
        return {name: each for each in self.fields.values() for name in each.gives}

    @cached_property
    def dice_givers(self) -> dict[str, Field]:
        """The field that gives each set of dice."""
        return {name: each for each in self.fields.values() for name in each.dice_names}

    @cached_property
    def _row_sheets(self) -> dict[str, Sheet]:
        return {
            key: Sheet(self.title, {**self.fields, **each.parts}, effects=self.effects, within=key)
            for key, each in self.fields.items()
            if each.parts and not self.within
        }

    @cached_property
    def without_effects(self) -> Sheet:
        """The sheet with its fields alone."""
        return Sheet(self.title, self.fields)

    def seen_from(self, within: str) -> Sheet:
        """The sheet as some rows see it, given their key, or else itself."""
        return self._row_sheets[within] if within and within != self.within else self

    @property
    def all_fields(self) -> list[Field]:
        """Its fields, each followed by those of its rows."""
        return [one for each in self.fields.values() for one in (each, *each.parts.values())]

    def effects_on(self, name: str) -> Sequence[Effect]:
        """The effects that may change one of its own values, in the order that they are made."""
        return self._effects.get((self.within, name), ())

    @cached_property
    def _effects(self) -> dict[tuple[str, str], list[Effect]]:
        found: dict[tuple[str, str], list[Effect]] = {}
        for each in (e for e in self.effects if self.within in ("", e.within)):
            giver = self.seen_from(each.within).givers[each.name]
            found.setdefault((giver.within, each.name), []).append(each)
        return found

    @cached_property
    def numbers(self) -> dict[str, Field]:
        """The field of each value that a rule can set."""
        return {n: each for each in self.fields.values() for n in each.settable}

    @cached_property
    def choices(self) -> dict[str, Ask]:
        """The fields whose options a formula can name."""
        return {key: ask for key, each in self.fields.items() if (ask := each.as_choice)}

    def formula(self, text: str, owner: Field | None = None) -> Formula:
        """Read a formula of the sheet's values. One for a field has its coins and its rounding."""
        if (key := (text, owner and owner.path())) not in self._formulas:
            options = {name: [*ask.options] for name, ask in self.choices.items()}
            words = Vocabulary(self.givers, choices=options, coins=owner.coins if owner else None)
            self._formulas[key] = read_formula(text, words, is_exact=bool(owner and owner.is_exact))
        return self._formulas[key]

    def needs(self, text: str, owner: Field) -> Sequence[str]:
        """The values and the choices that a field's formula names, if it has one."""
        return self.formula(text, owner).names if text else ()

    def field_of(self, name: str) -> Field:
        """The field that has a key, or that gives a value."""
        return self.givers.get(name) or self.dice_givers.get(name) or self.fields[name]

    def label_of(self, name: str) -> str:
        """What a reader calls a field, or its maximum."""
        return self.field_of(name).label_of(name)
