"""Holds the tools and odds that are drawn once the whole book is indexed."""

import re
from collections.abc import Callable

from rules_engine.views.markup import Html, tag

# By now the page is the host's text, and a minifier may have dropped the quotation marks.
_PLACEHOLDER = re.compile(
    r"""(?s)<(rb-tool|button|div|span) [^<>]*?\bdata-later=["']?(\d+)[^<>]*>.*?</\1>"""
)


class Waiting:
    """Tools whose places are kept."""

    def __init__(self) -> None:
        self._unread: list[Callable[[], object]] = []
        self._tools: list[Callable[[], str]] = []
        self._drawn: dict[str, str] = {}

    def add(self, draw: Callable[[], str]) -> str:
        """Give the `data-later` of an empty element, which keeps the place of what `draw` gives."""
        self._tools.append(draw)
        return str(len(self._tools) - 1)

    def add_button(self, draw: Callable[[], str]) -> Html:
        """Keep the place of some words, which the button holds meanwhile, for search to find."""
        return tag("button.rb-dice", data_later=self.add(draw))

    def add_reading(self, read: Callable[[], object]) -> None:
        """Have something read once every page is, and before any tool is drawn."""
        self._unread.append(read)

    def read(self) -> None:
        """Do each reading that has not been done."""
        while self._unread:
            self._unread.pop(0)()

    def draw(self) -> None:
        """Draw each tool that has not been drawn."""
        while (number := len(self._drawn)) < len(self._tools):
            self._drawn[str(number)] = self._tools[number]()

    def put_in(self, markup: str) -> str:
        """Some HTML with each drawn tool in its place. One that failed leaves its place empty."""
        return _PLACEHOLDER.sub(self._drawn_for, markup)

    def _drawn_for(self, place: re.Match[str]) -> str:
        drawn = self._drawn.get(place[2])
        # Words that were no phrase after all may hold another.
        return self.put_in(drawn) if drawn and place[1] == "button" else drawn or place[0]
