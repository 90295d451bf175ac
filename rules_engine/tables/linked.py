"""The tables that a tool can come to. A book ships them once, in one file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules_engine import RulesError, fetched
from rules_engine.language import tr
from rules_engine.tables.model import Piece, TableModel

# In the file, a link within the site starts with this, in place of the way to the site's top.
ROOT = "\ue002"


@dataclass(frozen=True)
class LinkedTables:
    """Tables by their addresses, as the page that is `root` away from the top shows them."""

    file: str = ""
    root: str = ""
    _read: dict[str, TableModel] = field(default_factory=dict, compare=False)

    def require(self) -> None:
        """Refuse a roll before it starts, since one that failed midway would favour plain rows."""
        if self.file and fetched.contents(self.file) is None:
            raise RulesError(tr("The tables that this leads to did not load. Reload the page."))

    def __getitem__(self, address: str) -> TableModel:
        if address not in self._read:
            self.require()
            table = self._read[address] = TableModel.read(fetched.contents(self.file)[address])
            table.entries = [
                [cell._replace(pieces=list(map(self._here, cell.pieces))) for cell in entry]
                for entry in table.entries
            ]
        return self._read[address]

    def _here(self, piece: Piece) -> Piece:
        if isinstance(piece, str):
            return piece
        name, attributes, inside = piece
        moved = {key: value.replace(ROOT, self.root) for key, value in attributes.items()}
        return [name, moved, list(map(self._here, inside))]


def tables_in(preset: Mapping[str, Any]) -> LinkedTables:
    """The tables that a tool's preset names."""
    return LinkedTables(**preset.get("tables", {}))
