"""The notes and the attachments of a folder that was written for another tool."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from macros.book.left_out import LeftOut
from macros.book.settings import Settings
from macros.html.tree import Element, mend, parse
from macros.manuscript.attachments import Attachments
from macros.manuscript.included import included_text
from macros.manuscript.note import Note, read_note
from macros.manuscript.outline import Outline, add_anchors, give_ids
from macros.markdown.dialects.dialect import Dialect, Surroundings
from macros.markdown.dialects.tokens import Reading
from macros.markdown.positions import Source
from macros.problems import Problem, Remark

_SAME_FOLDER = (
    "On this disk its folder is the same as the site's “assets”, so an uploaded site would lack "
    "its files. Rename the folder, or have GitHub build the site."
)


class Tree(NamedTuple):
    """A note once it is parsed. Its links are still as they were written."""

    root: Element
    outline: Outline
    remarks: list[Remark]


class Manuscript:
    """A folder as its own tool sees it, without what is private.

    Attributes:
        notes: Each file of Markdown, by its path.
        own_notes: Each that is the tool's own, such as its menu.
        own_files: The paths of those, and of the tool's other files.
        private: Each that is left out. Only its names are kept.
    """

    def __init__(
        self,
        dialect: Dialect,
        texts: Mapping[str, str],
        others: Collection[str],
        settings: Settings,
        left_out: LeftOut,
        macros: Collection[str] = (),
    ) -> None:
        self.dialect, self.settings, self._left_out = dialect, settings, left_out
        self.problems: list[Problem] = []
        self.attachments = Attachments(settings.docs, (f for f in others if not dialect.is_own(f)))
        self.own_files = {path for path in (*texts, *others) if dialect.is_own(path)}
        self._rendered: dict[Note, tuple[str, list[Remark]]] = {}
        self._outlines: dict[Note, Outline] = {}
        written = [self._read(path, texts[path]) for path in texts if path not in self.own_files]
        self.own_notes = [read_note(p, texts[p])[0] for p in texts if p in self.own_files]
        written = [note for note in written if note.file not in left_out.pages]
        self.private = [
            replace(read_note(path, text)[0], text="") for path, text in left_out.pages.items()
        ]
        read = partial(included_text, settings=settings, left_out=left_out)
        book = Surroundings({note.file: note.meta for note in written}, read, macros)
        self.notes = {note.file: self._filled_in(note, book) for note in written}
        self.problems += (Problem(settings.page_named(at), *each) for at, each in self._surprises())

    def source(self, note: Note) -> Source:
        """Where each line of a note was written."""
        return Source(self.settings.page_named(note.file), note.text, note.numbers)

    def tree(self, note: Note, text: str | None = None) -> Tree:
        """A new tree of a note, or of the text that its macros have made of it."""
        markup, remarks = self._html(note, note.text if text is None else text)
        root = parse(markup)
        # A stray tag would break the theme's page, and anyone can read a comment in its source.
        mend(root)
        _add_classes(root, self.dialect.classes)
        outline = give_ids(root, note.taken, self.dialect.anchor)
        if self.dialect.keeps_anchors:
            add_anchors(root, outline)
        if text is None:
            self._outlines[note] = outline
        return Tree(root, outline, remarks)

    def outline(self, note: Note) -> Outline:
        """A note's headings and anchors, before its macros have run."""
        return self._outlines.get(note) or self.tree(note).outline

    def report(self, note: Note, remarks: Iterable[Remark]) -> None:
        """Tell the author of something at a line of a note's text."""
        source = self.source(note)
        self.problems += (Problem(*source.place(at), says, level) for at, says, level in remarks)

    def _surprises(self) -> Iterator[tuple[str, Remark]]:
        """What an author should know of whole files."""
        yield from self.dialect.surprises([*self.notes, *sorted(self.own_files)])
        if self.private and not self.notes:
            yield self.private[0].file, Remark(1, "Every page is private, so the site is empty.")
        tops = {path.partition("/")[0]: path for path in (*self.attachments.paths, *self.notes)}
        # A folder is found under a name that it does not have only on a disk that ignores case.
        if "assets" not in tops and (self.settings.docs / "assets").exists():
            for path in (path for top, path in tops.items() if top.lower() == "assets"):
                yield path, Remark(1, _SAME_FOLDER)

    def _html(self, note: Note, text: str) -> tuple[str, list[Remark]]:
        """A note that its macros have not changed is parsed only once."""
        is_as_written = text.strip() == note.text.strip()
        if is_as_written and note in self._rendered:
            return self._rendered[note]
        reading = Reading(note.file, note.meta)
        rendered = self.dialect.html(text, reading), reading.remarks
        if is_as_written:
            self._rendered[note] = rendered
        return rendered

    def _read(self, path: str, text: str) -> Note:
        public = self._left_out.texts.get(path)
        note, remarks = read_note(path, text, list(public.lines) if public else ())
        self.problems += (Problem(self.settings.page_named(path), *each) for each in remarks)
        written = {**self.dialect.settings_in(note.text), **note.meta}
        meta = self.dialect.front_matter(path, written)
        if because := self.dialect.withholds(path, meta):
            self._left_out.withdraw(path, text, because)
        return replace(note, meta=meta)

    def _filled_in(self, note: Note, book: Surroundings) -> Note:
        text = self.dialect.filled_in(note.text, reading := Reading(note.file, note.meta), book)
        self.report(note, reading.remarks)
        if text == note.text:
            return note
        text = text.lstrip("\n")
        source = replace(self.source(note), given=text.split("\n"))
        numbers = [source.place(n + 1).line for n in range(len(source.lines))]
        return replace(note, text=text, numbers=numbers)


def _add_classes(root: Element, classes: Mapping[str, str]) -> None:
    """Give each element our classes for those of its tool's theme."""
    for each in root.descendants() if classes else ():
        own = each.classes
        found = [classes.get(f"{each.tag}.{name}") or classes.get(f".{name}") for name in own]
        if ours := [name for name in (*found, classes.get(each.tag)) if name]:
            each.rewrite({**each.attrs, "class": " ".join(dict.fromkeys(own + ours))})
