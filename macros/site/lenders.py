"""Ships the book's sheets in one file, for the pages whose rolls borrow a character's values."""

from __future__ import annotations

import json
from collections.abc import Iterator

from macros.html.tree import parse
from macros.pipeline import Book
from macros.runtime.pack import Packed, stamped


def lenders(book: Book) -> Packed:
    """That file, and its path for the manifest, which is empty if the book has no sheet."""
    sheets = {each["save"] + each["preset"]: each for each in _sheets(book)}
    data = json.dumps([sheets[key] for key in sorted(sheets)], ensure_ascii=False).encode()
    path = stamped("sheets.json", data) if sheets else ""
    return Packed({path: data} if path else {}, {"sheets": path})


def _sheets(book: Book) -> Iterator[dict[str, str]]:
    """Each as its own tool has it."""
    marks = (mark for page in book.pages.values() if page.values for mark in page.later)
    for mark in marks:
        (tool,) = parse(book.complete(f'<rb-tool data-later="{mark}"></rb-tool>')).elements
        if tool.attrs.get("data-tool") == "sheet":
            yield {n: tool.attrs.get(f"data-{n}") or "" for n in ("save", "formerly", "preset")}
