"""A line of colons, which parts two blocks, and `:>`, which is a space that does not break."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from macros.markdown.dialects.homebrewery.lines import add_mark, take_line
from macros.markdown.dialects.tokens import inline_rule, line_at

COLONS = re.compile(r":+\s*")
_SPACES = re.compile(r":(>+)")
# More would push a line off a phone.
_MOST_SPACES = 4


def spacing(md: MarkdownIt) -> None:
    """Read both. The height of a gap suits a printed page, and is not kept."""
    add_mark(md, "gap", _gap)
    md.inline.ruler.push("spaces", inline_rule(_SPACES, _spaces))
    md.add_render_rule("gap", lambda *_: "")


def _gap(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    is_gap = bool(COLONS.fullmatch(line_at(state, line)))
    if is_gap and not silent:
        take_line(state, line, "gap")
    return is_gap


def _spaces(state: StateInline, found: re.Match[str]) -> None:
    state.push("text", "", 0).content = "\xa0" * min(len(found[1]), _MOST_SPACES)
