"""The tables that a tool can come to. A book ships them once, in one file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules_engine import RulesError, fetched
from rules_engine.language import tr
from rules_engine.tables.model import TableModel
from rules_engine.tables.rich_text import Tag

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
            table = TableModel.read(fetched.contents(self.file)[address])
            self._read[address] = table.with_tags(self._from_here)
        return self._read[address]

    def _from_here(self, tag: Tag) -> Tag:
        return tag.having(
            {key: text.replace(ROOT, self.root) for key, text in tag.attributes.items()}
        )


def tables_in(preset: Mapping[str, Any]) -> LinkedTables:
    """The tables that a tool's preset names."""
    return LinkedTables(**preset.get("tables", {}))
