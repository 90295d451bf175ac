"""Writes into a brew's sections what each needs of its printed page, as the file may be split.

That is the anchor for a link such as `#p3`, the mark of a cover, and no `{{wide` across them.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from macros.markdown.dialects.homebrewery.spans import CLOSING
from macros.markdown.dialects.tokens import Reading

_LINK = re.compile(r"""[("'\s]#p([0-9]{1,4})\b""")
_COVER = re.compile(r"(?m)^\{\{\w+Cover\}\}")
_WIDE = "{{wide"
_HEADINGS_END = re.compile(r"(?<!\s)\s++#*\s*$")


def with_whole_sections(text: str, md: MarkdownIt) -> str:
    """A brew that reads the same, with the same number of lines."""
    linked = {int(number) for number in _LINK.findall(text)}
    if not (linked or _WIDE in text or _COVER.search(text)):
        return text
    tokens: list[Token] = []
    md.block.parse(text, md, {"reading": Reading("")}, tokens)
    lines = text.split("\n")
    for number, page in enumerate(_pages(tokens), 1):
        marks = [
            mark for each in page if each.type == "inline" for mark in _COVER.findall(each.content)
        ]
        if number in linked:
            marks.append(f"{{{{#p{number}}}}}")
        heading = next((_line(each) for each in page if each.type == "heading_open"), None)
        if marks and heading is not None:
            lines[heading] = _HEADINGS_END.sub("", lines[heading]) + "".join(marks)
        elif number in linked and number > 1:
            lines[_line(page[0])] = f"\\page{{#p{number}}}"
        for line in _round_headings(page):
            lines[line] = lines[line].replace(_WIDE, ":").replace("}}", ":")
    return "\n".join(lines)


def _pages(tokens: list[Token]) -> list[list[Token]]:
    """The tokens of each printed page, from its break."""
    pages: list[list[Token]] = [[]]
    for token in tokens:
        if token.type == "page_break":
            pages.append([])
        pages[-1].append(token)
    return pages


def _round_headings(page: list[Token]) -> Iterator[int]:
    """The first and last lines of each block that is only wide, and has a heading in it."""
    openings: list[Token] = []
    heading = -1
    for token in page:
        if token.type == "heading_open":
            heading = _line(token)
        elif token.type == "block_start":
            openings.append(token)
        elif token.type == CLOSING and openings:
            opening = openings.pop()
            is_wide = opening.markup.strip() == _WIDE and not (opening.level or token.level)
            if is_wide and heading > _line(opening):
                yield from (_line(opening), _line(token))


def _line(token: Token) -> int:
    assert token.map
    return token.map[0]
