"""Fences that a plugin shows as boxes, and whose text is Markdown."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.shared.boxes import box
from macros.markdown.dialects.tokens import blocks_of

_DEEPEST = 10


class Head(NamedTuple):
    """What a fence says of its box, and how many of its first lines it takes to say that."""

    kind: str
    title: str
    is_open: bool | None
    lines: int = 0


# Gives the head of a fence that is a box.
HeadReader = Callable[[Token], Head | None]


def fenced_boxes(md: MarkdownIt, head_of: HeadReader) -> None:
    """Read each fence that has a head as a box, before any other rule goes through the blocks."""

    def open_fences(state: StateCore) -> None:
        state.tokens = list(_opened(state.tokens, state, head_of, _DEEPEST))

    md.core.ruler.after("block", "fenced_boxes", open_fences)


def _opened(
    tokens: list[Token], state: StateCore, head_of: HeadReader, depth: int
) -> Iterator[Token]:
    for token in tokens:
        if not (token.type == "fence" and token.map and depth and (head := head_of(token))):
            yield token
            continue
        opening, closing = box(head.kind, head.title, token.map[0], is_open=head.is_open)
        text = "\n".join(token.content.split("\n")[head.lines :])
        inside = blocks_of(text, token.map[0] + 1 + head.lines, state)
        yield from (*opening, *_opened(inside, state, head_of, depth - 1), closing)
