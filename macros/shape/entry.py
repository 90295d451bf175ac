"""One line of a book's menu, with those under it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from macros.manuscript.note import Note

# Every page carries its section's menu, so a longer list is only on the section's own page.
MOST_IN_MENU = 75
MOST_ORDERED = 200


@dataclass(eq=False)
class Entry:
    """A page, a section, or a link to another site.

    Attributes:
        page: What it opens. A section has none until it is given one.
        url: Where it leads instead, if that is another site.
        folder: The folder that it stands for, if it stands for one.
        order: What it is sorted by. Entries that have none stay as they were added.
        is_ordered: Whether its author chose its place, which is then not a matter of its letter.
    """

    label: str
    page: Note | None = None
    url: str = ""
    folder: str = ""
    order: tuple[Any, ...] = ()
    is_ordered: bool = True
    children: list[Entry] = field(default_factory=list)
    parent: Entry | None = None

    def add(self, child: Entry) -> None:
        """Put an entry last under this one."""
        child.parent = self
        self.children.append(child)

    def fill(self, children: list[Entry]) -> None:
        """Put these under it, in place of its own."""
        self.children = []
        for child in children:
            self.add(child)

    def descendants(self) -> Iterator[Entry]:
        """Every entry under it, in the book's order."""
        for child in self.children:
            yield child
            yield from child.descendants()

    def lineage(self) -> Iterator[Entry]:
        """It, and each entry that it is under."""
        yield self
        yield from self.parent.lineage() if self.parent else ()

    def in_menu(self) -> list[Entry]:
        """Those of its children that a menu has room for."""
        ordered = [each for each in self.children if each.is_ordered]
        if len(ordered) > MOST_ORDERED:
            return []
        with_sections = [each for each in self.children if each.is_ordered or each.children]
        choices = (self.children, with_sections)
        return next((e for e in choices if len(e) - len(ordered) <= MOST_IN_MENU), ordered)
