"""`^id`, which names a block so that it can be linked to or embedded."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.marks import BLOCK_IDS
from macros.markdown.dialects.tokens import line_at, opening_of

_ALONE = re.compile(r"\^([A-Za-z0-9][\w-]*)\s*")
_AT_THE_END = re.compile(r"(?:\s|(?<=\]\]))\^([A-Za-z0-9][\w-]*)$")
_QUOTES = ("blockquote_close", "box_close")


def block_ids(md: MarkdownIt) -> None:
    """Read an id in a line of its own, and one at the end of a block's text."""
    ends = {"alt": ["paragraph", "blockquote", "list"]}
    md.block.ruler.before("table", "block_id", _alone, ends)  # type: ignore[arg-type]
    md.core.ruler.before("inline", "block_ids", _attach)


def _alone(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.is_code_block(line) or not (found := _ALONE.fullmatch(line_at(state, line))):
        return False
    if not silent:
        state.push("block_id", "", 0).info = found[1]
        state.line = line + 1
    return True


def _attach(state: StateCore) -> None:
    tokens: list[Token] = []
    # The ids at the very end of a quote's text are the whole quote's.
    waiting: list[str] = []
    for token in state.tokens if "^" in state.src else ():
        if token.type == "block_id":
            waiting.append(token.info)
            continue
        if waiting and not (token.type in _QUOTES and _ends_in_text(tokens)):
            _name(tokens, waiting)
        tokens.append(token)
        if token.type in _QUOTES:
            _name(tokens, waiting)
        elif token.type.endswith("_close") and tokens[-2].type == "inline":
            waiting += _cut_id(tokens[-2])
    if tokens or waiting:
        _name(tokens, waiting)
        state.tokens = tokens


def _cut_id(text: Token) -> list[str]:
    if not (found := _AT_THE_END.search(text.content)):
        return []
    text.content = text.content[: found.start()].rstrip()
    return [found[1]]


def _ends_in_text(tokens: list[Token]) -> bool:
    return tokens[-1].type in ("paragraph_close", "box_title_close")


def _name(tokens: list[Token], ids: list[str]) -> None:
    """Give the ids to the last block, and empty their list."""
    if ids and tokens:
        at = opening_of(tokens, len(tokens) - 1)
        if tokens[at].type in ("td_open", "th_open"):
            at = max(n for n in range(at) if tokens[n].type == "table_open")
        elif at and tokens[at - 1].type == "list_item_open":
            at -= 1
        # Raw HTML takes no attribute, and nor does a paragraph that is printed without tags.
        elif tokens[at].hidden or tokens[at].type.startswith("html_"):
            tokens.insert(at, Token("block_open", "div", 1, block=True))
            tokens.append(Token("block_close", "div", -1, block=True))
        tokens[at].attrJoin(BLOCK_IDS, " ".join(ids).lower())
    ids.clear()
