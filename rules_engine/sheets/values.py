"""A character read against their sheet as it now is, with all that its formulas work out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeAlias

from rules_engine import RulesError, TypedDice
from rules_engine.language import tr
from rules_engine.rules.amounts import MAX_AMOUNT, Amount, exact, storable
from rules_engine.rules.formulas import Formula
from rules_engine.sheets.characters import Entry, Hero, Item
from rules_engine.sheets.items import number_of, size_of
from rules_engine.sheets.model import Field, Kind, Sheet
from rules_engine.words import listed

MOST = "_max"
New: TypeAlias = Amount | str | tuple[Item, ...]


class Reading:
    """One character's values. It never changes: a change gives another."""

    def __init__(self, sheet: Sheet, hero: Hero) -> None:
        self.sheet, self.hero = sheet, hero
        self._entries = {each.key: each for each in reversed(hero.entries)}
        self._known: dict[str, Amount] = {}
        self._doubts: dict[str, list[str]] = {}
        # The reason why each value that stands as 0 could not be worked out.
        self._faults: dict[str, str] = {}

    def entry(self, field: Field, suffix: str = "") -> Entry | None:
        """What is written in a field, under its key or an earlier one."""
        found = (self._entries.get(key + suffix) for key in (field.key, *field.was))
        return next((each for each in found if each and field.fits(each)), None)

    def text(self, field: Field) -> str:
        """A text or a choice."""
        entry = self.entry(field)
        return entry.text if entry else field.default

    def items(self, field: Field) -> tuple[Item, ...]:
        """A list."""
        entry = self.entry(field)
        return entry.items if entry else ()

    def value(self, name: str) -> Amount:
        """A number that formulas can name. One with a `fault` stands as 0."""
        if name not in self._known:
            self._known[name] = exact(self._value(self.sheet.givers[name], name))
        return self._known[name]

    def fault(self, name: str) -> str:
        """Why a value cannot be worked out, if it cannot."""
        self.value(name)
        return self._faults.get(name, "")

    def doubts(self, name: str) -> list[str]:
        """What a player should know before trusting a value."""
        fault = self.fault(name)
        return [fault] if fault else self._doubts.get(name, [])

    def values(self, names: Iterable[str]) -> dict[str, Amount]:
        """Some values for a formula, which is refused if any has a fault."""
        for fault in filter(None, map(self.fault, names := list(names))):
            raise RulesError(fault)
        return {name: self.value(name) for name in names}

    def warnings(self) -> list[str]:
        """The doubts about all that the sheet shows or uses."""
        unused = {
            f"{field.key}_{key}"
            for field in self.sheet.fields.values()
            for key, column in field.columns.items()
            if not column.is_counted
        }
        names = (name for name in self.sheet.givers if name not in unused)
        return [*dict.fromkeys(doubt for name in names for doubt in self.doubts(name))]

    def leftovers(self) -> Iterator[Entry]:
        """What is written that no field now reads."""
        read = [self.entry(field, suffix) for field, suffix in self._places()]
        return (
            each for each in self.hero.entries if each not in read and (each.text or each.items)
        )

    def changed(self, changes: Mapping[str, New], *, clamps: bool = True) -> Reading:
        """The character with new values by name. All are written before any track is clamped."""
        after = self
        for name, new in changes.items():
            field = self.sheet.fields.get(name) or self.sheet.givers[name]
            if isinstance(new, str | tuple):
                text, items = (new, ()) if isinstance(new, str) else ("", new)
                after = after._written(field, "", text, items)
            elif name == field.key:
                after = after._counted(field, "", _within(field, new))
            else:
                after = after._counted(field, MOST, max(0, min(new, MAX_AMOUNT)))
        for field in (each for each in self.sheet.fields.values() if each.keeps_most):
            # Until a track has both numbers written down, each may stand in for the other.
            for name, suffix in ((field.most_name, MOST), (field.key, "")):
                if not after.entry(field, suffix) and after.value(name) != self.value(name):
                    after = after._counted(field, suffix, self.value(name))
        return after.clamped() if clamps else after

    def clamped(self) -> Reading:
        """The character with no more written in a track than it holds."""
        after = self
        for field in self.sheet.fields.values():
            entry = self.entry(field) if field.kind is Kind.TRACK else None
            if entry and field.amount(entry.text) != self.value(field.key):
                after = after._counted(field, "", self.value(field.key))
        return after

    def _places(self) -> Iterator[tuple[Field, str]]:
        for field in self.sheet.fields.values():
            yield from ((field, suffix) for suffix in ("", MOST)[: 1 + field.keeps_most])

    def _counted(self, field: Field, suffix: str, amount: Amount) -> Reading:
        return self._written(field, suffix, field.stored(storable(amount)))

    def _written(
        self, field: Field, suffix: str, text: str, items: tuple[Item, ...] = ()
    ) -> Reading:
        """With a field filled in. What it could not read there is kept aside."""
        hero, key, earlier = self.hero, field.key + suffix, self.entry(field, suffix)
        if (old := hero.entry(key)) and not field.fits(old):
            hero = hero.with_entry(replace(old, key=hero.free_key(key)))
        # A field that was split in two still has its value for the other half.
        others = (self.entry(each, end) for each, end in self._places() if each is not field)
        gone = earlier if earlier and earlier.key != key and earlier not in others else None
        return Reading(self.sheet, hero.with_entry(Entry(key, text, items), gone))

    def _value(self, field: Field, name: str) -> Amount:
        if name == field.most_name and field.most:
            return self._worked(field, name, field.most)
        if name == field.most_name:
            if own := self.entry(field, MOST):
                return field.amount(own.text)
            return max(field.amount(self.text(field)), field.amount(field.default))
        if field.kind is Kind.LIST:
            return self._sum(field, name)
        if field.kind is Kind.FORMULA:
            return self._worked(field, name, field.formula)
        if field.kind is Kind.CHOICE:
            return field.options.get(self.text(field)) or 0
        return self._track(field) if field.kind is Kind.TRACK else field.amount(self.text(field))

    def _track(self, field: Field) -> Amount:
        text, most = self.text(field), self.value(field.most_name)
        if not (fault := self.fault(field.most_name)):
            return max(field.low, min(field.amount(text), most) if text else most)
        if not text:
            self._faults[field.key] = fault
        return field.amount(text)

    def _sum(self, field: Field, name: str) -> Amount:
        if name == field.key:
            return sum(size_of(item, field) for item in self.items(field))
        key = name.removeprefix(f"{field.key}_")
        numbers = [(item.name, number_of(item, field, key)) for item in self.items(field)]
        if unread := dict.fromkeys(item for item, number in numbers if number is None):
            says = tr(
                "{column} in {list} is added up without {items}, which has no number for it.",
                column=field.columns[key].label,
                list=field.label,
                items=listed(unread),
            )
            self._doubts[name] = [says]
        return sum(number or 0 for _, number in numbers)

    def _worked(self, field: Field, name: str, formula: str) -> Amount:
        try:
            names = self.sheet.needs(formula, field.coins)
            if fault := next(filter(None, map(self.fault, names)), ""):
                self._faults[name] = fault
                return 0
            self._doubts[name] = [*dict.fromkeys(d for each in names for d in self.doubts(each))]
            worked = Formula(formula, self.values(names), field.coins)
            return worked.total(TypedDice(()), is_exact=field.is_exact)
        except RulesError as problem:
            self._faults[name] = tr(
                "{label} cannot be worked out. {reason}", label=field.label, reason=problem.shown
            )
            return 0


def _within(field: Field, amount: Amount) -> Amount:
    """A track's maximum may be about to change, so only the fixed bounds hold here."""
    return max(field.low, min(amount // 1 if field.kind is Kind.CHECK else amount, field.high))
