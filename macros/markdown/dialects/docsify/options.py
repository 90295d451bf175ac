"""Options such as `':size=50x100'` in the title of a link or a picture, and `:id=` in a heading."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.tokens import inline_tokens

# In a token's `meta`.
OPTIONS = "options"
_OPTION = re.compile(r"(?:^|\s):([\w-]++)(?!:)=?([\w%-]*)")
_IN_HEADINGS = re.compile(r"\s:id=(?P<id>[\w-]+)|\s?\{docsify-ignore(?:-all)?\}")


def options(md: MarkdownIt) -> None:
    """Take the options out of what is shown, and follow those that say how it looks."""
    md.core.ruler.before("inline", "heading_options", _in_headings)
    md.core.ruler.after("inline", "options", _in_titles)


def _in_headings(state: StateCore) -> None:
    for heading, line in pairwise(state.tokens):
        if heading.type == "heading_open":
            for own in filter(None, _IN_HEADINGS.findall(line.content)):
                heading.attrSet("id", own)
            line.content = _IN_HEADINGS.sub("", line.content).strip()


def _in_titles(state: StateCore) -> None:
    for token in inline_tokens(state):
        title = str(token.attrs.get("title", ""))
        if found := _OPTION.findall(title):
            token.meta[OPTIONS] = dict(found)
            token.attrs["title"] = _OPTION.sub("", title).strip()
            _follow(token, found)
            token.attrs = {k: v for k, v in token.attrs.items() if v or k == "alt"}


def _follow(token: Token, found: list[tuple[str, str]]) -> None:
    for name, value in found:
        if name == "size":
            token.attrs |= zip(("width", "height"), value.split("x"), strict=False)
        elif name in ("class", "id", "target"):
            token.attrJoin(name, value)
        elif name == "disabled" and token.type == "link_open":
            del token.attrs["href"]
            return
