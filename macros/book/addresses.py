"""Keeps published addresses alive: each must still exist, or have a redirect that does."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from urllib.parse import unquote

from macros.book.published import Published
from macros.html.tree import HEADINGS, Element
from macros.problems import Place, Problem

ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|//")
# Each address in a `srcset`, after what parts it from the one before.
IN_SRCSET = re.compile(r"(^\s*|,\s*)(\S*[^\s,])")
_SHARED = HEADINGS | {"rb-tool"}


class Addresses:
    """The pages and anchors of a book, written as `folder/page/#anchor`. The home page is `./`."""

    def __init__(self, redirects: Mapping[str, str]) -> None:
        self.redirects: dict[str, str] = {}
        self._written = {_tidy(old): _tidy(new) for old, new in redirects.items()}
        self._anchors_from: dict[str, list[str]] = defaultdict(list)
        self.public: set[str] = set()
        self._existing: set[str] = set()
        for old, new in self._written.items():
            self.redirect(old, new)

    def redirect(self, old: str, new: str) -> None:
        """Send the readers of one address to another, unless they are already sent somewhere."""
        if (old := _tidy(old)) not in self.redirects:
            self.redirects[old] = _tidy(new)
            if "#" in old:
                self._anchors_from[old.partition("#")[0]].append(old)

    def add(self, url: str, elements: Iterable[Element]) -> None:
        """Record a page and the anchors in it."""
        page = _tidy(url)
        self.public.add(page)
        self._existing.add(page)
        for element in elements:
            attrs = element.attrs
            if "name" in attrs:
                self._existing.add(f"{page}#{attrs['name']}")
            if "id" in attrs:
                self._existing.add(address := f"{page}#{attrs['id']}")
                is_shared = element.tag in _SHARED or "data-linkable" in attrs
                if (is_shared or element.has_class("rb-also")) and attrs["id"]:
                    self.public.add(address)

    def exists(self, address: str) -> bool:
        """Whether an address is in the book as it stands."""
        return _tidy(address) in self._existing

    def follow(self, address: str) -> str | None:
        """Where an address leads after any redirects, or None if it leads nowhere."""
        for _ in range(len(self.redirects) + 1):
            if address in self._existing:
                return address
            page, mark, anchor = address.partition("#")
            if address in self.redirects:
                address = self.redirects[address]
            elif page in self.redirects and page not in self._existing:
                new = self.redirects[page]
                address = new if "#" in new else f"{new}{mark}{anchor}"
            else:
                break
        return address if address in self._existing else None

    def problems(
        self,
        published: Published,
        in_config: Callable[[str], Place],
        is_excused: Callable[[str], bool],
    ) -> Iterator[Problem]:
        """Each published address that is lost, and each redirect that leads nowhere."""
        for old, new in self._written.items():
            if self.follow(old) is None:
                says = f"The redirect of {old} leads to {new}, which does not exist."
                yield Problem(*in_config(old), says)
        for line, written in published.addresses:
            address = _tidy(written)
            if not (self.follow(address) or address in self._written or is_excused(address)):
                advice = "Restore it, or give it a new address under `redirects` in mkdocs.yml."
                says = f"The published address {address} is gone. {advice}"
                yield Problem(published.file, line, says)

    def earlier(self, anchors: Iterable[str]) -> dict[str, set[str]]:
        """For each of some addresses in pages, all those that redirects say it has had."""
        into: dict[str, list[str]] = defaultdict(list)
        for old, new in self.redirects.items():
            if "#" in old:
                into[new].append(old)
            # A page's tools go with it, even if its readers are sent to a heading.
            elif old not in self._existing:
                into[new.partition("#")[0]].append(old)
        found: dict[str, set[str]] = {}
        for address in anchors:
            waiting, found[address] = [address], set()
            while waiting:
                page, _, anchor = (new := waiting.pop()).partition("#")
                # An anchor that is sent to a page counts only if that page has the same one.
                moved = (old if "#" in old else f"{old}#{anchor}" for old in into.get(page, ()))
                olds = {*into.get(new, ()), *(old for old in moved if old.endswith(f"#{anchor}"))}
                waiting += olds - found[address]
                found[address] |= olds
        return found

    def moved_anchors(self, url: str) -> dict[str, str]:
        """The anchors that have left a page, each with its new address from that page."""
        page = _tidy(url)
        return {
            old.partition("#")[2]: relative(new, page)
            for old in self._anchors_from.get(page, ())
            if (new := self.follow(old)) and new != old
        }

    def moved_pages(self) -> Iterator[tuple[str, str]]:
        """Each page that is gone, and where a reader of it should be sent."""
        pages = {old.partition("#")[0] for old in self.redirects} - self._existing
        for page in sorted(pages):
            target = self.follow(page)
            fallback = next(iter(self.moved_anchors(page).values()), None)
            if new := relative(target, page) if target else fallback:
                yield page, new


def listed_in(published: Published) -> set[str]:
    """The addresses that have been published."""
    return {_tidy(written) for _, written in published.addresses}


def relative(address: str, page: str) -> str:
    """An address as it is written from another page."""
    return "../" * page.removeprefix("./").count("/") + address


def shortest_way(url: str, folder: str) -> str:
    """The shortest link to a page or a file from a folder of the site."""
    path = posixpath.relpath(f"/{url}", f"/{folder}")
    return f"{path}/" if url.endswith("/") or not url else path


def is_relative(link: str) -> bool:
    """Whether a link starts from its page, and not from a host or the site's root."""
    return not (ELSEWHERE.match(link) or link.startswith("/"))


def resolved(link: str, page: str) -> str:
    """The address that a relative link in a page leads to."""
    path, mark, anchor = link.partition("#")
    path = path.partition("?")[0]
    if not path:
        return _tidy(f"{page}{mark}{anchor}")
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path))
    return _tidy(f"{target}{mark}{anchor}")


def _tidy(address: str) -> str:
    page, mark, anchor = unquote(address.strip()).partition("#")
    page = page.lstrip("/").removesuffix("index.html")
    if page and not page.endswith(("/", ".html")):
        page += "/"
    return f"{page or './'}{mark}{anchor}"
