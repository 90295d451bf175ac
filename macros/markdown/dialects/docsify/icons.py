"""`:fa-solid fa-dice:`, which a plugin draws from a font on another site."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from macros.markdown.dialects.tokens import inline_rule, remark
from macros.problems import Level
from rules_engine.errors import quoted

_ICON = re.compile(r":fa[\w-]*(?: fa-[\w-]+)+:")


def icons(md: MarkdownIt) -> None:
    """Leave such icons out."""
    md.inline.ruler.push("icon", inline_rule(_ICON, _icon))


def _icon(state: StateInline, found: re.Match[str]) -> None:
    says = f"The icon {quoted(found[0])} is left out. An emoji or a picture would be shown."
    remark(state.push("text_special", "", 0), says, Level.NOTE)
