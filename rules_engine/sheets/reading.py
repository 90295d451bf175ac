"""Reads a saved character against their sheet as it now is, and works out its formulas."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, cast

from rules_engine import Dice, RulesError, TypedDice
from rules_engine.language import tr
from rules_engine.rosters import updated
from rules_engine.rules.amounts import Amount, exact, storable, written
from rules_engine.rules.formulas.evaluator import Given
from rules_engine.rules.formulas.syntax import Formula
from rules_engine.rules.formulas.throws import total_of
from rules_engine.sheets.characters import Entry, Hero, Item
from rules_engine.sheets.dice_values import as_notation
from rules_engine.sheets.field import Field, Held, Worked, unworkable
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.stock import UNCHOSEN


class Applied(NamedTuple):
    """An effect that is on: what it comes from, and the value before and after it."""

    label: str
    before: Amount
    after: Amount


class Reading:
    """One character's values, or those of one `row` of theirs, which sees the `whole` too.

    It never changes: a change gives another.
    """

    def __init__(
        self, sheet: Sheet, hero: Hero, row: Item | None = None, whole: Reading | None = None
    ) -> None:
        self.sheet, self.hero, self.row, self.whole = sheet, hero, row, whole or self
        self._holder = row.as_hero if row else hero
        self._entries = {each.key: each for each in reversed(self._holder.entries)}
        self._own: dict[str, Worked] = {}
        self._known: dict[str, tuple[Worked, list[Applied]]] = {}
        self._rows: dict[str, list[Reading]] = {}

    # Rows

    @property
    def whose(self) -> dict[str, object]:
        """The inputs that tell an action whom it is for."""
        return {"who": self.hero} | ({"row": self.row.key} if self.row else {})

    def rows(self, field: Field) -> Sequence[Reading]:
        """Each of the character's rows in a field."""
        whole = self.whole
        if field.key not in whole._rows:
            items = cast("tuple[Item, ...]", field.held(whole, field.key))
            whole._rows[field.key] = [whole.with_row(field.key, item) for item in items]
        return whole._rows[field.key]

    def with_row(self, within: str, row: Item) -> Reading:
        """A row as it would be read among the rows that have this key."""
        return Reading(self.whole.sheet.seen_from(within), self.hero, row, self.whole)

    def scopes(self, within: str) -> Sequence[Reading]:
        """Each of the rows that have this key, or with none the whole character."""
        return self.rows(self.whole.sheet.fields[within]) if within else [self.whole]

    def of_row(self, within: str, key: str) -> Reading:
        """One row by its key, which is refused if it has gone."""
        for each in self.scopes(within):
            if not within or (each.row and each.row.key == key):
                return each
        raise RulesError(tr("The game has changed. Choose again."))

    def as_read_by(self, other: Reading) -> Reading:
        """The character, or the same row of theirs that another reading has."""
        return self.of_row(other.sheet.within, other.row.key if other.row else "")

    def _reader(self, field: Field) -> Reading:
        return self if field.within else self.whole

    # Values

    def entry(self, field: Field, name: str = "") -> Entry | None:
        """What is saved of a field under its key or another `name`, in this or any edition."""
        found = map(self._reader(field)._entries.get, field.keys_for(name or field.key))
        return next((each for each in found if each and field.fits(each)), None)

    def text(self, field: Field) -> str:
        """A field's saved text, or else its default."""
        entry = self.entry(field)
        return entry.text if entry else field.default

    def option(self, key: str) -> str:
        """What is chosen in a choice, which is empty while nothing is."""
        return self.text(self.sheet.fields[key])

    def value(self, name: str) -> Amount:
        """A number that formulas can name, with any effects. One with a `fault` stands as 0."""
        return exact(self._affected(name)[0].amount)

    def own(self, name: str) -> Amount:
        """The same without the effects on it, which is what a player writes down."""
        return exact(self._worked(name).amount)

    @cached_property
    def unaffected(self) -> Reading:
        """The same character or row, as if no effect were on."""
        if not self.sheet.effects:
            return self
        whole = Reading(self.whole.sheet.without_effects, self.hero)
        return whole.with_row(self.sheet.within, self.row) if self.row else whole

    def effects_on(self, name: str) -> Sequence[Applied]:
        """The effects that now change a value."""
        return self._affected(name)[1]

    def fault(self, name: str) -> str:
        """Why a value cannot be worked out, if it cannot."""
        return self._affected(name)[0].fault

    def doubts(self, name: str) -> list[str]:
        """What a player should know before trusting a value."""
        worked = self._affected(name)[0]
        return [worked.fault] if worked.fault else [*worked.doubts]

    def figure(self, name: str) -> str:
        """A value as its sheet shows it."""
        return "?" if self.fault(name) else written(self.value(name), self.sheet.givers[name].coin)

    def own_figure(self, name: str) -> str:
        """The same without the effects on it."""
        is_known = not self._worked(name).fault
        return written(self.own(name), self.sheet.givers[name].coin) if is_known else "?"

    def values(self, names: Iterable[str]) -> dict[str, Amount]:
        """Some values for a formula, which is refused if any has a fault."""
        for fault in filter(None, map(self.fault, names := list(names))):
            raise RulesError(fault)
        return {name: self.value(name) for name in names}

    def dice(self, name: str) -> str:
        """Dice that rules can name, as plain notation. They are empty until they are filled in."""
        field = self.sheet.dice_givers[name]
        try:
            return field.dice_in(self._reader(field), name)
        except RulesError as problem:
            raise RulesError(unworkable(field, problem)) from problem

    def as_dice(self, field: Field, text: str) -> str:
        """What a text in a field rolls, with the character's numbers for any names in it."""
        reader = self._reader(field)
        return as_notation(text, reader.sheet.givers, lambda name: reader.values([name])[name])

    def total(self, field: Field | None, formula: str, dice: Dice, /, **instead: Amount) -> Amount:
        """Roll a formula, for a field or for a rule. Some values may be given `instead`."""
        read = self.sheet.formula(formula, field)
        return total_of(read, self.given(read, **instead), dice, field.label if field else "")

    def given(self, read: Formula, /, **instead: Amount) -> Given:
        """The values and the options that a formula names."""
        sheet = self.sheet
        numbers = self.values(n for n in read.names if n in sheet.givers and n not in instead)
        options = {
            name: [*sheet.choices[name].options].index(self.option(name) or UNCHOSEN)
            for name in sheet.choices.keys() & read.names
        }
        return Given(numbers | instead, options)

    def evaluate(self, field: Field, formula: str) -> Worked:
        """What a field's formula comes to, with the fault or the doubts of all that it names."""
        names = [name for name in self.sheet.needs(formula, field) if name in self.sheet.givers]
        for fault in filter(None, map(self.fault, names)):
            return Worked(0, fault)
        try:
            doubts = [*dict.fromkeys(doubt for name in names for doubt in self.doubts(name))]
            return Worked(self.total(field, formula, TypedDice(())), doubts=doubts)
        except RulesError as problem:
            return Worked(0, unworkable(field, problem))

    def warnings(self) -> list[str]:
        """The doubts about all that the sheet shows or uses."""
        names = (name for name, field in self.sheet.givers.items() if field.is_used(name))
        return [*dict.fromkeys(doubt for name in names for doubt in self.doubts(name))]

    def leftovers(self) -> Iterator[Entry]:
        """What is saved that no field now reads."""
        read = self._read_by(self._fields_like(self.sheet.within))
        left = (e for e in self._holder.entries if e not in read and (e.text or e.items))
        fields = self.sheet.fields.values()
        return (entry for entry in left if not any(each.is_nothing(entry) for each in fields))

    def _worked(self, name: str) -> Worked:
        field = self.sheet.givers[name]
        known, reader = self._reader(field)._own, self._reader(field)
        if name not in known:
            is_modifier = name == field.modifier_name
            known[name] = (
                reader.evaluate(field, field.modifier)
                if is_modifier
                else field.work_out(reader, name)
            )
        return known[name]

    def _affected(self, name: str) -> tuple[Worked, list[Applied]]:
        field = self.sheet.givers[name]
        reader = self._reader(field)
        if name not in reader._known:
            worked = reader._worked(name)
            try:
                applied = [] if worked.fault else [*reader._applied(field, name, worked.amount)]
            except RulesError as problem:
                worked, applied = Worked(0, unworkable(field, problem)), []
            worked = worked._replace(amount=applied[-1].after) if applied else worked
            reader._known[name] = worked, applied
        return reader._known[name]

    def _applied(self, field: Field, name: str, value: Amount) -> Iterator[Applied]:
        """Each effect takes the value as the one before has left it."""
        for effect in self.sheet.effects_on(name):
            for scope in [self] if self.row else self.scopes(effect.within):
                if scope.total(None, effect.condition, TypedDice(()), **{name: value}):
                    after = scope.total(field, effect.formula, TypedDice(()), **{name: value})
                    if after != value:
                        yield Applied(scope._cause(effect.condition, self), value, after)
                    value = after

    def _cause(self, condition: str, affected: Reading) -> str:
        """What a reader would say that an effect comes from."""
        if self.row and not affected.row:
            return self.row.name
        sheet, names = self.sheet, self.sheet.formula(condition).names
        called = (
            self.text(sheet.fields[n]) if n in sheet.choices else sheet.label_of(n) for n in names
        )
        return ", ".join(dict.fromkeys(called))

    # Changes

    def changed(self, changes: Mapping[str, Held], *, clamps: bool = True) -> Reading:
        """The character with new values by name. All are written before any track is clamped."""
        after = self
        for name, new in changes.items():
            field = self.sheet.field_of(name)
            if isinstance(new, str | tuple):
                after = after._with(field, name, new)
            else:
                after = after._with(field, *field.given_number(after, name, new))
        for field in (each for each in self.sheet.fields.values() if each.most_name in each.saved):
            # Until a track has both numbers written down, each may stand in for the other.
            # One that starts at a formula follows it until either is written, and then keeps both.
            is_written = bool(changes.keys() & field.saved)
            for name in reversed(field.saved):
                is_kept = is_written if field.start else after.own(name) != self.own(name)
                if is_kept and not after.entry(field, name):
                    after = after._with(field, name, self.own(name))
        if not clamps:
            return after
        # A track that is itself changed stops at its maximum as it now is, with any effects.
        for field in (each for key in changes if (each := self.sheet.numbers.get(key))):
            if field.key in changes and after.own(field.key) != field.held(after, field.key):
                after = after._with(field, field.key, after.own(field.key))
        return after.clamped()

    def with_formulas(self, sets: Mapping[str, str], seen: Reading | None = None) -> Reading:
        """The same, from formulas, which read these values or those `seen` earlier.

        One that names its own value shifts what is written.
        """
        wanted, seen = {}, seen or self
        for name, formula in sets.items():
            field = self.sheet.numbers[name]
            new = seen.total(field, formula, TypedDice(()))
            is_shift = name in self.sheet.needs(formula, field)
            wanted[name] = self.own(name) + new - seen.value(name) if is_shift else new
        return self.changed(wanted)

    def clamped(self) -> Reading:
        """The character with no more written in a track than it holds."""
        after = self
        for field in (each for each in self.sheet.fields.values() if each.overflows(self)):
            after = after._with(field, field.key, field.held(self, field.key))
        return after

    def without(self, key: str) -> Reading:
        """The character or the row without whatever is saved under a name."""
        entries = tuple(each for each in self._holder.entries if each.key != key)
        return self._held_by(replace(self._holder, entries=entries))

    def changes_from(self, before: Reading, names: Iterable[str]) -> list[str]:
        """How each of some saved numbers has changed, in words, if it has."""
        moved = (name for name in names if self.own(name) != before.own(name))
        return [self.sheet.field_of(name).change_in_words(before, self, name) for name in moved]

    def _fields_like(self, within: str) -> Iterator[Field]:
        return (each for each in self.sheet.fields.values() if each.within == within)

    def _read_by(self, fields: Iterable[Field]) -> list[Entry | None]:
        return [self.entry(field, name) for field in fields for name in field.saved]

    def _with(self, field: Field, name: str, new: Held) -> Reading:
        """With a field filled in."""
        if self.row and not field.within:
            return self.whole._with(field, name, new).with_row(self.sheet.within, self.row)
        return self._held_by(self._holding(field, name, new))

    def _held_by(self, holder: Hero) -> Reading:
        """With another character in the place of this one, or with other entries in the row."""
        if not self.row:
            return Reading(self.sheet, holder)
        row, rows = (
            self.row.with_entries(holder.entries),
            self.whole.sheet.fields[self.sheet.within],
        )
        items = updated([each.row for each in self.rows(rows) if each.row], row)
        return self.whole._with(rows, rows.key, items).with_row(rows.key, row)

    def _holding(self, field: Field, name: str, new: Held) -> Hero:
        """The character or the row with a new entry. What it could not read there is kept aside."""
        if isinstance(new, tuple):
            entry = Entry(name, items=new)
        else:
            entry = Entry(name, new if isinstance(new, str) else field.stored(storable(new)))
        holder, gone = self._holder, self.entry(field, name)
        if (old := holder.entry(name)) and not field.fits(old):
            holder = holder.with_entry(replace(old, key=holder.free_key(name)))
        # A field that was split in two still has its value for the other half.
        others = (each for each in self._fields_like(field.within) if each is not field)
        if gone and (gone.key == name or gone in self._read_by(others)):
            gone = None
        return holder.with_entry(entry, gone)
