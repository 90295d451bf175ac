"""The fences that open a downloaded brew: its `metadata`, its `css` and its editor's snippets."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.marks import LINE
from macros.markdown.dialects.tokens import Reading, remark

_KINDS = frozenset({"metadata", "css", "snippets", "templates"})
_USED = ("title", "description", "lang", "renderer")


def metadata(md: MarkdownIt) -> None:
    """Keep those fences out of the page."""
    md.core.ruler.after("block", "metadata", _leave_out)


def metadata_of(text: str, md: MarkdownIt) -> dict[str, str]:
    """What a brew's metadata says of its page."""
    tokens: list[Token] = []
    if text.startswith("```metadata"):
        md.block.parse(text, md, {"reading": Reading("")}, tokens)
    given = next((_settings(fence) for fence in _opening(tokens)), None) or {}
    # Every brew says English until its author changes that, so the book's language is likelier.
    if given.get("lang") == "en":
        del given["lang"]
    return {key: value for key in _USED if isinstance(value := given.get(key), str) and value}


def _opening(tokens: list[Token]) -> Iterator[Token]:
    return takewhile(lambda each: each.type == "fence" and each.info.strip() in _KINDS, tokens)


def _settings(fence: Token) -> dict[str, object] | None:
    # This loader leaves a title such as 1984 as text.
    with suppress(yaml.YAMLError, RecursionError):
        if isinstance(given := yaml.load(fence.content, yaml.BaseLoader) or {}, dict):
            return given
    return None


def _leave_out(state: StateCore) -> None:
    for fence in _opening(state.tokens):
        kind = fence.info.strip()
        if kind == "metadata" and _settings(fence) is None:
            remark(fence, "This metadata is not used, because it cannot be read as YAML.")
        # The layout reports it, as it does any other stylesheet.
        style = f'<style {LINE}="{fence.map[0] + 1}"></style>' if fence.map else ""
        is_stylesheet = kind == "css" and fence.content.strip()
        fence.type, fence.content = "html_block", style if is_stylesheet else ""
