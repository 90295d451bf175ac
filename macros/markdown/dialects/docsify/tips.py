"""`!> Beware` and `?> By the way`: paragraphs that Docsify shows as boxes with no title."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.shared.boxes import box

_KINDS = {"!>": "warning", "?>": "tip"}


def tips(md: MarkdownIt) -> None:
    """Read such paragraphs."""
    md.core.ruler.after("block", "tips", _boxes)


def _boxes(state: StateCore) -> None:
    tokens: list[Token] = []
    for token in state.tokens:
        tokens.append(token)
        if token.type == "paragraph_close" and (kind := _KINDS.get(tokens[-2].content[:2])):
            (opening, *_), closing = box(kind, "", 0)
            opening.map, tokens[-2].content = tokens[-2].map, tokens[-2].content[2:].lstrip()
            token.hidden = tokens[-3].hidden = False
            tokens[-3:] = [opening, *tokens[-3:], closing]
    state.tokens = tokens
