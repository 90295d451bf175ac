"""Draws the dice that were recognised in prose as buttons."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from macros.book.page import BookPage
from macros.book.rules import RULE
from macros.draw.tools import Tools, tool_data
from macros.games.registry import BASICS
from macros.html.tree import Element, made, parse
from macros.markdown.positions import Locator
from macros.recognise.dice import DiceReader, FoundDice, is_dice, unrollable
from macros.recognise.phrases import RuleUse, ToolCall
from rules_engine import RulesError
from rules_engine.basics.rule.moves import fitted
from rules_engine.language import speaking
from rules_engine.tools import Game
from rules_engine.views.markup import Html, tag
from rules_engine.words import slug


def dice_button(expression: str, label: str = "") -> Html:
    """Dice that roll when they are tapped."""
    return tag("button.rb-dice", label or expression, type="button", data_roll=expression)


def draw_dice(
    found: Sequence[FoundDice], page: BookPage, tools: Tools, locator: Locator | None = None
) -> None:
    """Make a button of each one's words. With a locator, faults that show later are reported."""
    for dice in found:
        words, meaning = dice.words, dice.meaning
        if isinstance(meaning, RuleUse):
            draw = partial(_rule_button, words, meaning, page, tools, locator)
            words.become(made(tools.waiting.add_button(draw)))
        elif isinstance(meaning, ToolCall) and meaning.is_bare:
            draw = partial(_borrowing_button, words, meaning, page, tools, locator)
            words.become(made(tools.waiting.add_button(draw)))
        elif isinstance(meaning, ToolCall):
            game, name, preset, _ = meaning
            data = tool_data(game, name, preset, tools.view_of(page, game))
            words.become(_opener(words, game, name, data, page))
        else:
            words.become(_button(meaning))
        if dice.is_phrase:
            dice.words.set("data-phrase", "")
    for element in {dice.words.parent for dice in found}:
        if element and all(each.tag != "thead" for each in element.ancestors()):
            _keep_punctuation(element)


def _opener(words: Element, game: Game, name: str, data: dict[str, Any], page: BookPage) -> Element:
    """A button that opens a tool under its paragraph."""
    page.needs.games.add(game.id)
    anchor = page.claim(f"{slug(words.text)}-{name}-roller")
    return made(tag("button.rb-dice", type="button", data_opens=anchor, **data))


def _borrowing_button(
    words: Element, call: ToolCall, page: BookPage, tools: Tools, locator: Locator | None
) -> str:
    """The button for dice that name a character's values, some of which may be dice too."""
    root = parse("".join(map(str, words.children)))
    with speaking(page.language):
        try:
            preset = fitted(call.preset, tools.index.values.setting)
        except RulesError as error:
            page.diagnostics.add([unrollable(words, error)] if locator else [], locator)
            return str(root)
        data = tool_data(call.game, call.name, preset, tools.view_of(page, call.game))
    # Shared links have “move” in its anchor.
    button = _opener(words, call.game, "move", data, page).fill(root.children)
    button.set("data-phrase", "")
    return str(button)


def _rule_button(
    words: Element, use: RuleUse, page: BookPage, tools: Tools, locator: Locator | None
) -> str:
    """The button for a rule's phrase, or else its words as they would be read without it."""
    basics, root = tools.games.get(BASICS), parse("".join(map(str, words.children)))
    with speaking(page.language):
        try:
            call = tools.index.phrases.call_for(use)
        except RulesError as error:
            page.diagnostics.add([unrollable(words, error)] if locator else [], locator)
            return str(root)
        if not call:
            draw_dice(DiceReader(tools.index.phrases.others).read(root), page, tools)
            page.needs.rolls.update(
                filter(None, (e.attrs.get("data-roll") for e in root.descendants()))
            )
            return str(root)
        preset = {"shared": tools.index.phrases.shipped(use), **call.preset}
        data = tool_data(basics, RULE, preset, tools.view_of(page, basics))
    button = _opener(words, basics, RULE, data, page).fill(root.children)
    button.set("data-phrase", "")
    return str(button)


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
