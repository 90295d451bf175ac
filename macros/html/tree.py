"""Parses HTML into a tree. Whatever is not changed is written back exactly as it was typed.

Markdown's own tree has no raw HTML in it, and HTML libraries rewrite what they find ill-formed.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from html.parser import HTMLParser
from typing import TypeAlias

from rules_engine.views.markup import Html, escape

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
EMPHASIS = frozenset({"b", "strong", "i", "em", "u", "mark"})
# The tag of a comment, or of an end tag that ends nothing.
OTHER = "!"
_INLINE = EMPHASIS | {"a", "abbr", "button", "code", "del", "s", "small", "span", "sub", "sup"}
_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
# The open elements that a start tag ends, where HTML lets their end tags be left out.
_ENDS = {
    **dict.fromkeys(("td", "th"), frozenset({"td", "th", "p"})),
    "tr": frozenset({"tr", "td", "th", "p"}),
    **dict.fromkeys(("tbody", "tfoot"), frozenset({"thead", "tbody", "tr", "td", "th", "p"})),
    "li": frozenset({"li", "p"}),
    "p": frozenset({"p"}),
}
# Start tags that are never ended could otherwise nest past Python's limit on recursion.
_DEEPEST = 120

# Text is kept escaped, as it stands in the page.
Node: TypeAlias = "Element | str"
Skip: TypeAlias = Callable[["Element"], bool]


class Element:
    """An element. `made` is true of what a macro adds, which no line of the source has."""

    __slots__ = ("attrs", "children", "closing", "made", "opening", "parent", "tag")

    def __init__(self, tag: str, attrs: dict[str, str], opening: str, closing: str = "") -> None:
        self.tag, self.attrs, self.opening, self.closing = tag, attrs, opening, closing
        self.children: list[Node] = []
        self.parent: Element | None = None
        self.made = False

    def __str__(self) -> str:
        pieces: list[str] = []
        self._write(pieces)
        return "".join(pieces)

    def _write(self, pieces: list[str]) -> None:
        pieces.append(self.opening)
        for child in self.children:
            if isinstance(child, str):
                pieces.append(child)
            else:
                child._write(pieces)
        pieces.append(self.closing)

    @property
    def text(self) -> str:
        """Its words, with single spaces."""
        return text_of(self.children)

    @property
    def elements(self) -> list[Element]:
        """The children that are elements."""
        return [c for c in self.children if isinstance(c, Element) and c.tag != OTHER]

    @property
    def classes(self) -> list[str]:
        """The names in its `class`."""
        return self.attrs.get("class", "").split()

    def become(self, other: Element) -> None:
        """Take the tags and attributes of another element, and keep its own children."""
        self.tag, self.attrs = other.tag, other.attrs.copy()
        self.opening, self.closing = other.opening, other.closing

    def has_class(self, name: str) -> bool:
        """Whether it has a class."""
        return "class" in self.attrs and name in self.attrs["class"].split()

    def set(self, name: str, value: object) -> None:
        """Add an attribute that it does not have."""
        self.attrs[name] = str(value)
        start = len(self.tag) + 1
        self.opening = f'{self.opening[:start]} {name}="{escape(str(value))}"{self.opening[start:]}'

    def rewrite(self, attrs: Mapping[str, str], tag: str = "") -> None:
        """Give it these attributes in place of its own, and perhaps another tag."""
        self.tag, self.attrs = tag or self.tag, dict(attrs)
        written = "".join(f' {name}="{escape(value)}"' for name, value in attrs.items())
        self.opening = f"<{self.tag}{written}{' /' * self.opening.endswith('/>')}>"
        self.closing = f"</{tag}>" if tag else self.closing

    def fill(self, children: Iterable[Node]) -> Element:
        """Give it these children in place of its own."""
        self.children = list(children)
        for child in self.children:
            if isinstance(child, Element):
                child.parent = self
        return self

    def replace(self, *nodes: Node) -> None:
        """Put other nodes where it stands."""
        assert self.parent
        siblings = self.parent.children
        at = siblings.index(self)
        self.parent.fill([*siblings[:at], *nodes, *siblings[at + 1 :]])

    def descendants(self, skip: Skip | None = None) -> list[Element]:
        """Every element inside it, in order, except those to `skip` and all inside those."""
        return self._gather([], skip)

    def _gather(self, found: list[Element], skip: Skip | None) -> list[Element]:
        for node in self.children:
            if not isinstance(node, str) and node.tag != OTHER and not (skip and skip(node)):
                found.append(node)
                node._gather(found, skip)
        return found

    def ancestors(self) -> Iterator[Element]:
        """The elements that it is in, from the nearest."""
        element = self.parent
        while element:
            yield element
            element = element.parent


def parse(markup: str) -> Element:
    """Read HTML. Its nodes are the children of an element with no tag."""
    reader = _Reader(markup)
    reader.feed(markup)
    reader.take_text(len(markup))
    return reader.open[0]


def made(markup: Html) -> Element:
    """One element, from the markup that the engine wrote for it."""
    (element,) = parse(markup).elements
    return element


def sealed(markup: str) -> Element:
    """Markup of ours that no later step needs to look into."""
    return Element(OTHER, {}, markup)


def mend(root: Element) -> None:
    """End each element that is left open, and drop comments and end tags that end nothing."""
    for each in (root, *root.descendants()):
        each.children = [c for c in each.children if isinstance(c, str) or c.tag != OTHER]
        if each.opening and each.tag not in _VOID and not each.opening.endswith("/>"):
            each.closing = f"</{each.tag}>"


def text_of(nodes: Iterable[Node]) -> str:
    """The words of some nodes, with single spaces."""
    return " ".join(html.unescape(_run(nodes)).split())


def raw_text(code: Element) -> str:
    """The text of an element that holds nothing else, with all its spaces."""
    return html.unescape("".join(map(str, code.children)))


def letters_of(element: Element) -> str:
    """An element's words with no space where a tag was, as anchors are made from them."""

    def run(node: Node) -> str:
        return node if isinstance(node, str) else "".join(map(run, node.children))

    return text_of([run(element)])


def _run(nodes: Iterable[Node]) -> str:
    text = ""
    for node in nodes:
        if isinstance(node, str):
            text += node
        elif node.tag in _INLINE:
            text += _run(node.children)
        elif node.tag not in (OTHER, "script", "style"):
            text += f" {_run(node.children)} "
    return text


class _Reader(HTMLParser):
    """Cuts the markup at the places of its tags, so that none of it is lost or rewritten."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self.markup, self.taken = markup, 0
        self.line_starts = [0, *(found.end() for found in re.finditer("\n", markup))]
        self.open = [Element("", {}, "")]

    def take_text(self, end: int) -> None:
        if end > self.taken:
            self.open[-1].children.append(self.markup[self.taken : end])
            self.taken = end

    def take_tag(self, last: str) -> str:
        line, column = self.getpos()
        self.take_text(start := self.line_starts[line - 1] + column)
        found = self.markup.find(last, start)
        self.taken = found + len(last) if found >= 0 else start
        return self.markup[start : self.taken]

    def add(self, element: Element) -> None:
        element.parent = self.open[-1]
        element.parent.children.append(element)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        opening = self.take_tag(self.get_starttag_text() or ">")
        while tag in _ENDS and self.open[-1].tag in _ENDS[tag]:
            self.open.pop()
        self.add(element := Element(tag, {name: value or "" for name, value in attrs}, opening))
        if tag not in _VOID and opening[-2:] != "/>" and len(self.open) < _DEEPEST:
            self.open.append(element)

    handle_startendtag = handle_starttag

    def handle_endtag(self, tag: str) -> None:
        closing, depth = self.take_tag(">"), len(self.open) - 1
        while depth and self.open[depth].tag != tag:
            depth -= 1
        if depth:
            self.open[depth].closing = closing
            del self.open[depth:]
        else:
            self.add(sealed(closing))

    def handle_comment(self, data: str) -> None:
        self.add(sealed(self.take_tag(f"{data}-->")))
