"""Reads entries from prose: a page or a section with its labelled lines, or the items of a list."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from macros.data.table import cell_text
from macros.html.tree import HEADINGS, Element, Node
from macros.markdown.inline import without_wiki_links
from macros.recognise.listings.cells import without_aside
from macros.recognise.listings.listing import NAME, Offer
from macros.recognise.listings.sections import Section, is_emphasised
from macros.recognise.opening import preview_of
from macros.recognise.tables.cells import unmarked

TAGS = "Tags"
# These stand round bold words, and between lines, while a block is read as text.
_BOLD, _END_BOLD, _BREAK = "\ue010", "\ue011", "\ue012"
_LINES = frozenset("blockquote br dd details div dl hr li ol p section summary ul".split())
_BOLD_LABEL = rf"{_BOLD}(?P<bold>[^{_END_BOLD}]{{1,60}}){_END_BOLD}"
_LABELLED = re.compile(rf"(?:{_BOLD_LABEL}|(?P<plain>[^\W\d][\w ]{{0,24}}:) )(?P<rest>.*)")
# A line ends at a break, and before a label that starts a line of the source or has a colon.
_NEXT_LINE = re.compile(
    rf"{_BREAK}|\n *(?={_BOLD}|[^\W\d][\w ]{{0,24}}: )"
    rf"|(?={_BOLD}[^{_END_BOLD}]{{1,30}}(?::{_END_BOLD}|{_END_BOLD}:))"
)
# One in brackets is a part of its item.
_COMMA = re.compile(r"[,、，](?![^()]*\))")
# One with a slip in it, which Markdown has therefore left as text.
_TAG = re.compile(r"<[a-z]+ [^<>]*=[^<>]*>")
_AFTER_LABEL = ":：.–—"
# A longer line is a rule, and not a figure to show beside a name.
_SHORT, _MOST_SHOWN = 40, 4


def in_section(section: Section, name: str, meta: Mapping[str, Any]) -> Offer:
    """A page or a section as one entry. Its first few short lines are the ones to show."""
    lines: dict[str, str] = {}
    for label, words in _labelled_lines(section.blocks):
        lines.setdefault(label, words)
    brief = {k: v if len(v) <= _SHORT else without_aside(v) for k, v in lines.items() if k != NAME}
    shown = dict([each for each in brief.items() if len(each[1]) <= _SHORT][:_MOST_SHOWN])
    unseen = {**lines, **_front_matter(meta, section)}
    lead = _subtitle(section) or ("" if shown else _first_sentence(section))
    return Offer({NAME: name, **shown}, unseen=unseen, lead=lead, link=section.link)


def in_list(section: Section) -> list[Offer]:
    """The items of a section's lists, or else its labelled lines."""
    lists = (each for each in section.elements if each.tag in ("ul", "ol") and _is_outermost(each))
    items = [_item(each) for listed in lists for each in listed.elements if each.text]
    return [
        Offer({NAME: name}, lead=words, link=section.link)
        for name, words in items or _labelled_lines(section.blocks)
    ]


def listed_lines(section: Section) -> list[str]:
    """The items of a section's lists, whole, or else its last paragraph cut at the commas."""
    lists = (each for each in section.elements if each.tag in ("ul", "ol") and _is_outermost(each))
    items = [_plain(next(_lines([each]), "")) for listed in lists for each in listed.elements]
    last = [each.text for each in section.opening.blocks if each.tag == "p"][-1:]
    return [*filter(None, (e.strip(" .;,") for e in items or _COMMA.split("".join(last))))]


def _is_outermost(listed: Element) -> bool:
    return not any(each.tag == "li" for each in listed.ancestors())


def _item(item: Element) -> tuple[str, str]:
    """An item's name, and any words after it."""
    line = next(_lines([item]), "")
    found = _LABELLED.fullmatch(line)
    if not (found and found["bold"]):
        return _labelled(line) or (_plain(line).rstrip(".;,"), "")
    return found["bold"].strip(f"{_AFTER_LABEL} "), _plain(found["rest"]).lstrip(
        f"{_AFTER_LABEL}- "
    )


def _labelled_lines(blocks: Sequence[Element]) -> Iterator[tuple[str, str]]:
    return filter(None, map(_labelled, _lines(blocks)))


def _labelled(line: str) -> tuple[str, str] | None:
    """The two parts of “**Range:** Touch” or “**Speed** 30 ft.”, but not of “**Cairn** is fun”."""
    if not (found := _LABELLED.fullmatch(line)):
        return None
    label, rest = (found["bold"] or found["plain"]).strip(), _plain(found["rest"])
    words = rest.lstrip(f"{_AFTER_LABEL} ").rstrip(",;|· ")
    is_marked = label.endswith(tuple(_AFTER_LABEL)) or rest.startswith(tuple(_AFTER_LABEL))
    if words and (is_marked or not (words[0].islower() or words[0] in ",(")):
        return label.rstrip(f"{_AFTER_LABEL} "), words
    return None


def _lines(blocks: Sequence[Element]) -> Iterator[str]:
    lines = _NEXT_LINE.split(html.unescape(_marked(blocks)))
    return filter(None, (" ".join(line.split()) for line in lines))


def _marked(nodes: Iterable[Node]) -> str:
    """Some nodes as text, with marks for bold words and for the ends of lines."""
    text = ""
    for node in nodes:
        if isinstance(node, str):
            text += node
        elif node.tag == "dt":
            text += f"{_BREAK}{_BOLD}{node.text.rstrip(':')}:{_END_BOLD}"
        elif node.tag == "dd":
            text = text.rstrip() + f" {_marked(node.children).strip(_BREAK)}{_BREAK}"
        elif node.tag in ("b", "strong"):
            text += f"{_BOLD}{_plain(_marked(node.children))}{_END_BOLD}"
        elif node.tag in _LINES:
            text += f"{_BREAK}{_marked(node.children)}{_BREAK}"
        elif node.tag in HEADINGS or node.tag in ("table", "pre"):
            text += _BREAK
        elif node.tag != "sup" or node.text.isalpha():
            text += _marked(node.children)
    return text


def _plain(text: str) -> str:
    return re.sub(f"[{_BOLD}{_END_BOLD}{_BREAK}]", "", text).strip()


def _front_matter(meta: Mapping[str, Any], section: Section) -> dict[str, str]:
    """A page's settings as text, with the tags that are written in it among its own."""
    given = {
        str(key): without_wiki_links(cell_text(str(each).lower() if type(each) is bool else each))
        for key, each in meta.items()
        if not isinstance(each, dict | None)
    }
    tags = [each.text.lstrip("#") for each in section.elements if each.has_class("rb-tag")]
    tags = [*filter(None, [given.pop(TAGS.lower(), ""), *tags])]
    return given | ({TAGS: ", ".join(tags)} if tags else {})


def _subtitle(section: Section) -> str:
    """A short line in italics that a section opens with, such as a spell's level."""
    for first in section.blocks[:1]:
        is_short = len(first.text) <= 2 * _SHORT
        if first.tag == "p" and is_short and is_emphasised(first.children):
            return unmarked(first.children)
    return ""


def _first_sentence(section: Section) -> str:
    holder = Element("", {}, "")
    holder.children = list(section.blocks)
    return _TAG.sub("", preview_of(holder, (), {}).description).strip()
