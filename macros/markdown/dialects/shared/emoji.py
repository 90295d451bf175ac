"""`:game_die:`, which is GitHub's name for an emoji."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from pymdownx.emoji import gemoji  # type: ignore[import-untyped]

_NAME = re.compile(r"(?<![^\W_]):[a-z0-9_+-]+:(?![^\W_])")


def emoji(md: MarkdownIt) -> None:
    """Write each as its character, so that a page needs no picture for it."""
    md.inline.ruler.push("emoji", _emoji)


def _emoji(state: StateInline, silent: bool) -> bool:
    found = _NAME.match(state.src, state.pos, state.posMax)
    if not (found and (character := _character(found[0]))):
        return False
    if not silent:
        state.push("text_special", "", 0).content = character
    state.pos = found.end()
    return True


@cache
def _index() -> Mapping[str, Any]:
    return dict(gemoji({}, None))


def _character(name: str) -> str:
    index = _index()
    known = index["emoji"].get(index["aliases"].get(name, name), {})
    points = known.get("unicode_alt") or known.get("unicode", "")
    return "".join(chr(int(point, 16)) for point in points.split("-") if point)
