"""Reads from a built page what a PDF needs: its text, its place in the book, and its dress."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from macros.html.tree import Element, parse
from macros.site.pdf.contents import Chapter

# A page with its menus can be a hundred times as long as its text, so it is cut before it is read.
_START = re.compile(r"<(?:article|div) [^<>]*\b(?:md-content__inner|rb-guest)\b[^<>]*>")
_END = "<rb-page"
_ROOTS = re.compile(r"<(?:html|body)\b[^<>]*>")
_CONTENTS = re.compile(r"<nav [^<>]*\bmd-nav--secondary\b[^<>]*>")
_TITLE = re.compile(r"(?s)<h1\b.*?</h1>")
_SHOWN = re.compile(r"<(?:img|svg|iframe|video|audio|embed|object|table)\b")
_BUTTON = re.compile(r"(?s)<a [^<>]*\bmd-content__button\b.*?</a>")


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


def read_chapter(site: Path, sections: Iterable[str], title: str, url: str) -> Chapter:
    """A page's text without the theme around it."""
    page = _read(site, url)
    start = _START.search(page) or re.search(r"<main\b[^<>]*>", page)
    start = start or re.search(r"<body\b[^<>]*>|", page)
    assert start
    before, text = page[: start.end()], page[start.end() :]
    given: dict[str, str] = {}
    for opening in (*_ROOTS.findall(before), start[0]):
        for element in parse(opening).elements:
            given |= element.attrs
    return Chapter(
        tuple(parse(name).text for name in sections),
        parse(title).text,
        url,
        text.partition(_END)[0],
        given.get("lang", ""),
        given.get("dir", ""),
        "rb-guest" in start[0],
    )


def is_empty(chapter: Chapter) -> bool:
    """Whether a page is only a title, as one that is there to head a menu may be."""
    rest = _TITLE.sub("", _BUTTON.sub("", chapter.text), count=1)
    return not _SHOWN.search(rest) and not re.sub(r"<[^<>]*>", "", rest).strip()


def read_dress(site: Path, urls: Sequence[str]) -> Dress:
    """The theme's word for the contents, and what a cover shows, from some of its pages."""
    elements = parse(_read(site, urls[0])).descendants()
    # With `toc.integrate`, only a page that has headings has that word.
    menus = (_CONTENTS.search(_read(site, url)) for url in urls)
    menu = next((found[0] for found in menus if found), "<nav>")

    def first(test: Callable[[Element], bool]) -> Element:
        return next(filter(test, elements), Element("", {}, ""))

    def meta(name: str) -> str:
        found = first(lambda each: each.tag == "meta" and each.attrs.get("name") == name)
        # The Read the Docs theme writes out a setting that is not there.
        return "" if (content := found.attrs.get("content", "")) == "None" else content

    return Dress(
        parse(menu).elements[0].attrs.get("aria-label", ""),
        "".join(map(str, first(lambda each: each.has_class("md-logo")).elements)),
        meta("description"),
        meta("author"),
        first(lambda each: each.has_class("md-copyright__highlight")).text,
    )


def _read(site: Path, url: str) -> str:
    return file_at(site, url).read_text("utf-8", "replace")
