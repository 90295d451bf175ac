"""A file's text without its comments, which still knows the line that each part came from."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from macros.markdown.comments import ESCAPED, MARK, comments_in
from macros.problems import Level, Problem
from rules_engine.language import english
from rules_engine.words import counted, listed

# A mark that nothing will take for one again.
_PLAIN_MARK = "%&#37;"
_NO_WORDS = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)]|#+)[ \t]*)?")
_TO_SHOW = f"To show {MARK} itself, write {ESCAPED}."


@dataclass
class PublicText:
    """What readers may see of a file.

    Attributes:
        lines: Each line that is left, by its number in the file.
        comments: The first line, the last line and the text of each comment.
        unclosed: The line of a comment that never ends.
    """

    lines: dict[int, str] = field(default_factory=dict)
    comments: list[tuple[int, int, str]] = field(default_factory=list)
    unclosed: int | None = None

    @staticmethod
    def of(text: str) -> PublicText:
        """Take the comments out. A line that has nothing else goes too, so a table stays whole."""
        public, at, line = PublicText(), 0, _Line(1)
        for span in comments_in(text) if MARK in text else ():
            line = public._take(line, text[at : span.start])
            at, comment = span.end, text[span.start : span.end]
            if span.is_escape:
                line.add(_PLAIN_MARK)
                continue
            public.comments.append((line.at, line.at + comment.rstrip().count("\n"), comment))
            public.unclosed = public.unclosed if span.is_closed else line.at
            line.cut(comment.count("\n"))
        public._keep(public._take(line, text[at:]))
        return public

    @property
    def text(self) -> str:
        """All of it."""
        return "\n".join(self.lines.values())

    @property
    def in_place(self) -> str:
        """The same, with a blank line for each that has gone."""
        return "\n".join(self.lines.get(n + 1, "") for n in range(max(self.lines)))

    def notes(self, file: str) -> Iterator[Problem]:
        """What was left out. It is not quoted, since a build's log may be public."""
        closed = [(first, last) for first, last, _ in self.comments if first != self.unclosed]
        if closed:
            places = dict.fromkeys(f"{a}–{b}" if b > a else str(a) for a, b in closed)
            lines = "line" if closed[0][0] == closed[-1][1] else "lines"
            says = f"Left out {counted(len(closed), 'comment')}, at {lines} {listed(places)}."
            yield Problem(file, closed[0][0], english(f"{says} {_TO_SHOW}"), Level.NOTE)
        if self.unclosed:
            says = f"All from this {MARK} to the end is left out, as a comment that is not closed."
            yield Problem(file, self.unclosed, f"{says} {_TO_SHOW}", Level.NOTE)

    def _take(self, line: _Line, text: str) -> _Line:
        first, *others = text.split("\n")
        line.add(first)
        for each in others:
            self._keep(line)
            line = _Line(line.at + 1)
            line.add(each)
        return line

    def _keep(self, line: _Line) -> None:
        if not (line.is_cut and _NO_WORDS.fullmatch(line.text)):
            self.lines[line.number] = line.text.rstrip() if line.ends_cut else line.text
        elif not self.lines:
            # Otherwise MkDocs would take a next line such as “Note: …” for a setting.
            self.lines[line.number] = ""


class _Line:
    """A line being put together. It is numbered by its first words, and has reached line `at`."""

    def __init__(self, number: int) -> None:
        self.number = self.at = number
        self.text, self.is_cut, self.ends_cut = "", False, False

    def add(self, text: str) -> None:
        if self.ends_cut and not self.text[-1:].strip():
            text = text.lstrip(" \t")
        self.text += text
        self.ends_cut = self.ends_cut and not text.strip()

    def cut(self, breaks: int) -> None:
        self.at += breaks
        self.is_cut = self.ends_cut = True
        if _NO_WORDS.fullmatch(self.text):
            self.number = self.at
