"""Tells our macros from a dialect's own braces, such as the Homebrewery's `{{note`."""

import re
from collections.abc import Collection

from macros.markdown.tags import calls_ours, tag_end
from macros.markdown.verbatim import Hidden

_OPENING = re.compile(r"\{\{(?!\{)")
_STATEMENT = re.compile(r"\{%[-+]?\s*(?:set|for|with|macro|call)\b([^=%]*?)(?:=|\sin\s|%\})")
_FIRST_NAME = re.compile(r"\{\{-?(?P<space>\s*)[(\[]*(?P<name>\w*)(?P<next>\(|[.\[|]|\s*\}\})?")
# In prose there is a space before a bracket, and no quotation mark after it.
_CALL = re.compile(r"""(?<![\w:-])[a-z_]\w*(?:\(| \(["'])""")


def without_own_braces(text: str, macros: Collection[str], hidden: Hidden) -> str:
    """Hide each `{{` that starts no macro of ours. Any macro that is inside it still runs."""
    declared = {name for names in _STATEMENT.findall(text) for name in re.findall(r"\w+", names)}
    declared |= {"loop", "caller"} if declared else set()
    pieces: list[str] = []
    at = 0
    while opening := _OPENING.search(text, at):
        end = tag_end(text, opening)
        is_ours = _is_ours(text[opening.start() : end], macros, declared)
        pieces += (text[at:end],) if is_ours else (text[at : opening.start()], hidden.token("{{"))
        at = end if is_ours else opening.end()
    return "".join(pieces) + text[at:]


def _is_ours(tag: str, macros: Collection[str], declared: Collection[str]) -> bool:
    first = _FIRST_NAME.match(tag)
    assert first
    # Straight after the braces, a word is a class unless it is called or ends the tag.
    if not (first["space"] or first["next"]):
        return False
    if first["name"] in declared:
        return True
    own = tag[2:].partition("{{")[0]
    return bool(_CALL.search(own)) and calls_ours(tag, macros)
