r"""`\\( x^2 \\)` and `\\[ x^2 \\]`, which a book with `mathjax-support` shows as maths."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline

_MATHS = re.compile(r"(?s)\\\\[(\[]((?:(?!\\\\[(\[]).)+?)\\\\[)\]]")


def bracketed_maths(md: MarkdownIt) -> None:
    """Read these, for the rule that writes out maths between dollars."""
    md.inline.ruler.before("escape", "bracketed_maths", _maths)


def _maths(state: StateInline, silent: bool) -> bool:
    if not (found := _MATHS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = unescapeAll(found[1])
    state.pos = found.end()
    return True
