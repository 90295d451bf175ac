"""Keeps the headings and the anchors that a page has when MkDocs' own Markdown reads it."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

from macros.markdown.dialects.marks import TYPED
from macros.markdown.dialects.tokens import ENDS_TEXT, line_at

# One mark alone may start a tag.
_TIGHT = re.compile(r"(#{2,6}(?=[^\W\d])|#{1,6}(?=\xa0))\s*(.*?)[ #]*")
_CHANGED = re.compile(r"\[\[|`=|\s\^\w")


def headings(md: MarkdownIt) -> None:
    """Read `##Title`, which has no space, or has one that does not break."""
    md.block.ruler.after("heading", "tight_heading", tight_heading, ENDS_TEXT)
    md.core.ruler.after("block", "typed_headings", _note_as_typed)


def tight_heading(
    state: StateBlock, line: int, end: int, silent: bool, pattern: re.Pattern[str] = _TIGHT
) -> bool:
    """The rule for a heading with no space. The pattern finds its marks and its words."""
    if state.is_code_block(line) or not (found := pattern.fullmatch(line_at(state, line))):
        return False
    if not silent:
        tag, state.line = f"h{len(found[1])}", line + 1
        state.push("heading_open", tag, 1).map = [line, state.line]
        text = state.push("inline", "", 0)
        text.content, text.map, text.children = found[2], [line, state.line], []
        state.push("heading_close", tag, -1)
    return True


def _note_as_typed(state: StateCore) -> None:
    for token, text in zip(state.tokens, state.tokens[1:], strict=False):
        if token.type == "heading_open" and _CHANGED.search(text.content):
            token.attrSet(TYPED, text.content)
