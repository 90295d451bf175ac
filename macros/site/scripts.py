"""The page's scripts as they are shipped. It relies on how Biome lays our own sources out."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping

FIRST, MAIN, TOOLS = (f"{name}.js" for name in ("first", "main", "tools"))
WORKER = "engine/worker/worker.js"

_COMMENT = re.compile(r"(?s)(?<![\w*/])/\*.*?\*/")
_IMPORT = re.compile(r'^import ([^";]+) from "([^"]+)";\n', re.MULTILINE)
_LINK = re.compile(r'(?:(?<= from ")|(?<=\bimport\("))\.[^"]+')


def without_comments(text: str) -> str:
    """A script without its comments and indents. Each line stays a line."""
    lines = map(str.strip, _COMMENT.sub("", text).split("\n"))
    return "".join(f"{line}\n" for line in lines if line and not line.startswith("//"))


def in_lots(scripts: Mapping[str, str]) -> dict[str, str]:
    """Join each lot into one file, so the top-level names within a lot must all differ.

    A script goes in the first lot that needs it. Those that none needs are left apart. The worker
    shares no module with the page, so it has its own copy of what it needs.
    """
    homes: dict[str, str] = {}
    for lot in (FIRST, MAIN, TOOLS):
        homes |= {name: lot for name in _needed_by(scripts, lot) if name not in homes}
    in_worker = dict.fromkeys(_needed_by(scripts, WORKER), WORKER)
    homes |= {name: name for name in scripts if name not in homes | in_worker}
    files = {lot: _joined(scripts, homes, lot) for lot in dict.fromkeys(homes.values())}
    return files | {WORKER: _joined(scripts, in_worker, WORKER)}


def _needed_by(scripts: Mapping[str, str], entry: str) -> list[str]:
    """A script and all that it imports, each after those that it needs."""
    found: list[str] = []
    seen: set[str] = set()

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for _, link in _IMPORT.findall(scripts[name]):
                visit(_named(link, name))
            found.append(name)

    visit(entry)
    return found


def _joined(scripts: Mapping[str, str], homes: Mapping[str, str], lot: str) -> str:
    def link_to(name: str) -> str:
        return f"./{posixpath.relpath(homes[name], posixpath.dirname(lot))}"

    def redirected(name: str) -> str:
        return _LINK.sub(lambda link: link_to(_named(link[0], name)), scripts[name])

    text = "".join(redirected(name) for name, home in homes.items() if home == lot)
    imported: dict[str, dict[str, None]] = {}
    whole: dict[str, None] = {}
    for names, link in _IMPORT.findall(text):
        if names.startswith("*"):
            whole[f'import {names} from "{link}";\n'] = None
        elif link != link_to(lot):
            imported.setdefault(link, {}).update(dict.fromkeys(re.findall(r"\w[\w ]*\b", names)))
    named = (f'import {{{",".join(names)}}} from "{link}";\n' for link, names in imported.items())
    return "".join([*named, *whole, _IMPORT.sub("", text)])


def _named(link: str, importer: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), link))
