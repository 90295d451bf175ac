"""Reads a page's title and its first sentence of prose, or else its stats, for a preview."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from macros.html.tree import HEADINGS, OTHER, Element, Node
from rules_engine.sentences import sentence_ends

LONGEST = 240
# A shorter one, such as "Roll 2d6.", says too little without the next.
_SHORTEST = 25
# After an initial, a title such as "Hr." or an ordinal such as "3.", or before a number or bracket.
_DOUBTFUL = re.compile(r"(?:(?<=\b\w\.)|(?<=\b[A-Z][a-z]\.)) |(?<![。！？]) [(0-9]")
# Prose that comes later than this many lines is no opening.
_FURTHEST = 60
_BLOCKS = frozenset(
    "article blockquote br center dd div dl dt header hr li main ol p section ul".split()
)
_UNREAD = frozenset(
    "address aside audio del details figure footer form iframe label math nav noscript pre rp rt s "
    "script select style svg table template textarea video".split()
) | {OTHER}
_UNREAD_CLASSES = frozenset(
    "admonition footnote footnote-ref headerlink highlight rb-card-title rb-cards toc".split()
)
_BOLD = ("b", "strong")
_CREDIT = re.compile(
    r"(?i)©|\bCC[ -]BY|copyright|open game (?:content|licen)|licen[cs]ed under|with permission"
    r"|^(?-i:[Bb]y [A-Z])|^(?:\w+ ){0,3}(?:written|originally|conver\w+|translat\w+|art) by\b"
)
# These are credits only where they lead to another site.
_SOURCE = re.compile(r"(?i)^(?:\w+ ){0,2}(?:based|conver|adapt|buy|download|inspired)|\bby\b")
# Markup that was meant for another generator, and TeX.
_UNRENDERED = re.compile(r"\{[:%{]|^\||\|.*\|.*\||```|^!!!|^:::|^\[!|!\[\[|\\[(\[]|\$\$|^#|^\[TOC")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")


class Preview(NamedTuple):
    """What a page says of itself, as plain text. Either part may be empty."""

    title: str
    description: str


class _Line(NamedTuple):
    """The text between two breaks. A heading is a line with none."""

    text: str = ""
    is_labelled: bool = False


def words_of(element: Element) -> str:
    """What a reader sees of an element, with single spaces."""
    return _tidy(_run(element.children))


def preview_of(root: Element, elements: Iterable[Element], meta: Mapping[str, Any]) -> Preview:
    """Read a page's front matter, and its tree for whatever that leaves out."""
    title, text = (" ".join(str(meta.get(key) or "").split()) for key in ("title", "description"))
    first = next((each for each in elements if each.tag in HEADINGS), None)
    heading = words_of(first) if first and first.tag == "h1" else ""
    return Preview(title or heading, text or _opening(root))


def _opening(root: Element) -> str:
    """A page's first sentence. A page of stats gives those, and one of tables and tools nothing."""
    stats: list[_Line] = []
    for line in islice(_lines(root), _FURTHEST):
        if not line.text:
            # What follows a stat block's next heading is its actions, and not about the whole.
            if sum(each.is_labelled for each in stats) > 1:
                break
        elif _has_end(line.text) and not (line.is_labelled or line.text[0].islower()):
            return re.sub(r" ?[:：]$", "…", _first_sentence(line.text))
        else:
            stats.append(line)
    return _clipped(" · ".join(each.text.rstrip(":") for each in stats))


def _lines(element: Element) -> Iterator[_Line]:
    run: list[Node] = []
    for node in element.children:
        if isinstance(node, str) or not (node.tag in _BLOCKS or node.tag in HEADINGS):
            run.append(node)
            continue
        yield from _line(run)
        run = []
        if node.tag in HEADINGS:
            yield _Line()
        elif node.has_class("rb-facts"):
            facts = ([words_of(part) for part in fact.elements] for fact in node.elements)
            yield from (_Line(" ".join(fact), is_labelled=True) for fact in facts)
        elif not _is_unread(node):
            yield from _lines(node)
    yield from _line(run)


def _line(run: list[Node]) -> Iterator[_Line]:
    """A run of text, unless it is a credit, a list of links or stray markup."""
    if not (text := _tidy(_run(run))) or _UNRENDERED.search(text) or _CREDIT.search(text):
        return
    parts = [each for each in run if isinstance(each, Element)]
    inside = [each for part in parts for each in (part, *part.descendants())]
    links = [each for each in inside if each.tag == "a" and not each.has_class("rb-term")]
    linked = sum(len(words_of(each)) for each in links)
    linked += sum(len(label) for label in _WIKI_LINK.findall(_run(run)))
    leaves = any("//" in each.attrs.get("href", "") for each in links)
    if linked > 0.6 * len(text) or (leaves and _SOURCE.search(text)):
        return
    if any(letter.isalpha() for letter in text):
        yield _Line(text, _is_labelled(text, inside))


def _is_labelled(text: str, inside: list[Element]) -> bool:
    """As "**Range:** Touch" and "**Speed** 30 ft." are, but not "**Cairn** is a game."."""
    bold = next((words_of(each) for each in inside if each.tag in _BOLD), "")
    if bold and text.startswith(bold) and (rest := text[len(bold) :].lstrip()):
        is_sentence = rest[0].isalpha() and not rest[0].isupper() and _has_end(rest)
        return bold[-1] in ":：." or not (is_sentence or rest[0] in ",(，、")
    return False


def _is_unread(element: Element) -> bool:
    return (
        element.tag in _UNREAD
        or element.tag.startswith("rb-")
        or "hidden" in element.attrs
        or not _UNREAD_CLASSES.isdisjoint(element.classes)
    )


def _run(nodes: list[Node]) -> str:
    def words(element: Element) -> str:
        return " " if element.tag == "br" else "" if _is_unread(element) else _run(element.children)

    return "".join(node if isinstance(node, str) else words(node) for node in nodes)


def _tidy(text: str) -> str:
    return " ".join(_WIKI_LINK.sub(r"\1", html.unescape(text)).split())


def _has_end(text: str) -> bool:
    return any(_ends(text))


def _first_sentence(text: str) -> str:
    """A text's first sentence, cut short if it is very long. In doubt it runs on to the next."""
    return _clipped(text[: next((end for end in _ends(text) if _says_enough(text[:end])), None)])


def _clipped(text: str) -> str:
    """As much of a text as a preview has room for, in whole words where it has spaces."""
    if len(text) <= LONGEST:
        return text
    space = text.rfind(" ", LONGEST - 40, LONGEST)
    return text[: space if space > 0 else LONGEST - 1].rstrip(" ,;:.·–—-(、，") + "…"


def _ends(text: str) -> list[int]:
    return [end for end in sentence_ends(text) if not _DOUBTFUL.match(text, end)]


def _says_enough(text: str) -> bool:
    # A character of Chinese or Japanese says about as much as three letters.
    return len(text) * (3 if re.search("[。！？]", text) else 1) >= _SHORTEST
