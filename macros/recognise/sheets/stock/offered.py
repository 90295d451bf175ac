"""Makes the entries of a source into what a choice, a list or some rows offer."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from macros.data.table import matched
from macros.problems import BookError, Level, Problem
from macros.recognise.listings.cells import in_brackets, units_in
from macros.recognise.listings.listing import TEXT, Listing, Offer, is_unheaded
from macros.recognise.sheets.stock.columns import Cells, Columns, some
from rules_engine import quoted
from rules_engine.dice.notation.prose import find_dice
from rules_engine.rosters import MAX_NAME
from rules_engine.rules.amounts import Amount, Units
from rules_engine.sheets.stock import BETWEEN, Column, Stocked, is_blank, noted
from rules_engine.tools.forms.inputs import MAX_TEXT
from rules_engine.words import slug

_SIZES = ("slots", "slot", "size", "bulk")
_END_OF_NAME = re.compile(r" \(|[.:;] | [-–—] ")


class Stock:
    """The entries of one field.

    Attributes:
        offers: Each entry under the name that it is saved by.
        shown: The headings that the author has chosen for its notes, if they have.
        remarks: How anything doubtful was read. A data file's `problems` have their own lines.
    """

    def __init__(
        self,
        listing: Listing,
        shown: Sequence[str] | None,
        taken: Collection[str],
        *,
        is_list: bool,
        has_slots: bool,
    ) -> None:
        self.listing, self.shown, self.is_of_files = listing, shown, listing.is_of_files
        self.remarks, self.problems = [*listing.remarks], list[Problem]()
        # A data file is written for its list, so a cell with words in it is meant as words.
        self.is_strict = is_list and self.is_of_files
        self.offers = self._by_name()
        self.names = list(self.offers)
        naming = {matched(each.named_by) for each in listing.entries}
        others = [each for each in listing.headings if matched(each) not in naming]
        has_sizes = self.is_strict or has_slots
        self._sizes = [each for each in others if has_sizes and matched(each) in _SIZES]
        self._others = [each for each in others if each not in self._sizes]
        self._taken = taken
        self.columns = Columns({})

    @property
    def units(self) -> list[str]:
        """Those of all its numbers."""
        return units_in(each.under(h) for each in self.listing.entries for h in self._others)

    def read(self, coins: Units) -> tuple[dict[str, Stocked], dict[str, Column]]:
        """Each entry by its name, and each column by the name that formulas have for it."""
        listing, is_strict = self.listing, self.is_strict
        self.columns = Columns.of(listing, self._others, coins, self._taken, is_strict=is_strict)
        sizes = dict(zip(self.offers, self._read_sizes(), strict=True))
        items = {
            name: self.columns.stocked(offer, self.note(offer, self._sizes), sizes[name])
            for name, offer in self.offers.items()
        }
        return items, self.columns.described

    def note(self, offer: Offer, besides: Collection[str]) -> str:
        """An entry's other cells in words."""
        return note_of(offer, self.shown, [offer.named_by, *besides])

    def _read_sizes(self) -> Iterator[Amount]:
        entries = self.listing.entries
        columns = [Cells(each, entries, {}, is_strict=self.is_strict) for each in self._sizes]
        units = dict.fromkeys(units_in(e.under(h) for e in entries for h in self._sizes), 1)
        unread = []
        for name, offer in self.offers.items():
            size = next((e.number(offer, units) for e in columns if offer.under(e.heading)), 1)
            if size is None or size < 0:
                if offer.line:
                    says = f"The slots of {quoted(name)} must be a number."
                    raise BookError(Problem(*offer.line, says))
                unread.append(quoted(name))
            yield 1 if size is None or size < 0 else size
        if unread:
            self.remarks.append(
                f"The book has no number of slots for {some(unread)}. Each takes 1."
            )

    def _by_name(self) -> dict[str, Offer]:
        offers: dict[str, Offer] = {}
        slugs: dict[str, Offer] = {}
        twice, nameless = list[str](), 0
        for each in self.listing.entries:
            if each.line:
                self._add_from_file(each, offers)
                slugs[slug(each.name)] = each
                continue
            name = _shortened(each.name)
            if (first := slugs.get(slug(name))) and each.group not in ("", first.group):
                name = _shortened(f"{name} ({each.group})")
            if not slug(name):
                nameless += 1
            elif (first := slugs.setdefault(slug(name), each)) is each:
                offers[name] = each
            elif first.cells != each.cells:
                twice.append(quoted(name))
        if twice:
            self.remarks.append(f"The sheet offers only the first {some(twice)}.")
        if nameless:
            self.remarks.append(f"The sheet leaves out {nameless} row(s) with no name.")
        return offers

    def _add_from_file(self, offer: Offer, offers: dict[str, Offer]) -> None:
        assert offer.line
        if not slug(name := offer.name) or len(name) > MAX_NAME:
            says = f"An item needs a name of at most {MAX_NAME} letters."
            raise BookError(Problem(*offer.line, says))
        if offers.get(name, offer).cells != offer.cells:
            says = f"{quoted(name)} is listed twice. A sheet offers this one."
            self.problems.append(Problem(*offer.line, says, Level.NOTE))
        offers[name] = offer


def with_brackets_read(offer: Offer) -> Offer:
    """An entry of the book with columns for what is in brackets after its name."""
    # A cart's “+4 slots” are those that it adds, and not those that it takes.
    found = {k: v for k, v in in_brackets(offer.name).items() if v[0] != "+" or k not in _SIZES}
    return offer if offer.line else replace(offer, unseen={**found, **offer.unseen})


def note_of(offer: Offer, shown: Sequence[str] | None, besides: Collection[str]) -> str:
    """Some of an entry's cells in words: those that are `shown`, or else all that are printed."""
    left_out = set(map(matched, besides))
    printed = [TEXT, *offer.cells] if offer.lead else offer.cells
    wanted = [e for e in printed if matched(e) not in left_out and not _is_a_roll(e)]
    cells = {each: offer.under(each) for each in (wanted if shown is None else shown)}
    if offer.line:
        return noted({heading: text for heading, text in cells.items() if text})
    is_cut = len(offer.name) > MAX_NAME and shown is None
    words = [
        text if heading == TEXT or is_unheaded(heading) else f"{heading} {text}"
        for heading, text in cells.items()
        if not is_blank(text)
    ]
    return BETWEEN.join([*([offer.name] if is_cut else []), *words])[:MAX_TEXT]


def _is_a_roll(heading: str) -> bool:
    """Whether a column is that of a random table's dice, which says nothing of an entry."""
    return any(found[0] == heading for found in find_dice(heading))


def _shortened(name: str) -> str:
    """A name that can be saved. All of a longer one is in its note."""
    if len(name) <= MAX_NAME:
        return name
    start = _END_OF_NAME.split(name, maxsplit=1)[0]
    return start if len(start) <= MAX_NAME else f"{start[: MAX_NAME - 1].rstrip()}…"
