"""Gives each page the Open Graph tags from which a chat draws its preview of a link."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from macros.html.tree import HEADINGS, Element, parse
from macros.recognise.opening import opening_of, words_of
from rules_engine.views.markup import escape

_HEAD_END = re.compile(r"</head>|<body\b", re.IGNORECASE)


class Preview(NamedTuple):
    """What a page says of itself, as plain text. Either part may be empty."""

    title: str
    description: str

    @classmethod
    def of(cls, root: Element, elements: Iterable[Element], meta: Mapping[str, Any]) -> Preview:
        """Read a page's front matter, and its tree for whatever that leaves out."""
        title, description = (
            " ".join(str(meta.get(key) or "").split()) for key in ("title", "description")
        )
        return cls(title or _heading(elements), description or opening_of(root))

    def added_to(self, page: str, book: str) -> str:
        """Give a whole page each tag that no plugin or template has written."""
        if not (end := _HEAD_END.search(page)):
            return page
        head = parse(page[: end.start()]).descendants()
        metas = [each.attrs for each in head if each.tag == "meta"]
        written = {meta.get(key, "").lower() for meta in metas for key in ("property", "name")}
        # There is no `og:url`: a chat would follow it, and lose the anchor or roll in a link.
        tags = {
            "type": "website",
            "site_name": book,
            "title": self.title or _window_title(head, book),
            "description": self.description,
        }
        ours = "".join(
            f'<meta property="og:{name}" content="{escape(text)}">'
            for name, text in tags.items()
            if text and f"og:{name}" not in written
        )
        return page[: end.start()] + ours + page[end.start() :]


def _heading(elements: Iterable[Element]) -> str:
    first = next((each for each in elements if each.tag in HEADINGS), None)
    return words_of(first) if first and first.tag == "h1" else ""


def _window_title(head: Iterable[Element], book: str) -> str:
    """The name that the theme found for a page with no title of its own."""
    title = next((each.text for each in head if each.tag == "title"), "")
    return title.removesuffix(f" - {book}") or book
