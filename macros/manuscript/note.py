"""One text of a book that was written for another tool."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from macros.markdown.front_matter import FRONT_MATTER
from macros.problems import Remark

# The settings that a theme may be given. Any other could mean something else to it.
_FOR_THEMES = {"description": str, "hide": list, "search": dict, "pdf": bool}
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_SETTING = re.compile(r"(?m)^[\w-]+ *:")


@dataclass(eq=False)
class Note:
    """A file's public text, a part of that, or a page that we have added.

    Attributes:
        file: The file that it was written in, from which its links start.
        meta: Its front matter.
        text: Its Markdown.
        numbers: The line of the file that each of its lines comes from.
        path: The file that the host takes it to be, which gives it its address.
        title: Its name in the menu and in the browser, once the book has its shape.
        taken: The ids that earlier parts of its file have used.
    """

    file: str
    meta: Mapping[str, Any]
    text: str
    numbers: Sequence[int] = ()
    path: str = ""
    title: str = ""
    taken: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        self.path = self.path or self.file

    @property
    def aliases(self) -> list[str]:
        """The other names that a link may call it by."""
        names = self.meta.get("aliases") or self.meta.get("alias") or []
        names = names if isinstance(names, list) else str(names).split(",")
        return [str(each).strip() for each in names if each]

    def for_host(self) -> str:
        """It as a file. It always has front matter, or “Rank: Epic” would be taken for some."""
        meta = {k: v for k, v in self.meta.items() if isinstance(v, _FOR_THEMES.get(k, ()))}
        # A theme would put the home page's title beside the book's, which is often the same.
        meta |= {} if self.path in ("index.md", "README.md") else {"title": self.title}
        meta |= {k: for_theme(v) for k, v in meta.items() if isinstance(v, str)}
        if self.meta.get("search_exclude") is True:
            meta["search"] = {"exclude": True}
        settings = yaml.dump(meta, Dumper=_DUMPER, allow_unicode=True)
        # Markdown runs no extension on an empty page.
        return f"---\n{settings}---\n{self.text if self.text.strip() else '<!-- -->'}"


def for_theme(words: str) -> str:
    """Some words as HTML, since a theme prints titles and descriptions as they come."""
    return html.escape(words, quote=False).replace('"', "&quot;")


def read_note(file: str, text: str, numbers: Sequence[int] = ()) -> tuple[Note, list[Remark]]:
    """A file as a note, and what is wrong with its front matter, at the file's lines."""
    meta: object = {}
    body, remarks = text, []
    if front := FRONT_MATTER.match(text):
        try:
            meta = yaml.load(front[1], _LOADER) or {}
        # A date such as 2024-13-01 gives the second.
        except (yaml.YAMLError, ValueError) as error:
            # Otherwise the dashes are rules, with text between them.
            meta = {} if _SETTING.match(front[1].lstrip()) else None
            cause = getattr(error, "problem", error)
            says = f"This front matter is not used, because it cannot be read: {cause}."
            if meta is not None:
                remarks.append(Remark(1, says))
        body = text[front.end() :] if isinstance(meta, dict) else text
    body = re.sub(r"\A\s*\n", "", body)
    lines = numbers or range(1, text.count("\n") + 2)
    settings = {str(k): v for k, v in meta.items()} if isinstance(meta, dict) else {}
    return Note(file, settings, body, lines[len(lines) - body.count("\n") - 1 :]), remarks
