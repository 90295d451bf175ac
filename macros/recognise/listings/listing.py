"""The entries that a source lists, each with its words under some headings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from macros.data.table import matched
from macros.problems import Place
from rules_engine import unknown
from rules_engine.words import slug

# The headings of what an entry has besides its cells.
NAME, CATEGORY, TEXT = "Name", "Category", "Text"
_UNHEADED = re.compile(r"#[0-9]+")
_BRACKETED = re.compile(r"(.+?) *\((.+)\)")


@dataclass
class Offer:
    """One entry.

    Attributes:
        cells: What it is printed with, by heading.
        named_by: The heading of the cell that has its name.
        unseen: What else is known of it, which a reader is shown only if the author asks.
        lead: Words about it that are under no heading.
        link: Its address, from the top of the site.
        group: The category that it is listed under.
        line: Where it is written, if it is in a data file.
        points: The decimal point of each cell that is known to have one.
    """

    cells: Mapping[str, str]
    named_by: str = NAME
    unseen: Mapping[str, str] = field(default_factory=dict)
    lead: str = ""
    link: str = ""
    group: str = ""
    line: Place | None = None
    points: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        given = {CATEGORY: self.group, TEXT: self.lead, **self.unseen, **self.cells}
        self._texts = {matched(heading): text for heading, text in given.items()}

    @property
    def name(self) -> str:
        """What it is called."""
        return self.under(self.named_by)

    def under(self, heading: str) -> str:
        """Its words under a heading, in any letter case."""
        return self._texts.get(matched(heading), "")


@dataclass
class Listing:
    """The entries of one source or several.

    Attributes:
        link: The address of the whole, from the top of the site.
        remarks: The choices that were made in reading it, for the build's log.
    """

    entries: Sequence[Offer]
    link: str = ""
    remarks: Sequence[str] = ()

    @staticmethod
    def joined(listings: Sequence[Listing]) -> Listing:
        """Several as one."""
        return Listing(
            [entry for each in listings for entry in each.entries],
            listings[0].link,
            [remark for each in listings for remark in each.remarks],
        )

    @property
    def is_of_files(self) -> bool:
        """Whether it is all from data files."""
        return all(each.line for each in self.entries)

    @property
    def headings(self) -> list[str]:
        """Those of all its columns, each as it is first written."""
        printed = (heading for each in self.entries for heading in each.cells)
        unseen = (heading for each in self.entries for heading in each.unseen)
        grouped = [CATEGORY] if any(each.group for each in self.entries) else []
        led = [TEXT] if any(each.lead for each in self.entries) else []
        first: dict[str, str] = {}
        for heading in (*printed, *unseen, *grouped, *led):
            first.setdefault(matched(heading), heading)
        return list(first.values())

    def find(self, *names: str) -> str | None:
        """The heading that the first of some names means, if any does."""
        known = by_key(self.headings)
        return next((known[key] for key in map(key_of, names) if key in known), None)

    def heading(self, name: str) -> str:
        """The heading that an author means."""
        if found := self.find(name):
            return found
        raise unknown("column", name, (e[1:] if is_unheaded(e) else e for e in self.headings))

    def having(self, entries: Iterable[Offer]) -> Listing:
        """The same source, with these entries."""
        return replace(self, entries=list(entries))


def unheaded(number: int) -> str:
    """What stands for the heading of a column that has none, counted from 1."""
    return f"#{number}"


def is_unheaded(heading: str) -> bool:
    """Whether `unheaded` made it."""
    return bool(_UNHEADED.fullmatch(heading))


def key_of(words: str) -> str:
    """Some words as a part of a name in a formula."""
    return slug(words).replace("-", "_")


def by_key(headings: Sequence[str]) -> dict[str, str]:
    """Headings by what formulas call them. “Armour Class (AC)” is also armour_class, and ac."""
    keys = {key_of(heading): heading for heading in headings}
    for heading in headings:
        found = _BRACKETED.fullmatch(heading)
        for short in found.groups() if found else ():
            keys.setdefault(key_of(short), heading)
    return {key: heading for key, heading in keys.items() if key}
