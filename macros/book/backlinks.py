"""Finds, for each page, the other pages whose own text links to it or embeds it."""

from collections import defaultdict
from collections.abc import Iterable

from macros.book.addresses import Addresses, is_relative, resolved
from macros.html.tree import Element

# The tags and classes of what we add to a page. Its author wrote none of the links in these.
_ADDED = frozenset({"nav", "rb-tool", "rb-term", "rb-away"})


class Backlinks:
    """The links between the pages of a book."""

    def __init__(self, addresses: Addresses) -> None:
        self._addresses = addresses
        self._targets: dict[str, set[str]] = {}

    def add(self, url: str, elements: Iterable[Element]) -> None:
        """Take note of the links among the elements of a page's text."""
        links = {each.attrs["href"] for each in elements if each.tag == "a" and _is_own(each)}
        targets = {resolved(link, url) for link in links if is_relative(link)}
        self._targets[resolved("", url)] = targets

    def sources(self) -> dict[str, set[str]]:
        """The pages that link to each page, by their addresses as `resolved` writes them."""
        found: dict[str, set[str]] = defaultdict(set)
        for source, targets in self._targets.items():
            for page in set(map(self._page_of, targets)) - {source, ""}:
                found[page].add(source)
        return found

    def _page_of(self, address: str) -> str:
        """Where a link lands after any redirects, even if its anchor is not there."""
        follow = self._addresses.follow
        return (follow(address) or follow(address.partition("#")[0]) or "").partition("#")[0]


def _is_own(link: Element) -> bool:
    """Whether a page's author made a link. Of an embed's, only that to its source counts."""
    places = (link, *link.ancestors())
    names = [name for each in places for name in (each.tag, *each.classes)]
    embeds = sum(each.has_class("rb-embed") for each in places)
    is_written = embeds == link.has_class("rb-embed-source") and _ADDED.isdisjoint(names)
    return is_written and "href" in link.attrs
