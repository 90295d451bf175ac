"""`--` and `---`, which some tools print as dashes."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from macros.markdown.dialects.tokens import inline_rule

_DASH = re.compile(r"(?<!-)-{2,3}(?!-)")
_PRINTED = {"--": "\N{EN DASH}", "---": "\N{EM DASH}"}


def dashes(md: MarkdownIt) -> None:
    """Read dashes. A longer run of hyphens is a line, and stays one."""
    md.inline.ruler.push("dash", inline_rule(_DASH, _dash))


def _dash(state: StateInline, found: re.Match[str]) -> None:
    state.pending += _PRINTED[found[0]]
