"""Puts in a page the text of each file that a line of it includes."""

import posixpath
import re
from textwrap import dedent

from markdown_it import MarkdownIt

from macros.markdown.dialects.dialect import Surroundings
from macros.markdown.dialects.docsify.includes import MEDIA, included_by
from macros.markdown.dialects.docsify.options import OPTIONS
from macros.markdown.dialects.shared.templates import MOST_LETTERS
from macros.markdown.dialects.tokens import Reading, with_lines
from macros.markdown.front_matter import without_front_matter

_NO_TEXT = (*MEDIA, ".html", ".htm", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_ALONE = re.compile(r"\[[^\]]*\]\([^()]*\)\s*")
_FENCE = "~" * 8


def with_excerpts(text: str, reading: Reading, book: Surroundings, parser: MarkdownIt) -> str:
    """A page's text in which each such link that has a line to itself has given way."""
    lines, letters = text.split("\n"), 0
    for token, line in with_lines(parser.parse(text, {"reading": Reading(reading.file)})):
        file, written = included_by(token), "".join(lines[line - 1 : line])
        if not file or file.lower().endswith(_NO_TEXT) or not _ALONE.fullmatch(written):
            continue
        paths = (posixpath.join(posixpath.dirname(reading.file), file), file)
        whole = next((each for each in map(book.read, paths) if each is not None), None)
        if whole is not None and (letters := letters + len(whole)) <= MOST_LETTERS:
            lines[line - 1] = _excerpt(whole, file, token.meta[OPTIONS])
    return "\n".join(lines)


def _excerpt(text: str, file: str, options: dict[str, str]) -> str:
    if name := options.get("fragment"):
        parts = re.split(rf"(?m)^.*(?:###|///)\s*\[{re.escape(name)}\].*$", text)
        text = dedent(parts[1]) if parts[2:] else ""
    ending = posixpath.splitext(file)[1].lstrip(".")
    is_markdown = options.get("type", ending) in ("md", "markdown")
    return (
        without_front_matter(text)
        if is_markdown
        else "\n".join([_FENCE + ending, text.strip("\n"), _FENCE])
    )
