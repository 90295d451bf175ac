"""Reads a book's title, and where its pages are, from the settings of the tool that it is for."""

import html
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from macros.markdown.vaults import VAULT

# With one of these, a repository's site is its folder `docs`.
_IN_DOCS = ("_config.yml", "_config.yaml", "_sidebar.md", ".nojekyll")


class Described(NamedTuple):
    """What a folder says of itself. A text may be empty."""

    docs: Path
    title: str = ""
    description: str = ""


def described(folder: Path) -> Described:
    """Settings that cannot be read say nothing."""
    is_top = any((folder / name).exists() for name in (VAULT, *_IN_DOCS))
    is_below = not is_top and any((folder / "docs" / name).exists() for name in _IN_DOCS)
    docs = folder / "docs" if is_below else folder
    for read in (_mdbook, _jekyll, _docsify):
        with suppress(OSError, ValueError, TypeError, LookupError, AttributeError, yaml.YAMLError):
            return read(docs)
    return Described(docs)


def _mdbook(folder: Path) -> Described:
    top = folder if (folder / "book.toml").is_file() else folder.parent
    book = tomllib.loads((top / "book.toml").read_text("utf-8-sig")).get("book", {})
    docs = (top / book.get("src", "src")).resolve()
    if not (docs.is_dir() and docs.is_relative_to(folder)):
        raise LookupError(docs)
    return _with(docs, book)


def _jekyll(folder: Path) -> Described:
    (file, *_) = sorted(folder.glob("_config.y*ml"), reverse=True)
    return _with(folder, yaml.load(file.read_bytes(), yaml.BaseLoader))


def _docsify(folder: Path) -> Described:
    page = (folder / "index.html").read_text("utf-8", "replace")
    names = re.findall(r"""(?s)\$docsify\s*=.*?\bname["']?\s*:\s*(["'])(.*?)\1""", page)
    return Described(folder, html.unescape(re.sub("<[^<>]*>", "", names[0][1])).strip())


def _with(docs: Path, settings: dict[str, Any]) -> Described:
    texts = (settings.get("title") or settings.get("name"), settings.get("description"))
    return Described(docs, *(" ".join(e.split()) if isinstance(e, str) else "" for e in texts))
