"""`{{#include file:part}}` and the other commands that mdBook runs before it reads a page."""

import posixpath
import re
from dataclasses import dataclass
from functools import partial

from macros.markdown.dialects.dialect import Surroundings
from macros.markdown.dialects.shared.templates import DEEPEST, MOST_LETTERS, held, released
from macros.markdown.dialects.tokens import Reading
from macros.problems import Remark
from rules_engine.errors import quoted

_COMMAND = re.compile(
    r"\\(?P<escaped>\{\{#[^{}\n]*\}\})|\{\{\s*#(?P<name>\w+)\s(?P<rest>[^{}]+)\}\}"
)
_LINES = re.compile(r"(?P<first>\d{0,9})(?P<to>:(?P<last>\d{0,9}))?")
_ANCHOR = re.compile(r"ANCHOR(?P<ends>_END)?:\s*(?P<name>[\w-]+)")
# What each command counts for, so that a great many includes of nothing come to an end too.
_LEAST_LETTERS = 200


class _RefusedError(Exception):
    """Why a command is left out."""


def with_commands_run(text: str, reading: Reading, book: Surroundings) -> str:
    """A page's text with all that it includes."""
    return released(_Commands(reading, book).run(text, reading.file))


@dataclass
class _Commands:
    reading: Reading
    book: Surroundings
    letters: int = 0

    def run(self, text: str, file: str) -> str:
        def reported(command: re.Match[str]) -> str:
            try:
                return self._result(command, file, 1)
            except _RefusedError as cause:
                line = text.count("\n", 0, command.start()) + 1
                says = f"{quoted(command[0])} is left out, because {cause}."
                self.reading.remarks.append(Remark(line, says))
                return ""

        return _COMMAND.sub(reported, text)

    def _result(self, command: re.Match[str], file: str, depth: int) -> str:
        if command["escaped"] or command["name"] == "title":
            return held(command["escaped"] or "")
        if command["name"] not in ("include", "rustdoc_include", "playground"):
            raise _RefusedError(f"{quoted(command['name'])} is a command of a plugin's")
        name, _, part = "".join(command["rest"].split()[:1]).partition(":")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(file), name))
        inside = partial(self._result, file=path, depth=depth + 1)
        text = _COMMAND.sub(inside, _part(self._read(path, depth), part))
        return f"\n```rust\n{text}\n```\n" if command["name"] == "playground" else text

    def _read(self, path: str, depth: int) -> str:
        if depth > DEEPEST:
            raise _RefusedError(f"includes go at most {DEEPEST} deep")
        if (text := self.book.read(path)) is None:
            raise _RefusedError(f"the book has no file {quoted(path)}")
        self.letters += max(len(text), _LEAST_LETTERS)
        if self.letters > MOST_LETTERS:
            raise _RefusedError(f"a page includes from at most {MOST_LETTERS:,} letters")
        return text


def _part(text: str, part: str) -> str:
    """The lines of a text that are in a range, or between the two marks of an anchor."""
    lines = text.removesuffix("\n").split("\n")
    if span := _LINES.fullmatch(part):
        last = span["last"] if span["to"] else span["first"]
        return "\n".join(lines[max(int(span["first"] or 1) - 1, 0) : int(last) if last else None])
    marks = [_ANCHOR.search(line) for line in lines]
    own = [at for at, mark in enumerate(marks) if mark and mark["name"] == part]
    if not own:
        raise _RefusedError(f"its file has no anchor {quoted(part)}")
    inside = range(own[0], own[1] if own[1:] else len(lines))
    return "\n".join(lines[at] for at in inside if not marks[at])
