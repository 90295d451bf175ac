"""Turns an author's YAML into a character sheet, and finds each mistake in it at its line."""

import posixpath
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any

from macros.data.described import Described
from macros.data.files import title_of
from macros.problems import Place
from macros.recognise.listings.cells import usual_coins
from macros.recognise.sheets.changes import spell_out_changes
from macros.recognise.sheets.checks import FieldChecks
from macros.recognise.sheets.deeds import FindRule, SheetDeeds
from macros.recognise.sheets.fields import (
    as_list,
    is_in_play,
    kind_of,
    own_units,
    read_field,
    starting_rows,
    stray_settings,
)
from macros.recognise.sheets.formulas import SheetFormulas
from macros.recognise.sheets.identity import SheetIdentity
from macros.recognise.sheets.places import Places
from macros.recognise.sheets.reactions import effects_in, thresholds_in
from macros.recognise.sheets.stock.supply import Sources, Supply
from macros.recognise.sheets.written import WrittenField, written_fields
from rules_engine import RulesError, quoted, require
from rules_engine.rules.amounts import Units, amount_in, unit_of
from rules_engine.rules.model import ROLL
from rules_engine.sheets.dice_values import words_in
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.rows import RowsField
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.presets import sheet_data
from rules_engine.tables.recipes import Recipe
from rules_engine.words import slug


def anchor_of(file: Described, name: str) -> str:
    """The id in its page of the sheet whose file has this name."""
    return f"{slug(file.data.get('save') or PurePosixPath(name).stem)}-sheet".lstrip("-")


class SheetFile:
    """A sheet's file, at a `path` in the docs folder. Its rolls wait for the book's rules."""

    def __init__(self, file: Described, path: str, book: Sources) -> None:
        self.file, self.path, data = file, path, file.data
        self.title = data.get("title") or title_of(path)
        self.save = slug(data.get("save", ""))
        fields = dict(data["fields"])
        self.naming, self.naming_at = data.get("name", ""), ["name"]
        for key in [key for key in fields if key.lower() == "name" and not self.naming]:
            # Every character has a name, so a field of that name only says how it is rolled.
            given = fields.pop(key)
            self.naming = str(given.get("roll", "")) if isinstance(given, dict) else ""
            self.naming_at = ["fields", key]
        self.written = [*written_fields(self.file, fields)]
        for each in self.written:
            self._check_settings(each)
        self._supply = Supply(file, self.written, book)
        self.notes = self._supply.notes
        self.coins = self._coins()
        self.fields = self._read_fields("")
        spell_out_changes(file, self.written, self.fields)
        self.sheet = Sheet(self.title, self.fields)
        self._supply.fill_rows(self.sheet, self.coins)
        settled = [self._field(each).path() for each in self.written if "exact" in each.given]
        self._formulas = SheetFormulas(self.file, self.sheet, settled)
        self._read_reactions()
        self._checks = FieldChecks(self._formulas, self.written)
        self._checks.check_formulas()
        self._deeds = SheetDeeds(self._formulas, self.written)
        self.findings = self._formulas.findings

    def identity(self) -> SheetIdentity:
        """What its save is known by."""
        file, fields = self.file, {_known_as(e.within, e.key): e for e in self.sheet.all_fields}
        was, removed = (as_list(file.data.get(key, [])) for key in ("was", "removed"))
        return SheetIdentity(
            self.path,
            [posixpath.normpath(path).lstrip("/") for path in was],
            {key: self._formerly(each) for key, each in fields.items()},
            frozenset(key for key, each in fields.items() if not each.saved),
            [key.lower() for key in removed],
            {_known_as(each.within, each.key): file.place(each.route) for each in self.written},
            Place(file.file, 1),
        )

    def preset(
        self, read_recipe: Callable[[str], Recipe], find_rule: FindRule, borrowed: Collection[str]
    ) -> dict[str, Any]:
        """The whole sheet, for its tool.

        Args:
            read_recipe: Finds the tables that a text links to.
            borrowed: The names that the rest of the book takes from a sheet.
        """
        sheet = self.sheet
        with self._at(*self.naming_at):
            sheet.rolled_name = self._recipe(self.naming, self.naming_at, read_recipe)
        sheet.deeds = self._deeds.all(find_rule)
        changed = self._deeds.changed() | {
            sheet.seen_from(each.within).numbers[name].path()
            for each in sheet.thresholds
            for name in each.sets
        }
        for each in self.written:
            field, texts = self._field(each), each.given.get("roll", [])
            field.in_play = is_in_play(field, each.given, is_set=field.path() in changed)
            if field.takes_rolls != "dice":
                with self._at(*each.route, "roll"):
                    texts = texts if isinstance(texts, list) else [str(texts)]
                    is_sound = field.takes_rolls == "several" or not texts[1:]
                    require(is_sound, "Only a list takes several.")
                    field.rolled = [
                        self._recipe(e, (*each.route, "roll"), read_recipe) for e in texts
                    ]
        self._checks.check_rolls()
        Places(self.file, sheet).fill()
        written = str([self.file.data, [deed.rule for deed in sheet.deeds]])
        self._supply.trim({*borrowed, *words_in(written.replace("\\n", " "))})
        return sheet_data(sheet)

    def _recipe(self, text: str, route: Sequence[str], read: Callable[[str], Recipe]) -> Recipe:
        return self._supply.drawn(text, route, read) or read(text)

    @contextmanager
    def _at(self, *route: str) -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            raise self.file.error(route, str(error)) from error

    def _check_settings(self, written: WrittenField) -> None:
        given = written.given
        for setting in stray_settings(written):
            kind = kind_of(given).kind
            says = f"A {kind}{' field' * kind.endswith(('s', 'dice'))} takes no {quoted(setting)}."
            raise self.file.error((*written.route, setting), says)

    def _coins(self) -> Units:
        """All of a sheet's money is counted in one coin, so that any two sums can be added."""
        if not (given := self.file.data.get("coins")):
            stocks = self._supply.stocks
            lists = (s for e in self.written if (s := stocks[e.route]) and kind_of(e.given).is_list)
            own = (unit for each in self.written for unit in own_units(each.given))
            return usual_coins([*own, *(unit for stock in lists for unit in stock.units)])
        coins = {unit_of(coin): amount_in(str(worth)) or 0 for coin, worth in given.items()}
        with self._at("coins"):
            require(
                min(coins.values()) > 0 and 1 in coins.values() and all(map(str.isalpha, coins)),
                "Give each coin one word and its worth, as in {crown: 1, shilling: 1/20}. "
                "The one that money is counted in is worth 1.",
            )
        return coins

    def _read_fields(self, within: str) -> dict[str, Field]:
        """The sheet's own fields, or those of some rows."""
        fields: dict[str, Field] = {}
        taken = {ROLL, "name", within}
        for each in (each for each in self.written if each.within == within):
            with self._at(*each.route):
                field = read_field(each, self._supply.stocks[each.route], self.coins)
                self._supply.complete(field, each, self.coins)
                if isinstance(field, RowsField):
                    field.fields = [*self._read_fields(field.key).values()]
                    require(field.fields, "Give the fields of each row, under “rows”.")
                    field.starting = starting_rows(field, each.given.get("default", []))
                for name in sorted({field.key, *field.gives, *field.dice_names} & taken):
                    raise RulesError(f"The name {quoted(name)} is taken. Choose another.")
            fields[field.key] = field
            taken |= {field.key, *field.gives, *field.dice_names}
        return fields

    def _read_reactions(self) -> None:
        scopes = [
            (each.given, each.route, each.key) for each in self.written if "rows" in each.given
        ]
        for data, route, within in [(self.file.data, (), ""), *scopes]:
            formulas = self._formulas.seen_from(within)
            self.sheet.effects += effects_in(data, route, formulas)
            self.sheet.thresholds += thresholds_in(data, route, formulas)

    def _field(self, written: WrittenField) -> Field:
        return self.sheet.seen_from(written.within).fields[written.key]

    def _formerly(self, field: Field) -> list[str]:
        """What a field was known as. That of a row's changes with its rows' name too."""
        rows = [field.within, *self.fields[field.within].was] if field.within else [""]
        return [_known_as(within, key) for within in rows for key in (field.key, *field.was)][1:]


def _known_as(within: str, key: str) -> str:
    return f"{within}.{key}" if within else key
