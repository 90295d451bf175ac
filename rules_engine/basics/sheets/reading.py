"""A character read against their sheet as it now is, with all that its formulas work out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules_engine import RulesError, TypedDice, quoted, require, roll
from rules_engine.basics.sheets.characters import Entry, Hero, Item
from rules_engine.basics.sheets.model import MAX_VALUE, Field, Kind, Sheet
from rules_engine.dice.notation.parser import parse
from rules_engine.language import tr


class Reading:
    """One character's values. A formula that cannot be worked out gives 0, and a `fault`."""

    def __init__(self, sheet: Sheet, hero: Hero) -> None:
        self.sheet, self.hero = sheet, hero
        self.faults: dict[str, str] = {}
        self._known: dict[str, int] = {}
        self._names = dict.fromkeys((n for each in sheet.fields.values() for n in each.names), 1)

    def entry(self, field: Field, suffix: str = "") -> Entry | None:
        """What is written in a field, under its key or an earlier one."""
        found = (self.hero.entry(key + suffix) for key in (field.key, *field.was))
        return next((each for each in found if each and field.fits(each)), None)

    def text(self, field: Field) -> str:
        """A text or a choice."""
        entry = self.entry(field)
        return entry.text if entry else field.default

    def items(self, field: Field) -> tuple[Item, ...]:
        """A list."""
        entry = self.entry(field)
        return entry.items if entry else ()

    def value(self, name: str) -> int:
        """A number that formulas can name."""
        if name not in self._known:
            field = self.sheet.field_of(name)
            assert field
            self._known[name] = self._value(field, name.removeprefix(field.key).lstrip("_"))
        return self._known[name]

    @property
    def values(self) -> dict[str, int]:
        """Every such number."""
        return {name: self.value(name) for name in self._names}

    def leftovers(self) -> Iterator[Entry]:
        """What is written that no field now reads."""
        fields = self.sheet.fields.values()
        read = [self.entry(f, end) for f in fields for end in ("", "_max")[: 1 + f.keeps_most]]
        return (
            each for each in self.hero.entries if each not in read and (each.text or each.items)
        )

    def written(
        self, field: Field, text: str = "", items: tuple[Item, ...] = (), suffix: str = ""
    ) -> Hero:
        """The character with a field filled in. What it could not read there is kept aside."""
        hero, key = self.hero, field.key + suffix
        if (old := hero.entry(key)) and not field.fits(old):
            hero = hero.with_entry(replace(old, key=hero.free_key(key)))
        return hero.with_entry(Entry(key, text, items), self.entry(field, suffix))

    def set(self, name: str, number: int) -> Reading:
        """The reading once a number is changed, which stops at its bounds."""
        field = self.sheet.field_of(name)
        assert field
        if name != field.key:
            now = Reading(self.sheet, self.written(field, str(self.value(field.key))))
            hero = now.written(field, str(max(0, min(number, MAX_VALUE))), suffix="_max")
            return Reading(self.sheet, hero).set(field.key, self.value(field.key))
        return Reading(self.sheet, self.written(field, str(self._bounded(field, number))))

    def _bounded(self, field: Field, number: int) -> int:
        most = self.value(f"{field.key}_max") if field.kind is Kind.TRACK else field.high
        return max(field.low, min(number, most))

    def _value(self, field: Field, part: str) -> int:
        if part == "max":
            own = self.entry(field, "_max") or self.entry(field)
            return (
                self._worked(field, field.most)
                if field.most
                else int(own.text if own else field.default or 0)
            )
        if field.kind is Kind.LIST:
            stock = (
                field.stock.get(item.name, {}).get("numbers", {}) for item in self.items(field)
            )
            sizes = (item.size for item in self.items(field))
            return sum(numbers.get(part, 0) for numbers in stock) if part else sum(sizes)
        if field.kind is Kind.FORMULA:
            return self._worked(field, field.formula)
        if field.kind is Kind.CHOICE:
            return field.options.get(self.text(field), 0)
        if field.kind is Kind.TRACK:
            return self._bounded(field, int(self.text(field) or MAX_VALUE))
        return int(self.text(field) or 0)

    def _worked(self, field: Field, formula: str) -> int:
        try:
            values = {name: self.value(name) for name in names_in(formula, self._names)}
            return roll(formula, dice=TypedDice(()), values=values).total
        except RulesError as problem:
            self.faults[field.key] = tr(
                "{label} cannot be worked out. {reason}", label=field.label, reason=problem.shown
            )
            return 0


def names_in(formula: str, known: Mapping[str, int]) -> list[str]:
    """The values that a formula names. Anything after it is a slip, and no label."""
    parsed = parse(formula, known or {"_": 0})
    require(not parsed.label, f"Put a sign before {quoted(parsed.label)}.")
    return [value.name for _, value in parsed.named]
