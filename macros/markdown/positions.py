"""Finds where in the author's files a line or an element of a page was written.

Markdown keeps no line numbers, so the page's words are lined up with those of its source.
"""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from macros.html.tree import Element
from macros.problems import Place

# Digits are apart from letters, so that a button in the middle of “3d6gp” changes no word.
_WORD = re.compile(r"\d+|[^\W\d_]+")
_UNPRINTED = re.compile(r"\]\([^()]*\)|</?[a-zA-Z][^<>]*>|^[ \t>]*\d+\. |\{[:#.][^{}]*\}")
_COMMENT = re.compile(r"(?<!`)<!--.*?-->", re.DOTALL)
_INCLUSION = re.compile(r"""-8<-+ +["']([^"':]+)|^\s*([^\s:]+\.\w+)(?::\S*)?\s*$""")


# Given the name that a page includes a file by, its name in messages and its text.
Includes = Callable[[str], tuple[str, str] | None]


@dataclass
class Source:
    """A page's text, and the Markdown that reaches us after front matter, plugins and snippets.

    Attributes:
        written: The file's whole text, less any comments.
        numbers: If comments have been taken out, the file's line for each line that is left.
        given: The lines that reach us, once they are known.
    """

    file: str
    written: str
    numbers: Sequence[int] = ()
    given: Sequence[str] | None = None
    includes: Includes | None = None

    def __post_init__(self) -> None:
        self._written = self.written.split("\n")
        self.lines = self._written if self.given is None else self.given

    def place(self, line: int) -> Place:
        """Where a line, counted from 1, was written."""
        index = (min(line, len(self.lines)) - 1) % len(self.lines)
        if self._skipped is None:
            return self._places[index]
        return self._own(self._skipped + index + 1)

    def _own(self, line: int) -> Place:
        return Place(self.file, self.numbers[line - 1] if self.numbers else line)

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
            for file, text in filter(None, map(self.includes, names) if self.includes else ())
            for number, line in reversed(list(enumerate(text.split("\n"), 1)))
        }


class Locator:
    """Gives the place of any element of a page. It lines nothing up until it is first asked."""

    def __init__(self, source: Source, root: Element) -> None:
        self._source, self._root = source, root
        self._spans: dict[Element, tuple[int, int]] = {}
        self._printed: list[str] = []

    def place(self, element: Element | Place) -> Place:
        """Where an element starts. One that a macro made is placed by the words before it."""
        if isinstance(element, Place):
            return element
        lines = self._lines
        known = next(each for each in (element, *element.ancestors()) if each in self._spans)
        start, end = self._spans[known]
        order = (*range(start, end), *range(start - 1, -1, -1))
        line = next((lines[word] for word in order if word in lines), 1)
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

    @cached_property
    def _shown(self) -> list[str]:
        text = "\n".join(self._source.lines)
        return _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n")

    @cached_property
    def _lines(self) -> dict[int, int]:
        """The line of each printed word, by its number."""
        self._read(self._root)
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
