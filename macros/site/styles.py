"""The stylesheet as it is shipped: small, and in a form that Safari 16.4 reads."""

from __future__ import annotations

import re
from collections.abc import Iterator

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = re.compile(rf"({_STRING})|/\*[\s\S]*?\*/")
_STATEMENT = re.compile(rf'((?:{_STRING}|[^"{{}};])*)([{{}};])')
_NEEDLESS = re.compile(rf"({_STRING})| ?([,>]) ?|([(:]) | (\))|(?<![\w.])0(\.\d)")
_QUOTED_NAME = re.compile(r'="([a-z][\w-]*)"\]')
_MARK = re.compile(rf"{_STRING}|[(),&]")
# Safari before 17.4 drops the whole declaration, so it gets one without the spoken text first.
_SPOKEN = re.compile(rf"^(content:.+) / {_STRING}$")


def shipped(styles: str) -> str:
    """Our styles without nesting, comments or needless characters."""
    text = " ".join(_COMMENT.sub(r"\1", styles).split())
    return _block(_STATEMENT.finditer(text), [])


def _block(statements: Iterator[re.Match[str]], selectors: list[str]) -> str:
    """Read up to the end of a block, whose declarations are for `selectors`."""
    written, declarations = "", []
    for statement in statements:
        text, mark = _tight(statement[1]), statement[2]
        if text and mark != "{":
            declarations.append(_SPOKEN.sub(r"\1;\g<0>", text))
        if declarations and mark != ";":
            own, declarations = ";".join(declarations), []
            written += f"{','.join(selectors)}{{{own}}}" if selectors else f"{own};"
        if mark == "}":
            break
        if mark == "{" and text.startswith("@"):
            written += f"{text}{{{_block(statements, selectors)}}}"
        elif mark == "{":
            listed = _listed(_QUOTED_NAME.sub(r"=\1]", text))
            written += _block(statements, [_within(selectors, each) for each in listed])
    return written + "".join(f"{each};" for each in declarations)


def _tight(text: str) -> str:
    return _NEEDLESS.sub(lambda found: found[found.lastindex or 0], text.strip())


def _listed(selectors: str) -> list[str]:
    """Split a list of selectors at the commas that are outside any bracket."""
    found, start, depth = [], 0, 0
    for mark in _MARK.finditer(selectors):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if mark[0] == "," and not depth:
            found.append(selectors[start : mark.start()])
            start = mark.end()
    return [*found, selectors[start:]]


def _within(parents: list[str], selector: str) -> str:
    """A nested selector in full. `&` means `:is(parents)`, which at the start needs no `:is`."""
    if not parents:
        return selector
    if "&" not in _MARK.findall(selector):
        selector = f"&{selector}" if selector.startswith(">") else f"& {selector}"
    whole = f":is({','.join(parents)})"
    first = whole if parents[1:] else parents[0]
    return _MARK.sub(
        lambda mark: mark[0] if mark[0] != "&" else whole if mark.start() else first, selector
    )
