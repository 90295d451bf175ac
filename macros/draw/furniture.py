"""Adds what every page gets besides its rollers: links to copy, and notices about rulings."""

from macros.book.page import BookPage
from macros.draw.tools import Tools
from macros.html.anchors import give_anchor
from macros.html.tree import HEADINGS, Element, sealed
from rules_engine.language import Wording, tr
from rules_engine.tools import Game
from rules_engine.views.markup import link_button, tag, woven
from rules_engine.views.part import Page

_CELLS = frozenset({"td", "th", "dd", "dt", "figcaption"})
_CONTROLS = frozenset({"rb-tool", "rb-catalogue", "rb-offline"})
_ASSUMPTION = Wording(
    "You have changed {game}'s {rulings}. The tools follow yours, but this page's printed figures "
    "assume the book's."
)


def furnish(root: Element, page: BookPage, tools: Tools) -> None:
    """Complete a page's tree, and note which of the site's scripts and plans it needs."""
    for element in root.descendants(_is_in_a_tool):
        page.needs.has_tools |= _is_a_control(element)
        if element.tag in HEADINGS and "id" in element.attrs and not page.is_excerpt:
            words = element.text.rstrip("¶")
            anchor = give_anchor(element, words, page.ids)
            if element.tag != "h1":
                element.children.append(sealed(link_button(anchor, words)))
        elif "data-roll" in element.attrs:
            page.needs.rolls.add(element.attrs["data-roll"])
        elif element.tag in _CELLS and element.closing:
            # Search joins the text of neighbouring cells, unless there is a space between them.
            element.closing += " "
        elif element.tag == "summary" or element.has_class("admonition-title"):
            _label_admonition(element)
    if page.is_excerpt:
        return
    games = map(tools.games.get, sorted(page.output.figures_of))
    notices = [sealed(_assumption(game, tools.view_of(page, game))) for game in games]
    if notices and (title := next((e for e in root.descendants() if e.tag == "h1"), None)):
        title.replace(title, *notices)
    else:
        root.children[:0] = notices
    root.children.append(sealed("<rb-page hidden></rb-page>"))


def _is_in_a_tool(element: Element) -> bool:
    return bool(element.parent and element.parent.tag == "rb-tool")


def _is_a_control(element: Element) -> bool:
    is_roller = element.parent and element.parent.has_class("rb-random")
    return (element.tag in _CONTROLS and not is_roller) or element.has_class("rb-sort")


def _label_admonition(title: Element) -> None:
    """Give a house rule or a ruling the label that the styles print above its title."""
    if title.parent and title.parent.has_class("house"):
        title.set("data-says", tr("House rule"))
    elif title.parent and title.parent.has_class("ruling"):
        # Translators: A decision on something that the rules leave open.
        title.set("data-says", tr("Ruling"))


def _assumption(game: Game, place: Page) -> str:
    """A notice, hidden until it applies, that printed figures use the book's rulings."""
    address = place.rule_address("rulings#")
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
