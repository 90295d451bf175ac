"""Finds where the HTML elements in some Markdown start and end."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

_TAG = r"""<(?P<ends>/?)(?P<name>[a-zA-Z][\w-]*)(?:\s(?:"[^"<]*"|'[^'<]*'|[^<>"'])*)?/?>"""
TAG = re.compile(_TAG)
# A tag in code or in a comment is no tag. What is never closed is passed over only once.
_TAG_OR_NOT = re.compile(
    r"(?s)<!--.*?(?:-->|\Z)|(?P<fence>```|~~~).*?(?:(?P=fence)|\Z)|`[^`\n]+`"
    rf"|<(?P<raw>script|style|textarea)\b.*?(?:</(?P=raw)>|\Z)|{_TAG}"
)


class Span(NamedTuple):
    """An element's name, and where its content starts, its content ends, and its end tag ends."""

    name: str
    content: int
    closing: int
    end: int


@lru_cache(maxsize=16)
def elements_in(text: str) -> dict[int, Span]:
    """Each element that has an end tag, by where it starts, in order."""
    found: dict[int, Span] = {}
    opened: dict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in _TAG_OR_NOT.finditer(text):
        name = (tag["name"] or "").lower()
        if tag["ends"] and opened[name]:
            start = opened[name].pop()
            found[start.start()] = Span(name, start.end(), *tag.span())
        elif name and not (tag["ends"] or tag[0].endswith("/>")):
            opened[name].append(tag)
    return dict(sorted(found.items()))
