r"""`\\( x^2 \\)` and `\\[ x^2 \\]`, which a book with `mathjax-support` shows as maths."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline

from macros.markdown.dialects.tokens import inline_rule

_MATHS = re.compile(r"(?s)\\\\[(\[]((?:(?!\\\\[(\[]).)+?)\\\\[)\]]")


def bracketed_maths(md: MarkdownIt) -> None:
    """Read these, for the rule that writes out maths between dollars."""
    md.inline.ruler.before("escape", "bracketed_maths", inline_rule(_MATHS, _maths))


def _maths(state: StateInline, found: re.Match[str]) -> None:
    state.push("math_inline", "math", 0).content = unescapeAll(found[1])
