"""Reads a book as mdBook does."""

import posixpath
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, reduce
from operator import getitem
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import unquote

from mdit_py_plugins.deflist import deflist_plugin

from macros.markdown.dialects.dialect import Dialect, Surroundings, Syntax
from macros.markdown.dialects.mdbook.admonish import admonish
from macros.markdown.dialects.mdbook.commands import with_commands_run
from macros.markdown.dialects.mdbook.maths import bracketed_maths
from macros.markdown.dialects.tokens import Reading, with_lines
from macros.problems import Level, Remark

_SETTINGS = "book.toml"


class MdBook(Dialect):
    """A book's folder, or the folder of pages within it."""

    name, title, keeps_anchors = "mdbook", "mdBook", True
    signs: ClassVar[Mapping[str, re.Pattern[str]]] = {
        "its {{#commands}}": re.compile(r"\{\{ *#(?:include|title|playground|rustdoc_include) "),
    }
    classes: ClassVar[Mapping[str, str]] = {
        "details": "rb-box",
        "dl": "rb-definitions",
        "div.warning": "admonition rb-box",
        ".left": "rb-left",
        ".right": "rb-right",
        ".hidden": "rb-hidden",
    }

    def marker(self) -> str | None:
        return _SETTINGS if self._file else None

    def is_own(self, path: str) -> bool:
        if path.endswith(".md") and self._chapters:
            return path.casefold() not in self._chapters
        return path == _SETTINGS or not path.startswith(self._source)

    def surprises(self, paths: Collection[str]) -> Iterator[tuple[str, Remark]]:
        says = "This is no page of the site, because SUMMARY.md does not name it."
        for path in paths:
            is_text = path.startswith(self._source) and path.endswith(".md")
            if is_text and self.is_own(path) and not path.endswith("SUMMARY.md"):
                yield path, Remark(1, says, Level.NOTE)

    def front_matter(self, file: str, written: Mapping[str, Any]) -> Mapping[str, Any]:
        stem = posixpath.splitext(file.removeprefix(self._source))[0]
        address = re.sub(r"/(?:README|index)\.html$", "/", f"/{stem}.html")
        redirects = self._setting("output", "html", "redirect")
        olds = [
            old
            for old, new in (redirects.items() if isinstance(redirects, dict) else ())
            if posixpath.normpath(posixpath.join(posixpath.dirname(old), str(new)))
            == f"/{stem}.html"
        ]
        own = {"permalink": address} if self._source else {}
        return {**own, "redirect_from": olds, **written}

    def syntax(self) -> Iterator[Syntax]:
        yield from super().syntax()
        yield from (admonish, deflist_plugin)
        if self._setting("output", "html", "mathjax-support"):
            yield bracketed_maths

    def filled_in(self, text: str, reading: Reading, book: Surroundings) -> str:
        return with_commands_run(text, reading, book)

    def plain_link(self, link: str) -> str:
        # The page of a README.md is called index.html, and the top of the site is its source.
        path = re.sub(r"^((?:[^:#]*/)?)index\.(?:html|md)", r"\1./", super().plain_link(link))
        return re.sub("^/(?!/)", lambda _: f"/{self._source}", path)

    @cached_property
    def _file(self) -> Path | None:
        files = (folder / _SETTINGS for folder in (self.docs, self.docs.absolute().parent))
        return next(filter(Path.is_file, files), None)

    @cached_property
    def _source(self) -> str:
        """How the path of each page starts."""
        folder = posixpath.normpath(str(self._setting("book", "src") or "src"))
        is_whole = (self.docs / _SETTINGS).is_file() and (self.docs / folder).is_dir()
        return f"{folder}/" if is_whole and folder != "." else ""

    @cached_property
    def _chapters(self) -> set[str]:
        """The files that the menu names. Any other is a draft, or is only for including."""
        menu = self.docs / self._source / "SUMMARY.md"
        text = menu.read_text("utf-8-sig", "replace") if menu.is_file() else ""
        tokens = with_lines(self.parser.parse(text, {"reading": Reading(menu.name)}))
        links = (unquote(str(token.attrs.get("href", ""))) for token, _ in tokens)
        paths = (f"{self._source}./{link.partition('#')[0]}" for link in links if link)
        return {posixpath.normpath(path).casefold() for path in paths}

    def _setting(self, *keys: str) -> Any:
        with suppress(KeyError, TypeError, ValueError):
            return reduce(getitem, keys, self._settings)
        return None

    @cached_property
    def _settings(self) -> Any:
        return tomllib.loads(self._file.read_text("utf-8-sig") if self._file else "")
