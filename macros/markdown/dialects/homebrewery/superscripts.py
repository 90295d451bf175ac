"""`^above^` and `^^below^^`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from macros.markdown.dialects.tokens import inline_rule

# After a bracket, a caret starts a footnote.
_RAISED = re.compile(r"(?<!\[)(\^\^?)(?!\s)([^\n^]*+)(?<![\s\[^])\1")


def superscripts(md: MarkdownIt) -> None:
    """Read both. What is between the carets is Markdown."""
    md.inline.ruler.push("superscript", inline_rule(_RAISED, _raised))


def _raised(state: StateInline, found: re.Match[str]) -> None:
    tag, end = "sup" if found[1] == "^" else "sub", state.posMax
    state.push(f"{tag}_open", tag, 1)
    state.pos, state.posMax = found.span(2)
    state.md.inline.tokenize(state)
    state.push(f"{tag}_close", tag, -1)
    state.posMax = end
