"""Finishes what the browser printed: running heads, bookmarks and the file's own details."""

import io
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit, IndirectObject, NameObject

from macros.site.pdf.contents import Entry, Position
from macros.site.pdf.volumes import Volume

_CREATOR = "Rollbook"


def is_ours(path: Path) -> bool:
    """Whether a file is a PDF as Rollbook left it."""
    # pypdf raises errors of many kinds for a damaged file.
    with suppress(Exception):
        if not (data := path.read_bytes()).startswith(b"%PDF"):
            return False
        details: Mapping[str, object] = PdfReader(io.BytesIO(data), strict=True).metadata or {}
        # A viewer that saves notes either adds to the end of the file, or dates the change.
        is_edited = data.count(b"%%EOF") > 1 or details.get("/ModDate") != details.get(
            "/CreationDate"
        )
        return details.get("/Creator") == _CREATOR and not is_edited
    return False


def places_in(printed: PdfReader) -> dict[str, Position]:
    """Where each element that is linked to was printed, by its id."""
    height = float(printed.pages[0].mediabox.height)
    return {
        name.lstrip("/"): Position(
            printed.get_destination_page_number(to) or 0, 1 - float(to.top or 0) / height
        )
        for name, to in printed.named_destinations.items()
    }


def bind(
    volume: Volume,
    text: bytes,
    heads: bytes,
    entries: Iterable[Entry],
    places: Mapping[str, Position],
) -> PdfWriter:
    """Lay the pages of `heads` over the last pages of `text`, and bookmark the entries."""
    book = PdfWriter(clone_from=io.BytesIO(text))
    overlays = PdfReader(io.BytesIO(heads)).pages
    for page, overlay in zip(book.pages[-len(overlays) :], overlays, strict=True):
        page.merge_page(overlay)
        page.compress_content_streams()
    height = float(book.pages[0].mediabox.height)
    within: list[IndirectObject] = []
    for entry in entries:
        number, down = places[entry.id]
        del within[entry.depth :]
        within.append(
            book.add_outline_item(
                title=entry.title,
                page_number=number,
                parent=within[-1] if within else None,
                fit=Fit.xyz(top=(1 - down) * height),
                is_open=False,
            )
        )
    details = {
        "/Title": volume.title,
        "/Author": volume.cover.author,
        "/Subject": volume.cover.description,
        "/Creator": _CREATOR,
    }
    book.add_metadata({key: value for key, value in details.items() if value})
    if volume.direction == "rtl":
        book.create_viewer_preferences()[NameObject("/Direction")] = NameObject("/R2L")
    book.page_mode = "/UseOutlines"
    return book
