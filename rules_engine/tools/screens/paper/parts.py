"""The parts of a printed sheet, and the markup that only a printer shows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

from rules_engine.language import tr
from rules_engine.views import Part, View
from rules_engine.views.markup import Html, tag
from rules_engine.views.part import Page, as_html

_COLUMNS = 12


@dataclass
class Box(Part):
    """A labelled box on a `Paper`.

    Attributes:
        content: One value, or else lines of text and other parts.
        width: In twelfths of the page.
        room: How many empty lines to rule under its content.
        hint: Small print beside the label, such as how the value is worked out.
    """

    label: str
    content: str | Sequence[str | Part | None] = ""
    _: KW_ONLY
    width: int = _COLUMNS
    room: int = 0
    hint: str = ""

    def __post_init__(self) -> None:
        if not 1 <= self.width <= _COLUMNS:
            raise ValueError(f"A box's width is from 1 to {_COLUMNS}, not {self.width!r}.")

    def html(self, page: Page) -> Html:
        if isinstance(self.content, str):
            written = [tag("p.rb-box-value", self.content)]
        else:
            written = [
                tag("p.rb-box-line", each) if isinstance(each, str) else each.html(page)
                for each in self.content
                if each is not None
            ]
        return tag(
            "div.rb-box",
            tag("p.rb-box-label", tag("b", self.label), " ", tag("small", self.hint)),
            written,
            [tag("p.rb-box-line")] * self.room,
            style=f"grid-column:span {self.width}",
        )


@dataclass
class Paper:
    """One printed sheet. A blank one has no `name`.

    Attributes:
        parts: Its boxes. Any other part takes the width of the page.
        title: What kind of sheet it is, such as the name of the game.
        is_short: Whether it shares a page with other short ones, as a foe's may.
    """

    name: str
    parts: View
    _: KW_ONLY
    title: str = ""
    is_short: bool = False


def on_paper(papers: Iterable[Paper], page: Page) -> Html:
    """Sheets of boxes, which only a printer shows."""
    leaves = (
        tag(
            "div.rb-leaf",
            tag(
                "p.rb-leaf-head",
                tag("b", each.name) if each.name else tag("small", tr("Name")),
                " ",
                tag("span", each.title),
            ),
            tag("div.rb-leaf-boxes", as_html(each.parts, page)),
            data_short=each.is_short,
        )
        for each in papers
    )
    return only_printed(leaves)


def only_printed(pages: Iterable[Html]) -> Html:
    """Pages that a printer shows in the place of their tool."""
    return tag("div.rb-leaves", pages, data_key="leaves")


def print_button(label: str, *, is_main: bool = False) -> Html:
    """A button that prints its tool, without the page round it."""
    return tag(f"button.rb-button{'.rb-main' * is_main}", label, type="button", data_print=True)
