"""Makes the tokens of a titled box. Its markup is that of MkDocs' admonitions."""

import re

from markdown_it.token import Token

# The kinds that other tools have, by the one of Material's that has their colour and icon.
_ALIKE = {
    "abstract": "summary tldr",
    "info": "todo",
    "tip": "hint important",
    "success": "check done",
    "question": "help faq",
    "warning": "caution attention",
    "failure": "fail missing",
    "danger": "error",
    "quote": "cite",
}
_STYLES = {kind: style for style, kinds in _ALIKE.items() for kind in (style, *kinds.split())}
_STYLES |= {kind: kind for kind in ("bug", "example", "house", "ruling")}


def box(
    kind: str, title: str, line: int, *, is_open: bool | None = None
) -> tuple[list[Token], Token]:
    """The tokens before a box's content, and the one after. It folds unless `is_open` is None."""
    style, folds = _STYLES.get(kind.lower(), "note"), is_open is not None
    tag, title_tag = ("details", "summary") if folds else ("div", "p")
    opening = Token("box_open", tag, 1, map=[line, line + 1], block=True)
    opening.attrs = {"class": f"{style} rb-box" if folds else f"admonition {style} rb-box"}
    if is_open:
        opening.attrSet("open", "")
    # Obsidian lets a title be a heading.
    words = re.sub("^#+ +", "", title) or re.sub("[-_]", " ", kind).capitalize()
    heading = [
        Token("box_title_open", title_tag, 1, {} if folds else {"class": "admonition-title"}),
        Token("inline", "", 0, map=[line, line + 1], content=words, children=[]),
        Token("box_title_close", title_tag, -1, block=True),
    ]
    return [opening, *heading], Token("box_close", tag, -1, block=True)
