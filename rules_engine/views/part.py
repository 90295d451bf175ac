"""The base class of a view's parts, and their conversion to HTML, text and JSON."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from fractions import Fraction
from typing import Literal, TypeAlias, get_args

from rules_engine.language import Wording
from rules_engine.views.markup import Html, join

Tone: TypeAlias = Literal["plain", "good", "great", "bad", "warning", "house"]
_TONES = get_args(Tone)


@dataclass
class Page:
    """Where a view is shown.

    Attributes:
        rules: The address of the game's rules pages, or None if the book lacks them.
        flat: Whether pages are addressed as `name.html` rather than `name/`.
        anchor: The id of the enclosing tool, which starts every id inside it.
        ids: The ids given out so far.
        root: The address of the site's top.
    """

    rules: str | None = None
    flat: bool = False
    anchor: str = "rb"
    ids: set[str] = field(default_factory=set)
    root: str = ""

    def address(self, link: str) -> str | None:
        """Where a link leads, if there is one. One within the book starts from the site's top."""
        return (
            link if link.startswith(("http://", "https://")) else self.root + link if link else None
        )

    def rule_address(self, rule: str) -> str | None:
        """Turn `page#anchor` into an address."""
        if self.rules is None or not rule:
            return None
        name, _, anchor = rule.partition("#")
        return f"{self.rules}{name}{'.html' if self.flat else '/'}#{anchor}"

    def claim(self, wanted: str) -> str:
        """Give out an id, numbered if it is taken."""
        found, number = wanted, 1
        while found in self.ids:
            number += 1
            found = f"{wanted}-{number}"
        self.ids.add(found)
        return found


class Part(ABC):
    """The base of everything that a view can hold."""

    def __post_init__(self) -> None:
        # Checked here and not when it is drawn, so that the traceback has the author's line.
        if (tone := getattr(self, "tone", "plain")) not in _TONES:
            raise ValueError(f"A tone is one of {', '.join(_TONES)}, not {tone!r}.")

    @abstractmethod
    def html(self, page: Page) -> Html:
        """Show the part in a page."""

    def text(self) -> str:
        """Show the part in a terminal or a chat. Controls have nothing to show there."""
        return "" if (plain := self.plain()) is self else plain.text()

    def plain(self) -> Part:
        """The simpler part that stands for this one in text and in JSON."""
        return self


# None is skipped, so that a part can be written as `Note(...) if hurt else None`.
View: TypeAlias = Sequence["Part | None"]


def as_html(view: Iterable[Part | None], page: Page) -> Html:
    """Show a view in a page."""
    return join(part.html(page) for part in view if part is not None)


def as_text(view: Iterable[Part | None]) -> str:
    """Show a view as plain text."""
    return "\n".join(filter(None, (str(part.text()) for part in view if part is not None)))


def as_data(value: object) -> object:
    """Turn a view into plain data for JSON. A chance becomes an exact fraction, such as "5/162"."""
    if isinstance(value, Part):
        if not value.text():
            return None
        value = value.plain()
    if is_dataclass(value):
        named = {each.name: as_data(getattr(value, each.name)) for each in fields(value)}
        named.pop("part", None)
        return {"part": type(value).__name__.lower(), **named}
    if isinstance(value, Mapping):
        return {str(key): as_data(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [data for data in map(as_data, value) if data is not None]
    return str(value) if isinstance(value, Fraction | Wording) else value


def parts_of(view: View) -> Iterator[Part]:
    """Every part of a view, those inside other parts included."""
    for part in view:
        if part is not None:
            yield part
            yield from parts_of(getattr(part, "parts", ()))
