"""kramdown's lists, which nest by less indent than CommonMark's, and start at any number."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, hr

from macros.markdown.dialects.tokens import line_at

_ITEM = re.compile(r"(?:(?P<number>\d{1,9}\.)|[-*+])[ \t]+\S")


def lists(md: MarkdownIt) -> None:
    """Read a list straight under an item of the other kind as part of that item."""
    md.block.ruler.before("block_attributes", "inner_lists", _nest)
    md.block.ruler.before("list", "list_under_text", _ends_text, {"alt": ["paragraph"]})


def _nest(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """At the start of an item, indent the lines that belong to it. It reads none of them."""
    if not (state.tokens and (item := state.tokens[-1]).type == "list_item_open"):
        return False
    shift = 0
    for line in range(start + 1, end):
        if state.isEmpty(line):
            continue
        if state.sCount[line] < state.blkIndent:
            inner = _ITEM.match(line_at(state, line))
            is_other = inner and bool(inner["number"]) != bool(item.info)
            is_within = state.sCount[line] >= state.listIndent and not state.isEmpty(line - 1)
            if not (is_other and is_within) or hr(state, line, end, True):
                break
            shift = max(shift, state.blkIndent - state.sCount[line])
        state.sCount[line] += shift
    return False


def _ends_text(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    return silent and bool(_ITEM.match(line_at(state, line)))
