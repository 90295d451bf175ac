"""Keeps from Liquid what is not for it: our macros, raw text, and braces that are never closed."""

import re
from collections.abc import Collection

from liquid import Token
from liquid.token import TOKEN_ILLEGAL

from macros.markdown.dialects.shared.templates import held
from macros.markdown.tags import our_tags
from macros.markdown.verbatim import Hidden

_CALL = re.compile(r"\{\{\s*\w+\(")
_PIECE = re.compile(
    r"(?s)\{%-?\s*raw\s*-?%\}(?P<raw>.*?)(?:\{%-?\s*endraw\s*-?%\}|\Z)"
    r"|\{\{(?:(?!\{\{|\n\n).)*?\}\}|\{%-?\s*[\w#](?:(?!\{%).)*?%\}|(?P<stray>\{[{%])"
)


def for_liquid(text: str, macros: Collection[str], hidden: Hidden) -> tuple[str, list[Token]]:
    """A text with only Liquid's tags, in the same lines, and the braces that start no tag."""
    # A call is no Liquid, so in code it is only being shown.
    for _, code in hidden.parts(hidden.code(text)):
        text = text.replace(code, held(code)) if _CALL.search(code) else text
    for span in reversed(our_tags(text, macros)):
        text = text[: span.start] + hidden.token(text[span]) + text[span.stop :]
    strays: list[Token] = []

    def kept(piece: re.Match[str]) -> str:
        if piece["stray"]:
            strays.append(Token(TOKEN_ILLEGAL, piece[0], piece.start(), text))
            return held(piece[0])
        return piece[0] if piece["raw"] is None else held(piece["raw"])

    return _PIECE.sub(kept, text), strays
