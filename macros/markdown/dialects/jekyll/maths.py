"""kramdown's maths, which is always between two dollars: `$$x^2$$`."""

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from macros.markdown.dialects.shared.maths import maths


def double_dollars(md: MarkdownIt) -> None:
    """Read maths, but take a dollar by itself for text."""
    maths(md)
    md.inline.ruler.before("math_inline", "dollar", _dollar)


def _dollar(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "$" or state.src.startswith("$$", state.pos):
        return False
    if not silent:
        state.pending += "$"
    state.pos += 1
    return True
