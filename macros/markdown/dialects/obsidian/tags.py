"""`#tag` and `#nested/tag`, which are shown as labels."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_TAG = re.compile(r"(?<!\S)#([\w/-]+)")


def tags(md: MarkdownIt) -> None:
    """Read tags. One that is all digits, as in “room #4”, is text."""
    md.inline.ruler.push("tag", _tag)


def _tag(state: StateInline, silent: bool) -> bool:
    found = _TAG.match(state.src, state.pos, state.posMax)
    if not (found and any(letter.isalpha() for letter in found[1])):
        return False
    if not silent:
        state.push("tag_open", "span", 1).attrSet("class", "rb-tag no-dice")
        state.push("text_special", "", 0).content = found[0]
        state.push("tag_close", "span", -1)
    state.pos = found.end()
    return True
