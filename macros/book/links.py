"""Finds the links of a page that lead nowhere."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from macros.book.addresses import Addresses, is_relative, resolved
from macros.book.page import BookPage
from macros.html.tree import Element
from macros.markdown.verbatim import Hidden
from macros.problems import Level, Problem
from rules_engine.errors import quoted


class Links(NamedTuple):
    """A page's relative links: those of its verdicts' steps, and the rest."""

    steps: set[str]
    others: set[str]


def links_in(elements: Iterable[Element]) -> Links:
    """Find the relative links among a page's elements."""
    links = [e for e in elements if e.tag == "a" and is_relative(e.attrs.get("href", "/"))]
    steps = {link.attrs["href"] for link in links if link.has_class("rb-rule")}
    return Links(steps, {link.attrs["href"] for link in links} - steps)


def broken_links(
    page: BookPage, links: Iterable[str], addresses: Addresses, files: Collection[str]
) -> Iterator[Problem]:
    """Each of a page's links that leads to no page, anchor or file of the site."""
    for link in links:
        address = resolved(link, page.url)
        if addresses.follow(address) or address.partition("#")[0].rstrip("/") in files:
            continue
        path, mark, anchor = link.partition("#")
        stem = path.rstrip("/").rpartition("/")[2].removesuffix(".html").strip(".")
        stems = "|".join(map(re.escape, (stem, unquote(stem))))
        written = rf"(?:{stems})[^\s()]*{mark}{re.escape(anchor)}[\s)\"]|{re.escape(link)}$"
        lines = Hidden().code("\n".join(page.diagnostics.source.lines)).split("\n")
        place = page.diagnostics.place(
            next((n for n, line in enumerate(lines, 1) if re.search(written, line)), 1)
        )
        yield Problem(*place, f"The link to {quoted(link)} leads nowhere.", Level.WARNING)
