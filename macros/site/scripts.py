"""The page's scripts as they are shipped. It relies on how Biome lays our own sources out."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping

FIRST, WORKER = "scripts/first.js", "worker/worker.js"

_COMMENT = re.compile(r"(?s)(?<![\w*/])/\*.*?\*/")
_IMPORT = re.compile(r'^import [^";]+"([^"]+)";\n', re.MULTILINE)


def without_comments(text: str) -> str:
    """A script without its comments and indents. Each line stays a line."""
    lines = map(str.strip, _COMMENT.sub("", text).split("\n"))
    return "".join(f"{line}\n" for line in lines if line and not line.startswith("//"))


def needed_by(scripts: Mapping[str, str], *entries: str) -> list[str]:
    """Some scripts and all that they import, each after those that it needs."""
    found: dict[str, None] = {}
    seen: set[str] = set()

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for link in _IMPORT.findall(scripts[name]):
                visit(_named(link, name))
            found[name] = None

    for entry in entries:
        visit(entry)
    return list(found)


def with_first_joined(scripts: Mapping[str, str]) -> dict[str, str]:
    """Make one file of the first script and its imports, whose top-level names must all differ.

    Modules that arrive apart are linked in many small steps, and the theme's script gets between.
    """
    parts = needed_by(scripts, FIRST)

    def redirected(name: str) -> str:
        first = f"./{posixpath.relpath(FIRST, posixpath.dirname(name))}".replace("./../", "../")
        return _IMPORT.sub(
            lambda each: (
                each[0].replace(each[1], first) if _named(each[1], name) in parts else each[0]
            ),
            scripts[name],
        )

    rest = {name: redirected(name) for name in scripts if name not in parts}
    return {FIRST: _joined(scripts, FIRST)} | rest


def with_worker_joined(scripts: Mapping[str, str]) -> dict[str, str]:
    """The same for the worker, which cannot ask for Python until all of its own parts have come."""
    rest = {name: text for name, text in scripts.items() if not name.startswith("worker/")}
    return {WORKER: _joined(scripts, WORKER)} | rest


def _joined(scripts: Mapping[str, str], entry: str) -> str:
    return "".join(_IMPORT.sub("", scripts[name]) for name in needed_by(scripts, entry))


def _named(link: str, importer: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), link))
