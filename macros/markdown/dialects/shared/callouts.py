"""`> [!tip] Title`: Obsidian's callouts, of which GitHub's alerts are the plain case."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.shared.boxes import box
from macros.markdown.dialects.tokens import line_at

# What follows a bar is for the author's own styles, but for the `label:` of a plugin of Docsify's.
_HEAD = re.compile(r"\[!(?P<kind>[^\]|]+)(?P<more>\|[^\]]*)?\](?P<fold>[-+]?)(?P<title>.*)")


def callouts(md: MarkdownIt) -> None:
    """Read a quote that starts with a kind as a box."""
    md.block.ruler.before("table", "callout", _head)
    md.core.ruler.after("block", "callout", _boxes)


def _head(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    quote = state.tokens[-1] if state.tokens else None
    if not (quote and quote.type == "blockquote_open") or "box" in quote.meta:
        return False
    if not (head := _HEAD.fullmatch(line_at(state, line))):
        return False
    is_open = {"+": True, "-": False}.get(head["fold"])
    title = head["title"].strip() or (head["more"] or "").partition("|label:")[2].partition("|")[0]
    quote.meta["box"] = box(head["kind"].strip(), title, line, is_open=is_open)
    state.line = line + 1
    # A line with no mark of its own is in the quote only as the rest of a paragraph.
    if state.line < end and state.sCount[state.line] < 0:
        state.sCount[state.line] = state.blkIndent
    return True


def _boxes(state: StateCore) -> None:
    tokens: list[Token] = []
    closings: list[Token | None] = []
    for token in state.tokens:
        if token.type == "blockquote_open":
            opening, closing = token.meta.get("box", ([token], None))
            opening[0].attrs |= token.attrs
            tokens += opening
            closings.append(closing)
        elif token.type == "blockquote_close":
            tokens.append(closings.pop() or token)
        else:
            tokens.append(token)
    state.tokens = tokens
