"""Reads a book as mdBook does."""

import re
from collections.abc import Mapping
from typing import ClassVar

from macros.markdown.dialects.dialect import Dialect


class MdBook(Dialect):
    """A book's folder, or the folder of pages within it."""

    name, title = "mdbook", "mdBook"
    signs: ClassVar[Mapping[str, re.Pattern[str]]] = {
        "its {{#commands}}": re.compile(r"\{\{ *#(?:include|title|playground|rustdoc_include) "),
    }

    def marker(self) -> str | None:
        folders = (self.docs, self.docs.absolute().parent)
        return "book.toml" if any((each / "book.toml").is_file() for each in folders) else None
