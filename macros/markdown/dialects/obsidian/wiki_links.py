"""`[[Note#Heading|words]]` and `![[Note]]`. What they lead to is found later, with the book."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from macros.markdown.dialects.marks import EMBED, NOTE
from macros.markdown.dialects.tokens import inline_tokens, line_at
from macros.markdown.wiki_names import WIKI_LINK, parts_of, words_for

_SIZE = re.compile(r"(?:(?P<alt>.*)\|)?\s*(?P<width>\d+)(?:x(?P<height>\d+))?\s*", re.DOTALL)
# Stands for a link's bar while a table is being cut into cells.
_HELD_BAR = "\ue006"


def wiki_links(md: MarkdownIt) -> None:
    """Read links and embeds. A picture may have a size after a bar."""
    md.inline.ruler.before("link", "wiki_link", _wiki_link)
    md.block.ruler.before("table", "hold_bars", _hold_bars, {"alt": ["paragraph", "reference"]})
    md.core.ruler.before("inline", "free_bars", _free_bars)
    md.core.ruler.after("inline", "picture_sizes", _picture_sizes)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = WIKI_LINK.match(state.src, state.pos, state.posMax)
    # As in `[[1]](address)`, which is a link with brackets in its words.
    if not found or (state.src.startswith("(", found.end()) and found["inside"].isdigit()):
        return False
    target, words = parts_of(found["inside"])
    if not target:
        return False
    state.pos = found.end()
    if silent:
        return True
    if found["embed"]:
        state.push("embed", EMBED, 1).attrs = {NOTE: target, **_sized(words)}
        state.push("embed_close", EMBED, -1)
    else:
        state.push("link_open", "a", 1).attrSet(NOTE, target)
        state.push("text_special", "", 0).content = words or words_for(target)
        state.push("link_close", "a", -1)
    return True


def _sized(words: str) -> dict[str, str]:
    size = _SIZE.fullmatch(words)
    return {k: v for k, v in (size.groupdict() if size else {"alt": words}).items() if v}


def _picture_sizes(state: StateCore) -> None:
    """`![A map|300](map.png)`."""
    for token in inline_tokens(state):
        if token.type == "image" and token.children and "|" in token.content:
            size = _sized(token.content)
            token.children = [token.children[0].copy(type="text", content=size.pop("alt", ""))]
            token.attrs |= size


def _hold_bars(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keep a table from ending a cell at a link's bar, even one with no backslash before it."""
    if start + 1 < end and re.fullmatch(r"(?=.*\|)(?=.*-)[-|: \t]+", line_at(state, start + 1)):
        last = next((n for n in range(start, end) if "|" not in line_at(state, n)), end)
        at, to = state.bMarks[start], state.eMarks[max(start, last - 1)]
        if "[[" in (rows := state.src[at:to]):
            held = WIKI_LINK.sub(lambda link: link[0].replace("|", _HELD_BAR), rows)
            state.src = f"{state.src[:at]}{held}{state.src[to:]}"
    return False


def _free_bars(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(f"\\{_HELD_BAR}", "|").replace(_HELD_BAR, "|")
