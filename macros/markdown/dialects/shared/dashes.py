"""`--` and `---`, which some tools print as dashes."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_DASH = re.compile(r"(?<!-)-{2,3}(?!-)")
_PRINTED = {"--": "\N{EN DASH}", "---": "\N{EM DASH}"}


def dashes(md: MarkdownIt) -> None:
    """Read dashes. A longer run of hyphens is a line, and stays one."""
    md.inline.ruler.push("dash", _dash)


def _dash(state: StateInline, silent: bool) -> bool:
    if not (found := _DASH.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += _PRINTED[found[0]]
    state.pos = found.end()
    return True
