"""The words of a page that a reader takes in, without its controls and decoration."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from macros.html.tree import OTHER, Element, Node

_TAGS = frozenset({OTHER, *"head nav pre script select style svg template textarea".split()})
_CLASSES = frozenset(
    # Ours. A row's chance is read apart, and pictures only repeat what is said beside them.
    "rb-anchor rb-chance rb-faces rb-footnote rb-legend rb-line rb-notice rb-plot rb-rule rb-slots "
    # Markdown's and Material's.
    "footnote-backref footnote-ref headerlink md-content__button md-post--excerpt "
    "md-source-file".split()
)
_JOINED = frozenset("a abbr b button code del em i ins mark s span strong sub sup u".split())
# Marks of direction, soft hyphens, and control characters.
_INVISIBLE = re.compile(
    "[\0-\b\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]"
)
# Not the spaces that do not break, which hold a number's thousands together.
_SPACES = re.compile("[^\\S\xa0\u202f]+")


def is_unseen(element: Element) -> bool:
    """Whether an element is no part of what a page says."""
    return element.tag in _TAGS or not _CLASSES.isdisjoint(element.classes)


def words_of(nodes: Iterable[Node], between: str = " ") -> str:
    """What some nodes say, on one line, with something between their blocks."""
    blocks = ("".join(filter(None, run)) for _, run in groupby(_pieces(nodes), lambda p: p is None))
    cleaned = (_SPACES.sub(" ", _INVISIBLE.sub("", block)).strip() for block in blocks)
    return between.join(filter(None, cleaned))


def _pieces(nodes: Iterable[Node]) -> Iterator[str | None]:
    """Their texts, with None at each edge of a block."""
    for node in nodes:
        if isinstance(node, str):
            yield html.unescape(node)
        elif not is_unseen(node):
            edge = "" if node.tag in _JOINED else None
            yield from (edge, *_pieces(node.children), edge)
