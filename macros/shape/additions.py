"""Adds to a page what its place in the book calls for: its contents, or a word on its absence."""

from macros.book.addresses import ELSEWHERE
from macros.book.page import BookPage
from macros.html.tree import Element, made, sealed
from macros.manuscript.links import Linker
from macros.manuscript.note import Note
from macros.problems import Level
from macros.shape.contents import contents
from macros.shape.entry import Entry
from macros.shape.shape import Shape
from macros.shape.titles import has_only_a_title
from rules_engine.language import Wording, tr
from rules_engine.views.markup import tag, woven

_AWAY = Wording("This page is at {link}.")


def complete(root: Element, note: Note, page: BookPage, shape: Shape, linker: Linker) -> None:
    """End the tree of a page with whatever it needs. No page is left blank."""
    is_blank = has_only_a_title(root)
    if link := shape.away.get(note.file):
        own = "" if ELSEWHERE.match(link) else linker.address(linker.target(link, note.file), page)
        page.leads_to = own or link
        added = made(tag("p.rb-away", woven(_AWAY, link=tag("a", link, href=page.leads_to))))
    elif entries := _to_list(root, note, page, shape, linker, is_blank=is_blank):
        # Sealed, because its titles hold no dice or terms, and its links are nobody's mention.
        listed = contents(entries, lambda each: linker.way_to(each, page), is_titled=not is_blank)
        added = sealed(listed)
    elif is_blank:
        added = made(tag("p.rb-blank", tr("This page has no text yet."), data_search_exclude=True))
        says = "This page has no text. To leave it out, give it `publish: false`."
        page.diagnostics.report(1, says, Level.NOTE)
    else:
        return
    root.fill([*root.children, added])


def _to_list(
    root: Element, note: Note, page: BookPage, shape: Shape, linker: Linker, *, is_blank: bool
) -> list[Entry]:
    """The entries that a page should list. Its author may have listed them already."""
    if not (section := shape.sections.get(note)):
        return []
    entries = [each for each in section.children if each.page is not note]
    if section is shape.root:
        if len(entries) == 1 and entries[0].children:
            entries = entries[0].children
        files = [each.page.file for each in entries if each.page]
        # Beside the one file that is the whole book, a home page is seldom more than a licence.
        return entries if is_blank or len(set(files)) < len(files) else []
    if is_blank:
        return entries
    is_in_menu = len(section.in_menu()) == len(section.children)
    linked = {each.attrs.get("href", "").partition("#")[0] for each in root.descendants()}
    links = (linker.way_to(each.page, page) if each.page else each.url for each in entries)
    is_refused = note.meta.get("has_toc") is False and is_in_menu
    return [] if is_refused or linked.issuperset(links) else entries
