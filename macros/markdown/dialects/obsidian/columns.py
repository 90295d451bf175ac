"""The marks of the Multi-Column plugin. A phone has room for one column, so they are dropped."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from macros.markdown.dialects.tokens import line_at

_MARK = re.compile(
    r"(?:---|===) *(?:(?:start|end)-multi-column|multi-column-(?:start|end)"
    r"|column-(?:break|end)|(?:break|end)-column)\b.*"
)


def columns(md: MarkdownIt) -> None:
    """Pass over each line that starts, breaks or ends some columns."""
    md.block.ruler.before("table", "columns", _mark, {"alt": ["paragraph", "blockquote", "list"]})


def _mark(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.is_code_block(line) or not _MARK.fullmatch(line_at(state, line)):
        return False
    if not silent:
        state.line = line + 1
    return True
