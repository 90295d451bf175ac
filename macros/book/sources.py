"""Finds what a sheet's `from` and `link` name: a data file, a part of a page, or a folder."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote, unquote, urljoin

from macros.book.addresses import ELSEWHERE, resolved
from macros.book.index import Index, Listed
from macros.book.left_out import is_markdown
from macros.book.page import BookPage
from macros.data.files import DATA_FILE, DataFiles, title_of
from macros.markdown.wiki_names import WIKI_LINK, parts_of
from macros.recognise.listings.choosing import Take, listed_at
from macros.recognise.listings.files import in_file
from macros.recognise.listings.folders import Page, in_folder
from macros.recognise.listings.listing import Listing, Offer
from macros.recognise.listings.prose import listed_lines
from macros.recognise.listings.sections import Section
from macros.recognise.listings.tables import tables_in
from rules_engine import RulesError, quoted, require, unknown

_MARKDOWN_LINK = re.compile(r"\[[^\]]*\]\( *<?([^>]+?)>? *\)")
_FRONT_PAGES = ("index", "readme", "_index")


class Sources:
    """What the file at `path` can name, once every page is read. `page` is one that shows it.

    Only finished pages are read, so nothing private can be found.
    """

    def __init__(self, index: Index, data: DataFiles, page: BookPage, path: str) -> None:
        self._index, self._data, self._page, self._path = index, data, page, path
        self._folder = posixpath.dirname(path)

    def listing(self, written: str, take: Take = "") -> Listing:
        """The entries of a source."""
        name = _target(written)
        if self._is_a_file(name):
            return in_file(self._data.read(self._folder, name))
        if name == written and (pages := self._pages_in(name)):
            return self._of_pages(pages, name)
        if name.endswith("/"):
            folders = {posixpath.dirname(each.file) for each in self._index.listed.values()}
            raise unknown("folder of pages", name, (f"{self._way_to(e)}/" for e in folders if e))
        url, _, anchor = self._address(name).partition("#")
        listing = listed_at(self._text(url, name), unquote(anchor), take, written)
        return listing.having(self._well_linked(each, listing) for each in listing.entries)

    def tables_at(self, link: str) -> list[Listing]:
        """The tables of the page or the section that an entry's link leads to."""
        section = self._section_at(link)
        return [each.listing() for each in tables_in(section)] if section else []

    def lines_at(self, link: str, heading: str) -> list[str]:
        """What is listed under a heading there."""
        section = self._section_at(link)
        part = section and section.called(heading)
        return listed_lines(part) if part else []

    def _section_at(self, link: str) -> Section | None:
        url, _, anchor = link.removeprefix("./").partition("#")
        page = self._index.texts.get(url)
        return page.called(unquote(anchor)) if page and anchor else page

    def link(self, written: str) -> str:
        """A link as it is written from the top of the site. One to a private page is dropped."""
        if ELSEWHERE.match(name := _target(written)):
            require(name.startswith(("http://", "https://")), "A link is to a page or to https://.")
            return name
        if self._index.left_out.is_linked(name, replace(self._page, file=self._path, url="")):
            return ""
        url, _, anchor = self._address(name).partition("#")
        page = self._text(url, name)
        if not anchor or self._index.addresses.follow(resolved(f"#{anchor}", url)):
            return f"{url}#{anchor}".removesuffix("#") or "./"
        if section := page.called(unquote(anchor)):
            return section.link
        if self._index.left_out.covers(f"{url}#{unquote(anchor)}"):
            return page.link
        anchors = filter(None, (each.anchor for each in page.sections))
        raise unknown(f"heading in {name.partition('#')[0]}", unquote(anchor), anchors)

    def _is_a_file(self, name: str) -> bool:
        is_there = (self._data.docs / self._folder / name).is_file()
        return bool(DATA_FILE.search(name)) or (is_there and not is_markdown(name))

    def _from_the_top(self, name: str) -> str:
        return posixpath.normpath(posixpath.join("/", self._folder, unquote(name))).lstrip("/")

    def _way_to(self, path: str) -> str:
        return posixpath.relpath(f"/{path}", f"/{self._folder}")

    def _address(self, name: str) -> str:
        """The address from the top of the site of what a link names. Its anchor is unchecked."""
        file, mark, anchor = name.partition("#")
        require(file, f"In a sheet, {quoted(name)} needs its page, as in rules.md{name}.")
        pages, page = self._index.listed, self._page
        if page.find and (href := page.find(quote(unquote(name), safe="/#^"), self._path)):
            return urljoin(f"/{page.url}", href).removeprefix("/")
        if not page.find and (found := pages.get(self._from_the_top(file))):
            return f"{found.url.removeprefix('./')}{mark}{anchor}"
        raise unknown(
            "published page", file, (self._way_to(e.file) for e in pages.values() if e.file)
        )

    def _text(self, url: str, name: str) -> Section:
        if not (page := self._index.texts.get(url)):
            raise RulesError(f"{quoted(name)} is no page of the book.")
        return page

    def _well_linked(self, entry: Offer, whole: Listing) -> Offer:
        """An entry whose own link leads nowhere has its table's. Its page reports the fault."""
        link = entry.link
        is_sound = ELSEWHERE.match(link) or self._index.addresses.follow(resolved(link, ""))
        return entry if is_sound else replace(entry, link=whole.link)

    def _pages_in(self, name: str) -> list[Listed]:
        """The pages of a folder, but for its front pages and the one that shows the sheet."""
        start = f"{self._from_the_top(name)}/".lstrip("/")
        fronts = (*_FRONT_PAGES, posixpath.basename(start.rstrip("/")).lower())
        return [
            each
            for each in sorted(self._index.listed.values(), key=lambda each: each.file.casefold())
            if each.file.startswith(start)
            and each.file not in ("", self._page.file or self._page.path)
            and posixpath.splitext(posixpath.basename(each.file))[0].lower() not in fronts
        ]

    def _of_pages(self, pages: Sequence[Listed], folder: str) -> Listing:
        top, texts = self._from_the_top(folder), self._index.texts
        found = []
        for each in pages:
            if text := texts.get(each.url):
                # Another tool's pages have been given their titles. Markdown's may have markup.
                is_named = self._page.find or {"title", "name"} & each.meta.keys()
                name = each.title if is_named else text.title or each.title
                inner = posixpath.dirname(each.file[len(top) :].lstrip("/"))
                found.append(Page(text, name, each.meta, title_of(inner) if inner else ""))
        return in_folder(found, folder)


def _target(written: str) -> str:
    """What a source or a link names, even if it is written as a link in a page is."""
    if wiki := WIKI_LINK.fullmatch(written := written.strip()):
        return parts_of(wiki["inside"])[0]
    return found[1] if (found := _MARKDOWN_LINK.fullmatch(written)) else written
