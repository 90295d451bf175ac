"""`==words==`, which are highlighted."""

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

_MARK = "=="


def highlights(md: MarkdownIt) -> None:
    """Read the marks as emphasis is read, so that either may be inside the other."""
    md.inline.ruler.before("emphasis", "highlight", _mark)
    md.inline.ruler2.before("emphasis", "highlight", _pair)


def _mark(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith(_MARK, state.pos):
        return False
    run = state.scanDelims(state.pos, True)
    state.push("text", "", 0).content = "=" * run.length
    if run.length == len(_MARK):
        at = len(state.tokens) - 1
        state.delimiters.append(Delimiter(ord("="), 0, at, -1, run.can_open, run.can_close))
    state.pos += run.length
    return True


def _pair(state: StateInline) -> None:
    nested = (meta["delimiters"] for meta in state.tokens_meta if meta)
    for marks in (state.delimiters, *nested):
        for mark in marks:
            if mark.marker == ord("=") and mark.end >= 0:
                for each, name, nesting in ((mark, "open", 1), (marks[mark.end], "close", -1)):
                    token = state.tokens[each.token]
                    token.type, token.tag, token.content = f"mark_{name}", "mark", ""
                    token.nesting = nesting  # type: ignore[assignment]
