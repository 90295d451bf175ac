"""The Admonition plugin's `ad-note` fences, whose text is Markdown."""

import re
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token

from macros.markdown.dialects.shared.fenced_boxes import Head, fenced_boxes

_SETTING = re.compile(r"(title|collapse|icon|color|metadata):(.*)")


def admonitions(md: MarkdownIt) -> None:
    """Read each such fence as a box."""
    fenced_boxes(md, _head)


def _head(fence: Token) -> Head | None:
    if not (kind := fence.info.strip()).startswith("ad-"):
        return None
    lines = list(takewhile(bool, map(_SETTING.match, fence.content.split("\n"))))
    settings = {line[1]: line[2].strip() for line in lines if line}
    is_open = {"none": None, "open": True}.get(settings.get("collapse", "none"), False)
    return Head(kind.removeprefix("ad-"), settings.get("title", ""), is_open, len(lines))
