"""`{{pen,color:red words}}`: some words with classes and styles."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from macros.markdown.dialects.homebrewery.options import OPTIONS, apply
from macros.markdown.dialects.tokens import inline_rule, remark, with_lines
from rules_engine.errors import quoted

# The type of a `}}` that ends no span. It may yet end a block.
CLOSING = "closing_braces"
_BRACES = re.compile(rf"\{{\{{(?!\{{)(?P<options>{OPTIONS}) *|\}}\}}")


def spans(md: MarkdownIt) -> None:
    """Read each pair of braces as a token, and then match them within their paragraph."""
    md.inline.ruler.push("span", inline_rule(_BRACES, _braces))
    md.core.ruler.after("inline", "spans", _match)


def leave_out(opening: Token) -> None:
    """Leave out, and report, an opening that has no end. Its words stay."""
    remark(opening, f"{quoted(opening.markup.strip())} has no }}}} to end it, so it is not used.")
    opening.type, opening.attrs = "text", {}


def _braces(state: StateInline, found: re.Match[str]) -> None:
    token = state.push(CLOSING if found["options"] is None else "span_open", "span", 0)
    token.markup = found[0]
    apply(found["options"] or "", token)


def _match(state: StateCore) -> None:
    for block, _ in with_lines(state.tokens):
        openings: list[Token] = []
        for token in block.children or ():
            if token.type == "span_open" and not token.nesting:
                openings.append(token)
            elif token.type == CLOSING and openings:
                openings.pop().nesting, token.nesting, token.type = 1, -1, "span_close"
        for opening in openings:
            leave_out(opening)
