"""Puts in a page the code that it includes, and the `:fragment` of any file."""

import posixpath
import re
from textwrap import dedent

from markdown_it import MarkdownIt

from macros.markdown.dialects.dialect import Surroundings
from macros.markdown.dialects.docsify.includes import included_by, is_text
from macros.markdown.dialects.docsify.options import OPTIONS
from macros.markdown.dialects.tokens import Reading, with_lines

_FENCE = "~" * 8


def with_excerpts(text: str, reading: Reading, book: Surroundings, parser: MarkdownIt) -> str:
    """A page's text in which each such link that has a line to itself has given way."""
    lines = text.split("\n")
    for token, line in with_lines(parser.parse(text, {"reading": Reading(reading.file)})):
        file, written = included_by(token), "".join(lines[line - 1 : line])
        if not (
            file and is_text(token, file) and re.fullmatch(r"\[[^\]]*\]\([^()]*\)\s*", written)
        ):
            continue
        whole = book.read(posixpath.join(posixpath.dirname(reading.file), file))
        if whole is not None:
            lines[line - 1] = _excerpt(whole, file, token.meta[OPTIONS])
    return "\n".join(lines)


def _excerpt(text: str, file: str, options: dict[str, str]) -> str:
    if name := options.get("fragment"):
        parts = re.split(rf"(?m)^.*(?:###|///)\s*\[{re.escape(name)}\].*$", text)
        text = dedent(parts[1]) if parts[2:] else ""
    ending = posixpath.splitext(file)[1].lstrip(".")
    is_markdown = options.get("type", ending) in ("md", "markdown")
    return text if is_markdown else "\n".join([_FENCE + ending, text.strip("\n"), _FENCE])
