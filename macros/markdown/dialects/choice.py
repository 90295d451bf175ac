"""Works out which tool a book was written for, and says why."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from natsort import natsorted

from macros.markdown.dialects.dialect import Dialect
from macros.markdown.dialects.docsify.dialect import Docsify
from macros.markdown.dialects.homebrewery.dialect import Homebrewery
from macros.markdown.dialects.jekyll.dialect import Jekyll
from macros.markdown.dialects.mdbook.dialect import MdBook
from macros.markdown.dialects.obsidian.dialect import Obsidian
from macros.markdown.verbatim import Hidden
from rules_engine.words import listed

MKDOCS = "mkdocs"
DIALECTS: Mapping[str, type[Dialect]] = {
    each.name: each for each in (Obsidian, Jekyll, Docsify, MdBook, Homebrewery, Dialect)
}

# What only MkDocs' extensions read.
_ITS_SYNTAX = re.compile(r"""(?m)^[ \t]*(?:(?:!!!|\?\?\?\+?) +\w|=== +"|-+8<-+|::: +\w+\.\w)""")
# What MkDocs reads with no extension, and no other tool does.
_ITS_OWN = re.compile(r"(?m)^\[TOC\]$|(?:\A|\n\n)#[A-Z][a-z]")
# With one of these, a book already has its way to read what another tool wrote.
_BRIDGES = re.compile(r"wiki|roam|obsidian|ezlinks|callouts|literate|^(?:material/)?blog$|^pub-")
_USUAL = frozenset({"search", "material/search", "rollbook"})
# What GitHub shows as its author meant, and MkDocs with no extensions does not.
_COMMONMARK = {
    "lists straight under text": re.compile(r"(?m)^(?![-*+] |\d+\. |#)\S.*\n(?:[-*+]|1\.) +\S"),
    "tables straight under text": re.compile(r"(?m)^[^|#\n]+\n\|.*\n\|[-:| ]+$"),
    "lists nested by two spaces": re.compile(r"(?m)^(?:[-*+]|\d+\.) .*\n {2,3}(?:[-*+]|\d+\.) "),
    "front matter that places a page": re.compile(
        r"(?m)\A---\n(?:(?!---).*\n)*?"
        r"(?:redirect_to:|sidebar_position:|permalink: *\S|split: *[t1-6])"
    ),
    "GitHub's additions": re.compile(
        r"(?m)~~\S[^~\n]*~~|^ *[-*+] \[[ xX]\] |^\[\^\S+\]:|\S ?\\$|^> ?\[![A-Z]+\]"
    ),
}


class Choice(NamedTuple):
    """A dialect, or None for MkDocs' own Markdown, and the reason for it."""

    dialect: Dialect | None
    because: str

    def __str__(self) -> str:
        title = self.dialect.title if self.dialect else "MkDocs"
        return f"The book is read as {title} reads it, because {self.because}."


def choose(
    named: str, docs: Path, pages: Mapping[str, str], set_up: Collection[str] | None
) -> Choice:
    """The dialect of some pages, given the plugins, extensions and menu that `mkdocs.yml` sets up.

    A book that has set any up needs more signs, since it may have been written for MkDocs.
    `set_up` is None for a bare folder, where only the pages can speak for MkDocs.
    """
    if named:
        kind = DIALECTS.get(named)
        return Choice(kind(docs) if kind else None, "the option `dialect` says so")
    if bridge := next(filter(_BRIDGES.search, sorted(set_up or ())), None):
        return Choice(None, f"mkdocs.yml has {bridge}")
    is_set_up = not _USUAL.issuperset(set_up or ())
    texts = list(map(_without_samples, pages.values()))
    # A book that sets up no extension cannot have been relying on their syntax.
    may_use_extensions = is_set_up or set_up is None
    for_mkdocs = sum(bool(_ITS_SYNTAX.search(text)) for text in texts) if may_use_extensions else 0
    fewest = max(len(texts) / 4, min(len(texts), 2)) if is_set_up else 0
    hint = ""
    # Those with a marker come before any without, and then those with signs in more pages.
    rivals: list[tuple[bool, int, Choice]] = []
    for dialect in (kind(docs) for kind in DIALECTS.values()):
        count, signs = _signs({**dialect.signs, **({} if is_set_up else dialect.hints)}, texts)
        if (marker := dialect.marker()) and (count > for_mkdocs or not is_set_up):
            rivals.append((True, count, Choice(dialect, f"it has {marker}")))
        elif count > for_mkdocs and count >= fewest:
            rivals.append((False, count, Choice(dialect, signs)))
        elif count and not hint:
            hint = (
                f". Yet {signs}. To read it as {dialect.title} does, set `dialect: {dialect.name}`"
            )
    if rivals:
        return max(rivals, key=lambda rival: rival[:2])[2]
    if set_up is None:
        count, signs = _signs({"its boxes, tabs or snippets": _ITS_SYNTAX}, texts)
        return Choice(None, signs) if count else Choice(Dialect(docs), "no other tool stands out")
    if is_set_up:
        return Choice(None, f"mkdocs.yml sets up more than Rollbook{hint}")
    if any(map(_ITS_OWN.search, texts)):
        return Choice(None, "a page has [TOC] or a #Heading, which only MkDocs reads")
    if any(sorted(names) != natsorted(names) for names in _numbered_names(pages)):
        return Choice(Dialect(docs), "MkDocs would put its numbered pages out of order")
    if "SUMMARY.md" in pages:
        return Choice(Dialect(docs), "it has SUMMARY.md")
    count, signs = _signs(_COMMONMARK, texts)
    if count or (pages and "index.md" not in pages):
        return Choice(Dialect(docs), signs if count else "it has no index.md")
    return Choice(None, "it has no sign of another tool")


def is_for_mkdocs(page: str) -> bool:
    """Whether a page has syntax that needs MkDocs' extensions."""
    return bool(_ITS_SYNTAX.search(page) and _ITS_SYNTAX.search(_without_samples(page)))


def rival_front_pages(named: str, docs: Path) -> Iterator[str]:
    """Each file that is a tool's own and has a page's address, as Docsify's `index.html` has."""
    kinds = (kind(docs) for name, kind in DIALECTS.items() if named in ("", name))
    likely = [dialect for dialect in kinds if named or dialect.marker()]
    for folder, _, names in os.walk(docs) if likely else ():
        rivals = sorted({"index.html", "index.md", "README.md"}.intersection(names))
        paths = (Path(folder, name).relative_to(docs).as_posix() for name in rivals if rivals[1:])
        yield from (path for path in paths if any(dialect.is_own(path) for dialect in likely))


def _numbered_names(pages: Collection[str]) -> Iterator[set[str]]:
    """The names in each folder that have a number, up to its end."""
    names: dict[str, set[str]] = defaultdict(set)
    for path in map(PurePosixPath, pages):
        for each in (path, *path.parents):
            names[str(each.parent)].update(re.findall(r"^\D*\d+", each.name))
    yield from names.values()


def _without_samples(text: str) -> str:
    """A page without the code that may only be showing some syntax. A plugin's code stays."""
    hidden = Hidden()
    parts = hidden.parts(outside := hidden.code(text))
    return "\n".join([outside, *(re.split(r"[\n\[{]", code)[0][:20] for _, code in parts)])


def _signs(signs: Mapping[str, re.Pattern[str]], texts: Collection[str]) -> tuple[int, str]:
    """How many pages have any of some signs, and a reason that says so."""
    found = [[name for name, sign in signs.items() if sign.search(text)] for text in texts]
    count, seen = sum(map(bool, found)), {name for names in found for name in names}
    pages = "1 page has" if count == 1 else f"{count:,} pages have"
    return count, f"{pages} {listed([name for name in signs if name in seen])}"
