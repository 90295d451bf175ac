"""The book's sheets, in one file for the pages whose rolls borrow a character's values."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator

from macros.book import Book
from macros.pages.tree import parse
from macros.runtime.pack import ASSETS, Packed


def lenders(book: Book) -> Packed:
    """That file, and its path for the manifest, which is empty if the book has no sheet."""
    sheets = {each["save"] + each["preset"]: each for each in _sheets(book)}
    data = json.dumps([sheets[key] for key in sorted(sheets)], ensure_ascii=False).encode()
    path = f"{ASSETS}/sheets.{hashlib.sha256(data).hexdigest()[:12]}.json" if sheets else ""
    return Packed({path: data} if path else {}, {"sheets": path})


def _sheets(book: Book) -> Iterator[dict[str, str]]:
    """Each as its own tool has it, less the tables, which only rolling up needs."""
    marks = (mark for page in book.pages.values() if page.values for mark in page.later)
    for mark in marks:
        (tool,) = parse(book.complete(f'<rb-tool data-later="{mark}"></rb-tool>')).elements
        if tool.attrs.get("data-tool") == "sheet":
            preset = json.loads(tool.attrs["data-preset"] or "") | {"tables": {}}
            names = {name: tool.attrs.get(f"data-{name}") or "" for name in ("save", "formerly")}
            yield names | {"preset": json.dumps(preset, separators=(",", ":"), ensure_ascii=False)}
