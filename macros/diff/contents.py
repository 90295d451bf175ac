"""What a built book holds that is worth comparing."""

from dataclasses import dataclass, field
from typing import NamedTuple

from macros.diff.figures import Text

TABLE, STAT_BLOCK, EXAMPLE = "table", "stat block", "example"


class Spot(NamedTuple):
    """Where something is. `page` is the page's address, and `title` is its title."""

    page: str
    title: str = ""
    heading: str = ""
    anchor: str = ""


@dataclass(eq=False)
class Row:
    """A row, with a cell for each column of its table. A random table's has a `chance`."""

    cells: list[Text]
    chance: Text = field(default_factory=Text)


@dataclass(eq=False)
class Table:
    """Anything with rows: a table, a chart, a list of stats, or the steps of an example."""

    kind: str
    place: Spot
    caption: Text
    columns: list[Text]
    rows: list[Row]


@dataclass(eq=False)
class Section:
    """The sentences under one heading, or in one tool, whose title is the `caption`."""

    place: Spot
    caption: str = ""
    sentences: list[Text] = field(default_factory=list)


@dataclass
class Contents:
    """Some pages of a book.

    Attributes:
        entries: The addresses that belong to a row or a stat block.
        redirects: Where each address that has moved now leads.
    """

    tables: list[Table] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    addresses: set[str] = field(default_factory=set)
    entries: set[str] = field(default_factory=set)
    redirects: dict[str, str] = field(default_factory=dict)
