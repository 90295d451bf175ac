"""Draws the list, for the foot of a page, of the pages that link to it."""

from collections.abc import Sequence

from macros.book.addresses import resolved
from macros.book.index import Index, Listed
from macros.book.namesakes import places_of_namesakes
from macros.book.page import BookPage
from macros.shape.names import in_order
from rules_engine.language import speaking, tr, tr_n
from rules_engine.views.markup import Html, tag

MOST_UNFOLDED = 8
MOST_LISTED = 200


class BacklinkLists:
    """The lists of one book, once all its pages are indexed."""

    def __init__(self, index: Index) -> None:
        self._sources = index.backlinks.sources()
        self._titles = {path: _title(page, index) for path, page in index.listed.items()}
        self._places = places_of_namesakes(self._titles)
        pages = sorted(index.listed.values(), key=lambda page: [*map(in_order, self._names(page))])
        self._ranked = {resolved("", page.url): (rank, page) for rank, page in enumerate(pages)}

    def of(self, page: BookPage) -> str:
        """A page's list, or nothing if no page links to it."""
        addresses = self._sources.get(resolved("", page.url), ())
        ranked = sorted(self._ranked[each] for each in addresses if each in self._ranked)
        with speaking(page.language):
            return self._drawn([source for _, source in ranked], page) if ranked else ""

    def _drawn(self, sources: Sequence[Listed], page: BookPage) -> Html:
        items = [self._item(each, page) for each in sources[:MOST_LISTED]]
        if rest := len(sources) - len(items):
            items.append(tag("li", tr("and {n} more", n=rest)))
        # Translators: Above a list of the pages that link to this one.
        name = tr("Pages that link here")
        if len(sources) <= MOST_UNFOLDED:
            content = [tag("p", name), tag("ul", items)]
        else:
            says = tr_n("{n} page links here", "{n} pages link here", len(sources))
            content = [tag("details", tag("summary", says), tag("ul", items))]
        return tag("nav.rb-backlinks", content, aria_label=name)

    def _item(self, source: Listed, page: BookPage) -> Html:
        title, place = self._names(source)
        words = tag("span", title, " ", tag("small", f"({place})")) if place else title
        return tag("li", tag("a", words, href=page.root + source.url.removeprefix("./")))

    def _names(self, page: Listed) -> tuple[str, str]:
        return self._titles[page.path], self._places.get(page.path, "")


def _title(page: Listed, index: Index) -> str:
    """A title that was read from a heading's Markdown may still have its marks."""
    finished = None if page.meta.get("title") else index.previews.get(page.path)
    return (finished and finished.title) or page.title
