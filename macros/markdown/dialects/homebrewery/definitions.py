"""`Term :: text`, and a term with a line of `::text` under it for each meaning."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from macros.markdown.dialects.homebrewery.icons import ICON
from macros.markdown.dialects.tokens import line_at, push_text

# Colons in code, in a span, in an address or between two icons part nothing.
_PIECE = re.compile(rf"`[^`]*`|\{{\{{[^{{}}]*\}}\}}|\]\([^()]*\)|\\.|{ICON}|(?P<colons>::)")
_MEANING = re.compile(r"::(?!:)\s*\S")


def definitions(md: MarkdownIt) -> None:
    """Read a run of either form as one list."""
    md.block.ruler.before("lheading", "definitions", _list, {"alt": ["paragraph"]})


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not _starts_entry(state, start, end):
        return False
    if silent:
        return True
    opening = state.push("dl_open", "dl", 1)
    opening.attrs["class"], line = "rb-brew-terms", start
    while line < end and _starts_entry(state, line, end):
        state.push("entry_open", "div", 1)
        line = _push_entry(state, line, end)
        state.push("entry_close", "div", -1)
    state.push("dl_close", "dl", -1)
    opening.map, state.line = [start, line], line
    return True


def _starts_entry(state: StateBlock, line: int, end: int) -> bool:
    has_colons = "::" in line_at(state, line) and _parted(line_at(state, line))
    return bool(has_colons or _is_meaning(state, line + 1, end)) and _is_text(state, line, end)


def _push_entry(state: StateBlock, line: int, end: int) -> int:
    """Add a term and its meanings, and give the line after them."""
    term, *meaning = _parted(line_at(state, line)) or [line_at(state, line)]
    push_text(state, "dt", term, line)
    for text in meaning:
        push_text(state, "dd", text, line).attrs["class"] = "rb-brew-beside"
    line += 1
    while _is_meaning(state, first := line, end):
        line += 1
        while line < end and _is_text(state, line, end) and not _parted(line_at(state, line)):
            line += 1
        push_text(state, "dd", "\n".join(line_at(state, n) for n in range(first, line))[2:], first)
    return line


def _parted(text: str) -> list[str]:
    colons = next((each for each in _PIECE.finditer(text) if each["colons"]), None)
    return [text[: colons.start()], text[colons.end() :]] if colons else []


def _is_meaning(state: StateBlock, line: int, end: int) -> bool:
    is_inside = line < end and state.sCount[line] >= state.blkIndent
    return is_inside and bool(_MEANING.match(line_at(state, line)))


def _is_text(state: StateBlock, line: int, end: int) -> bool:
    """Whether a line starts no other block."""
    others = (rule for rule in state.md.block.ruler.getRules("paragraph") if rule is not _list)
    is_inside = not state.isEmpty(line) and state.sCount[line] >= state.blkIndent
    return is_inside and not any(rule(state, line, end, True) for rule in others)
