"""Reads the front matter that places a page in the menu, as Just the Docs and its like do."""

import math
import posixpath
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from macros.manuscript.note import Note
from macros.shape.names import in_order
from macros.shape.titles import text_in

_RANKS = ("nav_order", "sidebar_position", "order", "weight")


def rank_of(note: Note, *, is_vault: bool) -> tuple[Any, ...] | None:
    """A key for the place that a note asks for. Numbers come before words."""
    # In a vault, `weight` is what a sword weighs.
    for key in _RANKS[:-1] if is_vault else _RANKS:
        value = note.meta.get(key)
        if type(value) is int or (type(value) is float and math.isfinite(value)):
            return 0, value
    return (1, in_order(words)) if (words := text_in(note, "nav_order")) else None


def parents_of(notes: Collection[Note]) -> dict[Note, Note]:
    """The page that each names as its `parent`, by its title. Several may have that title."""
    titled = defaultdict(list)
    for note in notes:
        titled[note.title].append(note)
    return {
        note: max(rivals, key=lambda rival: _fit(rival, note))
        for note in notes
        if (name := text_in(note, "parent"))
        and (rivals := [each for each in titled.get(name, ()) if each is not note])
    }


def _fit(parent: Note, child: Note) -> tuple[bool, bool, int]:
    above = [
        parent.title,
        *(text_in(parent, key) for key in ("parent", "grand_parent", "ancestor")),
    ]
    ancestor = text_in(child, "ancestor")
    return (
        not ancestor or ancestor in above,
        text_in(child, "grand_parent") == text_in(parent, "parent"),
        len(posixpath.commonpath([parent.file.removesuffix(".md"), child.file])),
    )
