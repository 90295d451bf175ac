"""Keeps as text what only looks like HTML, such as `<your name>`, which a browser would hide."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_core import StateCore

from macros.markdown.dialects.tokens import with_lines

_INLINE = (
    "a abbr area audio b bdi bdo big br button canvas cite code data datalist del dfn em embed "
    "font hgroup i img input ins kbd label map mark marquee meta meter noscript object output "
    "picture pre progress q rp rt ruby s samp script select slot small source span strike strong "
    "style sub sup template textarea time tt u var video wbr"
)
_ELEMENTS = frozenset({*block_names, *_INLINE.split()})
# A tag with no values. Those of drawings and formulas are too many to list.
_BARE_TAG = re.compile(r"<([A-Za-z]+)(?: [\w ]*)?>")
# Python's HTML parser, which search uses, fails on any other such section.
_NO_SECTION = re.compile(r"<(?=!\[(?!CDATA\[|if\b|endif\b))")


def raw_html(md: MarkdownIt) -> None:
    """Escape each tag that HTML does not have, unless the page closes it."""
    md.core.ruler.after("inline", "raw_html", _escape)


def _escape(state: StateCore) -> None:
    def shown(tag: re.Match[str]) -> str:
        is_element = tag[1].lower() in _ELEMENTS or f"</{tag[1]}>" in state.src
        return tag[0] if is_element else f"&lt;{tag[0][1:-1]}&gt;"

    for token, _ in with_lines(state.tokens) if "<" in state.src else ():
        if token.type in ("html_block", "html_inline"):
            token.content = _NO_SECTION.sub("&lt;", token.content)
            if tag := _BARE_TAG.fullmatch(token.content.strip()):
                token.content = shown(tag)
