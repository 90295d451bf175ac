"""Leaves out each fence that only a plugin can run, such as a Dataview query."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.marks import LEFT_OUT
from macros.markdown.dialects.tokens import remark
from macros.problems import Level
from rules_engine.errors import quoted

_KINDS = frozenset(
    "base button chart dataview dataviewjs datacorejsx encounter encounter-table folder-overview "
    "kanban leaflet meta-bind meta-bind-button meta-bind-embed meta-bind-js-view query tasks "
    "timeline toc table-of-contents tracker ccard button-maker".split()
)
# These hold nothing that a reader would miss.
_LAYOUTS = ("column-settings", "multi-column-settings")


def plugin_fences(md: MarkdownIt) -> None:
    """Put a note in the place of each. Its code may name what is private."""
    md.core.ruler.before("inline", "plugin_fences", _leave_out)


def _leave_out(state: StateCore) -> None:
    tokens: list[Token] = []
    for token in state.tokens:
        if token.type == "fence" and (kind := token.info.strip().lower()) in _KINDS:
            note = Token("left_out_open", "p", 1, {**token.attrs, "class": LEFT_OUT}, token.map)
            says = f"Left out a block of {quoted(kind)}, which only Obsidian can run."
            remark(note, says, Level.NOTE)
            tokens += (note, Token("left_out_close", "p", -1, block=True))
        elif not (token.type == "fence" and kind in _LAYOUTS):
            tokens.append(token)
    state.tokens = tokens
