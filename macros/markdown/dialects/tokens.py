"""What parser rules share: the page being read, remarks to its author, and tokens' lines."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from macros.markdown.dialects.marks import LINE
from macros.problems import Level, Remark

# For a block rule whose line ends the block above it.
ENDS_ALL: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}
# For one that ends a paragraph or a quote, but not a list.
ENDS_TEXT: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote"]}
_PLACED = frozenset({"link_open", "image", "embed", "fence", "heading_open", "code_inline"})


@dataclass
class Reading:
    """The page that is being parsed.

    Attributes:
        file: Its path within the book's folder of pages.
        meta: Its front matter.
    """

    file: str
    meta: Mapping[str, Any] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)


def reading_of(env: EnvType) -> Reading:
    """The page that a parser's environment is for."""
    reading: Reading = env["reading"]
    return reading


def remark(token: Token, says: str, level: Level = Level.WARNING) -> None:
    """Tell the author something about a token, at its line."""
    token.meta.setdefault("remarks", []).append((says, level))


def inline_rule(
    pattern: re.Pattern[str], add: Callable[[StateInline, re.Match[str]], None]
) -> RuleFuncInlineType:
    """The rule that goes past each match of a pattern within a line, once `add` has had it."""

    def rule(state: StateInline, silent: bool) -> bool:
        if not (found := pattern.match(state.src, state.pos, state.posMax)):
            return False
        if not silent:
            add(state, found)
        state.pos = found.end()
        return True

    return rule


def line_at(state: StateBlock, line: int) -> str:
    """A line of a block, without its indent or the marks of the quotes that it is in."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def push_text(state: StateBlock, tag: str, text: str, line: int) -> Token:
    """Add an element that holds some inline Markdown, and give its opening."""
    opening = state.push(f"{tag}_open", tag, 1)
    inline = state.push("inline", "", 0)
    inline.content, inline.children = text.strip(), []
    opening.map = inline.map = [line, line + 1]
    state.push(f"{tag}_close", tag, -1)
    return opening


def blocks_of(text: str, line: int, state: StateBlock | StateCore, level: int = 0) -> list[Token]:
    """The blocks of some Markdown that starts at a line of the page, counted from 0."""
    tokens: list[Token] = []
    state.md.block.parse(text, state.md, state.env, tokens)
    for token in tokens:
        token.level, token.map = token.level + level, token.map and [n + line for n in token.map]
    return tokens


def opening_of(tokens: Sequence[Token], index: int) -> int:
    """Where the block starts that ends with the token at `index`."""
    depth: int = tokens[index].nesting
    while depth < 0:
        index -= 1
        depth += tokens[index].nesting
    return index


def inline_tokens(state: StateCore) -> Iterator[Token]:
    """Each token that is within the text of a block."""
    return (token for block in state.tokens for token in block.children or ())


def with_lines(tokens: Sequence[Token]) -> Iterator[tuple[Token, int]]:
    """Each token, those inside lines too, with the line that it starts in."""
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        yield token, line
        for child in token.children or ():
            yield child, line
            line += child.type in ("softbreak", "hardbreak")


def place_tokens(state: StateCore) -> None:
    """Gather the remarks, and give a line to all that may get one later."""
    remarks = reading_of(state.env).remarks
    for token, line in with_lines(state.tokens):
        remarks += (Remark(line, *each) for each in token.meta.pop("remarks", ()))
        if token.type in _PLACED:
            token.attrSet(LINE, line)
