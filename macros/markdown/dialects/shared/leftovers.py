"""Reports syntax that no rule has read, so that nothing raw reaches a reader unreported."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.tokens import remark
from rules_engine.errors import quoted

# Each has what it looks like, for the message.
_LEFTOVERS = {
    r"!?\[\[[^\[\]]*\]\]": "a link of Obsidian's",
    r"\[![A-Za-z][\w-]*\]": "a callout, which must start a quote",
    r"\[\^[^\s\[\]]+\]": "a footnote that has no text",
    r"\[[^\[\]]+\]\([^()]*\)": "a link whose address has a space",
    r"\{:[^{}]*\}": "an attribute that belongs to nothing",
    r"\[[^\[\]]{2,}\]\[[^\[\]]{2,}\]": "a link whose address is not given anywhere",
    r"\*\*\w[^*]*\s\*\*": "bold text with a space inside its marks",
    r"^\[TOC\]$": "a table of contents of MkDocs'",
    r"<%[^<>]*%>": "a template's tag",
    r"\\(?:page|column)\b": "a break of the Homebrewery's",
    r"\|\s*:?-+:?\s*\|\s*:?-+:?": "a table whose header has another number of cells",
}
_ANY = re.compile("|".join(f"({each})" for each in _LEFTOVERS))
_KINDS = list(_LEFTOVERS.values())
_TAGS = re.compile(
    r"(?is)<(script|style|pre|code|textarea)\b.*?(?:</\1>|$)|<!--.*?(?:-->|$)|<[^<>]*>"
)
_IN_HTML = re.compile(rf"{_ANY.pattern}|\*\*\w[^*\n]*\*\*|(?m:^(?:[-*]|#+) \w.*)")
_DIAGRAMS = frozenset({"mermaid", "plantuml", "dot", "graphviz", "abc", "geojson", "tikz"})


def leftovers(md: MarkdownIt) -> None:
    """Look through what is still text. What the author escaped is not yet joined to it."""
    md.core.ruler.before("text_join", "leftovers", _report)


def _report(state: StateCore) -> None:
    for block in state.tokens:
        if block.type == "fence" and block.info.strip().lower() in _DIAGRAMS:
            remark(block, "This diagram is shown as its code. To show it drawn, use a picture.")
        elif block.type == "html_block" and (
            found := _IN_HTML.search(_TAGS.sub("", block.content))
        ):
            advice = "Leave an empty line between them."
            remark(block, f"{quoted(found[0])} stays as text, because it follows HTML. {advice}")
        for token in block.children or ():
            if token.type == "text":
                _look_at(token)


def _look_at(token: Token) -> None:
    if found := _ANY.search(token.content):
        kind = _KINDS[(found.lastindex or 1) - 1]
        remark(token, f"{quoted(found[0])} stays as text. It looks like {kind}.")
