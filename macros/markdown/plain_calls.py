"""Reads a page whose tags are all calls with strings and whole numbers, as most pages' are.

Jinja's parser takes several times as long to make the same tree.
"""

from __future__ import annotations

import re

from jinja2 import nodes

_NAME = r"(?!(?:not|[Tt]rue|[Ff]alse|[Nn]one)\b)[a-z_]+"
_VALUE = r'"[^"\\\r\n]*"|0|[1-9][0-9]{0,8}'
_ARGUMENT = re.compile(rf"(?:({_NAME})=)?({_VALUE})")
_END = r"(?:, |(?=\)))"
_CALL = re.compile(
    rf"\{{\{{ *({_NAME})\(((?:(?:{_VALUE}){_END})*(?:{_NAME}=(?:{_VALUE}){_END})*)\) *\}}\}}"
)
_OTHER = re.compile(r"\{(?:[{%]|##|\Z)")


def read_calls(text: str) -> tuple[nodes.Template, frozenset[str]] | None:
    """Some Jinja as a tree, and the names that it calls, or None if it has any other tag."""
    pieces, line, parts = _CALL.split(text), 1, list[nodes.Node]()
    if len(pieces) == 1 or "\r" in text or any(map(_OTHER.search, pieces[::3])):
        return None
    for at in range(0, len(pieces), 3):
        words, *call = pieces[at : at + 3]
        parts += [nodes.TemplateData(words, lineno=line)] if words else []
        line += words.count("\n")
        parts += [_call(call[0], call[1], line)] if call else []
    return nodes.Template([nodes.Output(parts, lineno=1)], lineno=1), frozenset(pieces[1::3])


def _call(name: str, arguments: str, line: int) -> nodes.Call:
    given = [
        (key, nodes.Const(value[1:-1] if value[0] == '"' else int(value), lineno=line))
        for key, value in _ARGUMENT.findall(arguments)
    ]
    unnamed = [value for key, value in given if not key]
    named = [nodes.Keyword(key, value, lineno=line) for key, value in given if key]
    called = nodes.Name(name, "load", lineno=line)
    return nodes.Call(called, unnamed, named, None, None, lineno=line)
