"""`$x^2$` and `$$x^2$$`: TeX, written out as MathML so that a page needs no script for it."""

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from mdit_py_plugins.dollarmath import dollarmath_plugin

from macros.markdown.dialects.tokens import remark, with_lines
from rules_engine.views.markup import escape


def maths(md: MarkdownIt) -> None:
    """Read maths between dollars. Prices stay as they are."""
    md.use(
        dollarmath_plugin,
        double_inline=True,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
    )
    md.core.ruler.after("inline", "maths", _write)


def _write(state: StateCore) -> None:
    for token, _ in with_lines(state.tokens):
        if not token.type.startswith("math_"):
            continue
        markup = escape(f"{token.markup}{token.content}{token.markup}")
        # Dollars alone are a rating of cost.
        if token.content.strip("$ \n"):
            try:
                markup = convert(token.content, display="block" if token.block else "inline")
            # Its faults have no class in common.
            except Exception:
                remark(token, "This maths cannot be read, so it stays as it was typed.")
        token.type, token.content = "html_inline", f"<p>{markup}</p>\n" if token.block else markup
