r"""`\page` and `\column`, with their other spellings, and the empty fence that ends a column."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

from macros.markdown.dialects.homebrewery.lines import add_mark, take_line
from macros.markdown.dialects.homebrewery.options import apply
from macros.markdown.dialects.tokens import inline_rule, line_at

# What each leaves in the HTML, for the layout to find.
PAGE_BREAK, COLUMN_BREAK = "<!--page-->", '<div class="columnSplit"></div>'
_WORD = r"\\(?:(?P<page>page)|column)(?:break(?:num)?)?\b"
BREAK = re.compile(rf"(?:{_WORD}(?: *\{{(?P<options>[^{{}}]*)\}})?|@={{5}})\s*", re.IGNORECASE)
# GM Binder's. Under a line of text it makes a heading.
_RULED = re.compile(r"={6}\s*")
_IN_TEXT = re.compile(_WORD, re.IGNORECASE)


def breaks(md: MarkdownIt) -> None:
    """Read breaks. The legacy renderer takes one anywhere, even within a line."""
    add_mark(md, "break", _break)
    md.inline.ruler.before("escape", "break", inline_rule(_IN_TEXT, lambda *_: None))
    md.core.ruler.after("block", "empty_fences", _empty_fences)
    md.add_render_rule("page_break", lambda _, tokens, at, *rest: _page(tokens[at].attrGet("id")))
    md.add_render_rule("column_break", lambda *_: COLUMN_BREAK)


def _break(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = line_at(state, line)
    found = BREAK.fullmatch(text)
    if not (found or (not silent and _RULED.fullmatch(text))):
        return False
    if not silent:
        is_column = found and text.startswith("\\") and not found["page"]
        token = take_line(state, line, "column_break" if is_column else "page_break")
        apply((found and found["options"]) or "", token)
    return True


def _empty_fences(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "fence" and not (token.info + token.content).strip():
            token.type = "column_break"


def _page(anchor: object) -> str:
    is_numbered = re.fullmatch(r"p\d+", str(anchor))
    return PAGE_BREAK + (f'<span id="{anchor}"></span>' if is_numbered else "")
