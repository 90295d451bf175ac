"""Gives each page the Open Graph tags from which a chat draws its preview of a link."""

import re
from collections.abc import Iterable

from macros.html.tree import Element, parse
from macros.recognise.opening import Preview
from rules_engine.views.markup import escape

_HEAD_END = re.compile(r"</head>|<body\b", re.IGNORECASE)


def with_open_graph(page: str, preview: Preview, book: str) -> str:
    """Give a whole page each tag that no plugin or template has written."""
    if not (end := _HEAD_END.search(page)):
        return page
    markup = page[: end.start()]
    # Most heads have nothing that is needed here, and are not worth parsing.
    head = parse(markup).descendants() if "og:" in markup or not preview.title else []
    metas = [each.attrs for each in head if each.tag == "meta"]
    written = {meta.get(key, "").lower() for meta in metas for key in ("property", "name")}
    # There is no `og:url`: a chat would follow it, and lose the anchor or roll in a link.
    tags = {
        "type": "website",
        "site_name": book,
        "title": preview.title or _window_title(head, book),
        "description": preview.description,
    }
    ours = "".join(
        f'<meta property="og:{name}" content="{escape(text)}">'
        for name, text in tags.items()
        if text and f"og:{name}" not in written
    )
    return markup + ours + page[end.start() :]


def _window_title(head: Iterable[Element], book: str) -> str:
    """The name that the theme found for a page with no title of its own."""
    title = next((each.text for each in head if each.tag == "title"), "")
    return title.removesuffix(f" - {book}") or book
