"""kramdown's `{::comment}`, `{::nomarkdown}` and `{::options /}`, and the `^` that ends a block."""

import re
from bisect import bisect_left

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from macros.markdown.dialects.shared.markdown_in_html import IN_ALL_HTML
from macros.markdown.dialects.tokens import ENDS_ALL, inline_rule, line_at

# A comment that is never closed may be private, so it runs to the end.
_EXTENSION = re.compile(
    r"(?s)\{::(?P<name>comment|nomarkdown|options)\b(?P<options>[^{}]*?)"
    r"(?:/\}|\}(?P<body>.*?)(?:\{:/(?P=name)?\}|\Z))"
)
_HTML_OPTION = re.compile(r"""parse_block_html=["'](true|false)""")


def extensions(md: MarkdownIt) -> None:
    """Read them as blocks, and within a line."""
    md.block.ruler.before("table", "extension", _block, ENDS_ALL)
    md.inline.ruler.push("extension", inline_rule(_EXTENSION, _span))


def _block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    found = _EXTENSION.match(state.src, start, state.eMarks[end - 1])
    if state.is_code_block(line) or not (found or line_at(state, line).rstrip() == "^"):
        return False
    last = bisect_left(state.eMarks, found.end(), line, end - 1) if found else line
    rest = state.src[found.end() : state.eMarks[last]].strip() if found else ""
    if silent or (rest and last == line):
        return not (rest and last == line)
    if found and (option := _HTML_OPTION.search(found["options"])):
        state.env[IN_ALL_HTML] = option[1] == "true"
    state.push("html_block", "", 0).content = _shown(found) if found else ""
    if rest:
        token = state.push("inline", "", 0)
        token.content, token.map, token.children = rest, [last, last + 1], []
    state.line = last + 1
    return True


def _span(state: StateInline, found: re.Match[str]) -> None:
    state.push("html_inline", "", 0).content = _shown(found)


def _shown(extension: re.Match[str]) -> str:
    return (extension["body"] or "") if extension["name"] == "nomarkdown" else ""
