"""Reads a site as Docsify does."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from macros.markdown.dialects.dialect import Dialect, Surroundings, Syntax
from macros.markdown.dialects.docsify.excerpts import with_excerpts
from macros.markdown.dialects.docsify.icons import icons
from macros.markdown.dialects.docsify.includes import includes
from macros.markdown.dialects.docsify.options import options
from macros.markdown.dialects.docsify.tips import tips
from macros.markdown.dialects.tokens import Reading
from macros.problems import Level, Remark

_OWN_FILES = ("index.html", "_sidebar.md", "_navbar.md", "_coverpage.md", "_404.md")
_NOT_IN_ANCHORS = re.compile(r"""[\u2000-\u206F\u2E00-\u2E7F\\'!"#$%&()*+,./:;<=>?@\[\]^`{|}~]""")


class Docsify(Dialect):
    """A folder that Docsify shows in the browser."""

    name, title = "docsify", "Docsify"
    signs: ClassVar[Mapping[str, re.Pattern[str]]] = {
        "links with ?id=": re.compile(r"\]\((?!\w+:)[^()\s]*\?id="),
        "tips": re.compile(r"(?m)^[!?]> "),
        "its options": re.compile(r"""\{docsify-ignore| ['"]:(?:include|ignore|size=)"""),
    }
    classes: ClassVar[Mapping[str, str]] = {"details": "rb-box"}

    def marker(self) -> str | None:
        if "docsify" in self._settings:
            return "an index.html that loads Docsify"
        return "_sidebar.md" if (self.docs / "_sidebar.md").is_file() else None

    def is_own(self, path: str) -> bool:
        return posixpath.basename(path) in _OWN_FILES

    def surprises(self, paths: Collection[str]) -> Iterator[tuple[str, Remark]]:
        says = "A cover is left out. Put any words of it that you want in README.md."
        yield from ((e, Remark(1, says, Level.NOTE)) for e in paths if e.endswith("_coverpage.md"))

    def syntax(self) -> Iterator[Syntax]:
        yield from super().syntax()
        yield from (tips, options, includes, icons)

    def filled_in(self, text: str, reading: Reading, book: Surroundings) -> str:
        return with_excerpts(text, reading, book, self.parser) if ":include" in text else text

    def plain_link(self, link: str) -> str:
        route = re.sub(r"^(?:\.?/(?:index\.html)?)?#/", "/", link)
        return super().plain_link(re.sub(r"\?(?:[^#]*&)?id=([^&#]*).*", r"#\1", route))

    def links_from_top(self) -> bool:
        return not re.search(r"(?m)^[^/\n]*relativePath['\"]?\s*:\s*true", self._settings)

    def anchor(self, heading: str) -> str:
        letters = re.sub(r"[\s-]+", "-", _NOT_IN_ANCHORS.sub("", heading.strip().lower()))
        return f"_{letters}" if letters[:1].isdigit() else letters

    @cached_property
    def _settings(self) -> str:
        page = self.docs / "index.html"
        return page.read_text("utf-8", "replace") if page.is_file() else ""
