"""Has each page print its title once."""

from macros.html.tree import Element, made
from macros.manuscript.note import Note
from rules_engine.views.markup import tag


def entitle(root: Element, note: Note) -> None:
    """Start a note's tree with its title, unless it has one."""
    first = next(iter(root.elements), None)
    if not (first and first.tag == "h1"):
        root.fill([made(tag("h1", note.title)), *root.children])
