"""`[words](a file.md)`: kramdown lets the address of a link or a picture have spaces."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_TARGET = re.compile(
    r"""\((?P<address>(?:(?!\s["'])[^()\n]|\([^()\n]*\))+)(?:\s(["'])(?P<title>[^\n]*?)\2\s*)?\)"""
)


def spaced_links(md: MarkdownIt) -> None:
    """Read the links that CommonMark has refused."""
    md.inline.ruler.after("image", "spaced_link", _link)


def _link(state: StateInline, silent: bool) -> bool:
    is_picture = state.src.startswith("![", state.pos)
    bracket = state.pos + is_picture
    if state.src[bracket] != "[":
        return False
    end = state.md.helpers.parseLinkLabel(state, bracket, not is_picture)
    if not (found := _TARGET.match(state.src, end + 1, state.posMax) if end >= 0 else None):
        return False
    address = state.md.normalizeLink(unescapeAll(found["address"].strip()))
    if not state.md.validateLink(address):
        return False
    if not silent:
        token = (_picture if is_picture else _words)(state, bracket + 1, end)
        token.attrSet("src" if is_picture else "href", address)
        if found["title"]:
            token.attrSet("title", found["title"])
    state.pos = found.end()
    return True


def _picture(state: StateInline, start: int, end: int) -> Token:
    token = state.push("image", "img", 0)
    token.content = state.src[start:end]
    token.children = [Token("text", "", 0, content=token.content)]
    return token


def _words(state: StateInline, start: int, end: int) -> Token:
    opening, limit = state.push("link_open", "a", 1), state.posMax
    state.pos, state.posMax = start, end
    state.linkLevel += 1
    state.md.inline.tokenize(state)
    state.linkLevel -= 1
    state.posMax = limit
    state.push("link_close", "a", -1)
    return opening
