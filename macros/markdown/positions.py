"""Finds where in the author's files a line or an element of a page was written.

Markdown keeps no line numbers, so the page's words are lined up with those of its source.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from macros.html.tree import Element

# Digits are apart from letters, so that a button in the middle of “3d6gp” changes no word.
_WORD = re.compile(r"\d+|[^\W\d_]+")
_UNPRINTED = re.compile(r"\]\([^()]*\)|</?[a-zA-Z][^<>]*>|^[ \t>]*\d+\. |\{[:#.][^{}]*\}")
_COMMENT = re.compile(r"(?<!`)<!--.*?-->", re.DOTALL)
_INCLUSION = re.compile(r"""-8<-+ +["']([^"':]+)|^\s*([^\s:]+\.\w+)(?::\S*)?\s*$""")


class Place(NamedTuple):
    """A line of a file."""

    file: str
    line: int


# Given the name that a page includes a file by, its name in messages and its text.
Includes = Callable[[str], tuple[str, str] | None]


class Source:
    """A page's Markdown as it reaches us, after front matter, other plugins and snippets.

    If comments have been taken out of `written`, `numbers` has the file's line for each of its own.
    """

    def __init__(
        self,
        file: str,
        written: str,
        lines: Sequence[str],
        includes: Includes,
        numbers: Sequence[int] = (),
    ) -> None:
        self.file, self.lines, self._numbers = file, lines, numbers
        self._written, self._includes = written.split("\n"), includes

    def place(self, line: int) -> Place:
        """Where a line, counted from 1, was written."""
        index = (min(line, len(self.lines)) - 1) % len(self.lines)
        if self._skipped is None:
            return self._places[index]
        return self._own(self._skipped + index + 1)

    def _own(self, line: int) -> Place:
        return Place(self.file, self._numbers[line - 1] if self._numbers else line)

    @cached_property
    def _skipped(self) -> int | None:
        """How many lines of front matter have gone, if nothing else has changed."""
        skipped = len(self._written) - len(self.lines)
        return skipped if skipped >= 0 and self._written[skipped:] == list(self.lines) else None

    @cached_property
    def _places(self) -> list[Place]:
        places: list[Place] = []
        # A snippet's blank lines may be paired with the page's, which parts it from its mark.
        anywhere = self._included(self._written)
        changes = SequenceMatcher(None, self._written, self.lines, autojunk=False).get_opcodes()
        for kind, start, end, first, last in changes:
            included = (
                {} if kind == "equal" else anywhere | self._included(self._written[start:end])
            )
            for step, text in enumerate(self.lines[first:last]):
                own = self._own(min(start + step + 1, max(end, 1)))
                places.append(included.get(text.strip(), own))
        return places

    def _included(self, lines: Sequence[str]) -> dict[str, Place]:
        names = (found[1] or found[2] for found in filter(None, map(_INCLUSION.search, lines)))
        return {
            line.strip(): Place(file, number)
            for file, text in filter(None, map(self._includes, names))
            for number, line in reversed(list(enumerate(text.split("\n"), 1)))
        }


class Locator:
    """Gives the place of any element of a finished page."""

    def __init__(self, source: Source, root: Element) -> None:
        self._source = source
        shown = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), "\n".join(source.lines))
        self._shown = shown.split("\n")
        self._spans: dict[Element, tuple[int, int]] = {}
        self._printed: list[str] = []
        self._read(root)
        self._lines = self._align()

    def place(self, element: Element) -> Place:
        """Where an element starts. One that a macro made is placed by the words before it."""
        known = next(each for each in (element, *element.ancestors()) if each in self._spans)
        start, end = self._spans[known]
        order = (*range(start, end), *range(start - 1, -1, -1))
        line = next((self._lines[word] for word in order if word in self._lines), 1)
        return self._source.place(self._top(line) if element.tag == "table" else line)

    def _read(self, element: Element) -> None:
        start = len(self._printed)
        for child in () if element.made else element.children:
            if isinstance(child, str):
                self._printed += _WORD.findall(html.unescape(child))
            else:
                self._read(child)
        self._spans[element] = start, len(self._printed)

    def _written(self) -> Iterator[tuple[str, int]]:
        for number, line in enumerate(self._shown, 1):
            for word in _WORD.findall(html.unescape(_UNPRINTED.sub(" ", line))):
                yield word, number

    def _align(self) -> dict[int, int]:
        written = list(self._written())
        printed = list(zip(self._printed, range(len(self._printed)), strict=True))
        lines: dict[int, int] = {}
        # The second round finds what is printed out of order, such as footnotes.
        for _ in range(2):
            matcher = SequenceMatcher(None, [w for w, _ in printed], [w for w, _ in written])
            pairs = {
                a + n: b + n for a, b, size in matcher.get_matching_blocks() for n in range(size)
            }
            lines |= {printed[a][1]: written[b][1] for a, b in pairs.items()}
            used = set(pairs.values())
            printed = [each for index, each in enumerate(printed) if index not in pairs]
            written = [each for index, each in enumerate(written) if index not in used]
        return lines

    def _top(self, line: int) -> int:
        """The first line of a table, which may be above its first word."""
        lines = self._shown
        if "|" in lines[line - 1]:
            while line > 1 and "|" in lines[line - 2]:
                line -= 1
            return line
        above = range(line, max(0, line - 12), -1)
        return next((n for n in above if "<table" in lines[n - 1].lower()), line)
