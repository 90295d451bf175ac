"""Gives a page's links the addresses that MkDocs would.

A book needs them while it finishes a page. Zensical works them out only afterwards, and then takes
every link, ours and raw HTML's too, to start from the page's source file.
"""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from urllib.parse import quote, unquote
from xml.etree import ElementTree

from markdown.treeprocessors import Treeprocessor
from markdown.util import AMP_SUBSTITUTE

from macros.book.addresses import ELSEWHERE, IN_SRCSET, shortest_way
from macros.book.page import BookPage
from macros.html.tree import parse

_PATH = re.compile(r"([^?#]*)(.*)", re.DOTALL)


class Links:
    """The links that a book's authors wrote in Markdown.

    Attributes:
        urls: The address of each page and file, by its path in the docs folder.
    """

    def __init__(self, *, resolves_absolute: bool) -> None:
        self.urls: dict[str, str] = {}
        self._resolves_absolute = resolves_absolute
        self._doubtful: dict[str, dict[str, str]] = {}

    def address(self, link: str, page: BookPage) -> str:
        """Where a link to a source file leads from a page. Any other stays as it is."""
        path, rest = _split(link)
        is_left = path.startswith("/") and not self._resolves_absolute
        if is_left or ELSEWHERE.match(link) or AMP_SUBSTITUTE in link:
            return link
        doubtful = self._doubtful.setdefault(page.path, {})
        source = posixpath.normpath(posixpath.join(page.folder, unquote(path))).lstrip("/")
        if path and source not in self.urls:
            is_file = posixpath.splitext(path)[1] or path.startswith("/")
            doubtful[link] = "not_found" if is_file else "unrecognized_links"
            return link
        if path:
            link = shortest_way(self.urls[source], posixpath.dirname(page.url)) + rest
        if "#" in rest.rstrip("#") and (not path or source.endswith(".md")):
            doubtful[link] = "anchors"
        return link

    def doubtful(self) -> Iterator[tuple[str, str, str]]:
        """Each link that may lead nowhere, with its page's path and its kind of `validation`."""
        for path, links in self._doubtful.items():
            for link, kind in links.items():
                yield path, link, kind


class Resolver(Treeprocessor):
    """Changes each link and image that is written in Markdown."""

    _KEYS: Mapping[str, str] = {"a": "href", "img": "src"}

    def __init__(self, change: Callable[[str], str]) -> None:
        self.change = change

    def run(self, root: ElementTree.Element) -> None:
        for element in root.iter():
            if (key := self._KEYS.get(element.tag)) and (link := element.get(key)):
                element.set(key, self.change(link))


def from_source(markup: str, page: BookPage) -> str:
    """Make a finished page's links start from its source file, for Zensical to turn back."""
    folder = posixpath.dirname(page.url)
    source = posixpath.dirname(page.path)
    if unquote(folder) == source:
        return markup

    def moved(link: str) -> str:
        path, rest = _split(link)
        if path[:1] in ("", "/") or ELSEWHERE.match(link):
            return link
        # Under `depth` folders, a link that leaves the site is not cut short at its top.
        depth = "_/" * path.count("..")
        target = posixpath.normpath(posixpath.join(f"/{depth}{folder}", path)).lstrip("/")
        slash = "/" * path.endswith("/")
        return shortest_way(target + slash, depth + quote(source)) + rest

    root = parse(markup)
    for element in root.descendants():
        attrs = element.attrs
        changed = {name: moved(link) for name, link in attrs.items() if name in ("href", "src")}
        if "srcset" in attrs:
            changed["srcset"] = IN_SRCSET.sub(lambda at: at[1] + moved(at[2]), attrs["srcset"])
        if attrs | changed != attrs:
            element.rewrite(attrs | changed)
    return str(root)


def _split(link: str) -> tuple[str, str]:
    found = _PATH.match(link)
    assert found
    return found[1], found[2]
