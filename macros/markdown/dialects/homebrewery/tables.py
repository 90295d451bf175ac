"""Tables whose headers may have several rows, and whose cells span by `||` and `^`."""

import re
from dataclasses import dataclass
from itertools import accumulate, takewhile

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from macros.markdown.dialects.tokens import line_at, push_text, reading_of, remark

# A column's width may be written among its dashes.
_COLUMN = r" *+:?-++(?: *+\d+% *+-+)?:? *+"
_RULE = re.compile(rf"(?=.*\|)\|?{_COLUMN}(?:\|{_COLUMN})*+\|?\s*")
_CELL = re.compile(r"((?:\\.?|[^|\\])*+)(\|*)")
_ENDS_IN_SUPERSCRIPT = re.compile(r"\^[^\s^]+\^\^?$")
_ALIGNMENTS = {(True, True): "center", (True, False): "left", (False, True): "right"}
_MOST_HEADERS = 4
# Short rows are filled out, which must not make a vast table of a little text.
_MOST_COLUMNS = 100


@dataclass
class _Cell:
    text: str
    columns: int = 1
    rows: int = 1

    @property
    def joins_above(self) -> bool:
        is_marked = self.text.endswith("^") or self.text.strip() == "^"
        return is_marked and not (
            self.text.endswith("\\^") or _ENDS_IN_SUPERSCRIPT.search(self.text)
        )


def tables(md: MarkdownIt) -> None:
    """Read tables, in place of GitHub's rule."""
    md.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if (rule := _rule_under(state, start, end)) is None:
        return False
    if silent:
        return True
    marks = [each.strip() for each in line_at(state, rule).strip().strip("|").split("|")]
    aligned = [_ALIGNMENTS.get((mark.startswith(":"), mark.endswith(":"))) for mark in marks]
    below = takewhile(lambda line: _is_row(state, line, end), range(rule + 1, end))
    head, body = ({n: _cells(state, n) for n in lines} for lines in (range(start, rule), below))
    widest = max(map(_width, body.values()), default=0)
    width = min(max(*map(_width, head.values()), min(len(marks), widest)), _MOST_COLUMNS)
    state.line = rule + 1 + len(body)
    state.push("table_open", "table", 1).map = [start, state.line]
    for part, tag, rows in (("thead", "th", head), ("tbody", "td", body)):
        if rows:
            state.push(f"{part}_open", part, 1)
            _push_rows(state, tag, rows, [*aligned, *[None] * width][:width])
            state.push(f"{part}_close", part, -1)
    state.push("table_close", "table", -1)
    return True


def _rule_under(state: StateBlock, start: int, end: int) -> int | None:
    """The line of dashes that ends a header, if one starts here."""
    if "|" not in line_at(state, start) or not _is_row(state, start, end):
        return None
    for line in range(start + 1, min(start + 1 + _MOST_HEADERS, end)):
        if _RULE.fullmatch(line_at(state, line)) and state.sCount[line] >= state.blkIndent:
            # Otherwise the first is a line of text that happens to have a bar.
            is_header = line == start + 1 or line_at(state, start).startswith("|")
            is_as_wide = _width(_cells(state, start)) == _width(_cells(state, line))
            return line if is_header or is_as_wide else None
        if not _is_row(state, line, end):
            break
    return None


def _is_row(state: StateBlock, line: int, end: int) -> bool:
    text = line_at(state, line)
    if "|" not in text or state.sCount[line] < state.blkIndent or state.is_code_block(line):
        return False
    # A footer such as {{footnote Part 1 | Races}} has a bar too.
    if text.startswith("{{") and "|" not in text.partition("}}")[2]:
        return False
    return not any(
        rule(state, line, end, True) for rule in state.md.block.ruler.getRules("blockquote")
    )


def _cells(state: StateBlock, line: int) -> list[_Cell]:
    can_span = reading_of(state.env).meta.get("renderer") != "legacy"
    cells: list[_Cell] = []
    for text, bars in _CELL.findall(line_at(state, line).strip().removeprefix("|"))[:-1]:
        written, more = text.replace("\\|", "|"), max(len(bars) - 1, 0)
        if can_span and written:
            cells.append(_Cell(written, 1 + more))
        else:
            cells += (_Cell(written), *(_Cell("") for _ in range(more)))
    return cells


def _width(cells: list[_Cell]) -> int:
    return sum(cell.columns for cell in cells)


def _fitted(cells: list[_Cell], width: int) -> tuple[dict[int, _Cell], str]:
    """A row's cells by their columns, and the text that there was no column for."""
    starts = accumulate((cell.columns for cell in cells), initial=0)
    placed = list(zip(starts, [*cells, _Cell("")], strict=True))
    row = {column: cell for column, cell in placed if column < width}
    for column, cell in row.items():
        cell.columns = min(cell.columns, width - column)
    row |= {column: _Cell("") for column in range(_width(list(row.values())), width)}
    return row, " ".join(cell.text.strip() for column, cell in placed if column >= width).strip()


def _push_rows(
    state: StateBlock, tag: str, rows: dict[int, list[_Cell]], aligned: list[str | None]
) -> None:
    above: dict[int, _Cell] = {}
    shown: list[tuple[int, dict[int, _Cell], bool]] = []
    for line, cells in rows.items():
        row, extra = _fitted(cells, len(aligned))
        if extra:
            row[max(row)].text += f" {extra}"
        own, above = _joined(row, above)
        if own:
            shown.append((line, own, bool(extra)))
    for line, row, has_extra in shown:
        opening = state.push("tr_open", "tr", 1)
        opening.map = [line, line + 1]
        if has_extra:
            remark(opening, "This row has more cells than its header. The last has the rest.")
        for column, cell in row.items():
            attrs = push_text(state, tag, cell.text, line).attrs
            if aligned[column]:
                attrs["style"] = f"text-align:{aligned[column]}"
            attrs |= {k: n for k, n in (("colspan", cell.columns), ("rowspan", cell.rows)) if n > 1}
        state.push("tr_close", "tr", -1)


def _joined(
    row: dict[int, _Cell], above: dict[int, _Cell]
) -> tuple[dict[int, _Cell], dict[int, _Cell]]:
    """Join marked cells to those above. Gives the cells left, and all that reach into the row."""
    tall = {
        column: above[column]
        for column, cell in row.items()
        if cell.joins_above and column in above and above[column].columns == cell.columns
    }
    own = {column: cell for column, cell in row.items() if column not in tall}
    for column, cell in tall.items():
        cell.text = f"{cell.text.strip()} {row[column].text.strip()[:-1]}"
        # A row that only goes on with the one above is no row.
        cell.rows += bool(own)
    return own, row | tall
