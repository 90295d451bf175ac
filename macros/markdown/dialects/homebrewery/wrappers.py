"""HTML in a brew. Markdown goes on within a `<div>`, and under a picture or a `<br>`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block

from macros.markdown.dialects.homebrewery.blocks import BRACES
from macros.markdown.dialects.homebrewery.breaks import BREAK
from macros.markdown.dialects.homebrewery.lines import add_mark, outdent
from macros.markdown.dialects.homebrewery.spacing import COLONS
from macros.markdown.dialects.marks import LINE
from macros.markdown.dialects.tokens import ENDS_TEXT, line_at, remark

_WRAPPERS = re.compile(r"(?i)(?:</?(?:div|center)\b[^<>]*>[ \t]*)+")
_ALONE = re.compile(r"(?im)(?:<(?:img|br)\b[^<>]*>[ \t]*)+$")
# These run to their own end, past any blank line.
_VERBATIM = re.compile(r"(?i)<(?:!--|style|script|pre|textarea)")
_OPENING = re.compile(r"(?i)<(?!br|hr|img)[a-z]")
_HAS_LINE = re.compile(r"(?i)<(?:img|style|script|link)\b")


def wrappers(md: MarkdownIt) -> None:
    """Take only the tags of a wrapper as HTML, and end other HTML at a line of the brew's own."""
    add_mark(md, "wrapper", _wrapper)
    md.block.ruler.at("html_block", _html, ENDS_TEXT)


def _wrapper(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    at, limit = state.bMarks[start] + state.tShift[start], state.eMarks[end - 1]
    found = _WRAPPERS.match(state.src, at, limit)
    if not (found := found or (None if silent else _ALONE.match(state.src, at, limit))):
        return False
    if silent:
        return True
    line = start + found[0].count("\n")
    token = state.push("html_block", "", 0)
    # To a browser, `<div />` is only an opening.
    token.content, token.map = _placed(found[0].replace("/>", ">"), start), [start, line + 1]
    state.line = line + 1
    if found.end() < state.eMarks[line]:
        _read_rest(state, line, found.end(), end)
    elif found.re is _WRAPPERS and "</" not in found[0]:
        outdent(state, line + 1, end)
    return True


def _read_rest(state: StateBlock, line: int, at: int, end: int) -> None:
    """Read a block that starts within a line."""
    was = state.bMarks[line], state.tShift[line], state.sCount[line], state.lineMax
    state.bMarks[line], state.tShift[line], state.sCount[line] = at, 0, state.blkIndent
    if "</div>" in line_at(state, line).lower():
        end = state.lineMax = line + 1
    rules = (rule for rule in state.md.block.ruler.getRules("") if rule is not _wrapper)
    any(rule(state, line, end, False) for rule in rules)
    state.bMarks[line], state.tShift[line], state.sCount[line], state.lineMax = was


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if silent or not (first := line_at(state, start)).startswith("<"):
        return html_block(state, start, end, silent)
    if not _VERBATIM.match(first):
        end = next((line for line in range(start + 1, end) if _ends_html(state, line)), end)
    if not html_block(state, start, end, False):
        return False
    token = state.tokens[-1]
    token.content = _placed(token.content, start)
    if token.content.count("</") < len(_OPENING.findall(token.content)):
        outdent(state, state.line, state.lineMax)
    if "{{" in token.content and not _VERBATIM.match(first):
        remark(token, "Braces stay as text within HTML other than a <div>.")
    return True


def _ends_html(state: StateBlock, line: int) -> bool:
    text = line_at(state, line)
    return not text or any(mark.fullmatch(text) for mark in (BREAK, BRACES, COLONS))


def _placed(markup: str, line: int) -> str:
    """Give a line to each element that the layout may report."""
    return _HAS_LINE.sub(rf'\g<0> {LINE}="{line + 1}"', markup)
