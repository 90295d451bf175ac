"""Links that roll the table that they lead to, as their author has said in so many words."""

from collections.abc import Mapping
from typing import NamedTuple

from macros.recognise.tables.unnumbered import ANY_CELL
from rules_engine import odds, quoted, require, unknown
from rules_engine.tables.model import Lead, TableModel

_TIMES, _COLUMN = "data-rb-times", "data-rb-column"
_MOST_TIMES = 100


class TableLink(NamedTuple):
    """A link, with the notation for how often it rolls, and the name of the column if only one."""

    href: str
    times: str = "1"
    column: str = ""

    @staticmethod
    def of(attributes: Mapping[str, str]) -> "TableLink | None":
        """The one that an element or a tag is, if it is one."""
        if not attributes.keys() >= {"href", _TIMES}:
            return None
        return TableLink(attributes["href"], attributes[_TIMES], attributes.get(_COLUMN, ""))

    @property
    def attributes(self) -> dict[str, str]:
        """Those of its element."""
        return {"href": self.href, _TIMES: self.times, _COLUMN: self.column}

    def lead(self, address: str, table: TableModel) -> Lead:
        """The rolls that it asks for, given the table that it leads to."""
        require(max(odds(self.times)) <= _MOST_TIMES, f"It may roll over {_MOST_TIMES} times.")
        scale, column = self._pick(table) if self.column else (None, None)
        return Lead(address, self.times, is_in_place=True, fills=True, scale=scale, column=column)

    def _pick(self, table: TableModel) -> tuple[int, int | None]:
        wanted, names = self.column.casefold(), [name.casefold() for name in table.columns]
        if wanted == ANY_CELL and wanted not in names:
            require(table.scales[1:], f"{quoted(ANY_CELL)} needs a table that has no dice.")
            return len(table.scales) - 1, None
        if wanted not in names:
            raise unknown("column", self.column, table.columns)
        column, scales = names.index(wanted), list(enumerate(table.scales))
        own = (n for n, scale in scales if scale.name.casefold() == wanted)
        having = (n for n, scale in scales if column in table.columns_on(scale))
        return next(own, next(having, 0)), column
