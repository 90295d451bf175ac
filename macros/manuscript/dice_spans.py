"""Reads the `dice:` spans of a book's notes, which may draw from the tables of other notes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from macros.book.page import BookPage
from macros.html.tree import HEADINGS, Element, made
from macros.manuscript.link_writer import place_of
from macros.manuscript.links import Linker, Target
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.markdown.dialects.marks import BLOCK_IDS, LINE
from macros.markdown.positions import Locator
from macros.markdown.wiki_names import words_for
from macros.problems import Level
from macros.recognise.dice_roller.formula import read_formula
from macros.recognise.dice_roller.marks import mark, mark_headers, spans_in, values_of
from macros.recognise.dice_roller.spans import Link, Span, span_in
from macros.recognise.tables.table_links import TableLink
from macros.recognise.tables.unnumbered import mark_drawn
from rules_engine import RulesError, quoted, require
from rules_engine.views.markup import escape, tag
from rules_engine.words import sentence

_DRAWN_FROM = ("table", "ul", "ol")
_CODE = re.compile(r"`(dice[^`\n]*\^[^`\n]*)`")

# A file, and the id that it gives a block, with its caret.
_Block = tuple[str | None, str]


class DiceSpans:
    """The spans of one book."""

    def __init__(self, manuscript: Manuscript, linker: Linker) -> None:
        self._manuscript, self._linker = manuscript, linker
        self._titles: dict[str, dict[str, str]] = {}

    def read(self, root: Element, note: Note, page: BookPage) -> None:
        """Replace each span in a tree of a note, and mark the blocks that any span draws from."""
        locator, faults = Locator(page.diagnostics.source, root), page.diagnostics
        for cell, says in mark_headers(root):
            faults.report(locator.place(cell), says, Level.WARNING)
        for code, span in list(spans_in(root)):
            at = place_of(code, page, locator)
            link = span.link
            if link and self._linker.is_private(target := self._target(link, note)):
                code.replace(escape(span.text or words_for(target.written)))
                faults.report(at, "Left out a roll on a private page.", Level.NOTE)
                continue
            says = self._link(code, span, link, note, page) if link else mark(code, span)
            if says:
                faults.report(at, says, Level.WARNING)
        for block, ids in _named_blocks(root) if self._columns else ():
            if drawn := [own for own in ids if (note.file, own) in self._columns]:
                columns = {name for own in drawn for name in self._columns[note.file, own]}
                mark_drawn(block, self._titles_in(note.file).get(drawn[0], ""), columns)

    @cached_property
    def _columns(self) -> dict[_Block, set[str]]:
        """The columns that are asked of each block. A stat block's spans are not yet parsed."""
        columns: dict[_Block, set[str]] = defaultdict(set)
        for note in self._manuscript.notes.values():
            for span in map(span_in, _CODE.findall(note.text)):
                if span and (link := span.link):
                    target = self._target(link, note)
                    columns[target.file, target.fragment.lower()].add(link.column)
        return dict(columns)

    def _target(self, link: Link, note: Note) -> Target:
        return self._linker.target(link.target, note.file, is_name=link.is_name)

    def _link(self, code: Element, span: Span, link: Link, note: Note, page: BookPage) -> str:
        """Put a link in a span's place. Gives what to tell its author if that does not roll."""
        target = self._target(link, note)
        href = self._linker.address(target, page)
        if href is None or target.file not in self._manuscript.notes:
            code.replace(escape(span.text or words_for(target.written)))
            return self._linker.nowhere(target, "roll on")
        title = self._titles_in(target.file).get(target.fragment.lower())
        try:
            require(title is not None, self._why_no_table(target))
            times = read_formula(link.times, values_of(code))
        except RulesError as error:
            words = span.text or words_for(target.written)
            code.replace(made(tag("a", words, href=href if title else href.partition("#")[0])))
            return f"The roll on {quoted(target.written)} is shown as a link. {error}"
        name = link.column if link.column not in ("", "xy") else title
        words = span.text or f"{times.words} × {name}".removeprefix("1 × ")
        attributes = TableLink(href, times.notation, link.column).attributes
        # An embedded note's faults are reported in its own page.
        line = None if page.is_excerpt else code.attrs.get(LINE)
        code.replace(made(tag("a", words, **attributes, **{LINE: line})))
        return ""

    def _why_no_table(self, target: Target) -> str:
        if not target.fragment.startswith("^"):
            return "Only a table or a list with a block id can be rolled on."
        return f"Its page has no table or list with the id {quoted(target.fragment)}."

    def _titles_in(self, file: str) -> dict[str, str]:
        """A name for each table and list of a file that has a block id, by that."""
        if file not in self._titles:
            root = self._manuscript.tree(self._manuscript.notes[file]).root
            self._titles[file] = dict(_titles(root, words_for(file)))
        return self._titles[file]


def _named_blocks(root: Element) -> Iterator[tuple[Element, list[str]]]:
    """Each table and list with its ids. Those of a list's last item or of a box count as its."""
    for each in root.descendants():
        if ids := [f"^{own}" for own in each.attrs.get(BLOCK_IDS, "").split()]:
            inside = [e for e in each.elements if e.tag in _DRAWN_FROM]
            if each.tag == "li" and each.parent and each.parent.elements[-1] is each:
                yield each.parent, ids
            elif each.tag in _DRAWN_FROM or len(inside) == 1:
                yield each if each.tag in _DRAWN_FROM else inside[0], ids


def _titles(root: Element, name: str) -> Iterator[tuple[str, str]]:
    """A block that is alone under its heading goes by that, and any other by its header or id."""
    named = list(_named_blocks(root))
    blocks, headings = {block for block, _ in named}, dict[Element, Element]()
    heading = root
    for each in root.descendants():
        if each.tag in HEADINGS:
            heading = each
        elif each in blocks:
            headings[each] = heading
    for block, ids in named:
        heading = headings[block]
        headers = [e.text for e in block.descendants() if e.tag == "th" and not span_in(e.text)]
        if [*headings.values()].count(heading) == 1:
            title = name if heading is root else heading.text
        else:
            title = headers[0] if len(headers) == 1 else ""
        for own in ids:
            # Obsidian makes up ids such as ^4d3324, which are no words.
            words = sentence(re.sub("[-_]", " ", own[1:]))
            is_words = re.fullmatch(r"[A-Za-z ]{3,}(?: ?\d\d?)?", words)
            yield own, title or (words if is_words else (headers or [name])[-1])
