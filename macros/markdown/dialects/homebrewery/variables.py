"""`$[name]` and `$[name + 1]`, which the Homebrewery fills in before it parses a brew.

`[name]: text` gives a variable its value, and so does `$[name](text)`, which also shows it.
"""

import re
from collections.abc import Iterator

from macros.markdown.dialects.homebrewery.arithmetic import worked_out
from macros.markdown.dialects.homebrewery.breaks import BREAK
from macros.markdown.dialects.tokens import Reading
from macros.markdown.verbatim import Hidden
from macros.problems import Remark
from rules_engine.errors import quoted

_NAME = r"[^\[\]\n^][^\[\]\n]*"
_DEFINES = rf"^[$!]?\[{_NAME}\]:"
_ENDS = rf"{_DEFINES}|\\page|\\column|\}}\}}"
_USE = rf"(?<!\\)\$\[(?P<used>{_NAME})\](?:\((?P<given>(?:[^()\n]|\([^()\n]*\))++)\))?"
_PIECE = re.compile(
    rf"(?m)^[$!]?\[(?P<name>{_NAME})\]:(?P<value>.*(?:\n(?!{_ENDS}) *\S.*)*)"
    rf"|{_USE}|^(?P<page>\\page.*)"
)
_ADDRESS = re.compile(r"""\S+(?: +["'(].*)?""")
_PAGE_NUMBER = "HB_pageNumber"
# Variables that are made of others could otherwise grow, or nest, without end.
_LONGEST, _DEEPEST = 20_000, 20


def with_variables(text: str, reading: Reading) -> str:
    """A brew with its variables filled in. One that has no value is left as its name."""
    if "$[" not in text:
        return text
    hidden = Hidden()
    source = hidden.code(text)
    variables = _Variables(source)
    filled = _PIECE.sub(variables.read, source)
    for at, name in dict.fromkeys(variables.unknown):
        says = (
            f"{quoted(f'$[{name}]')} has no value that can be worked out, so it is shown as words."
        )
        reading.remarks.append(Remark(source.count("\n", 0, at) + 1, says))
    return hidden.shown(filled)


class _Variables:
    """The values so far. A variable that has none yet takes the last that the brew gives it."""

    def __init__(self, source: str) -> None:
        self.unknown: list[tuple[int, str]] = []
        self._values = {_PAGE_NUMBER: "1"}
        self._last = dict(_definitions(source))
        self._at = self._depth = 0

    def read(self, found: re.Match[str]) -> str:
        """What to put in place of a definition, a use or a break."""
        self._at = self._at if self._depth else found.start()
        if found["page"]:
            if BREAK.fullmatch(found[0]):
                self._values[_PAGE_NUMBER] = worked_out(f"{_PAGE_NUMBER} + 1", self._value) or "1"
            return found[0]
        for name, value in _defined_by(found):
            self._values[name] = self._filled(value)
        if found["name"]:
            value = self._values[_plain(found["name"])]
            # The parser makes links of these.
            return f"\n[{found['name']}]: {value}" if _ADDRESS.fullmatch(value) else ""
        name = _plain(found["used"])
        shown = self._value(name)
        if shown is None and (shown := worked_out(name, self._value)) is None:
            self.unknown.append((self._at, name))
        return name if shown is None else shown

    def _value(self, name: str) -> str | None:
        if name not in self._values and name in self._last and self._depth < _DEEPEST:
            self._values[name] = self._filled(self._last.pop(name))
        return self._values.get(name)

    def _filled(self, value: str) -> str:
        self._depth += 1
        filled = _PIECE.sub(lambda found: self.read(found) if found["used"] else found[0], value)
        self._depth -= 1
        return filled if len(filled) <= max(_LONGEST, len(value)) else value


def _definitions(source: str) -> Iterator[tuple[str, str]]:
    return (each for found in _PIECE.finditer(source) for each in _defined_by(found))


def _defined_by(found: re.Match[str]) -> Iterator[tuple[str, str]]:
    if found["name"] or found["given"]:
        yield (
            _plain(found["name"] or found["used"]),
            (found["value"] or found["given"] or "").strip(),
        )


def _plain(name: str) -> str:
    return " ".join(name.split())
