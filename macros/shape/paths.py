"""Gives each page a path, and so an address, that no other has."""

import posixpath
from collections.abc import Iterable
from itertools import chain, count

from macros.html.anchors import anchor_of

HOME = "index.md"


class Paths:
    """The addresses that pages have taken. `flat` ones end in `.html`."""

    def __init__(self, files: Iterable[str], *, flat: bool) -> None:
        self.flat = flat
        self._taken: set[str] = set()
        # A new page takes no file's address, even if that has moved or differs only in capitals.
        self._reserved = {self.address(file).casefold() for file in files}

    def address(self, path: str) -> str:
        """Where a host puts the page that has this path. The home page is at `./`."""
        place = posixpath.splitext(path)[0]
        folder, name = posixpath.split(place)
        if name in ("index", "README"):
            return f"{folder or '.'}/"
        return f"{place}.html" if self.flat else f"{place}/"

    def has(self, address: str) -> bool:
        """Whether a page is at an address."""
        return address in self._taken

    def is_free(self, path: str) -> bool:
        """Whether a new page may have a path."""
        return self.address(path).casefold() not in self._reserved

    def take(self, path: str) -> str:
        """Take a path that a page has a right to, or one like it if another page came first."""
        if self.has(address := self.address(path)):
            return self.claim(path.replace("README", "readme"))
        self._taken.add(address)
        self._reserved.add(address.casefold())
        return path

    def claim(self, wanted: str) -> str:
        """Take a path for a new page, numbered if it has to be."""
        place = posixpath.splitext(wanted)[0]
        paths = chain([wanted], (f"{place}-{number}.md" for number in count(2)))
        return self.take(next(filter(self.is_free, paths)))

    def claim_for(self, title: str, folder: str) -> str:
        """Take a path in a folder for a page that has only a title."""
        name = anchor_of(title)[:60].strip("-_") or "part"
        return self.claim(posixpath.join(folder, f"{name}{'-page' * (name == 'index')}.md"))
