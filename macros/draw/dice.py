"""Draws the dice that were recognised in prose as buttons."""

from collections.abc import Sequence
from functools import lru_cache

from macros.book.page import BookPage
from macros.draw.tools import Tools, tool_data
from macros.html.tree import Element, made
from macros.recognise.dice import FoundDice, is_dice
from macros.recognise.phrases import ToolCall
from rules_engine.views.markup import Html, tag
from rules_engine.words import slug


def dice_button(expression: str, label: str = "") -> Html:
    """Dice that roll when they are tapped."""
    return tag("button.rb-dice", label or expression, type="button", data_roll=expression)


def draw_dice(found: Sequence[FoundDice], page: BookPage, tools: Tools) -> None:
    """Make a button of each one's words."""
    for dice in found:
        if isinstance(call := dice.meaning, ToolCall):
            page.needs.games.add(call.game.id)
            anchor = page.claim(f"{slug(dice.words.text)}-{call.name}-roller")
            data = tool_data(*call, tools.view_of(page, call.game))
            dice.words.become(made(tag("button.rb-dice", type="button", data_opens=anchor, **data)))
        else:
            dice.words.become(_button(call))
        if dice.is_phrase:
            dice.words.set("data-phrase", "")
    for element in {dice.words.parent for dice in found}:
        if element and all(each.tag != "thead" for each in element.ancestors()):
            _keep_punctuation(element)


@lru_cache(maxsize=1024)
def _button(expression: str) -> Element:
    return made(dice_button(expression))


def _keep_punctuation(element: Element) -> None:
    """Tie each dice button to the brackets and stops beside it, so no line breaks between."""
    children = element.children
    for index, child in enumerate(children):
        if is_dice(child):
            before, after = (children[index + side : index + side + 1] for side in (-1, 1))
            opening = closing = ""
            if index and isinstance(text := before[0], str):
                children[index - 1] = text.rstrip("([")
                opening = text[len(text.rstrip("([")) :]
            if after and isinstance(text := after[0], str):
                children[index + 1] = text.lstrip(")].,;:!?")
                closing = text[: len(text) - len(text.lstrip(")].,;:!?"))]
            if opening or closing:
                children[index] = made(tag("span.rb-whole")).fill([opening, child, closing])
    element.fill(children)
