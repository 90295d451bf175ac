"""Turns an author's YAML into a character sheet, and finds each mistake in it at its line."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath
from typing import Any

from macros.data.described import Described
from macros.data.files import DataFiles, title_of
from macros.data.numbers import number_in
from macros.data.table import cell_text, matched
from macros.pages.book_page import BookPage
from macros.pages.recipes import read_recipe, tables_for
from macros.pages.source import Place
from macros.pages.tables.index import TableIndex
from macros.saves.placed import Sheet
from rules_engine import RandomDice, RulesError, odds, quoted, require, roll, unknown
from rules_engine.basics.sheets.actions import ROLLED
from rules_engine.basics.sheets.model import MAX_VALUE, Deed, Field, Kind
from rules_engine.basics.sheets.reading import names_in
from rules_engine.dice.bands import holes, read_bands
from rules_engine.language import english
from rules_engine.rosters import MAX_NAME
from rules_engine.words import listed, sentence, slug

_SIZES = ("slots", "slot", "size", "bulk")
_IMPLIED = {"formula": Kind.FORMULA, "options": Kind.CHOICE, "slots": Kind.LIST}
_SETTINGS = {
    Kind.NUMBER: {"default", "roll", "min", "max"},
    Kind.TRACK: {"default", "roll", "min", "max"},
    Kind.TEXT: {"default", "roll"},
    Kind.CHOICE: {"default", "roll", "options", "from"},
    Kind.CHECK: {"default"},
    Kind.LIST: {"roll", "slots", "from"},
    Kind.FORMULA: {"formula"},
}
_NUMBERS = (Kind.NUMBER, Kind.TRACK, Kind.CHECK)


class SheetFile:
    """A sheet's file. All is checked at once but its links, which wait for the book's tables."""

    def __init__(self, name: str, page: BookPage, files: DataFiles) -> None:
        self.page, self.files = page, files
        self.path = posixpath.normpath(posixpath.join(page.folder, name))
        self.file: Described = files.described(page.folder, name, "sheet")
        data, stem = self.file.data, PurePosixPath(name).stem
        self.title = data.get("title") or title_of(name)
        self.save = slug(data.get("save", ""))
        self.anchor = f"{slug(data.get('save') or stem)}-sheet".lstrip("-")
        self.fields: dict[str, Field] = {}
        self.names: dict[str, int] = {}
        self.written: dict[str, dict[str, Any]] = {
            k: {"type": v} if isinstance(v, str) else v for k, v in data["fields"].items()
        }
        self.naming, self.naming_at = data.get("name", ""), ["name"]
        for key, written in list(self.written.items()):
            # Every character has a name, so a field of that name only says how it is rolled.
            if key.lower() == "name" and not self.naming:
                self.naming, self.naming_at = (
                    str(self.written.pop(key).get("roll", "")),
                    ["fields", key],
                )
                continue
            with self._at("fields", key):
                self._add(key, written)
        self._check_formulas()
        self.deeds = {group: list(self._deeds(group)) for group in ("rolls", "buttons")}
        with self._at("overview"):
            usual = [k for k, f in self.fields.items() if f.kind not in (Kind.TEXT, Kind.LIST)]
            self.overview = [self._field(key).key for key in data.get("overview", usual[:8])]

    def identity(self) -> Sheet:
        """What its save is known by."""
        file, fields = self.file, self.fields
        was, removed = (_as_list(file.data.get(key, [])) for key in ("was", "removed"))
        return Sheet(
            self.path,
            [posixpath.normpath(path).lstrip("/") for path in was],
            {key: each.was for key, each in fields.items()},
            frozenset(key for key, each in fields.items() if each.kind is Kind.FORMULA),
            [key.lower() for key in removed],
            {key.lower(): Place(file.file, file.lines["fields", key]) for key in self.written},
            Place(file.file, 1),
        )

    def preset(self, tables: TableIndex) -> dict[str, Any]:
        """The whole sheet, for its tool."""
        with self._at(*self.naming_at):
            name = read_recipe(self.naming, self.page, tables, self.path)
        for key, written in self.written.items():
            field = self.fields[key.lower()]
            texts = written.get("roll", [])
            if field.kind not in _NUMBERS:
                with self._at("fields", key, "roll"):
                    texts = texts if isinstance(texts, list) else [str(texts)]
                    require(field.kind is Kind.LIST or not texts[1:], "Only a list takes several.")
                    field.rolled = [read_recipe(t, self.page, tables, self.path) for t in texts]
        recipes = [name, *(each for field in self.fields.values() for each in field.rolled)]
        return {
            "title": self.title,
            "fields": [asdict(each) | {"kind": each.kind.value} for each in self.fields.values()],
            **{group: list(map(asdict, deeds)) for group, deeds in self.deeds.items()},
            "overview": self.overview,
            "name": name,
            "tables": tables_for(recipes, self.page, tables),
        }

    @contextmanager
    def _at(self, *route: str) -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            raise self.file.error(route, str(error)) from error

    def _add(self, name: str, written: Mapping[str, Any]) -> None:
        implied = next((kind for setting, kind in _IMPLIED.items() if setting in written), None)
        kind = Kind(written["type"]) if "type" in written else implied or Kind.NUMBER
        for setting in written.keys() - {"type", "label", "was", *_SETTINGS[kind]}:
            raise self.file.error(
                ("fields", name, setting), f"A {kind.value} takes no {quoted(setting)}."
            )
        was, default = written.get("was", []), written.get("default", "")
        field = Field(name.lower(), kind, written.get("label") or sentence(name.replace("_", " ")))
        field.was = [each.lower() for each in _as_list(was)]
        field.default = str(int(default) if isinstance(default, bool) else default)
        field.formula = str(written.get("formula", ""))
        field.low = written.get("min", 0 if kind in (Kind.TRACK, Kind.CHECK) else -MAX_VALUE)
        require(field.formula or kind is not Kind.FORMULA, "Give its formula.")
        if kind in (Kind.TRACK, Kind.LIST):
            field.most = str(written.get("max", written.get("slots", "")))
        elif kind in _NUMBERS:
            field.high = written.get("max", 1 if kind is Kind.CHECK else MAX_VALUE)
            require(isinstance(field.high, int), "Only a track's maximum can be a formula.")
            require(field.low <= field.high, "Its min is above its max.")
            field.default = field.default or str(max(field.low, min(0, field.high)))
        if kind in _NUMBERS:
            is_whole = not isinstance(default, str) or not default
            is_inside = is_whole and field.low <= int(field.default or field.low) <= field.high
            require(is_inside, f"Its default must be from {field.low} to {field.high}.")
            field.rolled = [[str(written["roll"])]] if "roll" in written else []
        stock = self._stock(written["from"]) if "from" in written else {}
        field.stock = stock if kind is Kind.LIST else {}
        if kind is Kind.CHOICE:
            options = written.get("options") or list(stock)
            require(options, "Give its options, or a data file to take them from.")
            field.options = options if isinstance(options, dict) else dict.fromkeys(options, 0)
            is_clear = len({slug(each) for each in options if slug(each)}) == len(options)
            require(is_clear, "Its options must differ in their letters or digits.")
            field.default = field.default or next(iter(options))
            if field.default not in field.options:
                raise unknown("option", field.default, field.options)
        for taken in {*field.names, field.key} & {*self.names, *self.fields, ROLLED, "name"}:
            raise RulesError(f"The name {quoted(taken)} is taken. Choose another.")
        self.fields[field.key] = field
        self.names |= dict.fromkeys(field.names, 1)

    def _stock(self, name: str) -> dict[str, dict[str, Any]]:
        data = self.files.read(posixpath.dirname(self.path), name)
        heads = list(map(matched, data.columns))
        key = heads.index("name") if "name" in heads else 0
        stock = {}
        for number, (line, values) in enumerate(data.rows):
            cells = {n: text for n, text in enumerate(map(cell_text, values)) if text and n != key}
            size = next((number_in(cells.pop(n)) for n in list(cells) if heads[n] in _SIZES), 1)
            title = cell_text(values[key])
            if not slug(title) or len(title) > MAX_NAME or size is None or size % 1 or size < 0:
                raise data.error(
                    line, f"An item needs a name of at most {MAX_NAME} letters, and whole slots."
                )
            orders = ((heads[n], data.orders.get(n, {}).get(number, 0.5)) for n in cells)
            stock[title] = {
                "size": int(size),
                "note": ", ".join(f"{data.columns[n]} {text}" for n, text in cells.items())[:500],
                "numbers": {
                    slug(h).replace("-", "_"): int(n) for h, n in orders if not n % 1 and h != "max"
                },
            }
        return stock

    def _field(self, name: str) -> Field:
        if name.lower() not in self.fields:
            raise unknown("field", name, self.fields)
        return self.fields[name.lower()]

    def _check_formulas(self) -> None:
        needs: dict[str, list[str]] = {}
        for name in self.written:
            field = self._field(name)
            setting = "formula" if field.formula else "slots" if field.kind is Kind.LIST else "max"
            if formula := field.formula or field.most:
                with self._at("fields", name, setting):
                    used = needs[f"{field.key}_max" if field.most else field.key] = self._names(
                        formula
                    )
                    dice = RandomDice(0)
                    self._try(formula, dice, used)
                    require(
                        not dice.drawn,
                        "A formula has no dice. To roll a new character's, use roll.",
                    )
            needs |= {field.key: [f"{field.key}_max"]} if field.kind is Kind.TRACK else {}
            with self._at("fields", name, "roll"):
                for (dice_text,) in field.rolled:
                    self._try(str(dice_text), RandomDice(0), self._names(str(dice_text)))
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as error:
            circle = error.args[1][1:]
            key = next(k for k in self.written if circle[0] in self._field(k).names)
            raise self.file.error(
                ("fields", key),
                f"{english(listed(map(quoted, circle)))} cannot be worked out: "
                "that goes in a circle.",
            ) from error

    def _names(self, formula: str, *more: str) -> list[str]:
        return names_in(formula, self.names | dict.fromkeys(more, 1))

    def _try(self, formula: str, dice: RandomDice, names: list[str]) -> None:
        # Unlike values, so that a difference of two is no division by zero.
        roll(
            formula,
            dice=dice,
            values={name: 2 * n + 3 for n, name in enumerate(dict.fromkeys(names))},
        )

    def _deeds(self, group: str) -> Iterator[Deed]:
        taken = [
            slug(name) for each in ("rolls", "buttons") for name in self.file.data.get(each, {})
        ]
        for name, written in self.file.data.get(group, {}).items():
            written = {"dice": written} if isinstance(written, str) else written
            sets = {key.lower(): str(formula) for key, formula in written.get("set", {}).items()}
            deed = Deed(
                name,
                written.get("dice", ""),
                written.get("outcomes", {}),
                written.get("ask", "").lower(),
                sets,
            )
            with self._at(group, name):
                require(
                    slug(name) and taken.count(slug(name)) == 1,
                    f"Give {quoted(name)} a name of its own.",
                )
                require(
                    deed.ask not in self.names,
                    f"{quoted(deed.ask)} is a field. Ask for another name.",
                )
            with self._at(group, name, "dice"):
                used = self._names(deed.dice, deed.ask) if deed.dice else []
                self._try(deed.dice or "0", RandomDice(0), used)
            with self._at(group, name, "outcomes"):
                bands = [read_bands(band) for band in deed.outcomes]
                totals = odds(deed.dice, dict.fromkeys(used, 1)) if bands else ()
                for _, says in holes(bands, totals):
                    raise RulesError(says.replace("row", "outcome"))
            for key, formula in written.get("set", {}).items():
                with self._at(group, name, "set", key):
                    self._check_target(key.lower())
                    more = [deed.ask, ROLLED] if deed.dice else [deed.ask]
                    self._try(str(formula), RandomDice(0), self._names(str(formula), *more))
            yield deed

    def _check_target(self, name: str) -> None:
        fields = self.fields.values()
        can_be_set = [f.key for f in fields if f.kind in _NUMBERS]
        can_be_set += [f"{f.key}_max" for f in fields if f.keeps_most]
        if name not in can_be_set:
            raise unknown("number, track or check", name, can_be_set)


def _as_list(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names
