"""GitHub's tables, with nothing lost where a row has more bars than its header."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table

from macros.markdown.dialects.tokens import line_at, remark

_BAR = re.compile(r"(?<!\\)\|")


def tables(md: MarkdownIt) -> None:
    """Read tables."""
    md.enable("table")
    md.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    added = state.tokens[first:]
    width = sum(token.type == "th_open" for token in added)
    for at, token in enumerate(added):
        if token.type == "tr_open" and token.map:
            cells = _BAR.split(line_at(state, token.map[0]).strip().removeprefix("|"))
            if extra := " ".join(" ".join(cells[width:]).split()):
                # Each cell is three tokens, with its text in the middle.
                added[at + 3 * width - 1].content += f" {extra}"
                remark(token, "This row has more cells than its header. The last has the rest.")
    return True
