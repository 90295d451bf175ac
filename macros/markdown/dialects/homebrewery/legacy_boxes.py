"""The boxes that the legacy renderer and GM Binder make of rules and quotes.

A quote under `___` is a stat block, and one with a small heading is a note. A list under `___` is
of facts, such as a spell's range.
"""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.tokens import opening_of, reading_of


def legacy_boxes(md: MarkdownIt) -> None:
    """Make of each the block that a newer brew would have."""
    md.core.ruler.before("inline", "legacy_boxes", _boxes)


def _boxes(state: StateCore) -> None:
    tokens, is_legacy = state.tokens, reading_of(state.env).meta.get("renderer") == "legacy"
    for at, token in enumerate(tokens):
        if token.type == "blockquote_close":
            _box(tokens, opening_of(tokens, at), at, is_legacy=is_legacy)
        elif token.type == "bullet_list_open" and _lists_facts(tokens, at):
            token.attrJoin("class", "rb-brew-facts")


def _lists_facts(tokens: list[Token], at: int) -> bool:
    has_labels = any(text.content.startswith("**") for text in tokens[at + 3 : at + 4])
    return has_labels and bool(_rules_above(tokens, at, "_"))


def _box(tokens: list[Token], start: int, end: int, *, is_legacy: bool) -> None:
    first = tokens[start + 1]
    has_parts = any(token.type == "hr" for token in tokens[start:end])
    rules = _rules_above(tokens, start, "_-*" if has_parts or is_legacy else "_")
    is_monster = bool(rules) and (has_parts or first.tag in ("h1", "h2", "h3"))
    if is_monster or is_legacy or first.tag in ("h4", "h5"):
        tokens[start].tag = tokens[end].tag = "div"
        tokens[start].attrJoin("class", "monster" if is_monster else "note")
    for rule in rules if is_monster else ():
        rule.hidden = True


def _rules_above(tokens: list[Token], at: int, marks: str) -> list[Token]:
    """The one rule just above a token, or the two that ask for a wide stat block."""
    rules = [t for t in tokens[max(at - 2, 0) : at] if t.type == "hr" and t.markup[0] in marks]
    return rules if rules and rules[-1] is tokens[at - 1] else []
