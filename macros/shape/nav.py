"""Writes a book's menu as the `nav` that a host reads, whose labels are HTML."""

import posixpath
from collections.abc import Callable, Collection, Iterable
from typing import Any

from macros.manuscript.note import for_theme
from macros.shape.entry import Entry
from rules_engine.language import tr

# With the first, a page has only its own part of the menu. With the second, a section is a link.
_NEEDED = ("navigation.prune", "navigation.indexes")
_USUAL = ("navigation.footer", "navigation.path")
# Marks a link to another site. Its last character keeps a phone from drawing an emoji.
_LEAVES = " ↗\ufe0e"


def nav_of(entries: Iterable[Entry], *, is_whole: bool) -> list[Any]:
    """Some entries, perhaps without those that a menu has no room for."""
    return [{_label(each): _value(each, is_whole=is_whole)} for each in entries]


def followed(nav: Any, entry_of: Callable[[str], Entry | None], label: str = "") -> Any:
    """An author's own `nav`, with each file at its page's path, and a split one as a section."""
    if isinstance(nav, dict):
        return {key: followed(value, entry_of, str(key)) for key, value in nav.items()}
    if isinstance(nav, list):
        return [followed(each, entry_of) for each in nav]
    entry = entry_of(posixpath.normpath(nav).lstrip("/")) if isinstance(nav, str) else None
    if not entry:
        return nav
    value = _value(entry, is_whole=True)
    return value if label or not (entry.children or entry.url) else {for_theme(entry.label): value}


def features_for(own: Collection[str]) -> list[str]:
    """The theme's features that such a menu needs, added to those that its author chose."""
    # The theme cannot expand what it has pruned.
    needed = _NEEDED[1:] if "navigation.expand" in own else _NEEDED
    usual = _USUAL if set(own) <= set(_NEEDED) else ()
    return list(dict.fromkeys([*own, *needed, *usual]))


def rest_label() -> str:
    """What a menu calls the link that stands for a list that it has no room for."""
    return for_theme(tr("All pages"))


def _label(entry: Entry) -> str:
    return for_theme(entry.label) + _LEAVES * (entry.page is None)


def _value(entry: Entry, *, is_whole: bool) -> Any:
    own = entry.page.path if entry.page else entry.url
    if not entry.children:
        return own
    children = entry.children if is_whole else entry.in_menu()
    rest = [{rest_label(): own}] * (len(children) < len(entry.children))
    return [{for_theme(entry.label): own}, *nav_of(children, is_whole=is_whole), *rest]
