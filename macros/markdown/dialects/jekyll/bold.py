"""`**Cost:**5`: kramdown's bold may start or end between punctuation and a letter."""

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis


def bold(md: MarkdownIt) -> None:
    """Let two stars open before anything but a space, and close after anything but one."""
    md.inline.ruler.before("emphasis", "bold", _stars)


def _stars(state: StateInline, silent: bool) -> bool:
    start = state.pos
    is_pair = state.src.startswith("**", start) and not state.src.startswith("***", start)
    if not (is_pair and emphasis.tokenize(state, silent)):
        return False
    for star in state.delimiters[-2:]:
        star.open = state.pos < state.posMax and not state.src[state.pos].isspace()
        star.close = start > 0 and not state.src[start - 1].isspace()
    return True
