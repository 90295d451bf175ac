"""`{width:100px}`, which gives classes and styles to what is just before it."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from macros.markdown.dialects.homebrewery.blocks import OPENED_BY
from macros.markdown.dialects.homebrewery.lines import add_mark, take_line
from macros.markdown.dialects.homebrewery.options import OPTIONS, apply
from macros.markdown.dialects.tokens import inline_rule, line_at, opening_of, remark
from macros.problems import Level
from rules_engine.errors import quoted

# Dice such as {1d6,1d8} and {d6} are text, and {dice=2d6} is ours.
_INJECTED = re.compile(
    rf"\{{(?!d\d|(?:data-)?dice *=)(?=[a-zA-Z#-])({OPTIONS}(?:(?<=[,;:]) ++{OPTIONS})*+)\}}"
)
_HAS_STYLE = re.compile(r"(?:^|,)[a-z-]+:\S")


def injection(md: MarkdownIt) -> None:
    """Read one within a line, and one in the line under a block."""
    add_mark(md, "injection", _under_block)
    md.inline.ruler.push("injection", inline_rule(_INJECTED, _in_line))
    md.core.ruler.after("blocks", "injection", _inject)


def _under_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not (found := _INJECTED.fullmatch(line_at(state, line).rstrip())):
        return False
    if not silent:
        token = take_line(state, line, "injection")
        token.info = found[1]
        if not line or state.isEmpty(line - 1):
            token.type = "text"
            remark(token, f"Left out {quoted(found[0])}, which is under nothing.", Level.NOTE)
    return True


def _in_line(state: StateInline, found: re.Match[str]) -> None:
    state.push("injection", "", 0).info = found[1]


def _inject(state: StateCore) -> None:
    _apply_within(state.tokens, None)
    for opening, text in pairwise(state.tokens):
        _apply_within(text.children or [], opening if opening.type == "heading_open" else None)


def _apply_within(tokens: list[Token], heading: Token | None) -> None:
    for at, token in enumerate(tokens):
        if token.type != "injection":
            continue
        token.type = "text"
        if target := (token.info.startswith("#") and heading) or _before(tokens, at):
            apply(token.info, target)
        elif not (token.block or _HAS_STYLE.search(token.info)):
            token.content = f"{{{token.info}}}"


def _before(tokens: list[Token], at: int) -> Token | None:
    """The opening of the element that ends just before a token."""
    for last in range(at - 1, max(at - 4, -1), -1):
        token = tokens[last]
        if token.nesting < 0:
            return tokens[opening_of(tokens, last)]
        if token.type in ("image", "code_inline", "icon", "block_end"):
            target: Token = token.meta.get(OPENED_BY, token)
            return target
        if token.type != "text" or token.content.strip():
            break
    return None
