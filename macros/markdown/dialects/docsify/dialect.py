"""Reads a site as Docsify does."""

import re
from collections.abc import Mapping
from typing import ClassVar

from macros.markdown.dialects.dialect import Dialect


class Docsify(Dialect):
    """A folder that Docsify shows in the browser."""

    name, title = "docsify", "Docsify"
    signs: ClassVar[Mapping[str, re.Pattern[str]]] = {
        "links with ?id=": re.compile(r"\]\((?!\w+:)[^()\s]*\?id="),
        "tips": re.compile(r"(?m)^[!?]> "),
        "its options": re.compile(r"""\{docsify-ignore| ['"]:(?:include|ignore|size=)"""),
    }

    def marker(self) -> str | None:
        page = self.docs / "index.html"
        if page.is_file() and b"docsify" in page.read_bytes():
            return "an index.html that loads Docsify"
        return "_sidebar.md" if (self.docs / "_sidebar.md").is_file() else None
