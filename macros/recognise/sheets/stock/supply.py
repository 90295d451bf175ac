"""Reads the `from` and the `link` of each field of a sheet, and reports any mistake at its line."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol

from macros.data.described import Described
from macros.problems import Level, Problem
from macros.recognise.listings.cells import mentions
from macros.recognise.listings.choosing import Take
from macros.recognise.listings.listing import Listing
from macros.recognise.sheets.fields import as_list, kind_of
from macros.recognise.sheets.stock.columns import Columns, some
from macros.recognise.sheets.stock.look_ups import LookUp, in_place
from macros.recognise.sheets.stock.offered import Stock, with_brackets_read
from macros.recognise.sheets.stock.rows import fill_rows
from macros.recognise.sheets.written import Route, WrittenField
from rules_engine import RulesError, quoted, require, unknown
from rules_engine.dice.notation.prose import find_dice
from rules_engine.rules.amounts import Units, amount_in
from rules_engine.sheets.drawn import drawing_on
from rules_engine.sheets.field import Field
from rules_engine.sheets.kinds.lists import ListField
from rules_engine.sheets.kinds.look_ups import LookUpField
from rules_engine.sheets.kinds.rows import SLOTS, RowsField
from rules_engine.sheets.kinds.words import ChoiceField
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.stock import ABOUT_SOURCES
from rules_engine.tables.recipes import Recipe
from rules_engine.words import slug

MAX_ENTRIES = 5_000
# How the names of a field's maximum and its modifier end.
_ENDS = ("max", "mod")


class Sources(Protocol):
    """The book, as a sheet's file can name its parts."""

    def listing(self, written: str, take: Take = "") -> Listing:
        """The entries of a source."""

    def tables_at(self, link: str) -> list[Listing]:
        """The tables of the page or the section that an entry's link leads to."""

    def lines_at(self, link: str, heading: str) -> list[str]:
        """What is listed under a heading in the page or the section that a link leads to."""

    def link(self, written: str) -> str:
        """A link as it is written from the top of the site."""


class Supply:
    """All that one sheet draws from its book. `notes` say how anything doubtful was read."""

    def __init__(self, file: Described, written: Sequence[WrittenField], book: Sources) -> None:
        self._file, self._written, self._book = file, written, book
        self._looked_up: dict[Route, Columns] = {}
        self.notes: list[Problem] = []
        self.stocks = {each.route: self._stock(each) for each in written}

    def complete(self, field: Field, written: WrittenField, coins: Units) -> None:
        """Give a field its link, and a look-up its tables."""
        if field.link:
            try:
                field.link = self._book.link(field.link)
            except RulesError as error:
                place, field.link = self._file.place((*written.route, "link")), ""
                self.notes.append(Problem(*place, str(error), Level.WARNING))
        if isinstance(field, LookUpField):
            self._fill_look_up(field, written, coins)

    def fill_rows(self, sheet: Sheet, coins: Units) -> None:
        """Work out what is written in each row that can be picked."""
        for each in self._written:
            rows, stock = sheet.fields.get(each.key), self.stocks[each.route]
            if isinstance(rows, RowsField) and not each.within:
                headings = dict(self._headings_for(rows, stock))
                names = sheet.seen_from(each.key).givers
                self._note(each, fill_rows(rows, stock, headings, names, coins) if stock else ())

    def drawn(self, text: str, route: Sequence[str], read: Callable[[str], Recipe]) -> Recipe:
        """The recipe for a text such as `trade#gear`, or nothing if it names no choice's page."""
        name, _, heading = text.partition("#")
        choice = self._called(name.strip(), "") if heading else None
        if not choice or not self._options(choice):
            return ()
        if not (stock := self.stocks[choice.route]):
            raise RulesError(f"{quoted(choice.key)} needs “from”, for its options to have pages.")
        lines = {key: self._book.lines_at(e.link, heading) for key, e in stock.offers.items()}
        says = f"No option of {quoted(choice.key)} has a list under {quoted(heading)}."
        require(any(lines.values()), says)
        if lacking := [quoted(option) for option, each in lines.items() if not each]:
            says = f"Nothing is listed under {quoted(heading)} for {some(lacking)}."
            self.notes.append(Problem(*self._file.place(route), says, Level.NOTE))
        recipes = {key: [_as_recipe(line, read) for line in each] for key, each in lines.items()}
        return drawing_on(choice.key, recipes)

    def trim(self, named: Collection[str]) -> None:
        """Keep only the columns that are `named` somewhere, and say how those were read."""
        for each in self._written:
            stock = self.stocks[each.route]
            if not (read := stock.columns if stock else self._looked_up.get(each.route)):
                continue
            used = [key for key in read.described if not key or f"{each.key}_{key}" in named]
            if kind_of(each.given) is RowsField:
                # What is wanted of their columns is in their cells.
                used = []
            if stock:
                self._note(each, stock.remarks)
                self.notes += stock.problems
            # A list's data file is all for the sheet, and a rule on the bench may borrow any sum.
            if not (stock and stock.is_strict):
                read.keep(used)
                cells = (read.cells[key] for key in used if key in read.cells)
                self._note(each, (remark for column in cells for remark in column.remarks()))

    @contextmanager
    def _at(self, written: WrittenField, setting: str = "") -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            raise self._file.error((*written.route, setting), str(error)) from error

    def _note(self, written: WrittenField, remarks: Iterator[str] | Sequence[str]) -> None:
        place = self._file.place((*written.route, "from"))
        self.notes += (Problem(*place, says, Level.NOTE) for says in remarks)

    def _stock(self, written: WrittenField) -> Stock | None:
        given, kind = written.given, kind_of(written.given)
        if "from" not in given:
            for setting in (each for each in ABOUT_SOURCES if each in given):
                raise self._file.error(
                    (*written.route, setting), f"{quoted(setting)} needs “from”."
                )
        if "from" not in given or kind is LookUpField:
            return None
        listing = self._listing(written, given.get("take", ""))
        if "by" in given:
            with self._at(written, "by"):
                heading = listing.heading(str(given["by"]))
            listing = listing.having(replace(each, named_by=heading) for each in listing.entries)
        listing = self._narrowed(listing.having(map(with_brackets_read, listing.entries)), written)
        with self._at(written, "show"):
            shown = [*map(listing.heading, as_list(given["show"]))] if "show" in given else None
        # A row's own field of that name is filled as any other is.
        has_slots = SLOTS in given and SLOTS not in map(str.lower, given.get("rows", ()))
        taken = self._taken(written)
        return Stock(listing, shown, taken, is_list=kind is ListField, has_slots=has_slots)

    def _listing(self, written: WrittenField, take: Take) -> Listing:
        with self._at(written, "from"):
            names = as_list(written.given["from"])
            whole = Listing.joined([self._book.listing(each, take) for each in names])
            require(whole.entries, f"There is nothing in {quoted(names[0])} to take.")
            says = f"A field takes at most {MAX_ENTRIES:,} entries."
            require(len(whole.entries) <= MAX_ENTRIES, says)
        return whole

    def _narrowed(self, listing: Listing, written: WrittenField) -> Listing:
        """The entries that are left by `only` and `without`."""
        entries = listing.entries
        with self._at(written, "only"):
            for name, wanted in written.given.get("only", {}).items():
                heading = listing.heading(name)
                for words in as_list(wanted):
                    if not any(mentions(each.under(heading), words) for each in listing.entries):
                        known = {each.under(heading) for each in listing.entries} - {""}
                        raise unknown(f"value under {quoted(heading)}", words, known)
                entries = [
                    each
                    for each in entries
                    if any(mentions(each.under(heading), words) for words in as_list(wanted))
                ]
            require(entries, "No entry has all of these.")
        with self._at(written, "without"):
            known = {text for each in listing.entries for text in (each.name, each.group) if text}
            for name in as_list(written.given.get("without", [])):
                if slug(name) not in map(slug, known):
                    raise unknown("entry or category", name, known)
                entries = [e for e in entries if slug(name) not in (slug(e.name), slug(e.group))]
            require(entries, "That leaves no entry.")
        return listing.having(entries)

    def _taken(self, written: WrittenField) -> set[str]:
        """The keys that no column of a field can have, since the author's own fields come first."""
        start = f"{written.key}_"
        own = [e.key.removeprefix(start) for e in self._written if e.key.startswith(start)]
        return {*_ENDS, *own, *(f"{key}_{end}" for key in own for end in _ENDS)}

    def _headings_for(self, rows: RowsField, stock: Stock | None) -> Iterator[tuple[str, str]]:
        """The heading that fills each field of some rows, if one does."""
        for each in (each for each in self._written if each.within == rows.key):
            part = rows.parts[each.key]
            if part.saved and "column" in each.given:
                with self._at(each, "column"):
                    if not stock:
                        raise RulesError(f"“column” needs {quoted(rows.key)} to have “from”.")
                    yield part.key, stock.listing.heading(str(each.given["column"]))
            elif part.saved and stock and (heading := stock.listing.find(part.key, part.label)):
                yield part.key, heading

    def _called(self, name: str, within: str) -> WrittenField | None:
        """The field that a name means, in some rows or else on the sheet."""
        found = [e for e in self._written if e.key == name.lower() and e.within in ("", within)]
        return max(found, key=lambda each: each.within, default=None)

    def _options(self, choice: WrittenField | None) -> list[str]:
        if not choice or kind_of(choice.given) is not ChoiceField:
            return []
        stock = self.stocks[choice.route]
        return [*(choice.given.get("options") or (stock.names if stock else ()))]

    def _fill_look_up(self, field: LookUpField, written: WrittenField, coins: Units) -> None:
        given = written.given
        key = self._called(field.formula, written.within)
        called = [field.formula, *([key.given["label"]] if key and "label" in key.given else [])]
        options = self._options(key)
        if key and options and not isinstance(key.given.get("options"), dict):
            # A choice of plain words has no number to look up.
            field.formula *= any(amount_in(each) is not None for each in options)
        look_up = LookUp(field, given, called, options)
        source = given.get("from", "")
        choice = self._called(source, written.within) if isinstance(source, str) else None
        if "table" in given:
            listings = {"": in_place(given["table"])}
        elif choice and self._options(choice) and (stock := self.stocks[choice.route]):
            field.chooser = choice.key
            tables = {name: self._book.tables_at(e.link) for name, e in stock.offers.items()}
            with self._at(written, "from"):
                listings = look_up.choose(choice.key, tables)
            kept = self._narrowed(Listing.joined([*listings.values()]), written).entries
            listings = {
                option: each.having(entry for entry in each.entries if entry in kept)
                for option, each in listings.items()
            }
        else:
            take = given.get("take", "table")
            listings = {"": self._narrowed(self._listing(written, take), written)}
        with self._at(written, "show"):
            for name in as_list(given.get("show", [])):
                Listing.joined([*listings.values()]).heading(name)
        with self._at(written):
            look_up.fill(listings, coins, self._taken(written))
        self._looked_up[written.route] = look_up.columns
        self._note(written, look_up.remarks)


def _as_recipe(line: str, read: Callable[[str], Recipe]) -> Recipe:
    """Dice that a line starts with are how many there are. Any others are a weapon's, and stay."""
    dice = next((found[0] for found in find_dice(line) if not found.start()), "")
    return [*read(dice), line[len(dice) :]] if dice else [line]
