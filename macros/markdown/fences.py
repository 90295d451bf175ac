"""Draws Obsidian's `statblock` fences. One that cannot be read stays as code."""

from __future__ import annotations

import re
from collections.abc import Callable

from macros.book.page import BookPage
from macros.problems import BookError, Level
from rules_engine import RulesError

_FENCE = re.compile(
    r"(?ms)^(?P<mark>`{3,}|~{3,})[ \t]*(?P<kind>[^\n`]*)\n(?P<body>.*?)^(?P=mark)[`~]*[ \t]*$"
)


def with_stat_blocks(markdown: str, page: BookPage, draw: Callable[[str], str]) -> str:
    """Some Markdown with each such fence drawn, and with its lines where they were."""

    def drawn(found: re.Match[str]) -> str:
        if found["kind"].strip() != "statblock":
            return found[0]
        try:
            return f"\n{page.hold(draw(found['body']))}" + "\n" * (found[0].count("\n") - 1)
        except (BookError, RulesError) as error:
            line, says = markdown.count("\n", 0, found.start()) + 1, str(error)
            if isinstance(error, BookError):
                line, says = line + error.problems[0].line, error.problems[0].message
            page.report(line, f"This stat block stays as code. {says}", Level.NOTE)
            return found[0]

    return _FENCE.sub(drawn, markdown) if "statblock" in markdown else markdown
