"""`{{note` and `}}`, each in a line of its own: a block with classes and styles."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.homebrewery.lines import add_mark, outdent, take_line
from macros.markdown.dialects.homebrewery.options import OPTIONS, apply
from macros.markdown.dialects.homebrewery.spans import CLOSING, leave_out
from macros.markdown.dialects.tokens import line_at, remark, with_lines

BRACES = re.compile(rf"\{{\{{(?P<options>{OPTIONS}(?:(?<=[,;:]) ++{OPTIONS})*+)\s*|\}}\}}\s*")
# The key, in the `meta` of a block's end, of the token that opened it.
OPENED_BY = "opened_by"


def blocks(md: MarkdownIt) -> None:
    """Read each line of braces as a token, and then match them within their page.

    A block may start or end within a list or a `<div>`, so only the HTML's tree can nest them.
    """
    add_mark(md, "braces", _braces)
    md.core.ruler.after("spans", "blocks", _match)
    md.add_render_rule("block_start", lambda html, all, at, *_: f"<div{html.renderAttrs(all[at])}>")
    md.add_render_rule("block_end", lambda *_: "</div>")


def _braces(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not (found := BRACES.fullmatch(line_at(state, line))):
        return False
    if not silent:
        token = take_line(state, line, CLOSING if found["options"] is None else "block_start")
        token.markup = found[0]
        if found["options"] is not None:
            apply(found["options"], token)
            outdent(state, line + 1, end)
    return True


def _match(state: StateCore) -> None:
    openings: list[Token] = []
    for token, _ in with_lines(state.tokens):
        if token.type == "block_start":
            openings.append(token)
        elif token.type == "page_break":
            _abandon(openings)
        elif token.type == CLOSING and openings:
            token.type, token.meta[OPENED_BY] = "block_end", openings.pop()
        elif token.type == CLOSING:
            token.type, token.content = "text", "" if token.block else token.markup
            remark(token, "This }} has no {{ that it could end.")
    _abandon(openings)


def _abandon(openings: list[Token]) -> None:
    while openings:
        leave_out(openings.pop())
