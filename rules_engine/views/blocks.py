"""The parts that hold text and arrange other parts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules_engine.language import english
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page, Part, Tone, View, as_html, as_text
from rules_engine.views.tables import Value, cell_of
from rules_engine.words import decimal, slug


@dataclass
class Note(Part):
    """A short paragraph of plain text."""

    says: str
    tone: Tone = "plain"

    def html(self, page: Page) -> Html:
        return tag("p.rb-note", self.says, data_tone=self.tone)

    def text(self) -> str:
        return str(self.says)


@dataclass
class Facts(Part):
    """Named figures, side by side, or one to a line when `listed`."""

    facts: Mapping[str, Value]
    listed: bool = False

    def html(self, page: Page) -> Html:
        pairs = (
            tag("div", tag("dt", name), tag("dd", cell_of(value).html()))
            for name, value in self.facts.items()
        )
        return tag("dl.rb-facts", pairs, data_listed=self.listed)

    def text(self) -> str:
        return "\n".join(f"{name}: {cell_of(value).shown}" for name, value in self.facts.items())


@dataclass
class Meter(Part):
    """A bar that shows how much is left of something, such as health."""

    label: str
    value: int | Fraction
    most: int | Fraction
    tone: Tone = "good"

    def html(self, page: Page) -> Html:
        share = max(0, min(100, round(100 * self.value / self.most)))
        figure = tag("b", f"{decimal(self.value)}/{decimal(self.most)}")
        bar = tag("span.rb-track", tag("span", style=f"width:{share}%"))
        return tag("p.rb-meter", tag("span", self.label), " ", figure, bar, data_tone=self.tone)

    def text(self) -> str:
        return f"{self.label}: {decimal(self.value)}/{decimal(self.most)}"


@dataclass
class Card(Part):
    """A titled box: a creature, a character or a pool."""

    title: str
    parts: View
    subtitle: str = ""
    tone: Tone = "plain"

    def html(self, page: Page) -> Html:
        subtitle = tag("small", self.subtitle) if self.subtitle else None
        return tag(
            "div.rb-card",
            tag("p.rb-card-title", tag("b", self.title), " ", subtitle),
            as_html(self.parts, page),
            data_key=slug(english(self.title)),
            data_tone=self.tone,
        )

    def text(self) -> str:
        return f"{self.title}\n{as_text(self.parts)}"


@dataclass
class Grid(Part):
    """Parts in as many columns as fit, which are narrow if `compact`, or in exactly `columns`."""

    parts: View
    columns: int = 0
    compact: bool = False

    def html(self, page: Page) -> Html:
        return tag(
            "div.rb-grid",
            as_html(self.parts, page),
            data_columns=self.columns or None,
            data_compact=self.compact,
        )

    def text(self) -> str:
        return as_text(self.parts)


@dataclass
class Sides(Part):
    """Two views, which are side by side on a wide screen if `beside`."""

    first: View
    second: View
    beside: bool = True

    def html(self, page: Page) -> Html:
        halves = (tag("div.rb-side", as_html(half, page)) for half in (self.first, self.second))
        return tag("div.rb-sides", halves, data_beside=self.beside)

    def text(self) -> str:
        return as_text([*self.first, *self.second])


@dataclass
class Row(Part):
    """Small parts, such as buttons, in a line that wraps."""

    parts: View
    label: str = ""

    def html(self, page: Page) -> Html:
        label = tag("span.rb-label", self.label) if self.label else None
        return tag("div.rb-row", label, as_html(self.parts, page))

    def text(self) -> str:
        return as_text(self.parts)


@dataclass
class Styled(Part):
    """Parts in an element with a CSS class of its own."""

    style: str
    parts: View

    def html(self, page: Page) -> Html:
        return tag(f"div.{self.style}", as_html(self.parts, page))

    def plain(self) -> Part:
        return Row(self.parts)


@dataclass
class Fold(Part):
    """Parts that fold away under a summary."""

    summary: str
    parts: View
    open: bool = False

    def html(self, page: Page) -> Html:
        return fold(self.summary, as_html(self.parts, page), is_open=self.open)

    def text(self) -> str:
        return as_text(self.parts)


def fold(
    summary: str,
    content: Html,
    *,
    is_open: bool = False,
    insist: bool = False,
    detail: str = "",
    **more: object,
) -> Html:
    """A fold. The reader's choice wins over `is_open` unless we `insist`, as for an error."""
    return tag(
        "details.rb-fold",
        tag("summary", [tag("span", summary), " ", tag("small", detail)] if detail else summary),
        content,
        open=is_open or insist,
        data_key=slug(english(summary)),
        data_open="insist" if insist else "yes" if is_open else "no",
        **more,
    )


@dataclass
class Lines(Part):
    """A plain list, such as a log."""

    lines: Sequence[str]

    def html(self, page: Page) -> Html:
        return tag("ul.rb-lines", [tag("li", line) for line in self.lines])

    def text(self) -> str:
        return "\n".join(map(str, self.lines))


@dataclass
class Copyable(Part):
    """Text to copy out, such as a stat block for a data file."""

    label: str
    content: str
    shown: bool = True

    def html(self, page: Page) -> Html:
        button = tag("button.rb-button", self.label, type="button", data_copy=self.content)
        return tag("div.rb-copyable", tag("pre", self.content) if self.shown else None, button)

    def text(self) -> str:
        return str(self.content)


@dataclass
class Download(Part):
    """A button that saves a file."""

    label: str
    filename: str
    content: str

    def html(self, page: Page) -> Html:
        return tag(
            "button.rb-button",
            self.label,
            type="button",
            data_download=self.filename,
            data_content=self.content,
        )
