"""Decides which pages a manuscript becomes, and in what order."""

import posixpath
from dataclasses import dataclass, field
from typing import Any

from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note


@dataclass
class Shape:
    """The site that a manuscript becomes.

    Attributes:
        pages: Each page by its path. The parts of a file that is split are in their order.
        menu: A `nav`, as `mkdocs.yml` would have it, or None to leave that to the host.
        places: Files by other paths that links may have for them, such as a former address.
    """

    pages: dict[str, Note]
    menu: list[Any] | None = None
    places: dict[str, str] = field(default_factory=dict)


def shape_of(manuscript: Manuscript) -> Shape:
    """Make a page of each note."""
    for note in manuscript.notes.values():
        note.title = str(note.meta.get("title") or posixpath.basename(note.file).rpartition(".")[0])
    return Shape(dict(manuscript.notes))
