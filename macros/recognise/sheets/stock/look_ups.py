"""Gives a look-up its rows: from one table, or from the table of each option of a choice."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from macros.data.table import matched
from macros.recognise.listings.listing import Listing, Offer
from macros.recognise.sheets.stock.columns import Cells, Columns, some
from macros.recognise.sheets.stock.keys import spans_in, spans_of
from macros.recognise.sheets.stock.offered import note_of
from rules_engine import RulesError, quoted, require
from rules_engine.rules.amounts import Units
from rules_engine.sheets.field import Settings
from rules_engine.sheets.kinds.look_ups import LookUpField, Row, Span, Table
from rules_engine.sheets.stock import is_blank
from rules_engine.words import slug

_KEY, _VALUE = "Key", "table"


def in_place(table: Mapping[str, object]) -> Listing:
    """A table that is written in the sheet."""
    return Listing([Offer({_KEY: key, _VALUE: str(each)}, _KEY) for key, each in table.items()])


class LookUp:
    """Reads the tables of one field.

    Args:
        called: The name and the label of the field that is looked up, if it is one.
        options: Those of that field, if it is a choice.
    """

    def __init__(
        self, field: LookUpField, given: Settings, called: Sequence[str], options: Sequence[str]
    ) -> None:
        self._field, self._given, self._options = field, given, options
        self._keys = [str(given["by"])] if "by" in given else called
        self._column = _VALUE if "table" in given else str(given.get("column", ""))
        self.remarks: list[str] = []
        self.columns = Columns({})

    def choose(self, choice: str, tables: Mapping[str, Sequence[Listing]]) -> dict[str, Listing]:
        """The table that is meant among those of each option of a choice."""
        everything = [table for each in tables.values() for table in each]
        require(everything, f"No option of {quoted(choice)} leads to a table.")
        whole = Listing.joined(everything)
        key = whole.heading(self._keys[0]) if "by" in self._given else whole.find(*self._keys)
        column = whole.heading(self._column) if self._column else ""
        chosen: dict[str, Listing] = {}
        for option, own in tables.items():
            fitting = [
                e for e in own if (not key or e.find(key)) and (not column or e.find(column))
            ]
            if fitting[1:]:
                says = f"{quoted(option)} has {len(fitting)} tables that would do."
                require(key or column, f"{says} Name the column to look in, with “by”.")
                self.remarks.append(f"{says} The sheet takes the longest.")
            chosen |= {option: max(fitting, key=lambda e: len(e.entries))} if fitting else {}
        require(chosen, f"No table has both {quoted(key)} and {quoted(column)}.")
        if lacking := [quoted(option) for option in tables if option not in chosen]:
            self.remarks.append(f"There is no such table for {some(lacking)}, which get nothing.")
        return chosen

    def fill(self, listings: Mapping[str, Listing], coins: Units, taken: Collection[str]) -> None:
        """Give the field its tables, each under its option, or one under no name."""
        field, whole = self._field, Listing.joined([*listings.values()])
        keys = {option: self._key_in(each) for option, each in listings.items()}
        if self._column:
            cells = Cells(whole.heading(self._column), whole.entries, coins)
            self.columns = Columns({"": cells} if cells.has_numbers or cells.has_dice else {})
            firsts = [each.under(cells.heading)[:1] for each in whole.entries]
            # One shield's +1 does not make a modifier of every armour's 13.
            is_signed = firsts.count("+") > sum(map(firsts.count, "123456789"))
            field.is_signed = self._given.get("signed", is_signed)
        else:
            used = set(map(matched, keys.values()))
            others = [each for each in whole.headings if matched(each) not in used]
            self.columns = Columns.of(whole, others, coins, taken)
        self.remarks += whole.remarks
        field.columns = self.columns.described
        field.tables = {
            option: Table(each.link, list(self._rows(each, keys[option])))
            for option, each in listings.items()
        }

    def _key_in(self, listing: Listing) -> str:
        if "by" in self._given:
            return listing.heading(self._keys[0])
        return listing.find(*self._keys) or listing.headings[0]

    def _rows(self, listing: Listing, key: str) -> Iterator[Row]:
        offers = [each for each in listing.entries if _says_something(each, key)]
        require(offers, f"Its table has nothing under {quoted(key)}.")
        keys = [each.under(key) for each in offers]
        worded = [text for text in keys if not spans_in(text)]
        spans: Sequence[Sequence[Span]] = [()] * len(keys)
        options: Sequence[Sequence[str]] = [()] * len(keys)
        if self._options and (worded or not self._field.formula):
            options = self._options_of(keys)
        elif worded:
            raise RulesError(
                f"{quoted(worded[0])} under {quoted(key)} is not a number or a range. "
                "If another column has those, name it with “by”."
            )
        else:
            spans = spans_of(keys)
        for offer, its_spans, its_options in zip(offers, spans, options, strict=True):
            stocked = self.columns.stocked(offer, self._note(offer, listing, key))
            stocked.link = stocked.group = ""
            yield Row(stocked, its_spans, its_options)

    def _options_of(self, keys: Sequence[str]) -> list[list[str]]:
        """The options that each row is for. A key may name several, with commas between."""
        field = self._field
        field.choice, field.formula = str(self._given["look_up"]).lower(), ""
        named = [{slug(key), *map(slug, key.split(","))} for key in keys]
        for option in self._options:
            count = sum(slug(option) in each for each in named)
            require(count < 2, f"Its table has {count} rows for {quoted(option)}.")
        rows = [[option for option in self._options if slug(option) in each] for each in named]
        require(any(rows), f"Its table has no row for any option of {quoted(field.choice)}.")
        if lacking := [quoted(e) for e in self._options if not any(e in row for row in rows)]:
            self.remarks.append(f"Its table has no row for {some(lacking)}.")
        return rows

    def _note(self, offer: Offer, listing: Listing, key: str) -> str:
        """What is shown of a row, unless that is a number."""
        if self._field.is_hidden or self._field.key in self._field.names:
            return ""
        if self._column:
            return offer.under(listing.heading(self._column))
        shown = self._given.get("show")
        shown = [shown] if isinstance(shown, str) else shown
        return note_of(offer, shown and [*filter(None, map(listing.find, shown))], [key])


def _says_something(offer: Offer, key: str) -> bool:
    """Whether a row is more than a footnote."""
    # A row for “None” is a row, though that word is a blank in any other column.
    filled = [text for text in offer.cells.values() if not is_blank(text)]
    filled += [text for text in [offer.under(key)] if is_blank(text) and slug(text)]
    return len(filled) > 1 or bool(spans_in(offer.under(key))) or not offer.link
