"""The values that a book's sheets give to its rolls, and the rolls that count on them."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from macros.book.setting import shared_setting
from macros.html.tree import Element
from macros.problems import Place, Problem
from rules_engine import RulesError, quoted, unknown
from rules_engine.basics.rule.form import rule_in
from rules_engine.basics.rule.moves import fitted
from rules_engine.rules.model import Setting
from rules_engine.sheets.field import Field
from rules_engine.sheets.model import Sheet
from rules_engine.sheets.presets import sheet_in


class Borrowing(NamedTuple):
    """Some dice that name values which only a sheet can give, beside the names that they have.

    A value that is only raised or lowered `may_be_on_paper`, in a book with no sheet.
    """

    names: Collection[str]
    own: Collection[str]
    place: Place
    may_be_on_paper: bool = False


@dataclass
class SheetValues:
    """Those of all of a book's sheets. `filled` has the names that they fill in each rule.

    It `is_partial` if a sheet could not be read.
    """

    has_sheet: bool = False
    is_partial: bool = False
    names: set[str] = field(default_factory=set)
    borrowings: list[Borrowing] = field(default_factory=list)
    moves: list[tuple[Mapping[str, Any], Place]] = field(default_factory=list)
    filled: dict[str, set[str]] = field(default_factory=dict)
    _settable: set[str] = field(default_factory=set)
    _sheets: list[Sheet] = field(default_factory=list)
    _kept: list[Sheet] = field(default_factory=list)

    def add(self, sheet: Sheet) -> None:
        """Take note of a sheet."""
        self.has_sheet = True
        self._sheets.append(sheet)
        self.names |= {*sheet.givers, *sheet.dice_givers, *sheet.choices}
        self._settable |= sheet.numbers.keys()
        vars(self).pop("setting", None)

    def keep(self, elements: Iterable[Element]) -> None:
        """Take note of the sheets in a page that was built earlier, for the `setting` alone."""
        for tool in (e for e in elements if e.attrs.get("data-tool") == "sheet"):
            # Another release may have built it.
            with suppress(KeyError, TypeError, ValueError):
                self._kept.append(sheet_in(json.loads(tool.attrs["data-preset"])))
        vars(self).pop("setting", None)

    @cached_property
    def setting(self) -> Setting:
        """What a rule in a page is read against."""
        return shared_setting([*self._kept, *self._sheets])

    def of_moves(self) -> Iterator[Borrowing]:
        """What each move borrows. A move's mistake is reported as it is drawn."""
        for preset, place in self.moves:
            with suppress(RulesError):
                rule = rule_in(fitted(preset, self.setting))
                yield Borrowing(rule.borrows, rule.asks, place)

    def called(self, word: str, *, is_dice: bool = False, is_added: bool = True) -> str | None:
        """What a phrase takes for a field's name or label, given in small letters.

        That is any modifier that it has, but a score itself if the rule does not add it to dice.
        """
        named = [(name, each) for sheet in self._sheets for name, each in _lent(sheet, is_dice)]
        found = [(name, each) for name, each in named if name == word]
        found = found or [
            (n, each) for n, each in named if (n, word) == (each.key, each.label.lower())
        ]
        for name, each in found[-1:]:
            is_score = each.kind in ("number", "track") and not is_added
            has_modifier = name == each.key and each.modifier and not is_dice
            return each.modifier_name if has_modifier and not is_score else name
        return None

    def unknown(self, borrowing: Borrowing) -> Iterator[Problem]:
        """The first of its names that no sheet has."""
        names, own, place, may_be_on_paper = borrowing
        if may_be_on_paper and not self.has_sheet:
            return
        for name in sorted(set(names) - self.names)[:1]:
            error = unknown("input, or value of a sheet,", name, {*self.names, *own})
            yield Problem(*place, str(error))

    def unsettable(self, name: str, place: Place) -> Iterator[Problem]:
        """A change to a value that sheets have, but only work out."""
        if name in self.names - self._settable:
            says = f"{quoted(name)} cannot be set: on a sheet, it is no number, track or check."
            yield Problem(*place, says)


def _lent(sheet: Sheet, is_dice: bool) -> Iterable[tuple[str, Field]]:
    return (sheet.givers | sheet.dice_givers if is_dice else sheet.givers).items()
