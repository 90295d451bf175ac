"""Tools that need other pages, and so are drawn once the whole book has been read."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from macros.book.tables import TableIndex
from rules_engine import unknown

_WAITING = re.compile(r"""(?s)<rb-tool\b[^>]*\bdata-later=["']?([\w-]+)[^>]*>.*?</rb-tool>""")
_LINE = ContextVar("line", default=0)


@dataclass
class Whole:
    """What the whole book has: its random tables, and the values that its sheets name."""

    tables: TableIndex = field(default_factory=TableIndex)
    # Unknown in a quick rebuild, which reads only some of the pages.
    values: set[str] | None = None

    def require_values(self, names: Iterable[str], inputs: Iterable[str] = ()) -> None:
        """Refuse a name in some dice that is on no sheet."""
        known = set(names) if self.values is None else self.values
        for name in sorted(set(names) - known):
            raise unknown("input, or value of a sheet,", name, {*known, *inputs})


# Gives a tool's markup, or None to leave it as it is.
Later = Callable[[Whole], str | None]


def completed(markup: str, drawn: Mapping[str, str | None]) -> str:
    """Some HTML with each tool that was waiting in its place."""

    def tool(found: re.Match[str]) -> str:
        new = drawn.get(found[1])
        return found[0] if new is None else new

    # Most of a page is the theme's, before its first tool.
    before, start, rest = markup.partition("<rb-tool")
    return before + _WAITING.sub(tool, start + rest)


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Run a macro without a template, whose frame would tell its line."""
    token = _LINE.set(line)
    try:
        yield
    finally:
        _LINE.reset(token)


def macro_line() -> int:
    """The line of the Markdown whose macro is running."""
    if line := _LINE.get():
        return line
    frame = inspect.currentframe()
    while frame and "__jinja_template__" not in frame.f_globals:
        frame = frame.f_back
    template = frame.f_globals["__jinja_template__"] if frame else None
    return int(template.get_corresponding_lineno(frame.f_lineno)) if frame and template else 1
