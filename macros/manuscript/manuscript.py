"""The notes and the attachments of a folder that was written for another tool."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from macros.book.left_out import LeftOut
from macros.book.settings import Settings
from macros.html.tree import Element, mend, parse
from macros.manuscript.attachments import Attachments
from macros.manuscript.note import Note, read_note
from macros.manuscript.outline import Outline, add_anchors, give_ids
from macros.markdown.dialects.dialect import Dialect, Surroundings
from macros.markdown.dialects.tokens import Reading, Remark
from macros.markdown.front_matter import Mark
from macros.markdown.positions import Source
from macros.problems import Problem


class Manuscript:
    """A folder as its own tool sees it, without what is private.

    Attributes:
        notes: Each file of Markdown, by its path.
        own_notes: Each that is the tool's own, such as its menu.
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
        book = Surroundings({note.file: note.meta for note in written}, self._included, macros)
        self.notes = {note.file: self._filled_in(note, book) for note in written}

    def source(self, note: Note) -> Source:
        """Where each line of a note was written."""
        return Source(self._named(note.file), note.text, note.numbers)

    def tree(self, note: Note, text: str | None = None) -> tuple[Element, Outline, list[Remark]]:
        """A new tree of a note, or of the text that its macros have made of it."""
        is_as_written = text is None or text.strip() == note.text.strip()
        if not (is_as_written and (rendered := self._rendered.get(note))):
            reading = Reading(note.file, note.meta)
            rendered = (
                self.dialect.html(note.text if text is None else text, reading),
                reading.remarks,
            )
            self._rendered |= {note: rendered} if is_as_written else {}
        root = parse(rendered[0])
        # A stray tag would break the theme's page, and anyone can read a comment in its source.
        mend(root)
        _add_classes(root, self.dialect.classes)
        outline = give_ids(root, note.taken, self.dialect.anchor)
        if self.dialect.keeps_anchors:
            add_anchors(root, outline)
        self._outlines |= {note: outline} if text is None else {}
        return root, outline, rendered[1]

    def outline(self, note: Note) -> Outline:
        """A note's headings and anchors, before its macros have run."""
        return self._outlines.get(note) or self.tree(note)[1]

    def report(self, note: Note, remarks: Iterable[Remark]) -> None:
        """Tell the author of something at a line of a note's text."""
        source = self.source(note)
        self.problems += (Problem(*source.place(at), says, level) for at, says, level in remarks)

    def _read(self, path: str, text: str) -> Note:
        public = self._left_out.texts.get(path)
        note, remarks = read_note(path, text, list(public.lines) if public else ())
        self.problems += (Problem(self._named(path), *each) for each in remarks)
        written = {**self.dialect.settings_in(note.text), **note.meta}
        meta = self.dialect.front_matter(path, written)
        if meta.get("published") is False:
            self._left_out.withdraw(path, text, Mark(1, "published: false"))
        return replace(note, meta=meta)

    def _filled_in(self, note: Note, book: Surroundings) -> Note:
        text = self.dialect.filled_in(note.text, reading := Reading(note.file, note.meta), book)
        self.report(note, reading.remarks)
        if text == note.text:
            return note
        source = replace(self.source(note), given=(text := text.lstrip("\n")).split("\n"))
        numbers = [source.place(n + 1).line for n in range(len(source.lines))]
        return replace(note, text=text, numbers=numbers)

    def _included(self, path: str) -> str | None:
        """The public text of a file in the book's folder."""
        docs, home = self.settings.docs.resolve(), self.settings.home.resolve()
        try:
            file = (docs / path).resolve()
            if not (any(map(file.is_relative_to, (docs, home))) and file.is_file()):
                return None
            lines = file.read_text("utf-8-sig", "replace").split("\n")
        # The second is for a name that no file can have.
        except (OSError, ValueError):
            return None
        if file.is_relative_to(docs) and file.relative_to(docs).as_posix() in self._left_out.pages:
            return ""
        return "\n".join(self._left_out.included(file, lines))

    def _named(self, path: str) -> str:
        return self.settings.named(self.settings.docs / path)


def _add_classes(root: Element, classes: Mapping[str, str]) -> None:
    for each in root.descendants() if classes else ():
        own = each.classes
        ours = [classes.get(f"{each.tag}.{name}") or classes.get(f".{name}") for name in own]
        ours.append(classes.get(each.tag))
        if any(ours):
            each.rewrite(
                {**each.attrs, "class": " ".join(dict.fromkeys([*own, *filter(None, ours)]))}
            )
