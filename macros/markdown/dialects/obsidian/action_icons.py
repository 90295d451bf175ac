"""The action icons of Pathfinder's stat blocks, which a plugin draws for code such as `pf2:1`."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from macros.markdown.dialects.tokens import inline_tokens

_ICONS = {"pf2:0": "◇", "pf2:1": "◆", "pf2:2": "◆◆", "pf2:3": "◆◆◆", "pf2:r": "↺"}


def action_icons(md: MarkdownIt) -> None:
    """Show each as the nearest sign that fonts have."""
    md.core.ruler.after("inline", "action_icons", _swap)


def _swap(state: StateCore) -> None:
    for token in inline_tokens(state) if "`pf2:" in state.src else ():
        if token.type == "code_inline" and token.content in _ICONS:
            token.type, token.content = "text_special", _ICONS[token.content]
