"""What every page gets besides its rollers: links to copy, and notices about rulings."""

from __future__ import annotations

from macros.book.page import BookPage
from macros.html.anchors import give_anchor
from macros.html.tree import HEADINGS, Element, sealed
from rules_engine.language import Wording, tr
from rules_engine.tools import Game
from rules_engine.views.markup import link_button, tag, woven

_CELLS = frozenset({"td", "th", "dd", "dt", "figcaption"})
_ASSUMPTION = Wording(
    "You have changed {game}'s {rulings}. The tools follow yours, but this page's printed figures "
    "assume the book's."
)


def furnish(root: Element, page: BookPage, printed: list[Game]) -> None:
    """Complete a page's tree."""
    for element in root.descendants(lambda each: each.tag == "rb-tool"):
        if element.tag in HEADINGS and "id" in element.attrs and not page.is_excerpt:
            words = element.text.rstrip("¶")
            anchor = give_anchor(element, words, page.page())
            if element.tag != "h1":
                element.children.append(sealed(link_button(anchor, words)))
        elif "data-roll" in element.attrs:
            page.rolls.add(element.attrs["data-roll"])
        elif element.tag in _CELLS and element.closing:
            # Search joins the text of neighbouring cells, unless there is a space between them.
            element.closing += " "
        elif element.tag == "summary" or element.has_class("admonition-title"):
            _say_whose(element)
    if page.is_excerpt:
        return
    notices = [sealed(_assumption(page, game)) for game in printed]
    if notices and (title := next((e for e in root.descendants() if e.tag == "h1"), None)):
        title.replace(title, *notices)
    else:
        root.children[:0] = notices
    root.children.append(sealed("<rb-page hidden></rb-page>"))


def _say_whose(title: Element) -> None:
    """The styles print this above the title of what a book adds or decides."""
    if title.parent and title.parent.has_class("house"):
        title.set("data-says", tr("House rule"))
    elif title.parent and title.parent.has_class("ruling"):
        # Translators: A decision on something that the rules leave open.
        title.set("data-says", tr("Ruling"))


def _assumption(page: BookPage, game: Game) -> str:
    """A notice, hidden until it applies, that printed figures use the book's rulings."""
    address = page.page(game).rule_address("rulings#")
    # Translators: The link in "You have changed {game}'s {rulings}."
    rulings = tr("rulings")
    link = tag("a", rulings, href=address.rstrip("#")) if address else rulings
    says = woven(_ASSUMPTION, game=game.title, rulings=link)
    return tag(
        "aside.rb-notice",
        tag("span", says),
        data_assumes=game.id,
        data_tone="house",
        role="note",
        hidden=True,
        data_search_exclude=True,
    )
