"""Ships the book's sheets in one file, for the character's panel and the rolls that borrow."""

import json
from urllib.parse import quote

from macros.pipeline import Book
from macros.runtime.pack import Packed, stamped

_KEYS = "save", "preset", "formerly", "game", "tool", "title"


def lenders(book: Book) -> Packed:
    """That file, and its path for the manifest, which is empty if the book has no sheet."""
    book.draw_waiting()
    places: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    for each in book.index.trackers:
        if each.placed.sheet:
            title = json.loads(each.preset)["title"]
            sheet = each.save, each.preset, each.formerly, each.game, each.tool, title
            page = quote(each.placed.address.rpartition("#")[0])
            places.setdefault(sheet, []).append((page, each.placed.anchor))
    sheets = [
        {**dict(zip(_KEYS, each, strict=True)), "places": places[each]} for each in sorted(places)
    ]
    data = json.dumps(sheets, ensure_ascii=False).encode()
    path = stamped("sheets.json", data) if sheets else ""
    return Packed({path: data} if path else {}, {"sheets": path})
