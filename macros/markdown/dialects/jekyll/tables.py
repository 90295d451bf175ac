"""kramdown's tables, which need no header, and whose rows may have any number of cells."""

import re
from itertools import pairwise, takewhile

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from macros.markdown.dialects.tokens import line_at, push_text

# A bar, or something in which a bar does not count.
_BAR_OR_NOT = re.compile(r"\\.|(?<!`)(`+)(?!`).*?\1|\|")
_RULE = re.compile(r"(?=.*-)[-+|: \t]+")
_LONG_RULE = re.compile(r"(?=.*(?:--|==))[-=+|: \t]+")
_OTHER_BLOCK = re.compile(r"(?:[-*+:]|\d+\.|#{1,6})[ \t]|>|```|~~~|\[[^\]]+\]:")
_ALIGNED = {("", ":"): "right", (":", ""): "left", (":", ":"): "center"}
# Short rows are filled out only so far, or one long row could make a page huge.
_WIDEST = 100


def tables(md: MarkdownIt) -> None:
    """Read these in place of GitHub's."""
    md.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not _is_row(state, start):
        return False
    has_head = start + 1 < end and _is_row(state, start + 1) and _is_rule(state, start + 1)
    if silent:
        return has_head
    lines = list(takewhile(lambda line: _is_row(state, line), range(start, end)))
    rule = next((line for line in lines[1:] if _is_rule(state, line, is_first=has_head)), None)
    rows = [n for n in lines if n != rule and not _LONG_RULE.fullmatch(line_at(state, n))]
    has_edge = line_at(state, start).startswith("|")
    if not rows or not (rule or has_edge or _is_whole_block(state, lines, end)):
        return False
    marks = re.findall(r"(:?)-+(:?)", line_at(state, rule)) if rule else []
    cells = {line: _cells(line_at(state, line)) for line in rows}
    width = min(max(map(len, cells.values())), _WIDEST)
    aligned = [_ALIGNED.get(each, "") for each in marks]
    state.push("table_open", "table", 1).map = [start, lines[-1] + 1]
    head = [line for line in rows if rule and line < rule]
    for part, tag, own in (("thead", "th", head), ("tbody", "td", rows[len(head) :])):
        if own:
            state.push(f"{part}_open", part, 1)
            for line in own:
                _row(state, line, tag, cells[line] + [""] * (width - len(cells[line])), aligned)
            state.push(f"{part}_close", part, -1)
    state.push("table_close", "table", -1)
    state.line = lines[-1] + 1
    return True


def _is_row(state: StateBlock, line: int) -> bool:
    text = line_at(state, line)
    if "|" not in text or state.sCount[line] < state.blkIndent:
        return False
    return bool(_bars(text) and (_RULE.fullmatch(text) or not _OTHER_BLOCK.match(text)))


def _is_rule(state: StateBlock, line: int, *, is_first: bool = True) -> bool:
    """Whether a line ends the header. Further down, `| - | - |` is a row of blanks."""
    text = line_at(state, line)
    return bool(_RULE.fullmatch(text) and (is_first or "--" in text))


def _is_whole_block(state: StateBlock, lines: list[int], end: int) -> bool:
    """Whether some rows stand by themselves. One alone, as in “HP 4 | Armor 1”, reads as text."""
    after = lines[-1] + 1
    return len(lines) > 1 and (after == end or line_at(state, after)[:2] in ("", "{:"))


def _bars(row: str) -> list[int]:
    return [found.start() for found in _BAR_OR_NOT.finditer(row) if found[0] == "|"]


def _cells(row: str) -> list[str]:
    edges = [*([] if row.startswith("|") else [-1]), *_bars(row), len(row)]
    cells = [row[left + 1 : right].strip() for left, right in pairwise(edges)]
    return cells if cells[-1] else cells[:-1]


def _row(state: StateBlock, line: int, tag: str, cells: list[str], aligned: list[str]) -> None:
    state.push("tr_open", "tr", 1).map = [line, line + 1]
    for column, text in enumerate(cells):
        opening = push_text(state, tag, text.replace("\\|", "|"), line)
        if any(side := aligned[column : column + 1]):
            opening.attrSet("style", f"text-align:{side[0]}")
    state.push("tr_close", "tr", -1)
