"""Reads the menu that an author has written in `_sidebar.md` or `SUMMARY.md`."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping

from macros.book.addresses import ELSEWHERE
from macros.html.tree import HEADINGS, Element, text_of
from macros.manuscript.links import Linker
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.markdown.dialects.marks import LINE, NOTE
from macros.problems import Remark
from macros.shape.entry import Entry
from macros.shape.titles import text_in, title_heading

_SUMMARY = "SUMMARY.md"
_LISTS = ("ul", "ol")
_OUTSIDE = re.compile(r"https?://|mailto:", re.IGNORECASE)


def sidebars_of(manuscript: Manuscript) -> list[Note]:
    """The notes that are menus and not pages, from the outermost."""

    def is_menu(note: Note) -> bool:
        name = posixpath.basename(note.file)
        if name != _SUMMARY:
            return name.lower() == "_sidebar.md"
        # It may just be a summary.
        root = manuscript.tree(note)[0]
        linked = [each.text for each in root.descendants() if each.tag == "a"]
        prose = text_of(each for each in root.elements if each.tag not in HEADINGS)
        return bool(linked) and 2 * len(" ".join(linked)) >= len(prose)

    notes = [*manuscript.notes.values(), *manuscript.own_notes]
    return sorted(filter(is_menu, notes), key=lambda note: (note.file.count("/"), note.file))


class Sidebar:
    """One such menu. Of the `entries` by their files, it takes those that no other has placed."""

    def __init__(
        self, note: Note, manuscript: Manuscript, linker: Linker, entries: Mapping[str, Entry]
    ) -> None:
        self._note, self._manuscript, self._linker = note, manuscript, linker
        self._entries, self._taken = entries, set[Entry]()

    def entries(self) -> list[Entry]:
        """Its top level. A heading starts a part, which runs to the next."""
        root, _, remarks = self._manuscript.tree(self._note)
        self._manuscript.report(self._note, remarks)
        blocks = root.elements
        is_summary = self._note.file.endswith(_SUMMARY)
        is_only_one = sum(each.tag == "h1" for each in blocks) == 1
        if (
            blocks
            and blocks[0].tag == "h1"
            and (is_summary or is_only_one)
            and not _links(blocks[0])
        ):
            del blocks[0]
        top = part = Entry("")
        for block in blocks:
            if block.tag in _LISTS:
                entries = list(self._listed(block))
            elif block.tag in HEADINGS or (block.tag == "p" and not _links(block)):
                top.add(part := self._entry(block) or Entry(""))
                continue
            else:
                # In a summary, a rule or a chapter outside the lists ends a part.
                part = top if is_summary and (block.tag == "hr" or _links(block)) else part
                entries = list(filter(None, map(self._entry, _links(block))))
            for entry in entries:
                part.add(entry)
        return list(_kept(top.children))

    def _listed(self, block: Element) -> Iterator[Entry]:
        for item in block.elements:
            entry = self._entry(item) or Entry("")
            for inner in _outermost_lists(item):
                for child in self._listed(inner):
                    entry.add(child)
            yield entry

    def _entry(self, item: Element) -> Entry | None:
        """What an item stands for. One whose page is private is not even named."""
        link = next(iter(_links(item)), None)
        if not link:
            return Entry(text_of(n for n in item.children if isinstance(n, str) or not _is_list(n)))
        written = link.attrs.get(NOTE) or link.attrs.get("href", "")
        if not written or ELSEWHERE.match(written):
            return Entry(link.text, url=written if _OUTSIDE.match(written) else "")
        target = self._linker.target(written, self._note.file, is_name=NOTE in link.attrs)
        if (
            (entry := self._entries.get(target.file or ""))
            and entry not in self._taken
            and not entry.parent
        ):
            self._taken.add(entry)
            entry.order, entry.is_ordered = (), True
            # A link to a heading has the words of that, and not of its page.
            if link.text and not target.fragment:
                self._rename(entry, link.text)
            return entry
        if self._linker.is_private(target):
            return None
        if target.file not in self._manuscript.notes:
            remark = Remark(int(link.attrs.get(LINE, 1)), self._linker.nowhere(target))
            self._manuscript.report(self._note, [remark])
        return Entry(link.text)

    def _rename(self, entry: Entry, label: str) -> None:
        """Label an entry. That also titles its page, if only a file's name did."""
        entry.label, page = label, entry.page
        if page and not text_in(page, "title"):
            has_own = title_heading(self._manuscript.tree(page)[0], page.title)
            page.title = page.title if has_own else label


def _kept(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Some entries, less those that lead nowhere. The children of a nameless one move up."""
    for entry in entries:
        entry.fill(list(_kept(entry.children)))
        if not entry.label:
            yield from entry.children
        elif entry.page or entry.url or entry.children:
            yield entry


def _is_list(element: Element) -> bool:
    return element.tag in _LISTS


def _links(element: Element) -> list[Element]:
    """Its own links, and not those of a list inside it."""
    return [each for each in (element, *element.descendants(_is_list)) if each.tag == "a"]


def _outermost_lists(item: Element) -> Iterator[Element]:
    for each in item.elements:
        yield from [each] if _is_list(each) else _outermost_lists(each)
