"""Finds the `statblock` fences of a book's notes, and works out the creature that each shows."""

from collections.abc import Iterator
from functools import cached_property

from rapidfuzz import process

from macros.data.statblocks.bestiary import Bestiary, bases_of
from macros.data.statblocks.fields import Fields, from_front_matter, names_in, read_fence
from macros.html.tree import Element, raw_text
from macros.manuscript.links import Linker
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.markdown.wiki_names import words_for
from macros.problems import Level, Remark
from rules_engine import quoted

_KIND = "statblock"
# How like a name another must be, out of 100, to be worth a mention.
_ALIKE = 80


def fences_in(root: Element) -> list[Element]:
    """The code of each stat block in a tree."""
    return [e for e in root.descendants() if e.tag == "code" and e.has_class(f"language-{_KIND}")]


class Creatures:
    """Those of one book. A private note has none."""

    def __init__(self, manuscript: Manuscript, linker: Linker) -> None:
        self._manuscript, self._linker = manuscript, linker

    def shown_by(self, fence: Element, note: Note) -> tuple[Fields, list[Remark]]:
        """The whole creature. An empty fence shows the front matter of its own note."""
        fields, faults = read_fence(raw_text(fence))
        fields = self._with_note(fields or from_front_matter(note.meta), note)
        # Most books never need the bestiary, which takes a reading of every note.
        whole, unknown = (self._all if bases_of(fields) else Bestiary([])).whole(fields)
        faults += map(self._no_such, unknown)
        # A creature that is unknown still gives its name.
        return {"name": next(reversed(unknown), "")} | whole, faults

    def _with_note(self, fields: Fields, note: Note) -> Fields:
        """`note:` names one whose front matter has the rest, unless it is just some words."""
        for name in names_in(fields.get("note", "")):
            target = self._linker.target(name, note.file, is_name=True)
            if self._linker.is_private(target):
                return fields | {"note": ""}
            if other := self._manuscript.notes.get(target.file or ""):
                return from_front_matter(other.meta) | fields | {"note": ""}
        return fields

    @cached_property
    def _all(self) -> Bestiary:
        """The notes that ask to be in the plugin's bestiary come before any other fence."""
        notes = self._manuscript.notes.values()
        ranked = sorted(notes, key=lambda note: not note.meta.get(_KIND))
        return Bestiary(creature for note in ranked for creature in self._written_in(note))

    def _written_in(self, note: Note) -> Iterator[Fields]:
        if note.meta.get(_KIND) in (True, "true"):
            yield from_front_matter(note.meta)
        if _KIND in note.text:
            for fence in fences_in(self._manuscript.tree(note).root):
                yield self._with_note(read_fence(raw_text(fence))[0], note)

    def _no_such(self, name: str) -> Remark:
        for note in self._manuscript.private:
            if name.casefold() in (
                str(note.meta.get("name")).casefold(),
                words_for(note.file).casefold(),
            ):
                return Remark(
                    0, f"Left out the lines of {quoted(name)}, which is private.", Level.NOTE
                )
        near = process.extractOne(name, self._all.names, processor=str.lower, score_cutoff=_ALIKE)
        hint = f" The nearest is {quoted(near[0])}." if near and near[0] != name else ""
        says = f"No note has a creature called {quoted(name)}, so none of its lines are shown."
        return Remark(0, f"{says} Those that are kept in the plugin itself cannot be read.{hint}")
