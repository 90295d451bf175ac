"""`:fa-solid fa-dice:`, which a plugin draws from a font on another site."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from macros.markdown.dialects.tokens import remark
from macros.problems import Level
from rules_engine.errors import quoted

_ICON = re.compile(r":fa[\w-]*(?: fa-[\w-]+)+:")


def icons(md: MarkdownIt) -> None:
    """Leave such icons out."""
    md.inline.ruler.push("icon", _icon)


def _icon(state: StateInline, silent: bool) -> bool:
    if not (found := _ICON.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        says = f"The icon {quoted(found[0])} is left out. An emoji or a picture would be shown."
        remark(state.push("text_special", "", 0), says, Level.NOTE)
    state.pos = found.end()
    return True
