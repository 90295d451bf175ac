"""Finds, for each page, the other pages whose own text links to it or embeds it."""

from collections import defaultdict
from collections.abc import Iterator

from macros.book.addresses import Addresses, is_relative, resolved
from macros.html.tree import Element

# The tags and classes of what we add to a page. Its author wrote none of the links in these.
_ADDED = frozenset({"nav", "rb-tool", "rb-term", "rb-away"})


class Backlinks:
    """The links between the pages of a book."""

    def __init__(self, addresses: Addresses) -> None:
        self._addresses = addresses
        self._targets: dict[str, set[str]] = {}

    def add(self, url: str, text: Element) -> None:
        """Take note of the links in a page's text."""
        self._targets[url] = {resolved(link, url) for link in _links(text) if is_relative(link)}

    def sources(self) -> dict[str, set[str]]:
        """The addresses of the pages that link to each page, once every page is added."""
        urls = {resolved("", url): url for url in self._targets}
        found: dict[str, set[str]] = defaultdict(set)
        for source, targets in self._targets.items():
            for target in targets:
                url = urls.get(self._page_of(target))
                if url is not None and url != source:
                    found[url].add(source)
        return found

    def _page_of(self, address: str) -> str:
        """Where a link lands after any redirects, even if its anchor is not there."""
        follow = self._addresses.follow
        return (follow(address) or follow(address.partition("#")[0]) or "").partition("#")[0]


def _links(parent: Element) -> Iterator[str]:
    """Of all that an embed holds, only the link to its source counts."""
    for each in parent.elements:
        if not _ADDED.isdisjoint([each.tag, *each.attrs.get("class", "").split()]):
            continue
        if each.has_class("rb-embed"):
            sources = (link for link in each.elements if link.has_class("rb-embed-source"))
            yield from (link.attrs["href"] for link in sources)
        elif each.tag == "a" and "href" in each.attrs:
            yield each.attrs["href"]
        else:
            yield from _links(each)
