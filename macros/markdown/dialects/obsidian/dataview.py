"""Dataview's fields, as in `Rank:: Epic`, and its `=this.rank`, which shows one."""

import posixpath
import re
from collections.abc import Mapping
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.tokens import Reading, reading_of, remark
from macros.markdown.wiki_names import WIKI_LINK
from macros.problems import Level
from rules_engine.errors import quoted

# The key of a note's fields in a parser's environment.
FIELDS = "fields"
_KEY = r"(?P<key>[*_]*\w[\w /-]{0,60}?[*_]*) ?::[*_]*"
_VALUE = r"(?:\[\[[^\[\]\n]*\]\]|\([^()\n]*\)|[^\[\]()\n])*"
_WHOLE_LINE = re.compile(rf"(?m)^{_KEY}(?: +(?P<value>.*))?$")
# Round brackets hide the key. Code is matched so that nothing in it is.
_IN_BRACKETS = re.compile(rf"`[^`\n]*`|(?:\[|(?P<hides>\()){_KEY} *(?P<value>{_VALUE})[\])]")
_THIS = re.compile(r"= *this\.(?P<path>[\w.-]+) *")
# Other code may start with an equals sign, as a spreadsheet's formula does.
_QUERY = re.compile(
    r"\$=.+|=.*(?:\bthis\.|\[\[|\b(?:date|link|choice)\().*|encounter:.+|(?:INPUT|VIEW|BUTTON)\[.+"
)


def dataview(md: MarkdownIt) -> None:
    """Show fields and their values. Any other query in a line is left out."""
    md.core.ruler.before("inline", "dataview_fields", _fields)
    md.core.ruler.after("inline", "dataview_values", _values)


def _fields(state: StateCore) -> None:
    fields = state.env.setdefault(FIELDS, {})

    def shown(found: re.Match[str]) -> str:
        if not found["key"]:
            return found[0]
        key, value = found["key"].strip("*_ "), found["value"] or ""
        fields.setdefault(_as_key(key), value)
        return value if found.groupdict().get("hides") else f"**{key}:** {value}"

    for token in state.tokens:
        if token.type == "inline" and "::" in token.content:
            token.content = _WHOLE_LINE.sub(shown, _IN_BRACKETS.sub(shown, token.content))


def _values(state: StateCore) -> None:
    for block in state.tokens:
        if block.children and "`" in block.content:
            block.children = [new for old in block.children for new in _shown(old, state)]


def _shown(code: Token, state: StateCore) -> list[Token]:
    if code.type != "code_inline" or not _QUERY.fullmatch(code.content):
        return [code]
    text = Token("text_special", "", 0)
    if not (found := _THIS.fullmatch(code.content)):
        remark(text, "Left out a query that only Obsidian can run.", Level.NOTE)
        return [text]
    value: Any = _this(reading_of(state.env), state.env[FIELDS])
    for key in map(_as_key, found["path"].split(".")):
        known = {_as_key(k): v for k, v in value.items()} if isinstance(value, Mapping) else {}
        value = known.get(key)
    if value is None or isinstance(value, Mapping):
        text.content = "-"
        remark(text, f"This page has no value for {quoted(found['path'])}.", Level.NOTE)
        return [text]
    words = ", ".join(map(_words, value)) if isinstance(value, list) else _words(value)
    if found["path"].startswith("file.") and not WIKI_LINK.search(words):
        return [text.copy(content=words)]
    return state.md.inline.parse(words, state.md, state.env, [])


def _this(reading: Reading, fields: Mapping[str, str]) -> dict[str, object]:
    folder, name = posixpath.split(posixpath.splitext(reading.file)[0])
    file = {"name": name, "folder": folder, "path": reading.file, "link": f"[[{reading.file}]]"}
    listed = {key: reading.meta.get(key) for key in ("aliases", "tags")}
    return {**fields, **reading.meta, "file": {**file, **listed, "frontmatter": reading.meta}}


def _words(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _as_key(name: object) -> str:
    return "-".join(str(name).lower().split())
