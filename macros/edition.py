"""Reads the pages of a book that was written for another tool, each into a linked tree."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from macros.book.addresses import ELSEWHERE
from macros.book.diagnostics import Diagnostics
from macros.book.index import Index
from macros.book.page import BookPage
from macros.data.files import DataFiles
from macros.draw.statblock_fences import draw_fences
from macros.html.tree import HEADINGS, Element, made
from macros.manuscript.creatures import Creatures
from macros.manuscript.dice_spans import DiceSpans
from macros.manuscript.embeds import Embeds, as_embeds
from macros.manuscript.link_writer import LinkWriter
from macros.manuscript.links import Linker
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.markdown.dialects.marks import HEADINGS_LIST, LEFT_OUT, WORKING
from macros.markdown.dialects.tokens import Reading
from macros.markdown.jinja import Expansion
from macros.problems import Problem
from macros.shape.additions import complete
from macros.shape.anchors import forward_anchors
from macros.shape.shape import Shape
from macros.shape.titles import entitle, hide_repeated_title, rank_headings
from rules_engine.language import tr
from rules_engine.views.markup import escape, tag

# Fills in the macros of some lines of a page.
Expander = Callable[[BookPage, list[str]], list[str]]


class Edition:
    """A manuscript in the shape that it is published in."""

    def __init__(self, manuscript: Manuscript, index: Index, data: DataFiles) -> None:
        self.manuscript, self.shape, self._index = manuscript, Shape(manuscript, index), index
        self.linker = Linker(manuscript, self.shape.pages, self.shape.places, index)
        self.links = LinkWriter(self.linker, manuscript.dialect)
        self._data, self._creatures = data, Creatures(manuscript, self.linker)
        self._spans = DiceSpans(manuscript, self.linker)
        for old, new in self.shape.moved.items():
            index.addresses.redirect(old, new)
        for path in self.shape.pages:
            index.left_out.publish(path)

    def earlier_parts(self, page: BookPage) -> list[Note]:
        """The pages that come before one in its file, if that is split."""
        parts = self.shape.parts.get(page.file, ())
        return list(takewhile(lambda each: each.path != page.path, parts))

    def in_dialect(self, expansion: Expansion, page: BookPage) -> Expansion:
        """A page's expansion, which knows how its own tool reads it."""
        dialect = self.manuscript.dialect
        return replace(
            expansion,
            shares_tags=expansion.shares_tags or dialect.has_braces,
            has_braces=dialect.has_braces,
            render=lambda probe: dialect.html(probe, Reading(page.file)),
        )

    def read(self, page: BookPage, lines: list[str], expand: Expander) -> Element:
        """A page's tree, with its title, its links and all that it embeds."""
        note, page.find = self.shape.pages[page.path], partial(self._address, page)
        if page.file in self.shape.parts:
            # No tool or table may take the id of a heading in another part.
            whole = self.manuscript.outline(self.manuscript.notes[page.file])
            page.ids |= {each.id for each in whole.headings}
        root = self._tree(note, page, expand(page, lines))
        Embeds(self.manuscript, self.linker, page, partial(self._embedded, expand)).fill(root, note)
        for each in root.descendants():
            if each.has_class(LEFT_OUT):
                each.fill([escape(tr("This part is shown only in Obsidian."))])
        rank_headings(root)
        complete(root, note, page, self.shape, self.linker)
        return root

    def finish(self, page: BookPage, root: Element) -> None:
        """Take what is only ours out of a page that has been drawn, and note the files it uses."""
        self.links.unlink_missing(root, page)
        hide_repeated_title(root)
        if (parts := self.shape.parts.get(page.file)) and parts[0].path != page.path:
            forward_anchors(root, self._index.listed[parts[0].path].url, page.url, self._index)
        self.manuscript.attachments.use_in(page.url, root)
        for each in root.descendants():
            if each.tag in HEADINGS and "id" in each.attrs and _is_in_a_list(each):
                # Material's search can fail on a section that starts in a list's item.
                each.fill([made(tag("span.rb-also", id=each.attrs["id"])), *each.children])
                each.rewrite({k: v for k, v in each.attrs.items() if k != "id"})
            if WORKING in each.opening:
                each.rewrite({k: v for k, v in each.attrs.items() if not k.startswith(WORKING)})

    def problems(self) -> Iterator[Problem]:
        """The faults that are in no one page's diagnostics."""
        yield from self.manuscript.problems
        yield from self.links.problems(self._index.addresses)

    def _tree(self, note: Note, page: BookPage, lines: list[str]) -> Element:
        root, _, remarks = self.manuscript.tree(note, "\n".join(lines))
        for line, says, level in remarks:
            page.diagnostics.report(line, says, level)
        if note.file in self.shape.parts:
            self._list_all_headings(root, self.manuscript.notes[note.file])
        draw_fences(root, note, page, self._creatures, self.manuscript.dialect, self._data)
        as_embeds(root, note, self.manuscript, self.linker)
        self.links.write(root, note, page)
        self._spans.read(root, note, page)
        entitle(root, note)
        return root

    def _embedded(self, expand: Expander, note: Note, holder: BookPage) -> tuple[Element, BookPage]:
        """A note's tree as it is shown in another page, and the excerpt that it is read as."""
        # Its faults are reported when its own page is read.
        faults = Diagnostics(self.manuscript.source(note), holder.diagnostics.in_own_code)
        own = replace(holder, path=note.path, file=note.file, meta=note.meta, diagnostics=faults)
        # Its macros' HTML goes in with the holder's. Its trackers are named as in its own page.
        shown = replace(own.excerpt_in(holder), output=replace(holder.output, trackers=set()))
        return self._tree(note, shown, expand(shown, note.text.split("\n"))), shown

    def _address(self, page: BookPage, link: str, start: str) -> str | None:
        """The way from a page to what a link in some file names."""
        if ELSEWHERE.match(link):
            return link
        return self.linker.address(self.linker.target(link, start), page)

    def _list_all_headings(self, part: Element, whole: Note) -> None:
        """Have the author's table of contents cover the whole of a file that is split."""
        for each in part.descendants():
            if each.has_class(HEADINGS_LIST):
                elements = self.manuscript.tree(whole).root.descendants()
                each.fill(next((e for e in elements if e.has_class(HEADINGS_LIST)), each).children)


def _is_in_a_list(element: Element) -> bool:
    return any(each.tag == "li" for each in element.ancestors())
