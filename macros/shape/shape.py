"""Decides which pages a manuscript becomes, where each is, and in what order."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from macros.book.addresses import listed_in, resolved
from macros.book.index import Index
from macros.manuscript.links import Linker, Target
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.manuscript.outline import bare
from macros.shape.entry import Entry
from macros.shape.menu import Menu
from macros.shape.names import is_front_page, numbered_folders, stem_of
from macros.shape.nav import followed, nav_of
from macros.shape.parts import split, to_split
from macros.shape.paths import HOME, Paths
from macros.shape.redirects import former_places, permalink_of, redirects_of, refuse
from macros.shape.sidebars import sidebars_of
from macros.shape.titles import text_in, title_of
from rules_engine.language import tr

_LABELS = ("nav_title", "sidebar_label", "linkTitle")


class Shape:
    """The site that a manuscript becomes.

    Attributes:
        pages: Each page by its path. The parts of a file that is split are in their order.
        parts: Those, by the file.
        places: Files by other paths that links may have for them, such as a former address.
        moved: The new address of each that no page has any more.
        away: The link of each page that only sends its readers to another site, by its file.
        sections: The entry of each page that lists others.
        root: What the top level of the menu is under.
    """

    def __init__(self, manuscript: Manuscript, index: Index) -> None:
        self._manuscript, self._index = manuscript, index
        self._paths = Paths(manuscript.notes, flat=manuscript.settings.flat)
        self._pages: list[Note] = []
        self.parts: dict[str, list[Note]] = {}
        sidebars, numbered = sidebars_of(manuscript), numbered_folders(manuscript.notes)
        for note in manuscript.notes.values():
            note.title = title_of(note, manuscript, numbered)
        notes = {file: note for file, note in manuscript.notes.items() if note not in sidebars}

        former = {e: note.file for note in notes.values() for e in former_places(note, manuscript)}
        within, self.away = redirects_of(notes, manuscript, Linker(manuscript, {}, former, index))
        home = self._give_paths([note for file, note in notes.items() if file not in within])
        self.places = former | {file: str(target.file) for file, target in within.items()}
        self.places |= {"": home.file, "index": home.file}

        entries = self._entries_for(home, [note for note in self._pages if note is not home])
        # An author's own menu has each file as it would be with no section round it.
        self._alone = {n.file: replace(e, children=e.children[:]) for n, e in entries.items()}
        menu = Menu(entries, home, manuscript)
        menu.arrange(sidebars, Linker(manuscript, {}, self.places, index))
        self.root = menu.root
        self._give_sections_pages([*menu.sections.values(), *entries.values()], entries[home])

        fronts = {f"{folder}/": e.page.file for folder, e in menu.sections.items() if e.page}
        self.places = {f"{folder}index": file for folder, file in fronts.items()} | self.places
        self.pages = {note.path: note for note in self._pages}
        self.moved = dict(self._moves(notes, fronts | former, within))

    def nav(self, own: Any, *, is_whole: bool) -> Any:
        """A host's `nav`, given the author's. Unless it `is_whole`, long lists are left out."""
        if own:
            return followed(own, lambda file: self._alone.get(self.places.get(file, file)))
        return nav_of(self.root.children, is_whole=is_whole)

    def file_at(self, path: str) -> str:
        """The file that starts on a page. A later part has none, and nor has a page of ours."""
        note = self.pages[path]
        first = self.parts.get(note.file, [self._manuscript.notes.get(note.file)])[0]
        return note.file if note is first else ""

    def _give_paths(self, notes: list[Note]) -> Note:
        """Put each note at its address, and say which is the home page."""
        paths, manuscript = self._paths, self._manuscript
        wanted = {note: permalink_of(note, manuscript) for note in notes}
        if not any(paths.address(path) == paths.address(HOME) for path in wanted.values()):
            wanted |= dict.fromkeys(_fit_for_home(notes, manuscript)[:1], HOME)
        staying = {
            note for note in notes if paths.address(wanted[note]) == paths.address(note.file)
        }
        for note in sorted(staying, key=lambda each: (stem_of(each.file) != "index", each.file)):
            note.path = paths.take(note.file)
        for note in (each for each in notes if each not in staying):
            if paths.has(paths.address(wanted[note])):
                refuse(note, "permalink", "another page has that address", manuscript)
                wanted[note] = note.file
            note.path = paths.take(wanted[note])
        self._pages += notes
        homes = (note for note in notes if paths.address(note.path) == paths.address(HOME))
        return next(homes, None) or self._new_page(paths.take(HOME), manuscript.settings.title)

    def _entries_for(self, home: Note, others: list[Note]) -> dict[Note, Entry]:
        """An entry for each note, with its parts under it."""
        entries = {home: Entry(text_in(home, *_LABELS, "title") or tr("Home"), home)}
        entries |= {note: Entry(text_in(note, *_LABELS) or note.title, note) for note in others}
        staying = [note for note in entries if note.file not in self.away]
        for note in to_split(staying, self._manuscript, listed_in(self._index.published)):
            if len(parts := split(note, entries[note], self._manuscript, self._paths)) > 1:
                self.parts[note.file] = parts
        for note, entry in entries.items():
            if (link := self.away.get(note.file, "")).lower().startswith("http"):
                entry.page, entry.url = None, link
        for note in entries.keys() - staying:
            note.text, note.meta = "", {**note.meta, "pdf": False}
        self._pages = [each for note in entries for each in self.parts.get(note.file, [note])]
        return entries

    def _give_sections_pages(self, others: Iterable[Entry], home: Entry) -> None:
        """Give a page to each section that has none, whether or not the menu shows it."""
        settings, self.sections = self._manuscript.settings, dict[Note, Entry]()
        # Where an address is a folder, `rules/index.md` has that of `rules.md`.
        is_renamed = settings.needs_indexes and not (settings.flat or settings.has_menu)
        tops = (self.root, *others)
        entries = dict.fromkeys(e for top in tops for e in (top, *top.descendants()) if e.children)
        # A folder has the first claim to its own address.
        for entry in sorted(entries.keys() - {self.root}, key=lambda e: (not e.folder, e.label)):
            if entry.url:
                entry.fill([Entry(entry.label, url=entry.url), *entry.children])
            entry.page = entry.page or self._new_page(self._path_for(entry), entry.label)
            self.sections[entry.page] = entry
            if is_renamed and not is_front_page(entry.page.path):
                entry.page.path = f"{posixpath.splitext(entry.page.path)[0]}/{HOME}"
        if home.page:
            self.sections.setdefault(home.page, self.root)

    def _path_for(self, section: Entry) -> str:
        pages = (each.page.path for each in section.descendants() if each.page)
        folder = section.folder or posixpath.commonpath([*map(posixpath.dirname, pages)] or [""])
        if folder and self._paths.is_free(f"{folder}/{HOME}"):
            return self._paths.claim(f"{folder}/{HOME}")
        return self._paths.claim_for(section.label, "")

    def _new_page(self, path: str, title: str) -> Note:
        self._pages.append(page := Note(path, {}, "", title=title))
        return page

    def _moves(
        self, files: Iterable[str], former: Mapping[str, str], within: Mapping[str, Target]
    ) -> Iterator[tuple[str, str]]:
        """Each address that some files had or have named, with where it now leads."""
        paths, firsts = self._paths, {page.file: page for page in reversed(self._pages)}
        olds = {resolved("", quote(place)): file for place, file in former.items()}
        olds |= {paths.address(file): file for file in files}
        if self._manuscript.dialect.keeps_anchors:
            # Its own tool's addresses may end in .html, even if ours do not.
            folders = [(old, file) for old, file in olds.items() if not is_front_page(file)]
            olds |= {f"{old[:-1]}.html": file for old, file in folders if re.search(r"\w/$", old)}
        for old, file in (each for each in olds.items() if not paths.has(each[0])):
            _, to, anchor = within.get(file) or Target("", file)
            if anchor:
                outline = self._manuscript.outline(self._manuscript.notes[str(to)])
                anchor = f"#{outline.find(anchor) or anchor}"
            yield old, paths.address(firsts[str(to)].path) + anchor


def _fit_for_home(notes: list[Note], manuscript: Manuscript) -> list[Note]:
    """The notes that serve as a home page: a book's only one, or one that is named as such."""
    names = ("index", "readme", "home", bare(manuscript.settings.title))
    top = [note for note in notes if "/" not in note.file and bare(stem_of(note.file)) in names]
    fit = sorted(top, key=lambda note: names.index(bare(stem_of(note.file))))
    return notes if len(notes) == 1 else fit
