"""Tells a book's own files from what programs have left in the folder that its author writes in."""

import os
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from macros.book.left_out import is_markdown

_FOLDERS = frozenset({"node_modules", "bower_components", "__pycache__", "_site", "_book"})
# A folder with all the paths of one row is a built site, an environment or installed packages.
_SIGNS = (
    ("offline.json", "offline-worker.js"),
    (".rollbook-files.json",),
    ("404.html", "sitemap.xml", "assets/javascripts"),
    ("pyvenv.cfg",),
    ("conda-meta",),
    ("bundle/ruby",),
    ("macros/starter", "rules_engine"),
)


def is_clutter(path: Path) -> bool:
    """Whether a file or a folder is no part of any book. Nor is a link that leads nowhere."""
    if path.name.startswith(".") or path.name in _FOLDERS or not os.path.exists(path):
        return True
    if not path.is_dir():
        return False
    is_loop = path.is_symlink() and path.parent.resolve().is_relative_to(path.resolve())
    return is_loop or any(all(os.path.exists(path / each) for each in row) for row in _SIGNS)


class Contents:
    """What is in a folder of pages, by each path within it. `home` is that folder or one above it.

    Attributes:
        files: Those that are the book's.
        clutter: Files and folders that are not.
        ignored: Pages that the `.gitignore` there names, which a workflow would not have.
    """

    def __init__(self, docs: Path, home: Path) -> None:
        self.files: list[str] = []
        self.clutter: list[str] = []
        self.ignored: list[str] = []
        rules = home / ".gitignore"
        lines = rules.read_text("utf-8-sig", "replace").splitlines() if rules.is_file() else []
        ignoring = GitIgnoreSpec.from_lines(filter(_is_pattern, lines))
        for path in self._walk(docs):
            is_page = is_markdown(path)
            is_ignored = is_page and ignoring.match_file(os.path.relpath(docs / path, home))
            (self.ignored if is_ignored else self.files).append(path)

    def _walk(self, folder: Path, within: str = "") -> Iterator[str]:
        for each in sorted(folder.iterdir()):
            if is_clutter(each) or not os.access(each, os.R_OK):
                self.clutter.append(within + each.name)
            elif each.is_dir():
                yield from self._walk(each, f"{within}{each.name}/")
            else:
                yield within + each.name


def _is_pattern(line: str) -> bool:
    """Git passes over a line that it cannot read."""
    try:
        return bool(GitIgnoreSpec.from_lines([line]))
    except ValueError:
        return False
