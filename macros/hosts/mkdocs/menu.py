"""Gives MkDocs the menu of a book that was written for another tool, and keeps it short."""

from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.nav import Link, Navigation
from mkdocs.structure.pages import Page

from macros.book.settings import Settings
from macros.shape.entry import Entry
from macros.shape.nav import features_for, rest_label
from macros.shape.shape import Shape


def write_nav(files: Files, config: MkDocsConfig, shape: Shape, settings: Settings) -> None:
    """Set the book's `nav`, and the features of the theme that it needs."""
    if config.nav or not settings.has_menu:
        config.nav = shape.nav(config.nav, is_whole=True)
    if not settings.has_menu:
        config.theme["features"] = features_for(config.theme.get("features") or ())
    for path, note in shape.pages.items():
        file = files.src_uris[path]
        # MkDocs would list each page that is not in the menu, as if it had been forgotten.
        if not (settings.has_menu and shape.file_at(path)):
            file.inclusion = InclusionLevel.NOT_IN_NAV
        if note in shape.sections and not settings.has_menu:
            # A theme knows a section's page by this name. Its address stays that of its own.
            file.dest_uri, file.name = file.dest_uri, "index"


class ShortMenu:
    """A menu without its long lists. Their pages keep their sections, and their place in print."""

    def __init__(self, nav: Navigation, root: Entry) -> None:
        self._shown: dict[int, list[Any]] = {}
        self._lengthened: list[Any] = []
        self._shorten(nav.items, root.children)

    def open_at(self, page: Page) -> None:
        """Show the page that is being drawn, whose headings a phone finds only in the menu."""
        for section in self._lengthened:
            section.children = self._shown[id(section)]
        self._lengthened = []
        for item in (page, *page.ancestors):
            shown = self._shown.get(id(item.parent))
            if item.parent and shown and not any(each is item for each in shown):
                item.parent.children = [*shown, item]
                self._lengthened.append(item.parent)

    def _shorten(self, items: list[Any], entries: list[Entry]) -> None:
        # Another plugin may have changed the menu.
        for item, entry in zip(items, entries, strict=True) if len(items) == len(entries) else ():
            if len(item.children or ()) == len(entry.children) + 1:
                own, *others = item.children
                self._shorten(others, entry.children)
                kept = set(entry.in_menu())
                shown = (e for e, its in zip(others, entry.children, strict=True) if its in kept)
                rest = [Link(rest_label(), own.file.url)] * (len(kept) < len(others))
                item.children = self._shown[id(item)] = [own, *shown, *rest]
