"""Arranges a book's pages as a menu: by its sidebars, their front matter, or else their folders."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from macros.manuscript.links import Linker
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.manuscript.outline import bare
from macros.shape.entry import Entry
from macros.shape.names import (
    has_place,
    in_order,
    is_front_page,
    numbered_folders,
    readable,
    stem_of,
)
from macros.shape.parents import parents_of, rank_of
from macros.shape.redirects import refuse
from macros.shape.sidebars import Sidebar
from macros.shape.titles import text_in
from rules_engine.errors import quoted
from rules_engine.language import tr

# The kinds of entry in one list, in their order. Those of a sidebar come before them all.
_HOME, _RANKED, _NAMED, _ABOUT, _OMITTED = range(5)
_ABOUT_THE_BOOK = re.compile(r"licen[cs]e|legal|copying|contributing|changelog|codeofconduct")
_DEEPEST = 30


class Menu:
    """A book's entries, as a tree.

    Attributes:
        root: What the top level is under.
        sections: The entry of each folder that has one, even if the menu passes over it.
    """

    def __init__(self, entries: Mapping[Note, Entry], home: Note, manuscript: Manuscript) -> None:
        self.root = Entry(manuscript.settings.title)
        self.sections = {f: entries[note] for f, note in _folder_notes(entries, home).items()}
        self._entries, self._home, self._manuscript = entries, home, manuscript
        self._numbered = numbered_folders(note.file for note in entries)
        for note, entry in entries.items():
            self._describe(entry, note)
        for folder, entry in self.sections.items():
            entry.folder = folder

    def arrange(self, sidebars: Sequence[Note], linker: Linker) -> None:
        """Give every entry its place."""
        is_written = self._place_by_sidebars(sidebars, linker)
        self._place_home()
        if is_written:
            self._place_omitted()
        else:
            self._place_by_parents()
            self._place_by_folders()
        for entry in (self.root, *self.root.descendants()):
            entry.children.sort(key=lambda each: each.order)
        self._leave_out_excluded()
        self._tell_namesakes_apart()
        self._unbury(self.root)
        self._lift_lone_section()
        self._make_room_at_top()

    def _describe(self, entry: Entry, note: Note) -> None:
        name = stem_of(note.file)
        if is_front_page(note.file):
            name = posixpath.basename(posixpath.dirname(note.file)) or name
        rank = rank_of(note, is_vault=self._manuscript.dialect.finds_by_name)
        entry.is_ordered = bool(rank) or has_place(name) or note is self._home
        if rank:
            entry.order = (_RANKED, rank, in_order(entry.label))
        elif note is self._home:
            entry.order = (_HOME,)
        else:
            is_about = "/" not in note.file and _ABOUT_THE_BOOK.fullmatch(bare(name))
            entry.order = (_ABOUT if is_about else _NAMED, in_order(name))
            entry.label = (
                readable(name.lower()) if is_about and not note.meta.get("title") else entry.label
            )

    def _section(self, folder: str) -> Entry:
        """The entry that a folder's pages go under."""
        if not folder:
            return self.root
        above, name = posixpath.split(folder)
        if folder not in self.sections:
            label = readable(name, is_numbered=above in self._numbered)
            order = (_NAMED, in_order(name))
            self.sections[folder] = Entry(label, None, "", folder, order, has_place(name))
        if not (entry := self.sections[folder]).parent:
            self._put(entry, self._section(above))
        return entry

    def _put(self, entry: Entry, parent: Entry) -> None:
        """Put an entry under another, unless that would make it its own ancestor."""
        above = list(parent.lineage())
        (self.root if entry in above or len(above) > _DEEPEST else parent).add(entry)

    def _unplaced(self) -> list[tuple[Note, Entry]]:
        return [(note, entry) for note, entry in self._entries.items() if not entry.parent]

    def _place_by_sidebars(self, sidebars: Sequence[Note], linker: Linker) -> bool:
        """Put each in its folder's section, and say whether one is the menu of the whole book."""
        by_file = {note.file: entry for note, entry in self._entries.items()}
        files = (note.file for note in self._entries if note is not self._home)
        shared, is_written = posixpath.commonpath([*map(posixpath.dirname, files)] or [""]), False
        for sidebar in sidebars:
            folder = posixpath.dirname(sidebar.file)
            is_top = not folder or f"{shared}/".startswith(f"{folder}/")
            section = self.root if is_top else self._section(folder)
            for entry in Sidebar(sidebar, self._manuscript, linker, by_file).entries():
                section.add(entry)
                is_written |= is_top
        return is_written

    def _place_home(self) -> None:
        if not (home := self._entries[self._home]).parent:
            # A sidebar's entries have no order but their own, and it comes before them.
            if any(not each.order for each in self.root.children):
                home.order = ()
            self.root.fill([home, *self.root.children])

    def _place_omitted(self) -> None:
        # Translators: The part of a menu for the pages that its author has not listed.
        rest = Entry(tr("More pages"), order=(_OMITTED,))
        for _, entry in self._unplaced():
            rest.add(entry)
        if rest.children:
            self.root.add(rest)

    def _place_by_parents(self) -> None:
        """Where pages name their parents, one with a title and no parent is at the top."""
        parents = parents_of(self._entries)
        is_their_way = any(
            note.meta.get("has_children") or "nav_order" in note.meta for note in parents.values()
        )
        private = {text_in(note, "title") for note in self._manuscript.private}
        for note, entry in self._unplaced():
            name = text_in(note, "parent")
            if note in parents or (is_their_way and text_in(note, "title") and not name):
                entry.order = entry.order if entry.is_ordered else (_NAMED, in_order(entry.label))
                self._put(entry, self._entries[parents[note]] if name else self.root)
            elif is_their_way and name and name not in private:
                refuse(note, "parent", f"no page has the title {quoted(name)}", self._manuscript)

    def _place_by_folders(self) -> None:
        for note, entry in self._unplaced():
            self._section(entry.folder or posixpath.dirname(note.file))
            if not entry.parent:
                self._put(entry, self._section(posixpath.dirname(note.file)))

    def _leave_out_excluded(self) -> None:
        hidden = {e for note, e in self._entries.items() if note.meta.get("nav_exclude") is True}
        for entry in reversed([self.root, *self.root.descendants()]):
            kept = (each for each in entry.children if each not in hidden)
            entry.children = [each for each in kept if each.page or each.url or each.children]

    def _tell_namesakes_apart(self) -> None:
        """Label pages by their files, where several in one list have the same heading."""
        for section in (self.root, *self.root.descendants()):
            times = Counter(each.label for each in section.children)
            for entry in section.children:
                if times[entry.label] > 1 and entry.order and (page := entry.page):
                    name = posixpath.basename(entry.folder) or stem_of(page.file)
                    entry.label = readable(name)

    def _unbury(self, section: Entry) -> None:
        """Pass over each folder that holds nothing but one section."""
        for at, entry in enumerate(section.children):
            self._unbury(entry)
            if entry.folder and not entry.page and len(entry.children) == 1:
                inner = entry.children[0]
                if inner.children or inner.folder:
                    section.children[at], inner.parent = inner, section

    def _lift_lone_section(self) -> None:
        """Open out the one section that is really the whole book."""
        sections = [each for each in self.root.children if each.children]
        if len(sections) != 1 or not (lone := sections[0]).order or lone.order[0] == _OMITTED:
            return
        first = lone.children[0].page
        is_split = bool(lone.page and first and first.file == lone.page.file)
        is_deep = "/" in lone.folder or sum(bool(each.children) for each in lone.children) > 1
        is_most = len(list(lone.descendants())) > len(self.root.children)
        if is_most and (is_split or (is_deep and not lone.page)):
            is_home = lone is self._entries[self._home]
            is_kept = bool(lone.page and (is_home or lone.page.text.strip()))
            at, own = self.root.children.index(lone), [Entry(lone.label, lone.page)] * is_kept
            before, after = self.root.children[:at], self.root.children[at + 1 :]
            self.root.fill([*before, *own, *lone.children, *after])

    def _make_room_at_top(self) -> None:
        shown = {*self.root.in_menu(), self._entries[self._home]}
        if rest := [each for each in self.root.children if each not in shown]:
            (holder := Entry(tr("All pages"))).fill(rest)
            self.root.fill([*(each for each in self.root.children if each in shown), holder])


def _folder_notes(notes: Collection[Note], home: Note) -> dict[str, Note]:
    """The page of each folder: its index, or else a note of its name inside it or beside it."""
    folders = {note.file[:at] for note in notes for at, c in enumerate(note.file) if c == "/"}
    by_place = {folder.casefold(): folder for folder in folders}
    claims = []
    for note in notes:
        folder, name = posixpath.dirname(note.file), stem_of(note.file)
        if beside := by_place.get(posixpath.join(folder, name).casefold()):
            claims.append((3, beside, note))
        elif folder and is_front_page(note.file):
            claims.append((name.lower() != "index", folder, note))
        elif folder and bare(name) == bare(posixpath.basename(folder)):
            claims.append((2, folder, note))
    claims.sort(key=lambda claim: -claim[0])
    return {f: note for _, f, note in claims if note is not home and "redirect_to" not in note.meta}
