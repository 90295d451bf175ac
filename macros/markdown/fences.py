"""Has Obsidian's `statblock` fences drawn. One that cannot be read stays as code."""

import re
from collections.abc import Callable

from macros.markdown.jinja import Reporter
from macros.markdown.stash import Stash
from macros.problems import BookError, Level
from rules_engine import RulesError

_FENCE = re.compile(
    r"(?ms)^(?P<mark>`{3,}|~{3,})[ \t]*(?P<kind>[^\n`]*)\n(?P<body>.*?)^(?P=mark)[`~]*[ \t]*$"
)


def with_stat_blocks(
    markdown: str, draw: Callable[[str], str], stash: Stash, faults: Reporter
) -> str:
    """Some Markdown with each such fence drawn, and with its lines where they were."""

    def drawn(found: re.Match[str]) -> str:
        if found["kind"].strip() != "statblock":
            return found[0]
        try:
            return f"\n{stash.token(draw(found['body']))}" + "\n" * (found[0].count("\n") - 1)
        except (BookError, RulesError) as error:
            line, says = markdown.count("\n", 0, found.start()) + 1, str(error)
            if isinstance(error, BookError):
                line, says = line + error.problems[0].line, error.problems[0].message
            faults.report(line, f"This stat block stays as code. {says}", Level.NOTE)
            return found[0]

    return _FENCE.sub(drawn, markdown) if "statblock" in markdown else markdown
