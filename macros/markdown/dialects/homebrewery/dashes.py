"""`--` and `---`, which the Homebrewery prints as dashes."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_HYPHENS = re.compile(r"-{2,}")
_DASHES = {"--": "–", "---": "—"}


def dashes(md: MarkdownIt) -> None:
    """Read both. A longer run stays as it is."""
    md.inline.ruler.push("dash", _dash)


def _dash(state: StateInline, silent: bool) -> bool:
    if not (found := _HYPHENS.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("text", "", 0).content = _DASHES.get(found[0], found[0])
    state.pos = found.end()
    return True
