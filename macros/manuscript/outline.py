"""Gives ids to a note's headings and named blocks, and finds the one that a link means."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown.extensions.toc import slugify, unique

from macros.html.tree import HEADINGS, Element, letters_of, made
from macros.markdown.dialects.marks import BLOCK_IDS, LINE, TYPED
from rules_engine.views.markup import tag


class Heading(NamedTuple):
    """A heading. Its line is in its note's text, and is 0 unless it stands outside all blocks."""

    level: int
    words: str
    id: str
    line: int


@dataclass
class Outline:
    """All that a link can lead to within a note.

    Attributes:
        ids: The id of each element that has one.
        names: Ids by other ways to ask for them: a tool's anchor for a heading, or `^` and an id.
    """

    headings: list[Heading] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)
    names: dict[str, str] = field(default_factory=dict)

    def find(self, fragment: str) -> str | None:
        """The id that the end of a link means. `Combat#Wounds` is a heading under another."""
        if fragment in self.ids and fragment not in self.names:
            return fragment
        if found := self.names.get(fragment.strip().lower()):
            return found
        headings = iter(self.headings)
        for part in [] if fragment.startswith("^") else fragment.split("#"):
            found = next((each.id for each in headings if bare(each.words) == bare(part)), None)
        return found or next((h.id for h in self.headings if bare(h.words) == bare(fragment)), None)


def give_ids(root: Element, taken: Iterable[str], anchor: Callable[[str], str]) -> Outline:
    """Give a tree its ids. A heading's is the one that MkDocs would give it, so links last."""
    elements, repeats = root.descendants(), Counter[str]()
    outline = Outline(ids={each.attrs["id"] for each in elements if each.attrs.get("id")})
    used = {*taken, *outline.ids}
    outline.ids |= {e.attrs["name"] for e in elements if e.tag == "a" and "name" in e.attrs}
    for each in elements:
        blocks = each.attrs.get(BLOCK_IDS, "").split()
        if not (blocks or each.tag in HEADINGS):
            continue
        words = letters_of(each) if each.tag in HEADINGS else f"^{blocks[0]}"
        typed = slugify(each.attrs.get(TYPED, ""), "-")
        # A heading that is only an embed has no words.
        words = words or each.attrs.get(TYPED, "").strip("![]")
        if not (own := each.attrs.get("id")):
            each.set("id", own := unique(usual_id(words), used))
            outline.ids.add(own)
        if typed and typed not in used:
            used.add(typed)
            each.fill([made(tag("span.rb-also", id=typed)), *each.children])
        for block in blocks:
            outline.names.setdefault(f"^{block}", own)
        if each.tag in HEADINGS:
            line = int(each.attrs.get(LINE, 0)) if each.parent is root else 0
            outline.headings.append(Heading(int(each.tag[1]), words, own, line))
            count = repeats[theirs := anchor(words)]
            outline.names.setdefault(f"{theirs}-{count}" if count else theirs, own)
            repeats[theirs] += 1
    return outline


def add_anchors(root: Element, outline: Outline) -> None:
    """Have each heading answer to the anchor that its own tool gives it, too."""
    by_id = {each.attrs["id"]: each for each in root.descendants() if "id" in each.attrs}
    for name, own in outline.names.items():
        if name and name not in by_id and (heading := by_id[own]).tag in HEADINGS:
            heading.fill([made(tag("span.rb-also", id=name)), *heading.children])


def usual_id(words: str) -> str:
    """The id of a heading with these words, or of the block that `^` and a name mean."""
    return slugify(f"block {words[1:]}" if words.startswith("^") else words, "-")


def bare(words: str) -> str:
    """Some words without their case, spaces or punctuation."""
    return "".join(filter(str.isalnum, words.casefold())) or words
