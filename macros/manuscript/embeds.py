"""Puts in a page the notes, parts of notes, pictures and sounds that it embeds."""

import mimetypes
import posixpath
import re
from collections.abc import Callable
from itertools import takewhile

from markdown.extensions.toc import unique

from macros.book.addresses import ELSEWHERE
from macros.book.page import BookPage
from macros.html.tree import HEADINGS, Element, Node, made
from macros.manuscript.links import Linker, Target
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.markdown.dialects.marks import EMBED, LINE, NOTE
from macros.markdown.wiki_names import words_for
from macros.problems import Level, Place
from rules_engine.views.markup import escape, tag

DEEPEST = 8
MOST_EMBEDS = 500
MOST_LETTERS = 2_000_000
_FRAME = "rb-embed"
# Obsidian plays these in place. A page that did would tell that site of each reader.
_FILM = re.compile(r"https?://(?:\w+\.)?(?:youtube\.com/watch|youtu\.be/|vimeo\.com/\d)")

# Reads a note as it is shown in a page: its tree with its links, and its own page.
Reader = Callable[[Note, BookPage], tuple[Element, BookPage]]
# A file, and the id of the part of it. The whole has none.
_Part = tuple[str, str]


class Embeds:
    """The embeds of one page, and those inside them."""

    def __init__(
        self, manuscript: Manuscript, linker: Linker, page: BookPage, read: Reader
    ) -> None:
        self._manuscript, self._linker, self._page, self._read = manuscript, linker, page, read
        self._count = self._letters = 0
        self._ids: set[str] = set()
        # Where the page's own embed is written that is being filled in.
        self._place = Place(page.diagnostics.source.file, 1)

    def fill(self, root: Element, note: Note) -> None:
        """Fill in every embed in the page's tree."""
        self._ids = {*note.taken, *(each.attrs.get("id", "") for each in root.descendants())}
        self._fill(root, note, self._page, [(note.file, "")], 1)

    def _fill(
        self, root: Element, note: Note, page: BookPage, path: list[_Part], level: int
    ) -> None:
        for each in root.descendants():
            if each.tag in HEADINGS:
                level = int(each.tag[1]) - _is_only_an_embed(each)
            elif each.tag == EMBED and NOTE in each.attrs:
                place = page.diagnostics.place(int(each.attrs.get(LINE, 1)))
                if page is self._page:
                    self._place = place
                target = self._linker.target(each.attrs[NOTE], note.file, is_name=True)
                shown, says = self._shown(each, target, path, level)
                if says:
                    gravity = Level.NOTE if self._linker.is_private(target) else Level.WARNING
                    page.diagnostics.report(place, says, gravity)
                _put(shown, each)

    def _shown(
        self, embed: Element, target: Target, path: list[_Part], level: int
    ) -> tuple[Node, str]:
        """What stands for an embed, and what to tell its author."""
        words, address = words_for(target.written), self._linker.address(target, self._page)
        if self._linker.is_private(target):
            return "", "Left out a private page that is embedded here."
        if address is None:
            return escape(embed.attrs.get("alt") or words), self._linker.nowhere(target, "embed")
        if not (note := self._manuscript.notes.get(target.file or "")):
            return _attachment(embed, address, target), ""
        link = made(tag("a", words, href=address))
        anchor = self._manuscript.outline(note).find(target.fragment) if target.fragment else ""
        if anchor is None:
            link.rewrite({"href": address.partition("#")[0] or "#"})
            return link, self._linker.no_such_part(target, "embed")
        if refusal := self._refusal(note, (note.file, anchor), path):
            says = f"“{target.written}” is shown as a link, because {refusal}."
            self._page.diagnostics.report(self._place, says, Level.WARNING)
            return link, ""
        root, page = self._read(note, self._page)
        if (holder := embed.parent) and holder.tag in HEADINGS and _is_only_an_embed(holder):
            # The heading gives way, and the embed's own may have its id.
            self._ids.discard(holder.attrs.get("id", ""))
        # Material's search loses track of what it is to skip, if that has its own tag inside.
        is_outer = len(path) == 1
        frame = made(tag(f"{EMBED if is_outer else 'div'}.{_FRAME}", data_search_exclude=is_outer))
        frame.fill(_part(root, anchor))
        self._fit(frame, level)
        self._fill(frame, note, page, [*path, (note.file, anchor)], level + 1)
        link.set("class", "rb-embed-source")
        frame.made = True
        return frame.fill([*frame.children, link]), ""

    def _refusal(self, note: Note, part: _Part, path: list[_Part]) -> str:
        if part in path:
            return "it would be embedded in itself"
        if len(path) > DEEPEST:
            return f"embeds go at most {DEEPEST} deep"
        self._count, self._letters = self._count + 1, self._letters + len(note.text)
        if self._count > MOST_EMBEDS or self._letters > MOST_LETTERS:
            return (
                f"a page holds at most {MOST_EMBEDS} embeds, from {MOST_LETTERS:,} letters of notes"
            )
        return ""

    def _fit(self, frame: Element, level: int) -> None:
        """Put an embed's headings below the one that it is under, and give it ids of its own."""
        elements = frame.descendants()
        top = min((int(each.tag[1]) for each in elements if each.tag in HEADINGS), default=0)
        for each in elements:
            attrs = dict(each.attrs)
            if "id" in attrs:
                attrs["id"] = unique(attrs["id"], self._ids)
            if each.tag in HEADINGS:
                attrs["data-search-exclude"] = ""
                each.rewrite(attrs, f"h{min(6, int(each.tag[1]) - top + max(level, 1) + 1)}")
            elif attrs != each.attrs:
                each.rewrite(attrs)


def as_embeds(root: Element, note: Note, manuscript: Manuscript, linker: Linker) -> None:
    """Turn each picture that is really a note, as in `![](Note.md)`, into an embed."""
    for each in root.descendants():
        source = each.attrs.get("src", "") if each.tag == "img" else ""
        if _FILM.match(source):
            each.replace(made(tag("a", each.attrs.get("alt") or source, href=source)))
        elif source and not ELSEWHERE.match(source):
            target = linker.target(source, note.file)
            if target.file in manuscript.notes or linker.is_private(target):
                name = f"/{target.file}#{target.fragment}"
                each.replace(made(tag(EMBED, **{NOTE: name, LINE: each.attrs.get(LINE)})))


def _part(root: Element, anchor: str) -> list[Node]:
    """A whole note, a heading with all that is under it, or a block."""
    found = next((each for each in root.descendants() if each.attrs.get("id") == anchor), None)
    if not (anchor and found and found.parent):
        return [] if anchor else root.children
    if found.tag == "li":
        return [made(tag("ul")).fill([found])]
    if found.tag == "code" and found.parent.tag == "pre":
        return [found.parent]

    def is_under(node: Node) -> bool:
        return isinstance(node, str) or node.tag not in HEADINGS or node.tag > found.tag

    after = found.parent.children[found.parent.children.index(found) + 1 :]
    return [found, *(takewhile(is_under, after) if found.tag in HEADINGS else ())]


def _attachment(embed: Element, address: str, target: Target) -> Element:
    kind = (mimetypes.guess_type(target.file or "")[0] or "").partition("/")[0]
    name, attrs = posixpath.basename(target.file or ""), embed.attrs
    size = {"width": attrs.get("width"), "height": attrs.get("height")}
    if kind == "image" or name.lower().endswith((".webp", ".avif")):
        alt = attrs.get("alt") or posixpath.splitext(name)[0]
        return made(tag("img", src=address, alt=alt, loading="lazy", **size))
    if kind in ("audio", "video"):
        return made(tag(kind, src=address, controls=True, preload="none", **size))
    return made(tag("a", attrs.get("alt") or name, href=address))


def _is_only_an_embed(heading: Element) -> bool:
    return [each.tag for each in heading.elements] == [EMBED] and not heading.text


def _put(shown: Node, embed: Element) -> None:
    """Put something in an embed's place. A note is lifted out of a paragraph or a heading."""
    embed.replace(shown)
    if not (isinstance(shown, Element) and shown.has_class(_FRAME) and (parent := shown.parent)):
        return
    if parent.tag == "p" or parent.tag in HEADINGS:
        at = parent.children.index(shown)
        before, after = _trimmed(parent.children[:at]), _trimmed(parent.children[at + 1 :])
        inside = {each.attrs.get("id") for each in shown.descendants()}
        if not before and (own := parent.attrs.get("id")) and own not in inside:
            shown.set("id", own)
        rest = [made(tag("p")).fill(after)] if after else []
        parent.replace(*([parent.fill(before)] if before else []), shown, *rest)


def _trimmed(nodes: list[Node]) -> list[Node]:
    """Some nodes without the spaces and line breaks at either end."""

    def is_blank(node: Node) -> bool:
        return not node.strip() if isinstance(node, str) else node.tag == "br"

    filled = [at for at, node in enumerate(nodes) if not is_blank(node)]
    return nodes[filled[0] : filled[-1] + 1] if filled else []
