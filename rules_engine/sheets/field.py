"""The base of every kind of sheet field: all that the rest of a sheet asks of one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeAlias

from rules_engine import Dice, RulesError, require
from rules_engine.language import tr
from rules_engine.rules.amounts import MAX_AMOUNT, Amount, Units, amount_in, storable
from rules_engine.rules.model import Ask
from rules_engine.sheets.characters import Entry, Hero, Item
from rules_engine.sheets.stock import Column, Stocked, StockFile, amounts
from rules_engine.tables.recipes import Recipe
from rules_engine.tools import Action

# What a character can have under one name.
Held: TypeAlias = Amount | str | tuple[Item, ...]
Settings: TypeAlias = Mapping[str, Any]
Actions: TypeAlias = dict[str, type[Action[Any, Any]]]
# Rolls a recipe, and gives its words.
Fill: TypeAlias = Callable[[Recipe], str]

MOST, _MODIFIER = "_max", "_mod"
_ANY = "any"
TICKS = {"true": "1", "false": "0", "yes": "1", "no": "0"}
# The settings of any field that a tap can roll, and of any such field that has a number.
TAPPED = ("rule", "with", "dice")
ROLLED = (*TAPPED, "modifier", "signed")


class Worked(NamedTuple):
    """A value for formulas, with any doubts about it. One with a `fault` cannot be worked out."""

    amount: Amount
    fault: str = ""
    doubts: Sequence[str] = ()


class Values(Protocol):
    """What a field needs of a character's `Reading`."""

    hero: Hero
    row: Item | None

    @property
    def whose(self) -> dict[str, object]: ...
    @property
    def unaffected(self) -> Values: ...
    def rows(self, field: Field) -> Sequence[Values]: ...
    def own(self, name: str) -> Amount: ...
    def own_figure(self, name: str) -> str: ...
    def as_dice(self, field: Field, text: str) -> str: ...
    def entry(self, field: Field, name: str = "") -> Entry | None: ...
    def text(self, field: Field) -> str: ...
    def option(self, key: str) -> str: ...
    def value(self, name: str) -> Amount: ...
    def fault(self, name: str) -> str: ...
    def figure(self, name: str) -> str: ...
    def evaluate(self, field: Field, formula: str) -> Worked: ...
    def total(self, field: Field, formula: str, dice: Dice, /) -> Amount: ...


@dataclass
class Field(ABC):
    """One field of a sheet. A page holds it as the JSON of its attributes.

    Attributes:
        kind: Its `type` in an author's file.
        settings: Those that it takes there, besides the ones that every field takes.
        implied_by: The setting that makes a field of this kind when it has no `type`.
        formula_setting: The setting that has its `formula` or its `most`.
        is_number: Whether dice and formulas can set it.
        is_list: Whether it holds items.
        takes_rolls: What its `roll` is: "dice", "words" for a generator, or "several" of those.
        is_played: Whether it changes in play, unless the author says otherwise.
        in_overview: Whether the GM's overview has it, unless the author chooses.
        shared_actions: Those that every field of its kind has in common.
        was: The keys that it had in earlier editions.
        coins: What each coin is worth, if it holds money.
        default: What a blank sheet has, as it would be saved.
        start: The formula that stands for a number until one is written, in place of a `default`.
        rolled: What it is filled with when a character is rolled up.
        formula: The formula for its value.
        most: The formula for its maximum.
        is_exact: Whether its formulas keep the fractions that a division leaves.
        modifier: The formula for the number that it adds to a roll, if that is not its value.
        is_signed: Whether its value is shown with a + too.
        is_hidden: Whether it is only for formulas.
        in_play: Whether a player can change it without going into editing.
        hint: A few words of its author's about it.
        link: The address of its rule, from the top of the site.
        within: The key of the rows that it is a part of, if it is.
        stock: The entries that it offers from its source, by name.
        columns: Those of its source that formulas can use, by key.
        is_optional: Whether it may be left unchosen.
        worded: The options or the items that the sheet's changes name, each under a name for it.
    """

    kind: ClassVar[str]
    settings: ClassVar[Sequence[str]]
    implied_by: ClassVar[str] = ""
    formula_setting: ClassVar[str] = ""
    is_number: ClassVar[bool] = False
    is_list: ClassVar[bool] = False
    takes_rolls: ClassVar[Literal["dice", "words", "several"]] = "words"
    is_played: ClassVar[bool] = False
    in_overview: ClassVar[bool] = True
    shared_actions: ClassVar[Sequence[type[Action[Any, Any]]]] = ()

    key: str
    label: str
    was: Sequence[str] = ()
    coins: Units = field(default_factory=dict)
    default: str = ""
    start: str = ""
    rolled: Sequence[Recipe] = ()
    formula: str = ""
    most: str = ""
    is_exact: bool = False
    modifier: str = ""
    is_signed: bool = False
    is_hidden: bool = False
    in_play: bool = False
    hint: str = ""
    link: str = ""
    within: str = ""
    stock: Mapping[str, Stocked] = field(default_factory=dict)
    columns: Mapping[str, Column] = field(default_factory=dict)
    is_optional: bool = False
    worded: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.coins = amounts(self.coins)

    # Its settings and names

    def configure(self, given: Settings, stock: StockFile | None, coins: Units) -> None:
        """Take its author's settings, or refuse them. `coins` are those of the whole sheet."""
        self.default = default_in(given)

    @property
    def most_name(self) -> str:
        """What formulas call its maximum."""
        return self.key + MOST

    @property
    def modifier_name(self) -> str:
        """What formulas call its modifier, if it has one."""
        return self.key + _MODIFIER if self.modifier else ""

    @property
    def names(self) -> list[str]:
        """The names of the values that it works out for formulas."""
        return [self.key]

    @property
    def gives(self) -> list[str]:
        """Those, that of any modifier, and those that stand for words."""
        return [*self.names, *filter(None, [self.modifier_name]), *self.worded]

    @property
    def settable(self) -> list[str]:
        """The names of the numbers that a rule can set."""
        return self.saved if self.is_number else []

    @property
    def dice_names(self) -> list[str]:
        """The names of the dice that it gives to rules."""
        return []

    @property
    def parts(self) -> Mapping[str, Field]:
        """The fields of each of its rows, if it has rows."""
        return {}

    def path(self, name: str = "") -> str:
        """Its key or another of its names, as the keys of actions have it."""
        return "-".join(filter(None, [self.within, name or self.key]))

    @property
    def saved(self) -> list[str]:
        """The names under which a character's save has it."""
        return [self.key]

    @property
    def as_choice(self) -> Ask | None:
        """Its options, if a formula can test for one by name, as in `kin = Elf`."""
        return None

    def keys_for(self, name: str) -> list[str]:
        """A saved name, and then the same in each earlier edition."""
        return [key + name.removeprefix(self.key) for key in (self.key, *self.was)]

    def label_of(self, name: str) -> str:
        """What a reader calls it, or its maximum."""
        if name in self.worded:
            return self.worded[name]
        if column := self.column_of(name):
            # Translators: A column of a field, as in "Weight in Pack".
            return tr("{column} in {list}", column=self.columns[column].label, list=self.label)
        is_most = name == self.most_name
        return tr("{label} maximum", label=self.label) if is_most else self.label

    def formula_for(self, name: str) -> str:
        """The formula that gives or caps one of its values, if one does."""
        return self.modifier if name == self.modifier_name else self.formula or self.most

    @property
    def formulas(self) -> dict[str, str]:
        """Each of its formulas, under the setting that has it."""
        written = {self.formula_setting: self.formula or self.most, "modifier": self.modifier}
        written["default"] = self.start
        return {setting: text for setting, text in written.items() if text}

    @property
    def reads(self) -> list[str]:
        """The keys of the choices that it depends on, besides any in its formulas."""
        return []

    def sums(self, name: str) -> str:
        """The name in each row that one of its values is the sum of, if it is one."""
        return ""

    def use(self, name: str) -> None:  # noqa: B027
        """Note that a formula on the sheet names one of its values."""

    def is_used(self, name: str) -> bool:
        """Whether the sheet shows or uses one of its values."""
        return True

    def has_fractions(self, name: str) -> bool:
        """Whether one of its values is meant to hold fractions."""
        return self.is_exact

    # What it draws from its source

    def column_names(self, *, of_dice: bool) -> list[str]:
        """What formulas call its columns of numbers, or those of dice."""
        keys = (key for key, each in self.columns.items() if each.is_dice == of_dice)
        return [f"{self.key}_{key}" if key else self.key for key in keys]

    def column_of(self, name: str) -> str:
        """The key of the column that one of its values comes from, if it does."""
        return key if (key := name[len(self.key) + 1 :]) in self.columns else ""

    def stocked(self, entry: str | Item) -> Stocked:
        """What its source has for a name or for an item. That is nothing for any other."""
        name = entry if isinstance(entry, str) else entry.origin
        return self.stock.get(name) or Stocked()

    def about(self, reading: Values) -> Stocked:
        """What its source has for the entry that a character has chosen, if they have one."""
        return Stocked()

    def rolled_entry(self, recipe: Recipe, dice: Dice, fill: Fill) -> str:
        """What a recipe rolls. For the word “any”, that is one of its entries at random."""
        text = fill(recipe)
        is_any = self.stock and text.lower() == _ANY and text not in self.stock
        return [*self.stock][dice.roll(len(self.stock)) - 1] if is_any else text

    # What a character has in it

    @abstractmethod
    def fits(self, entry: Entry) -> bool:
        """Whether it can read an entry, which may date from when it was of another kind."""

    def is_nothing(self, entry: Entry) -> bool:
        """Whether an entry that it no longer reads was its own, and says nothing."""
        return False

    def as_saved(self, name: str, text: str) -> str | None:
        """An author's text as it would be saved under a name, unless it does not fit there."""
        if not self.is_number:
            return text if self.fits(Entry(name, text)) else None
        amount = amount_in(TICKS.get(text.lower(), text), self.coins)
        is_sound = amount is not None and self.bounded(name, amount) == amount
        return self.stored(storable(amount or 0)) if is_sound else None

    def held(self, reading: Values, name: str) -> Held:
        """What a character has under a saved name."""
        return reading.own(name)

    def dice_in(self, reading: Values, name: str) -> str:
        """A character's dice for one of its `dice_names`, as notation. They may have none."""
        raise NotImplementedError

    def work_out(self, reading: Values, name: str) -> Worked:
        """A character's value for one of its `names`."""
        raise NotImplementedError

    def bounded(self, name: str, amount: Amount) -> Amount:
        """The nearest amount that may be saved under a name."""
        return max(-MAX_AMOUNT, min(amount, MAX_AMOUNT))

    def given_number(self, reading: Values, name: str, amount: Amount) -> tuple[str, Held]:
        """What is saved, and under which name, for one of its `settable` to have an amount."""
        return name, self.bounded(name, amount)

    def overflows(self, reading: Values) -> bool:
        """Whether more is written in it than it now holds."""
        return False

    @property
    def coin(self) -> str:
        """The coin that it is counted in, if it holds money."""
        return next((coin for coin, worth in self.coins.items() if worth == 1), "")

    def stored(self, amount: Amount) -> str:
        """An amount as it is saved. Money names its coin, since the sheet's may change."""
        return f"{amount} {self.coin}".strip()

    def roll(self, reading: Values, dice: Dice, fill: Fill) -> Mapping[str, Held]:
        """What a new character gets from `rolled`, by saved name."""
        raise NotImplementedError

    # On screen

    @cached_property
    def actions(self) -> Actions:
        """The actions that are made for it, by their keys in events."""
        return {}

    def action(self, reading: Values, name: str = "") -> Action[Any, Any]:
        """The action that writes a saved name, for the character or the row that is read."""
        return self.actions[f"set-{self.path(name or self.saved[0])}"](**reading.whose)

    def change_in_words(self, before: Values, after: Values, name: str) -> str:
        """How one of its saved numbers has changed."""
        return f"{self.label_of(name)} {before.own_figure(name)} → {after.own_figure(name)}"

    def summary(self, reading: Values) -> str:
        """A character's value in a few words."""
        figures = [reading.figure(n) for n in (self.key, self.most_name) if n in self.names]
        return (" / " if "/" in "".join(figures) else "/").join(figures)


def default_in(given: Settings) -> str:
    """The default of a field that holds one value."""
    require(not isinstance(given.get("default"), list | dict), "Its default must be one value.")
    return str(given.get("default", ""))


def unworkable(field: Field, problem: RulesError) -> str:
    """Why a field has no value."""
    return tr("{label} cannot be worked out. {reason}", label=field.label, reason=problem.shown)
