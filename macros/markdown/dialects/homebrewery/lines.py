"""What the rules for a brew's lines share."""

from markdown_it import MarkdownIt
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from macros.markdown.dialects.tokens import ENDS_TEXT


def add_mark(md: MarkdownIt, name: str, rule: RuleFuncBlockType) -> None:
    """Add the rule for a line that is read at any indent, and ends whatever is above it."""
    md.block.ruler.before("table", name, rule, ENDS_TEXT)


def take_line(state: StateBlock, line: int, kind: str) -> Token:
    """Go past a line, and give it a token."""
    token = state.push(kind, "", 0)
    token.map, state.line = [line, line + 1], line + 1
    return token


def outdent(state: StateBlock, start: int, end: int) -> None:
    """Keep what is indented under an opening from being taken for code."""
    filled = (line for line in range(start, end) if not state.isEmpty(line))
    by = 0
    for line in filled:
        by = by or state.sCount[line] - state.blkIndent
        if not 0 < by <= state.sCount[line] - state.blkIndent:
            return
        state.sCount[line] -= by
