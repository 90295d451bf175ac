"""Gives Dice Roller's spans the numbers that they name, as in `dice: 1d20 + str`."""

import json
import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from macros.markdown.dialects.marks import VALUES
from macros.markdown.dialects.obsidian.dataview import FIELDS
from macros.markdown.dialects.tokens import inline_tokens, reading_of

_WHOLE_NUMBER = re.compile(r"\s*[-+]?[0-9]{1,9}\s*")


def dice_values(md: MarkdownIt) -> None:
    """They come from the note's front matter, and from Dataview's fields in its text."""
    md.core.ruler.after("inline", "dice_values", _give_values)


def _give_values(state: StateCore) -> None:
    if "`dice" not in state.src:
        return
    fields = {**reading_of(state.env).meta, **state.env.get(FIELDS, {})}
    numbers = {k.lower(): int(str(v)) for k, v in fields.items() if _is_whole(v)}
    for token in inline_tokens(state):
        if token.type == "code_inline" and token.content.startswith("dice"):
            named = numbers.keys() & re.findall(r"\w+", token.content.lower())
            if named:
                token.attrSet(VALUES, json.dumps({name: numbers[name] for name in named}))


def _is_whole(value: object) -> bool:
    return isinstance(value, int | str) and bool(_WHOLE_NUMBER.fullmatch(str(value)))
