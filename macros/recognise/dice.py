"""Makes the dice in prose rollable."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from macros.book.page import BookPage, tool_data
from macros.html.prose import prose_in, swap
from macros.html.tree import EMPHASIS, Element, Node, made, parse, text_of
from macros.markdown.verbatim import DISPLAY_MATHS
from macros.problems import Level
from macros.recognise.phrases import Phrase, ToolCall, check_call, find_phrases
from rules_engine import RulesError
from rules_engine.basics.roller import rollable
from rules_engine.dice.letter import as_d
from rules_engine.dice.notation.in_context import as_meant, is_read_apart
from rules_engine.dice.notation.prose import as_notation, find_dice
from rules_engine.errors import quoted
from rules_engine.views.markup import Html, escape, tag
from rules_engine.words import slug

OPT_OUT = "no-dice"
# Obsidian's Dice Roller. What follows a bar only says how it shows the result.
_OBSIDIAN = re.compile(r"dice(?:-mod|[+-])?:\s*([^|\[]*[dD][^|]*?)\s*(?:\|.*)?")
# The ways to write dice that older releases passed over, so that `--strict` must as well.
_ONCE_UNREAD = re.compile(
    r"^/|^.?[-–−]|^[^\W\ddD]|%$|[^\W\d]$|\d[. \u00a0\u2009\u202f]\d{3}|\+ ?[-−–]"
)
# All dice have one of these, and most runs of text have none.
_SIDES = re.compile(r"[0-9%F]")
_KEEPING = re.compile(r"(?i)(?:high|low)e[sr]|best|better|wors[et]|\broll")
# With no counts, as in “d6+d8”, or all alike.
_BARE_SUM = re.compile(r"(?i)d[0-9]+(?: ?\+ ?d[0-9]+)+|(1d[0-9]+)(?: ?\+ ?\1)+")
_ONE_DIE = re.compile(r"1?[^\W\d][0-9]+")
_UNPAIRED = (
    "This book writes dice such as “d8+d8”, which may not be a sum, so each die rolls by itself. "
    'To keep the higher, add "d$a+d$b": "{1d$a,1d$b}kh1" to the option `rolls`.'
)
_MATHS = "rb-maths"
_SPECIAL = re.compile(r"\$\$|<(?i:code)")


def dice_button(expression: str, label: str = "") -> Html:
    """Dice that roll when they are tapped."""
    return tag("button.rb-dice", label or expression, type="button", data_roll=expression)


@lru_cache(maxsize=1024)
def _drawn_button(expression: str, label: str) -> Element:
    return made(dice_button(expression, label))


def is_dice(node: Node) -> bool:
    """Whether a node is a button that rolls."""
    return isinstance(node, Element) and node.has_class("rb-dice")


class DiceMarker:
    """Turns dice and the book's phrases into buttons. A backslash before one keeps it as text.

    In an author's data, which is not `in_prose`, what only looks like dice is no fault.
    """

    def __init__(self, page: BookPage, phrases: list[Phrase], *, in_prose: bool = True) -> None:
        self.page, self.phrases, self.in_prose = page, phrases, in_prose
        self.enabled = not in_prose or page.meta.get("dice") is not False
        self.has_told = not (in_prose and self.enabled)

    def marked(self, markup: str) -> Element:
        """Some HTML with all its dice marked. A page without dice only loses its backslashes."""
        root, is_plain = parse(markup), not _SPECIAL.search(markup)
        for element in () if is_plain else prose_in(root, lambda each: each.has_class(OPT_OUT)):
            _shield_maths(element)
            if self.enabled and self.in_prose:
                self._obsidian(element)
        for element in prose_in(root, _shields) if self.phrases else ():
            if not any(map(is_dice, element.ancestors())):
                self._phrases(element)
        swap(root, self._dice, _shields, having=_SIDES)
        for element in prose_in(root, _shields) if _KEEPING.search(markup) else ():
            _read_keeps(element)
        for element in prose_in(root, _shields):
            if len(element.children) > 1 and any(map(_is_marked, element.children)):
                _drop_backslashes(element)
                _keep_punctuation(element)
        return root

    def _obsidian(self, element: Element) -> None:
        for code in element.elements:
            found = code.tag == "code" and _OBSIDIAN.fullmatch(as_d(code.text))
            if found and not code.has_class(OPT_OUT):
                written = code.text[found.start(1) : found.end(1)]
                at = element.children.index(code) + 1
                after = "".join(e for e in element.children[at : at + 1] if isinstance(e, str))
                # Its author may go on with the roll outside the span, as in `dice: 1d3` + 1.
                whole = next(find_dice(written + after), None)
                more = whole[0][len(written) :] if whole and whole[0].startswith(written) else ""
                dice = as_notation(written + more) if more else written
                if is_dice(button := self._button(dice, written + more, code, Level.NOTE)):
                    element.children[at : at + bool(more)] = [after[len(more) :]] * bool(more)
                    code.replace(button)

    def _dice(self, text: str, element: Element) -> Iterator[tuple[re.Match[str], Node]]:
        for found in find_dice(text):
            if text.endswith("\\", 0, found.start()):
                yield found, _plain(found[0])
                continue
            if self.page.pairs_dice and _BARE_SUM.fullmatch(as_d(found[0])):
                if self.page.pairs_dice == self.page.path and not self.has_told:
                    self.page.report(element, _UNPAIRED, Level.NOTE)
                    self.has_told = True
                for die in _ONE_DIE.finditer(text, *found.span()):
                    yield die, self._button(die[0], die[0], element, Level.NOTE)
                continue
            around = f"{text[found.start() - 1 : found.start()]}{found[0]}{text[found.end() :][:1]}"
            is_new = _ONCE_UNREAD.search(around if text[found.end() :] else f"{around} ")
            is_lettered = as_d(found[0]) != found[0]
            level = Level.NOTE if is_new or is_lettered else Level.WARNING
            yield found, self._button(as_notation(found[0]), found[0], element, level)

    def _button(self, expression: str, label: str, element: Element, level: Level) -> Node:
        if not self.enabled:
            return escape(label)
        try:
            rollable(expression)
        except RulesError as error:
            return self._refused(_plain(label), error, element, level)
        return _drawn_button(expression, label).copy()

    def _refused(self, words: Element, error: RulesError, element: Element, level: Level) -> Node:
        if self.in_prose:
            advice = "If these are not dice, put a backslash before them."
            words.parent = element
            says = f"{quoted(words.text)} cannot be rolled. {error} {advice}"
            self.page.report(words, says, level)
        return words

    def _phrases(self, element: Element) -> None:
        """Mark phrases, which may have emphasis in them, as in `**+4** to hit`."""
        texts = [_own_words(child) for child in element.children]
        whole, starts = "".join(texts), [0, *accumulate(map(len, texts))]
        atoms = [
            range(start + 1, end)
            for child, start, end in zip(element.children, starts, starts[1:], strict=False)
            if isinstance(child, Element)
        ]

        def between(first: int, last: int) -> Iterator[Node]:
            for child, text, start in zip(element.children, texts, starts, strict=False):
                if isinstance(child, str):
                    yield escape(text[max(0, first - start) : max(0, last - start)])
                elif first <= start < last:
                    yield child

        nodes: list[Node] = []
        end = 0
        for found, phrase in find_phrases(whole, self.phrases):
            if not any(edge in atom for atom in atoms for edge in found.span()):
                words = _plain("").fill(between(*found.span()))
                is_wanted = self.enabled and not whole.endswith("\\", 0, found.start())
                button = self._phrase(phrase, found, words, element) if is_wanted else words
                nodes += [*between(end, found.start()), button]
                end = found.end()
        if nodes:
            element.fill(filter(None, [*nodes, *between(end, len(whole))]))

    def _phrase(self, phrase: Phrase, found: re.Match[str], words: Element, at: Element) -> Node:
        try:
            meaning = phrase.fill(found.groupdict(), found[0])
            if isinstance(meaning, ToolCall):
                check_call(meaning)
                button = made(self._tool_button(meaning, found[0]))
            else:
                button = made(dice_button(rollable(meaning).text))
        except RulesError as error:
            return self._refused(words, error, at, Level.WARNING)
        button.set("data-phrase", "")
        return button.fill(words.children)

    def _tool_button(self, call: ToolCall, words: str) -> Html:
        self.page.games.add(call.game.id)
        page = self.page.page(call.game)
        anchor = page.claim(f"{slug(words)}-{call.name}-roller")
        return tag("button.rb-dice", type="button", data_opens=anchor, **tool_data(*call, page))


def _read_keeps(element: Element) -> None:
    """Have its dice keep what their sentence says to. They may be in emphasis by themselves."""
    for button in (e for e in element.elements if is_dice(e) and "data-phrase" not in e.attrs):
        inner = button
        while inner.parent and inner.parent.tag in EMPHASIS and inner.parent.text == button.text:
            inner = inner.parent
        assert inner.parent
        siblings, dice = inner.parent.children, button.attrs["data-roll"]
        at = siblings.index(inner)
        # The bars keep the spaces beside the dice.
        before = text_of([*siblings[max(0, at - 2) : at], "|"])[-40:]
        after = text_of(["|", *siblings[at + 1 : at + 8]])
        if (meant := as_meant(dice, before[:-1], after[1:])) != dice:
            button.replace(made(dice_button(meant, button.text)))
        elif dice == button.text and is_read_apart(dice, before[:-1], after[1:]):
            button.replace(dice[0], made(dice_button(dice[1:])))


def _is_marked(node: Node) -> bool:
    return isinstance(node, Element) and (not node.opening or node.has_class("rb-dice"))


def _shields(element: Element) -> bool:
    return element.tag in ("thead", _MATHS) or element.has_class(OPT_OUT)


def _plain(text: str) -> Element:
    """Words that are not to roll. It has no tags, so only they are written."""
    return Element("span", {"class": OPT_OUT}, "").fill([escape(text)])


def _own_words(node: Node) -> str:
    if isinstance(node, str):
        return html.unescape(node)
    is_simple = node.tag in EMPHASIS and node.children and not node.elements
    return html.unescape("".join(map(str, node.children))) if is_simple else "\ufffc"


def _drop_backslashes(element: Element) -> None:
    children = element.children
    for index, (text, after) in enumerate(pairwise(children)):
        if isinstance(text, str) and isinstance(after, Element) and not after.opening:
            children[index] = text.removesuffix("\\") if after.has_class(OPT_OUT) else text


def _keep_punctuation(element: Element) -> None:
    """A line can break on either side of a button, which would strand a bracket or a comma."""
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


def _shield_maths(element: Element) -> None:
    """Set `$$…$$` apart. With no extension for it, Markdown may have found emphasis inside."""
    if not any(isinstance(child, str) and "$$" in child for child in element.children):
        return
    inner = iter([child for child in element.children if isinstance(child, Element)])
    text = "".join(child if isinstance(child, str) else "\ue005" for child in element.children)

    def nodes(part: str) -> list[Node]:
        return [next(inner) if each == "\ue005" else each for each in re.split("(\ue005)", part)]

    children: list[Node] = []
    for index, part in enumerate(re.split(f"({DISPLAY_MATHS.pattern})", text)):
        children += [Element(_MATHS, {}, "").fill(nodes(part))] if index % 2 else nodes(part)
    element.fill(children)
