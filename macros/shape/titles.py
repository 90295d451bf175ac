"""Finds each page's title, and has the page print it once."""

import posixpath
import re
from collections.abc import Collection, Iterator

from macros.html.tree import HEADINGS, Element, Node, letters_of, made, text_of
from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.manuscript.outline import bare
from macros.markdown.dialects.marks import ADDED, EMBED, TITLE, WRITTEN
from macros.shape.names import is_front_page, readable, stem_of
from rules_engine.views.markup import tag

# A line of tags, a byline or an epigraph may come before a title.
_MOST_LETTERS_BEFORE = 200
_WORD = re.compile(r"[^\W\d_]{3,}|[^\W\d\x00-\x7f]+")
_EMPTY_WORDS = frozenset("and the for chapter part page section untitled note".split())
_MACRO = re.compile(r"\{\{.*?\}\}|\{%.*?%\}")
_BOX_TITLES = ("rb-card-title", "admonition-title")


def title_of(note: Note, manuscript: Manuscript, numbered: Collection[str]) -> str:
    """A note's title: from its front matter, its leading heading, or else its name."""
    if given := text_in(note, "title"):
        return given
    folder = posixpath.dirname(note.file)
    is_front = is_front_page(note.file)
    name = readable(stem_of(note.file), is_numbered=folder in numbered)
    if is_front:
        above, own = posixpath.split(folder)
        name = readable(own, is_numbered=above in numbered) if own else manuscript.settings.title
    name = text_in(note, "name") or name
    # Where links go by names, a name is chosen as a title, and a lone heading may be just “Stats”.
    is_chosen = manuscript.dialect.finds_by_name and not is_front
    heading = title_heading(manuscript.tree(note)[0], "" if is_front else name, is_chosen=is_chosen)
    words = without_macros(letters_of(heading)) if heading else ""
    is_marred = (words.isupper() or words.startswith("#")) and bare(words) == bare(name)
    return name if is_marred or not words else words


def without_macros(heading: str) -> str:
    """A heading's own words. A menu is made before any macro has run."""
    return " ".join(_MACRO.sub("", heading).split())


def text_in(note: Note, *keys: str) -> str:
    """The first of some settings of a note that is a line of text."""
    values = (note.meta.get(key) for key in keys)
    texts = (str(each) for each in values if not isinstance(each, dict | list | bool | None))
    return " ".join(re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", next(texts, "")).split())


def title_heading(root: Element, name: str, *, is_chosen: bool = True) -> Element | None:
    """The heading that titles the whole of a tree, if one does, given the name that it goes by."""
    headings = [each for each in root.descendants() if each.tag in HEADINGS]
    if not (headings and (words := letters_of(first := headings[0]))):
        return None
    if any(each.tag == EMBED for each in first.elements):
        return None
    before, is_top = len(text_of(_before(first))), first.tag == "h1"
    if before > _MOST_LETTERS_BEFORE or (first.parent is not root and not is_top):
        return None
    if bare(words) == bare(name):
        return first
    rivals = [each.text for each in headings[1:] if each.tag <= first.tag]
    ours = _words_in(name)
    is_akin = len(ours & _words_in(words)) > max(
        (len(ours & _words_in(e)) for e in rivals), default=0
    )
    if is_top:
        return first if is_akin or not rivals or not ours else None
    if rivals:
        is_akin &= bare(words).startswith(bare(name))
    is_enough = not rivals and not (ours and is_chosen)
    return first if (is_akin or is_enough) and not before else None


def entitle(root: Element, note: Note) -> None:
    """Start a note's tree with its title, unless it has a heading that serves as one."""
    if heading := title_heading(root, note.title):
        heading.set(TITLE, WRITTEN)
    else:
        root.fill([made(tag("h1", note.title, **{TITLE: ADDED})), *root.children])


def rank_headings(root: Element) -> None:
    """Make a page's title its only h1. A theme's contents would end at a second."""
    if not (title := _title_in(root)):
        return
    others = [each for each in root.descendants() if each.tag in HEADINGS and each is not title]
    if others and title.attrs[TITLE] == ADDED and _is_embedded_title(others[0], title):
        repeat = others.pop(0)
        title.rewrite({TITLE: WRITTEN} | {k: v for k, v in repeat.attrs.items() if k == "id"})
        repeat.replace()
    # A box has a design of its own, which goes by its headings' levels.
    free = [each for each in others if each.tag == "h1" or not _is_boxed(each)]
    top = min((int(each.tag[1]) for each in free), default=2)
    shift = max(2 - top, 1 - int(title.tag[1]))
    for each in free if shift else ():
        each.rewrite(each.attrs, f"h{min(6, int(each.tag[1]) + shift)}")
    title.rewrite(title.attrs, "h1")


def hide_repeated_title(root: Element) -> None:
    """Leave an added title to screen readers, if the page opens with a box of the same name."""
    title = _title_in(root)
    box = next((each for each in root.descendants() if each is not title and _titles(each)), None)
    if box and title and title.attrs[TITLE] == ADDED and text_of(_before(box)) == title.text:
        name = text_of(n for n in box.children if isinstance(n, str) or n.tag not in ("small", "a"))
        if bare(name) == bare(title.text):
            title.set("class", "rb-unseen")


def has_only_a_title(root: Element) -> bool:
    """Whether a page has nothing else to show."""
    title = _title_in(root)
    others = root.descendants(lambda each: each is title)
    is_wordless = root.text == (title.text if title else "")
    return is_wordless and all(each.tag in ("p", "br", "hr") for each in others)


def _title_in(root: Element) -> Element | None:
    marked = (each for each in root.descendants(lambda e: e.tag == EMBED) if TITLE in each.attrs)
    return next(marked, None)


def _is_embedded_title(heading: Element, title: Element) -> bool:
    is_embedded = bool(heading.parent and heading.parent.has_class("rb-embed"))
    is_first = text_of(_before(heading)) == title.text
    return is_embedded and is_first and bare(heading.text) == bare(title.text)


def _is_boxed(heading: Element) -> bool:
    return any(each.tag and not each.has_class("rb-embed") for each in heading.ancestors())


def _titles(element: Element) -> bool:
    return element.tag in (*HEADINGS, "summary") or any(map(element.has_class, _BOX_TITLES))


def _before(element: Element) -> Iterator[Node]:
    """All that comes before an element in its tree."""
    if parent := element.parent:
        yield from _before(parent)
        yield from parent.children[: parent.children.index(element)]


def _words_in(name: str) -> set[str]:
    return {word.removesuffix("s") for word in _WORD.findall(name.casefold())} - _EMPTY_WORDS
