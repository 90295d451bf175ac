"""Just the Docs' callouts: a paragraph or a quote with a class such as `note` or `note-title`."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.shared.boxes import box
from macros.markdown.dialects.tokens import opening_of


class _Callout(NamedTuple):
    kind: str
    title: str


# The theme has none until a site names them. These are the ones that sites do name.
_USUAL = {
    **{kind: _Callout(kind, kind.capitalize()) for kind in ("note", "warning", "important", "tip")},
    **{kind: _Callout(kind, "") for kind in ("info", "example", "danger", "caution")},
    "new": _Callout("success", "New"),
    "highlight": _Callout("warning", ""),
}
_BY_COLOUR = {
    "red": "danger",
    "yellow": "warning",
    "green": "success",
    "blue": "info",
    "purple": "example",
}


def callouts(md: MarkdownIt, named: Mapping[str, Any]) -> None:
    """Read callouts as boxes, given those that are `named` in the site's settings."""
    known = _USUAL | {str(name): _configured(str(name), each) for name, each in named.items()}
    md.core.ruler.after("block_attributes", "theme_callouts", partial(_boxes, known=known))


def _configured(name: str, settings: object) -> _Callout:
    given = settings if isinstance(settings, dict) else {}
    kind = _USUAL[name].kind if name in _USUAL else _BY_COLOUR.get(str(given.get("color")), "quote")
    return _Callout(kind, str(given.get("title") or ""))


def _boxes(state: StateCore, known: Mapping[str, _Callout]) -> None:
    tokens: list[Token] = []
    for token in state.tokens:
        tokens.append(token)
        if token.type in ("paragraph_close", "blockquote_close"):
            at = opening_of(tokens, len(tokens) - 1)
            classes = str(tokens[at].attrs.get("class", "")).split()
            if name := next((c for c in classes if c.removesuffix("-title") in known), None):
                tokens[at].attrs["class"] = " ".join(each for each in classes if each != name)
                callout = known.get(name) or known[name.removesuffix("-title")]
                tokens[at:] = _box(tokens[at:], callout, has_title=name not in known)
    state.tokens = tokens


def _box(block: list[Token], callout: _Callout, *, has_title: bool) -> Iterator[Token]:
    first, title = block[0], callout.title
    inside = block[1:-1] if first.type == "blockquote_open" else block
    if has_title and inside is not block and inside and inside[0].type == "paragraph_open":
        title, inside = inside[1].content, inside[3:]
    (opening, *heading), closing = box(callout.kind, title, first.map[0] if first.map else 0)
    classes = f"{opening.attrs['class']} {first.attrs['class']}".strip()
    opening.attrs, first.attrs = {**first.attrs, "class": classes}, {}
    first.hidden = block[-1].hidden = False
    yield from (opening, *(heading if title else ()), *inside, closing)
