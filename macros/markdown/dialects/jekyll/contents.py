"""`{:toc}`, which turns the list above it into a table of the page's headings."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from macros.markdown.dialects.jekyll.block_attributes import IS_CONTENTS
from macros.markdown.dialects.marks import HEADINGS_LIST
from macros.markdown.dialects.tokens import opening_of
from rules_engine.views.markup import tag

# A heading's level and its link.
_Entry = tuple[int, str]
_WORDS = ("text", "text_special", "code_inline")


def contents(md: MarkdownIt, anchor: Callable[[str], str], levels: object) -> None:
    """List the headings of some levels, such as `2..3`, but for those with the class `no_toc`."""
    named = [int(each) for each in re.findall("[1-6]", str(levels))] or [1, 6]
    listed = range(min(named), max(named) + 1)

    def fill(state: StateCore) -> None:
        wanted = next((each for each in state.tokens if IS_CONTENTS in each.meta), None)
        if wanted and wanted.tag in ("ul", "ol"):
            entries = [each for each in _entries(state.tokens, anchor) if each[0] in listed]
            _replace(state.tokens, wanted, _nested(entries, wanted.tag))

    md.core.ruler.after("text_join", "contents", fill)


def _entries(tokens: list[Token], anchor: Callable[[str], str]) -> Iterator[_Entry]:
    repeats = Counter[str]()
    for heading, line in pairwise(tokens):
        if heading.type == "heading_open":
            words = "".join(each.content for each in line.children or () if each.type in _WORDS)
            count = repeats[own := anchor(" ".join(words.split()))]
            repeats[own] += 1
            target = heading.attrs.get("id") or (f"{own}-{count}" if count else own)
            if words and "no_toc" not in str(heading.attrs.get("class")).split():
                yield int(heading.tag[1]), tag("a", words, href=f"#{target}")


def _nested(entries: list[_Entry], kind: str) -> str:
    """A list in which each entry holds the deeper ones that follow it."""
    items: list[tuple[_Entry, list[_Entry]]] = []
    for entry in entries:
        if items and entry[0] > items[-1][0][0]:
            items[-1][1].append(entry)
        else:
            items.append((entry, []))
    inside = "".join(f"<li>{link}{_nested(under, kind)}</li>\n" for (_, link), under in items)
    return f"<{kind}>\n{inside}</{kind}>" if items else ""


def _replace(tokens: list[Token], opening: Token, markup: str) -> None:
    ends = (at for at, each in enumerate(tokens) if each.nesting < 0 and each.tag == opening.tag)
    last = next(at for at in ends if tokens[opening_of(tokens, at)] is opening)
    whole = f'<nav class="{HEADINGS_LIST} no-dice" data-search-exclude>{markup}</nav>\n'
    tokens[opening_of(tokens, last) : last + 1] = [Token("html_block", "", 0, content=whole)]
