"""Reads the columns of a source that hold numbers or dice, with each number exact."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from macros.recognise.listings.cells import (
    Part,
    amount_part,
    dice_part,
    units_in,
    without_aside,
    worths,
)
from macros.recognise.listings.listing import Listing, Offer, by_key, key_of
from rules_engine import quoted
from rules_engine.dice.notation.prose import find_dice
from rules_engine.language import current
from rules_engine.rules.amounts import Amount, Units, amount_in, parts_of
from rules_engine.sheets.stock import Column, Stocked, is_blank

_MOST_QUOTED = 3


class Cells:
    """The cells under one heading. If it `is_strict`, a number is read only if it stands alone."""

    def __init__(
        self, heading: str, offers: Sequence[Offer], coins: Units, *, is_strict: bool = False
    ) -> None:
        self.heading, self._coins, self._is_strict = heading, coins, is_strict
        self._offers = [each for each in offers if not is_blank(self._text(each))]

    @cached_property
    def has_dice(self) -> bool:
        """Whether it is a column of dice."""
        are_dice = [any(find_dice(self._text(each))) for each in self._offers]
        # Dice that an author has written in the sheet itself are meant, however few.
        are_own = not any(each.link or each.line for each in self._offers)
        return not self._is_strict and (any(are_dice) if are_own else self._are_most(are_dice))

    @cached_property
    def has_numbers(self) -> bool:
        """Whether it is a column of numbers."""
        return self._are_most(bool(self._amount_part(each)) for each in self._offers)

    @cached_property
    def units(self) -> Units:
        """What each unit in it is worth."""
        parts = filter(None, map(self._amount_part, self._offers))
        return worths(units_in(each.text for each in parts), self.heading, self._coins)

    def number(self, offer: Offer, units: Units | None = None) -> Amount | None:
        """An entry's number. It is 0 for a dash, and None for words."""
        if is_blank(offer.under(self.heading)):
            return 0
        usual = "." if offer.line else current().signs[0]
        part, point = self._amount_part(offer), offer.points.get(self.heading, usual)
        return amount_in(part.text, units or self.units, point) if part else None

    def dice(self, offer: Offer) -> str | None:
        """An entry's dice. They are empty for a dash, and None for words."""
        part = dice_part(text := offer.under(self.heading))
        return "" if is_blank(text) else part.text if part else None

    def is_whole(self, offer: Offer) -> bool:
        """Whether an entry's number or dice are all that its cell says."""
        text = offer.under(self.heading)
        part = dice_part(text) if self.has_dice else self._amount_part(offer)
        return is_blank(text) or bool(part and part.is_whole and self._read(offer) is not None)

    def remarks(self) -> Iterator[str]:
        """How the cells that say more than a number or dice were read."""
        doubtful = {
            e.under(self.heading): self._read(e) for e in self._offers if not self.is_whole(e)
        }
        if partly := [f"{quoted(text)} as {n}" for text, n in doubtful.items() if n is not None]:
            yield f"Under {quoted(self.heading)}, the sheet reads {some(partly)}."
        if unread := [quoted(text) for text, read in doubtful.items() if read is None]:
            what = "dice" if self.has_dice else "number"
            yield f"Under {quoted(self.heading)}, the sheet finds no {what} in {some(unread)}."

    def _read(self, offer: Offer) -> Amount | str | None:
        return self.dice(offer) if self.has_dice else self.number(offer)

    def _text(self, offer: Offer) -> str:
        return without_aside(offer.under(self.heading))

    def _amount_part(self, offer: Offer) -> Part | None:
        if self._is_strict:
            return Part(text) if parts_of(text := self._text(offer)) else None
        return amount_part(offer.under(self.heading))

    def _are_most(self, tests: Iterable[bool]) -> bool:
        count = sum(tests)
        return bool(count) and 2 * count >= len(self._offers)


class Columns:
    """Those of one field, by what formulas call each. Each category is one too, of 1 or 0."""

    def __init__(self, cells: dict[str, Cells], groups: dict[str, str] | None = None) -> None:
        self.cells, self._groups = cells, groups or {}
        self.described = {key: Column(group) for key, group in self._groups.items()} | {
            key: Column(e.heading, is_dice=True) if e.has_dice else Column(e.heading, e.units)
            for key, e in cells.items()
        }
        self._given: list[Stocked] = []

    @staticmethod
    def of(
        listing: Listing,
        headings: Sequence[str],
        coins: Units,
        taken: Collection[str],
        *,
        is_strict: bool = False,
    ) -> "Columns":
        """The ones among some headings, but for those whose keys are `taken`."""
        read = {each: Cells(each, listing.entries, coins, is_strict=is_strict) for each in headings}
        cells = {
            key: read[heading]
            for key, heading in by_key(headings).items()
            if key not in taken and (read[heading].has_numbers or read[heading].has_dice)
        }
        groups = {key_of(each.group): each.group for each in listing.entries}
        return Columns(cells, {k: v for k, v in groups.items() if k and k not in (*taken, *cells)})

    def stocked(self, offer: Offer, note: str, size: Amount = 1) -> Stocked:
        """An entry as a sheet has it."""
        numbers = {key: e.number(offer) for key, e in self.cells.items() if not e.has_dice}
        numbers |= {key: 1 for key, group in self._groups.items() if group == offer.group}
        dice = {key: each.dice(offer) for key, each in self.cells.items() if each.has_dice}
        self._given.append(
            Stocked(
                size,
                note,
                {key: each for key, each in numbers.items() if each != 0},
                {key: each for key, each in dice.items() if each != ""},
                link=offer.link,
                group=offer.group,
            )
        )
        return self._given[-1]

    def keep(self, keys: Collection[str]) -> None:
        """Take all other columns out of what it has given, so that a page does not carry them."""
        for key in self.described.keys() - keys:
            del self.described[key]
        for each in self._given:
            each.numbers = {key: n for key, n in each.numbers.items() if key in keys}
            each.dice = {key: dice for key, dice in each.dice.items() if key in keys}


def some(texts: Sequence[str]) -> str:
    """The first few of some texts, for a message."""
    more = len(texts) - _MOST_QUOTED
    return ", ".join(texts[:_MOST_QUOTED]) + (f" and {more} more" if more > 0 else "")
