"""Reads the pages of a book that was written for another tool, each into a linked tree."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from macros.book.addresses import ELSEWHERE
from macros.book.diagnostics import Diagnostics
from macros.book.index import Index
from macros.book.page import BookPage
from macros.data.files import DataFiles
from macros.draw.statblock_fences import draw_fences
from macros.html.tree import Element
from macros.manuscript.creatures import Creatures
from macros.manuscript.dice_spans import DiceSpans
from macros.manuscript.embeds import Embeds, as_embeds
from macros.manuscript.links import Linker
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.markdown.dialects.marks import HEADINGS_LIST, LEFT_OUT, WORKING
from macros.problems import Problem
from macros.shape.additions import complete
from macros.shape.anchors import forward_anchors
from macros.shape.shape import Shape
from macros.shape.titles import entitle, hide_repeated_title, rank_headings
from rules_engine.language import tr
from rules_engine.views.markup import escape

# Fills in the macros of some lines of a page.
Expander = Callable[[BookPage, list[str]], list[str]]


class Edition:
    """A manuscript in the shape that it is published in."""

    def __init__(self, manuscript: Manuscript, index: Index, data: DataFiles) -> None:
        self.manuscript, self.shape, self._index = manuscript, Shape(manuscript, index), index
        self.linker = Linker(manuscript, self.shape.pages, self.shape.places, index)
        self._data, self._creatures = data, Creatures(manuscript, self.linker)
        self._spans = DiceSpans(manuscript, self.linker)
        for old, new in self.shape.moved.items():
            index.addresses.redirect(old, new)
        for path in self.shape.pages:
            index.left_out.publish(path)

    def read(self, page: BookPage, lines: list[str], expand: Expander) -> Element:
        """A page's tree, with its title, its links and all that it embeds."""

        def embedded(note: Note, holder: BookPage) -> tuple[Element, BookPage]:
            # Its faults are reported when its own page is read.
            faults = Diagnostics(self.manuscript.source(note), holder.diagnostics.in_own_code)
            own = replace(
                holder, path=note.path, file=note.file, meta=note.meta, diagnostics=faults
            )
            # Its macros' HTML goes in with the holder's. Its trackers are named as in its own page.
            shown = replace(own.excerpt_in(holder), output=replace(holder.output, trackers=set()))
            return self._tree(note, shown, expand(shown, note.text.split("\n"))), shown

        def find(link: str, start: str) -> str | None:
            if ELSEWHERE.match(link):
                return link
            return self.linker.address(self.linker.target(link, start), page)

        note, page.find = self.shape.pages[page.path], find
        root = self._tree(note, page, expand(page, lines))
        Embeds(self.manuscript, self.linker, page, embedded).fill(root, note)
        for each in root.descendants():
            if each.has_class(LEFT_OUT):
                each.fill([escape(tr("This part is shown only in Obsidian."))])
        rank_headings(root)
        complete(root, note, page, self.shape, self.linker)
        return root

    def finish(self, page: BookPage, root: Element) -> None:
        """Take what is only ours out of a page that has been drawn, and note the files it uses."""
        self.linker.unlink_missing(root, page)
        hide_repeated_title(root)
        if (parts := self.shape.parts.get(page.file)) and parts[0].path != page.path:
            forward_anchors(root, self._index.listed[parts[0].path].url, page.url, self._index)
        self.manuscript.attachments.use_in(page.url, root)
        for each in root.descendants():
            if WORKING in each.opening:
                each.rewrite({k: v for k, v in each.attrs.items() if not k.startswith(WORKING)})

    def problems(self) -> Iterator[Problem]:
        """The faults that are in no one page's diagnostics."""
        yield from self.manuscript.problems
        yield from self.linker.problems()

    def _list_all_headings(self, root: Element, note: Note) -> None:
        """Have the author's table of contents cover the whole of a file that is split."""
        for each in root.descendants() if note.file in self.shape.parts else ():
            if each.has_class(HEADINGS_LIST):
                whole = self.manuscript.tree(self.manuscript.notes[note.file])[0].descendants()
                each.fill(next((e for e in whole if e.has_class(HEADINGS_LIST)), each).children)

    def _tree(self, note: Note, page: BookPage, lines: list[str]) -> Element:
        root, _, remarks = self.manuscript.tree(note, "\n".join(lines))
        for line, says, level in remarks:
            page.diagnostics.report(line, says, level)

        def note_at(link: str) -> str:
            _, file, fragment = target = self.linker.target(link, note.file)
            is_note = file in self.manuscript.notes or self.linker.is_private(target)
            return f"/{file}#{fragment}" if is_note else ""

        self._list_all_headings(root, note)
        draw_fences(root, note, page, self._creatures, self.manuscript.dialect, self._data)
        as_embeds(root, note_at)
        self.linker.link(root, note, page)
        self._spans.read(root, note, page)
        entitle(root, note)
        return root
