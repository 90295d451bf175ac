"""The Admonition plugin's `ad-note` fences, whose text is Markdown."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.shared.boxes import box

_SETTING = re.compile(r"(title|collapse|icon|color|metadata):(.*)")
_DEEPEST = 10


def admonitions(md: MarkdownIt) -> None:
    """Read each such fence as a box, before any other rule goes through the blocks."""
    md.core.ruler.after("block", "admonitions", _open_fences)


def _open_fences(state: StateCore) -> None:
    state.tokens = list(_opened(state.tokens, state, _DEEPEST))


def _opened(tokens: list[Token], state: StateCore, depth: int) -> Iterator[Token]:
    for token in tokens:
        kind = token.info.strip()
        if not (token.type == "fence" and kind.startswith("ad-") and token.map and depth):
            yield token
            continue
        lines, settings = token.content.split("\n"), {}
        while found := _SETTING.match(lines[0]):
            settings[found[1]] = found[2].strip()
            lines = lines[1:] or [""]
        is_open = {"none": None, "open": True}.get(settings.get("collapse", "none"), False)
        title, first = settings.get("title", ""), token.map[0]
        opening, closing = box(kind.removeprefix("ad-"), title, first, is_open=is_open)
        # Blank lines keep each token at its line in the page.
        above = "\n" * (first + 1 + token.content.count("\n") + 1 - len(lines))
        inside: list[Token] = []
        state.md.block.parse(above + "\n".join(lines), state.md, state.env, inside)
        yield from (*opening, *_opened(inside, state, depth - 1), closing)
