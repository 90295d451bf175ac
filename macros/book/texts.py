"""Keeps each finished page, for the sheets that draw on it. Few do, so it is kept as text."""

from urllib.parse import unquote

from macros.recognise.listings.sections import Section


class Texts:
    """Pages by their addresses."""

    def __init__(self) -> None:
        self._finished: dict[str, tuple[str, str]] = {}
        self._read: dict[str, Section] = {}

    def add(self, url: str, markup: str) -> None:
        """Take note of a page's HTML."""
        self._finished[_key(url)] = url.removeprefix("./"), markup
        self._read.pop(_key(url), None)

    def get(self, url: str) -> Section | None:
        """The page at an address."""
        if (key := _key(url)) in self._finished and key not in self._read:
            self._read[key] = Section.of_page(*self._finished[key])
        return self._read.get(key)


def _key(url: str) -> str:
    return unquote(url).removeprefix("./")
