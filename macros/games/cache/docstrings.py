"""Keeps what mkdocstrings has written from one rebuild of a preview to the next.

It reads a whole package again for each build, which can take longer than all the rest of a book.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import deepcopy
from importlib.metadata import distributions
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from macros.games.cache.reading import Reading, digest_of, noting

# Another may give its handler other methods, and is left to do all its work.
_KNOWN_VERSION = "2."


class _Entry(NamedTuple):
    html: str
    headings: Sequence[Element]


class _Asked(NamedTuple):
    key: tuple[str, ...]
    collected: object


class KeptDocstrings:
    """The entries, which are all dropped if any file that went into one has changed.

    Attributes:
        page: The page that is being built. An entry's links start from it.
    """

    def __init__(self) -> None:
        self.page = ""
        self._book: object = None
        self._reading = Reading()
        self._entries: dict[tuple[str, ...], _Entry] = {}
        self._aliases: dict[str, tuple[str, ...]] = {}

    def lend(self, plugin: Any, book: object) -> None:
        """Answer for the plugin in one build. `book` changes with all else that an entry uses."""
        is_used = plugin.config.get("enabled") and "python" in plugin.config["handlers"]
        installed = distributions(name="mkdocstrings-python")
        if not (is_used and any(each.version.startswith(_KNOWN_VERSION) for each in installed)):
            return
        if book != self._book or any(digest_of(n) != was for n, was in self._reading.files.items()):
            self._book, self._reading, self._entries, self._aliases = book, Reading(), {}, {}
        handler = plugin.get_handler("python")
        vars(handler).update(self._methods(handler))

    def _methods(self, handler: Any) -> Iterator[tuple[str, object]]:
        own, headings = type(handler), list[Element]()

        def collect(name: str, options: Any) -> _Asked:
            key = (self.page, name, repr(options))
            # Backlinks are gathered as a docstring is read, and an inner entry is part of another.
            can_keep = handler.outer_layer and not options.backlinks
            if can_keep and key in self._entries:
                return _Asked(key, None)
            with noting(self._reading):
                return _Asked(key if can_keep else (), own.collect(handler, name, options))

        def render(asked: _Asked, options: Any, locale: str | None = None) -> str:
            if not (entry := self._entries.get(asked.key)):
                with noting(self._reading):
                    html: str = own.render(handler, asked.collected, options, locale)
                if not asked.key:
                    return html
                entry = self._entries[asked.key] = _Entry(html, own.get_headings(handler))
            headings.extend(deepcopy(entry.headings))
            return entry.html

        def get_headings() -> list[Element]:
            taken = [*headings, *own.get_headings(handler)]
            headings.clear()
            return taken

        def get_aliases(name: str) -> tuple[str, ...]:
            self._aliases[name] = own.get_aliases(handler, name) or self._aliases.get(name, ())
            return self._aliases[name]

        return ((each.__name__, each) for each in (collect, render, get_headings, get_aliases))
