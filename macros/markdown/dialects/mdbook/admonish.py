"""The fences of mdbook-admonish, such as `admonish tip title="Cover" collapsible=true`."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from macros.markdown.dialects.shared.fenced_boxes import Head, fenced_boxes

_KIND = re.compile(r"admonish(?:\s+([\w-]++)(?!\s*=)|(?!\S))")
# Its first versions had a title with no name.
_TITLE = re.compile(r"""(?:title\s*=\s*|(?<=[^=\s])\s+)(?:"((?:\\.|[^"\\])*)"|'([^']*)')""")


def admonish(md: MarkdownIt) -> None:
    """Read each such fence as a box."""
    fenced_boxes(md, _head)


def _head(fence: Token) -> Head | None:
    if not (kind := _KIND.match(info := unescapeAll(fence.info).strip())):
        return None
    title = (found[1] or found[2] or "") if (found := _TITLE.search(info)) else ""
    is_open = False if re.search(r"collapsible\s*=\s*true", info) else None
    return Head(kind[1] or "note", title, is_open)
