"""`{#id .class name="value"}` after a span, or at the end of a heading, a cell or a paragraph."""

import re
from collections.abc import Mapping

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# The attributes that have been given a name in a page, in a parser's environment.
NAMED = "named attributes"
Attributes = dict[str, str]

_LIST = re.compile(r"\{(?P<colon>:(?![:/]))?(?P<inside>[^{}\n]+)\}")
_PART = re.compile(
    r"""(?x) \s* (?:
        \.(?P<class>[^\W\d][\w:-]*) | \#(?P<id>\w[\w:-]*)
      | (?P<name>[a-zA-Z][\w:-]*) (?: = (?P<value> "[^"]*" | '[^']*' | [^\s"']+ ) )?
    ) \s*"""
)
# With no colon, class or id, only these show that braces are not prose, as `{x=3}` is.
_USUAL = re.compile(
    r"data-.+|di(?:ce|r)|align|class|height|id|lang|loading|style|t(?:arget|itle)|width"
)
_ONE_LINE = ("heading_open", "th_open", "td_open", "dt_open")
_BREAKS = ("softbreak", "hardbreak")


def attributes(md: MarkdownIt) -> None:
    """Read attributes where MkDocs' `attr_list` does. Any other braces stay as text."""
    md.inline.ruler.push("attributes", _list)
    md.core.ruler.after("inline", "attributes", _attach)


def attributes_in(written: str, named: Mapping[str, Attributes]) -> Attributes | None:
    """What a list in braces sets, or None if it is no such list. A lone word may be `named`."""
    if not (whole := _LIST.fullmatch(written)):
        return None
    found, at = Token("", "", 0), 0
    while part := _PART.match(whole["inside"], at):
        at = part.end()
        if part["value"]:
            give(found, {part["name"]: part["value"].strip("\"'")})
        elif not part["name"]:
            give(found, {key: part[key] for key in ("class", "id") if part[key]})
        elif whole["colon"]:
            give(found, named.get(part["name"], {}))
        else:
            return None
    is_sure = whole["colon"] or any(map(_USUAL.fullmatch, found.attrs))
    is_whole = at == len(whole["inside"])
    return (
        {name: str(value) for name, value in found.attrs.items()} if is_sure and is_whole else None
    )


def give(token: Token, attrs: Attributes) -> None:
    """Set a token's attributes. Classes are added to those that it has."""
    for name, value in attrs.items():
        (token.attrJoin if name == "class" else token.attrSet)(name, value)


def _list(state: StateInline, silent: bool) -> bool:
    found = _LIST.match(state.src, state.pos, state.posMax)
    attrs = attributes_in(found[0], state.env.get(NAMED, {})) if found else None
    if not found or attrs is None:
        return False
    if not silent:
        token = state.push("attributes", "", 0)
        token.content, token.meta["attributes"] = found[0], attrs
    state.pos = found.end()
    return True


def _attach(state: StateCore) -> None:
    for at, block in enumerate(state.tokens):
        if block.children and "{" in block.content:
            holder = state.tokens[at - 1]
            # The paragraph of a tight list has no tag of its own.
            _attach_in(block, state.tokens[at - 2] if holder.hidden else holder)


def _attach_in(block: Token, holder: Token) -> None:
    written = [each for each in block.children or () if each.type != "text" or each.content]
    kept: list[Token] = []
    opened: list[Token] = []
    span: Token | None = None
    for token in written:
        if token.type == "attributes" and (owner := span or _holder(token, kept, written, holder)):
            give(owner, token.meta["attributes"])
            if not span:
                _trim(kept)
            continue
        kept.append(token)
        if token.nesting > 0:
            opened.append(token)
        if token.nesting < 0 and opened:
            span = opened.pop()
        else:
            span = token if token.type in ("image", "code_inline", "html_inline") else None
        for each in (token, *(token.children or ())):
            each.type = "text" if each.type == "attributes" else each.type
    if kept and kept[0].type == "text" and written[0].type == "attributes":
        kept[0].content = kept[0].content.lstrip()
    block.children = kept


def _holder(token: Token, before: list[Token], line: list[Token], holder: Token) -> Token | None:
    """The block that a list is for, if it stands where a block's may."""
    has_colon = token.content.startswith("{:")
    if not before:
        return holder if has_colon or (token is line[-1] and holder.type in _ONE_LINE) else None
    is_apart = has_colon or holder.type in _ONE_LINE or before[-1].type in _BREAKS
    return holder if token is line[-1] and is_apart else None


def _trim(tokens: list[Token]) -> None:
    if tokens and tokens[-1].type in _BREAKS:
        tokens.pop()
    elif tokens and tokens[-1].type == "text":
        tokens[-1].content = tokens[-1].content.rstrip()
