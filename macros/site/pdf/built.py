"""Reads from a built page what a PDF needs: its text, its place in the book, and its dress."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from macros.pages.tree import Element, parse
from macros.site.pdf.contents import Chapter

# A page with its menus can be a hundred times as long as its text, so it is cut before it is read.
_START = re.compile(r"<(?:article|div) [^<>]*\b(?:md-content__inner|rb-guest)\b[^<>]*>")
_END = "<rb-page"
_ROOTS = re.compile(r"<(?:html|body)\b[^<>]*>")
_OPEN_SECTION = re.compile(
    r"(?s)md-nav__item--active[^<>]*md-nav__item--nested.*?md-ellipsis[^<>]*>(.*?)<(?:br|/span)>"
)


class Dress(NamedTuple):
    """What the theme says of the whole book. Any of it may be empty. The logo is markup."""

    contents: str
    logo: str
    description: str
    author: str
    copyright: str


def file_at(site: Path, address: str) -> Path:
    """The file that an address within the site is answered with."""
    path = site / unquote(address).lstrip("/")
    return path / "index.html" if path.is_dir() else path


def read_chapter(site: Path, section: str, title: str, url: str) -> Chapter:
    """A page's text without the theme around it, and the sections that it is in."""
    page = file_at(site, url).read_text("utf-8", "replace")
    start = _START.search(page) or re.search(r"<main\b[^<>]*>", page)
    start = start or re.search(r"<body\b[^<>]*>|", page)
    assert start
    before, text = page[: start.end()], page[start.end() :]
    trail = [parse(name).text for name in _OPEN_SECTION.findall(before)]
    given: dict[str, str] = {}
    for opening in (*_ROOTS.findall(before), start[0]):
        for element in parse(opening).elements:
            given |= element.attrs
    return Chapter(
        (section, *trail[1:]) if section else (),
        parse(title).text,
        url,
        text.partition(_END)[0],
        given.get("lang", ""),
        given.get("dir", ""),
    )


def read_dress(site: Path, url: str) -> Dress:
    """The theme's word for the contents, and what a cover shows."""
    elements = list(parse(file_at(site, url).read_text("utf-8", "replace")).descendants())

    def first(test: Callable[[Element], bool]) -> Element:
        return next(filter(test, elements), Element("", {}, ""))

    def meta(name: str) -> str:
        found = first(lambda each: each.tag == "meta" and each.attrs.get("name") == name)
        return found.attrs.get("content", "")

    return Dress(
        first(lambda each: each.has_class("md-nav--secondary")).attrs.get("aria-label", ""),
        "".join(map(str, first(lambda each: each.has_class("md-logo")).elements)),
        meta("description"),
        meta("author"),
        first(lambda each: each.has_class("md-copyright__highlight")).text,
    )
