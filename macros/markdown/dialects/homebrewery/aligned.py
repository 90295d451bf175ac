"""A paragraph that starts with `:-`, `-:` or `:-:`, which align it as they would a column."""

from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_SIDES = {":-": "left", "-:": "right", ":-:": "center"}


def aligned(md: MarkdownIt) -> None:
    """Read the mark before a paragraph's text is parsed."""
    md.core.ruler.before("inline", "aligned", _align)


def _align(state: StateCore) -> None:
    for opening, text in pairwise(state.tokens):
        if opening.type == "paragraph_open":
            mark, _, words = text.content.partition(" ")
            if words and mark in _SIDES:
                opening.attrJoin("style", f"text-align:{_SIDES[mark]};")
                text.content = words
