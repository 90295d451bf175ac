"""`*[HP]: Hit Protection`, which explains a word wherever the page has it."""

import re
from collections.abc import Iterator, Mapping

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.tokens import ENDS_ALL, line_at

_DEFINITION = re.compile(r"\*\[([^\]]+)\]:(.*)")
_KNOWN = "abbreviations"


def abbreviations(md: MarkdownIt) -> None:
    """Read the definitions, and mark their words."""
    md.block.ruler.before("table", "abbreviation", _definition, ENDS_ALL)
    md.core.ruler.after("text_join", "abbreviations", _mark)


def _definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.is_code_block(line) or not (found := _DEFINITION.match(line_at(state, line))):
        return False
    if not silent:
        state.env.setdefault(_KNOWN, {})[found[1]] = found[2].strip()
        state.line = line + 1
    return True


def _mark(state: StateCore) -> None:
    if known := state.env.get(_KNOWN):
        words = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        pattern = re.compile(rf"(?<!\w)({words})(?!\w)")
        for block in state.tokens:
            if block.children:
                block.children = [t for old in block.children for t in _cut(old, pattern, known)]


def _cut(token: Token, pattern: re.Pattern[str], known: Mapping[str, str]) -> Iterator[Token]:
    if token.type != "text":
        yield token
        return
    for index, piece in enumerate(pattern.split(token.content)):
        text = Token("text", "", 0, content=piece)
        if index % 2:
            opening = Token("abbr_open", "abbr", 1, {"title": known[piece]})
            yield from (opening, text, Token("abbr_close", "abbr", -1))
        else:
            yield text
