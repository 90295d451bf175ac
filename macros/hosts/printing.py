"""Reads the pages of a built site for a PDF, without the theme's markup around them."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from macros.html.tree import Element, parse, text_of
from macros.site.pdf.contents import Chapter, Cover
from macros.site.pdf.volumes import file_at

# A page with its menus can be a hundred times as long as its text, so it is cut before it is
# parsed. The text starts at the first of these that the page has.
_STARTS = (
    re.compile(r"<(?:article|div) [^<>]*\b(?:md-content__inner|rb-guest)\b[^<>]*>"),
    re.compile(r"<main\b[^<>]*>"),
    re.compile(r"<body\b[^<>]*>"),
    re.compile(""),
)
_END = "<rb-page"
_ROOTS = re.compile(r"<(?:html|body)\b[^<>]*>")
_CONTENTS = re.compile(r"<nav [^<>]*\bmd-nav--secondary\b[^<>]*>")
_FIGURES = frozenset("img svg iframe video audio embed object table".split())


class ThemedPages:
    """The pages in a built site's folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def chapter(self, trail: Iterable[str], title: str, url: str) -> Chapter:
        page = self._read(url)
        start = next(found for pattern in _STARTS if (found := pattern.search(page)))
        text = page[start.end() :].partition(_END)[0]
        given: dict[str, str] = {}
        for each in parse("".join([*_ROOTS.findall(page, 0, start.end()), start[0]])).descendants():
            given |= each.attrs
        return Chapter(
            trail=tuple(parse(name).text for name in trail),
            title=parse(title).text,
            url=url,
            text=text,
            lang=given.get("lang", ""),
            dir=given.get("dir", ""),
            guest="rb-guest" in start[0],
            is_empty=_is_only_a_title(parse(text)),
        )

    def cover(self, urls: Sequence[str]) -> Cover:
        elements = parse(self._read(urls[0])).descendants()
        # With `toc.integrate`, only a page that has headings has the word for the contents.
        menus = (_CONTENTS.search(self._read(url)) for url in urls)
        menu = next((found[0] for found in menus if found), "<nav>")

        def first(test: Callable[[Element], bool]) -> Element:
            return next(filter(test, elements), parse(""))

        def meta(name: str) -> str:
            found = first(lambda each: each.tag == "meta" and each.attrs.get("name") == name)
            # The Read the Docs theme writes out a setting that is not there.
            return "" if (content := found.attrs.get("content", "")) == "None" else content

        return Cover(
            contents=parse(menu).elements[0].attrs.get("aria-label", ""),
            logo="".join(map(str, first(lambda each: each.has_class("md-logo")).elements)),
            description=meta("description"),
            author=meta("author"),
            copyright=first(lambda each: each.has_class("md-copyright__highlight")).text,
        )

    def _read(self, url: str) -> str:
        return file_at(self.folder, url).read_text("utf-8", "replace")


def _is_only_a_title(root: Element) -> bool:
    elements = root.descendants()
    titles = [each for each in elements if each.tag == "h1"]
    for each in [*titles[:1], *(each for each in elements if each.has_class("md-content__button"))]:
        each.replace()
    return not text_of([root]) and not any(each.tag in _FIGURES for each in root.descendants())
