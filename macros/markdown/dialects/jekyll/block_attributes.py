"""`{: .note }` in a line of its own, which is for the block above it, or else the one below."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.shared.attributes import NAMED, attributes_in, give
from macros.markdown.dialects.tokens import ENDS_ALL, line_at, opening_of

# In the `meta` of a list that is to be the page's table of contents.
IS_CONTENTS = "is contents"
_DEFINITION = re.compile(r"\{:(\w[\w-]*):(.+)")
_CONTENTS = re.compile(r"[:\s]toc[\s}]")


def block_attributes(md: MarkdownIt) -> None:
    """Read such lines, and those that give attributes a name: `{:name: .note }`."""
    md.block.ruler.before("table", "block_attributes", _line, ENDS_ALL)
    md.core.ruler.after("block", "block_attributes", _attach)


def _line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = line_at(state, line).rstrip()
    definition = _DEFINITION.fullmatch(text)
    is_list = text.startswith("{:") and not state.is_code_block(line)
    attrs = attributes_in(f"{{:{definition[2]}" if definition else text, {}) if is_list else None
    if attrs is None or silent:
        return attrs is not None
    if definition:
        state.env.setdefault(NAMED, {})[definition[1]] = attrs
    else:
        has_one_above = line > 0 and not state.isEmpty(line - 1)
        token = state.push("attributes", "", 0)
        token.content, token.meta["is_after"] = text, has_one_above
    state.line = line + 1
    return True


def _attach(state: StateCore) -> None:
    tokens: list[Token] = []
    waiting: list[Token] = []
    owners: list[tuple[Token, Token]] = []
    for token in state.tokens:
        if token.type != "attributes":
            owners += ((token, each) for each in waiting if token.nesting >= 0)
            tokens.append(token)
            waiting = []
        elif token.meta["is_after"] and tokens and tokens[-1].nesting <= 0 and not waiting:
            at = opening_of(tokens, len(tokens) - 1)
            # The paragraph of a tight list has no tag of its own.
            is_item = tokens[at].hidden and tokens[at - 1].nesting > 0
            owners.append((tokens[at - is_item], token))
        else:
            waiting.append(token)
    for owner, written in owners:
        give(owner, attributes_in(written.content, state.env.get(NAMED, {})) or {})
        if _CONTENTS.search(written.content):
            owner.meta[IS_CONTENTS] = True
    state.tokens = _with_tables_wrapped(tokens)


def _with_tables_wrapped(tokens: list[Token]) -> list[Token]:
    """Move each table's classes to a block round it, since a theme styles only a plain table."""
    wrapped: list[Token] = []
    classes: object = None
    for token in tokens:
        if token.type == "table_open" and (classes := token.attrs.pop("class", None)):
            wrapped.append(Token("block_open", "div", 1, {"class": str(classes)}, block=True))
        wrapped.append(token)
        if token.type == "table_close" and classes:
            wrapped.append(Token("block_close", "div", -1, block=True))
    return wrapped
