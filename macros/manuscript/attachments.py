"""Keeps track of which of a book's other files its published pages use."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from macros.book.addresses import ELSEWHERE, IN_SRCSET
from macros.html.tree import Element, parse

# The attributes that say where an element leads, or what it shows.
ADDRESSES = ("href", "src", "data")
_IN_STYLES = re.compile(r"""(?:url\(\s*|@import\s+(?=["']))["']?([^"'()]+)""")
# A site's host reads these, and no page links to them.
_FOR_HOSTS = ("CNAME", "robots.txt", "favicon.ico", "_redirects", "_headers")


class Attachments:
    """The files that are not pages. One is published only if something published uses it."""

    def __init__(self, docs: Path, paths: Iterable[str]) -> None:
        self._docs, self.paths = docs, set(paths)
        self.unused = self.paths.difference(_FOR_HOSTS)

    def use(self, link: str, folder: str = "") -> None:
        """Publish the file that a link in a folder of the site leads to, and all that it uses."""
        waiting = [(link, folder)]
        while waiting:
            link, folder = waiting.pop()
            path = posixpath.join("/", folder, unquote(re.split("[?#]", link.strip())[0]))
            path = posixpath.normpath(path).lstrip("/")
            if path in self.unused and not ELSEWHERE.match(link):
                self.unused.remove(path)
                waiting += ((each, posixpath.dirname(path)) for each in self._links_in(path))

    def use_in(self, url: str, root: Element) -> None:
        """Publish what a finished page uses."""
        for link in _links(root) if self.paths else ():
            self.use(link, posixpath.dirname(unquote(url)))

    def _links_in(self, path: str) -> Iterable[str]:
        if not path.lower().endswith((".css", ".html", ".htm")):
            return ()
        text = (self._docs / path).read_text("utf-8", "replace")
        return _IN_STYLES.findall(text) if path.lower().endswith(".css") else _links(parse(text))


def _links(root: Element) -> Iterator[str]:
    for each in root.descendants():
        yield from (each.attrs[name] for name in (*ADDRESSES, "poster") if name in each.attrs)
        yield from (link for _, link in IN_SRCSET.findall(each.attrs.get("srcset", "")))
        yield from _IN_STYLES.findall(
            str(each) if each.tag == "style" else each.attrs.get("style", "")
        )
