"""Finds what the parts of a split file share: footnotes, links' references and macros' values."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from macros.manuscript.note import Note
from macros.markdown.dialects.dialect import Dialect
from macros.markdown.dialects.tokens import Reading
from macros.markdown.verbatim import Hidden

_LABEL = re.compile(r"\[([^\[\]]+)\]")
_STATEMENT = re.compile(r"(?s)\{%[-+]?\s*(\w+)(.*?)%\}|\{##.*?##\}")
_DECLARING = ("set", "macro")


class SharedText:
    """The lines of a note that matter beyond where they stand. Lines count from 0."""

    def __init__(self, note: Note, dialect: Dialect) -> None:
        self._lines = note.text.split("\n")
        self._definitions = dict(reversed([*_definitions(note, dialect)]))
        self._statements = list(_statements(note.text))

    def may_cut_at(self, line: int) -> bool:
        """Whether a line is outside every block of a template, such as a loop."""
        return not any(line in lines[1:] for _, lines in self._statements)

    def needed_before(self, part: range) -> list[int]:
        """The earlier lines that give values to a part's macros."""
        if not any("{{" in self._lines[at] or "{%" in self._lines[at] for at in part):
            return []
        earlier = (e for word, e in self._statements if word in _DECLARING and e.stop <= part.start)
        return sorted({at for lines in earlier for at in lines})

    def needed_after(self, part: range) -> list[range]:
        """The definitions that a part uses and lacks. A footnote may use others."""
        needed = [part]
        for lines in needed:
            for label in _LABEL.findall("\n".join(self._lines[lines.start : lines.stop])):
                found = self._definitions.get(normalizeReference(label))
                if found and found.start not in part and found not in needed:
                    needed.append(found)
        return needed[1:]


def _definitions(note: Note, dialect: Dialect) -> Iterator[tuple[str, range]]:
    """Each label, and the lines that define it. A whole parse would drop those."""
    env: dict[str, Any] = {"reading": Reading(note.file, note.meta)}
    tokens: list[Token] = []
    dialect.parser.block.parse(note.text, dialect.parser, env, tokens)
    for label, reference in env.get("references", {}).items():
        yield label, range(*reference["map"])
    for token in tokens:
        if token.type == "footnote_reference_open" and token.map:
            yield normalizeReference(f"^{token.meta['label']}"), range(*token.map)


def _statements(text: str) -> Iterator[tuple[str, range]]:
    """The first word of each outermost statement, and its lines as far as its end."""
    text = Hidden().code(text)
    found, at = list(_STATEMENT.finditer(text)), 0
    while at < len(found):
        first, word, depth = found[at], found[at][1], 0
        is_assignment = word == "set" and "=" in first[2]
        for later in range(at, at if is_assignment or not word else len(found)):
            depth += (found[later][1] == word) - (found[later][1] == f"end{word}")
            if not depth:
                at = later
                break
        yield (
            word,
            range(text.count("\n", 0, first.start()), text.count("\n", 0, found[at].end()) + 1),
        )
        at += 1
