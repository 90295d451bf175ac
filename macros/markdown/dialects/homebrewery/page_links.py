"""Writes an anchor for each printed page that a link such as `#p3` leads to.

Pages are counted in the whole file, so this is done before that can be split.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from macros.markdown.dialects.tokens import Reading

_LINK = re.compile(r"""[("'\s]#p([0-9]{1,4})\b""")


def with_page_anchors(text: str, md: MarkdownIt) -> str:
    """A brew with each such anchor in its page's first heading, or else at the page's break."""
    if not (linked := {int(number) for number in _LINK.findall(text)}):
        return text
    tokens: list[Token] = []
    md.block.parse(text, md, {"reading": Reading("")}, tokens)
    lines, page = text.split("\n"), 1
    places: dict[int, Token] = {}
    for token in tokens:
        if token.type == "page_break":
            places[page := page + 1] = token
        elif token.type == "heading_open" and (page not in places or not places[page].tag):
            places[page] = token
    for page, token in places.items():
        if page in linked and token.map:
            at = token.map[0]
            heading = re.sub(r"(?<!\s)\s++#*\s*$", "", lines[at])
            lines[at] = f"{heading}{{{{#p{page}}}}}" if token.tag else f"\\page{{#p{page}}}"
    return "\n".join(lines)
