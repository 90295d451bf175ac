"""Keeps each page's entries in Material's search from one rebuild of a preview to the next."""

from __future__ import annotations

from typing import Any

_Entries = dict[tuple[object, ...], list[object]]


class KeptSearch:
    """The entries of the last build, each under all that Material reads of its page."""

    def __init__(self) -> None:
        self._entries: _Entries = {}

    def lend(self, index: Any, book: object) -> None:
        """Answer for the index in one build. `book` changes with its options."""
        earlier, self._entries, add = self._entries, {}, index.add_entry_from_context

        def add_page(page: Any) -> None:
            key = book, page.url, page.title, repr(page.meta), str(page.toc), page.content
            start = len(index.entries)
            if key in earlier:
                index.entries += earlier[key]
            else:
                add(page)
            self._entries[key] = index.entries[start:]

        index.add_entry_from_context = add_page
