"""Cuts a finished page into the sections that its headings start."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from urllib.parse import quote, urljoin

from macros.html.anchors import second_anchors
from macros.html.tree import EMPHASIS, HEADINGS, Element, Node, parse, text_of
from macros.markdown.dialects.marks import HEADINGS_LIST, LEFT_OUT
from macros.recognise.tables.cells import unmarked
from rules_engine.words import slug

# What the build, a theme or a plugin has added to the author's words, and what they struck out.
_ADDED_TAGS = frozenset({"rb-tool", "rb-catalogue", "nav", "script", "style", "del", "s"})
_ADDED_CLASSES = frozenset(
    {"rb-chance", "rb-notice", "headerlink", "footnote", "toc", HEADINGS_LIST, LEFT_OUT}
)
# A heading in one of these ends no section outside it.
_BOXES = frozenset({"aside", "blockquote", "details", "li", "table"})


@dataclass
class Section:
    """A page, or what is under one of its headings. `url` is the page's."""

    url: str
    blocks: Sequence[Element]
    heading: Element | None = None

    @staticmethod
    def of_page(url: str, markup: str) -> Section:
        """All that is under a page's title."""
        root = parse(markup)
        for each in (root, *root.descendants(_is_added)):
            each.children = [e for e in each.children if isinstance(e, str) or not _is_added(e)]
        blocks = list(_blocks(root))
        titles = [each for each in blocks if each.tag == "h1"]
        title = titles[0] if len(titles) == 1 else None
        return Section(url, [each for each in blocks if each is not title], title)

    @property
    def title(self) -> str:
        """Its heading's words."""
        return unmarked(self.heading.children) if self.heading else ""

    @property
    def anchor(self) -> str:
        """Its heading's id. One in other letters is better than a number that may move."""
        if not self.heading:
            return ""
        own = self.heading.attrs.get("id", "")
        return own if own[:1].isalnum() else next(iter(second_anchors(self.heading)), own)

    @property
    def link(self) -> str:
        """Its address, from the top of the site."""
        is_whole = not self.heading or (self.heading.tag == "h1" and self._is_first)
        return self.link_to("" if is_whole or not self.anchor else f"#{quote(self.anchor)}")

    def link_to(self, href: str) -> str:
        """A link in its page, as it is written from the top of the site."""
        return urljoin(f"/{self.url}", href).removeprefix("/") or "./"

    @property
    def elements(self) -> list[Element]:
        """All the elements in it."""
        return [inner for each in self.blocks for inner in (each, *each.descendants())]

    @property
    def opening(self) -> Section:
        """The part of it that comes before any other heading."""
        blocks = takewhile(lambda each: each.tag not in HEADINGS, self.blocks)
        return Section(self.url, list(blocks), self.heading)

    @property
    def parts(self) -> list[Section]:
        """The sections that are directly under it."""
        parts, rank = list[Section](), "h6"
        for each in self.blocks:
            if each.tag in HEADINGS and each.tag <= rank:
                parts.append(self._under(each))
                rank = each.tag
        return parts

    @property
    def sections(self) -> list[Section]:
        """Itself, and the section of every heading in it."""
        return [self, *(self._under(each) for each in self.elements if each.tag in HEADINGS)]

    def called(self, anchor: str) -> Section | None:
        """The section with an anchor, or else with those words for its heading."""
        sections = [each for each in self.sections if each.heading]
        with_id = (e for e in sections if e.heading and anchor in _ids(e.heading))
        return next(with_id, None) or next(
            (each for each in sections if slug(each.title) == slug(anchor)), None
        )

    @property
    def _is_first(self) -> bool:
        assert self.heading
        *_, root = self.heading.ancestors()
        return next(e for e in root.descendants() if e.tag in HEADINGS) is self.heading

    def _under(self, heading: Element) -> Section:
        box = None if heading in self.blocks else next(filter(_is_a_box, heading.ancestors()), None)
        blocks = list(_blocks(box)) if box else list(self.blocks)
        after = blocks[blocks.index(heading) + 1 :]
        inside = takewhile(lambda each: each.tag not in HEADINGS or each.tag > heading.tag, after)
        return Section(self.url, list(inside), heading)


def is_emphasised(nodes: Sequence[Node]) -> bool:
    """Whether all the words of some nodes are bold, in italics or in a heading."""
    filled = [node for node in nodes if text_of([node]).strip(":")]
    return bool(filled) and all(
        isinstance(each, Element)
        and (each.tag in EMPHASIS or each.tag in HEADINGS or is_emphasised(each.children))
        for each in filled
    )


def _ids(heading: Element) -> list[str]:
    return [heading.attrs.get("id", ""), *second_anchors(heading)]


def _blocks(holder: Element) -> Iterator[Element]:
    """Its elements, with those of any wrapper that has headings in place of that wrapper."""
    for each in holder.elements:
        if not _is_a_box(each) and any(e.tag in HEADINGS for e in each.descendants()):
            yield from _blocks(each)
        else:
            yield each


def _is_a_box(element: Element) -> bool:
    return element.tag in _BOXES or element.has_class("admonition")


def _is_added(element: Element) -> bool:
    is_unseen = element.tag in _ADDED_TAGS or "hidden" in element.attrs
    return is_unseen or not _ADDED_CLASSES.isdisjoint(element.classes)
