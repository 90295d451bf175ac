"""Splits a long file at its headings into pages."""

import posixpath
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from macros.manuscript.manuscript import Manuscript
from macros.manuscript.note import Note
from macros.manuscript.outline import Heading
from macros.shape.entry import Entry
from macros.shape.names import is_front_page
from macros.shape.paths import Paths
from macros.shape.redirects import refuse
from macros.shape.shared_text import SharedText
from macros.shape.titles import title_heading, without_macros
from rules_engine.errors import quoted

# Under MkDocs' own dialect, any extension may join one end of a page to the other.
NOT_SPLIT = (
    "`split` is not used, because the book is read as MkDocs reads it. To have its files split, "
    "give Rollbook the option `dialect: github`."
)
# In letters. That is about 60 screens of a phone.
LONG = 50_000
_MOST_OF_A_BOOK = 0.8
# The front matter that is about a file's first page alone.
_NOT_INHERITED = ("title", "name", "description", "image", "aliases", "alias", "has_toc")


def to_split(
    notes: Collection[Note], manuscript: Manuscript, published: Collection[str]
) -> Iterator[Note]:
    """The notes that ask to be split, and those that are too long to be left whole."""
    option, total = manuscript.settings.split, sum(len(note.text) for note in notes)
    for note in notes:
        asked, size = note.meta.get("split"), len(note.text)
        if asked is None:
            # Terms are read from one page.
            asked = size > LONG and option is not False and not note.meta.get("glossary")
            if asked and not (option or size >= _MOST_OF_A_BOOK * total):
                asked = _was_split(note, manuscript, published)
        elif not (isinstance(asked, int) and 0 <= asked <= 6):
            says = f"{quoted(asked)} is not true, false, or a level of heading from 1 to 6"
            refuse(note, "split", says, manuscript)
            continue
        if asked:
            yield note


def split(note: Note, entry: Entry, manuscript: Manuscript, paths: Paths) -> list[Note]:
    """The parts of a note, in order. The first takes over its entry, and the others go under it."""
    shared, lines = SharedText(note, manuscript.dialect), note.text.split("\n")
    root, outline, _ = manuscript.tree(note)
    title = title_heading(root, note.title)
    named = (each._replace(words=without_macros(each.words)) for each in outline.headings)
    headings = [h for h in named if h.line and h.words and shared.may_cut_at(h.line - 1)]
    if title and headings and headings[0].id == title.attrs["id"]:
        del headings[0]
    if type(level := note.meta.get("split")) is int:
        cuts = [each for each in headings if each.level <= level]
    else:
        cuts = list(_chapters(headings, lines, len(lines)))
    if not cuts:
        if "split" in note.meta:
            refuse(note, "split", "the page has no headings to be split at", manuscript)
        return [note]

    starts = [0, *(each.line - 1 for each in cuts), len(lines)]
    parts = [_part(note, range(starts[0], starts[1]), lines, shared)]
    entry.page, above = parts[0], [(0, entry)]
    folder = posixpath.splitext(note.file)[0]
    folder = posixpath.dirname(folder) if is_front_page(note.file) else folder
    meta = {key: value for key, value in note.meta.items() if key not in _NOT_INHERITED}
    for heading, start, end in zip(cuts, starts[1:], starts[2:], strict=False):
        elements = manuscript.tree(parts[-1])[0].descendants()
        taken = parts[-1].taken | {each.attrs["id"] for each in elements if "id" in each.attrs}
        part = _part(note, range(start, end), lines, shared)
        part.meta, part.title, part.taken = meta, heading.words, taken
        part.path = paths.claim_for(heading.words, folder)
        parts.append(part)
        above = [each for each in above if each[0] < heading.level]
        above[-1][1].add(own := Entry(heading.words, part))
        above.append((heading.level, own))
    return parts


def _was_split(note: Note, manuscript: Manuscript, published: Collection[str]) -> bool:
    """Whether a file's parts have been published. They stay, though the book grows round it."""
    folder = f"{posixpath.splitext(note.file)[0]}/"
    pages = {address.partition("#")[0] for address in published} - {folder}
    has_files = any(file.startswith(folder) for file in manuscript.notes)
    return not has_files and any(page.startswith(folder) for page in pages)


def _chapters(headings: Sequence[Heading], lines: Sequence[str], end: int) -> Iterator[Heading]:
    """The headings down to the first level that has several, and lower where a part is long."""
    levels = sorted(each.level for each in headings)
    level = levels[1] if len(levels) > 1 else max(levels, default=0)
    tops = [each for each in headings if each.level <= level]
    for top, stop in zip(tops, [*(each.line - 1 for each in tops[1:]), end], strict=False):
        yield top
        if sum(map(len, lines[top.line : stop])) > LONG:
            yield from _chapters([h for h in headings if top.line < h.line <= stop], lines, stop)


def _part(note: Note, own: range, lines: Sequence[str], shared: SharedText) -> Note:
    """Some of a note's lines, with those that they need. None stands for a blank line."""
    before = shared.needed_before(own)
    chosen: list[int | None] = [*before, *[None] * bool(before), *own]
    for definition in shared.needed_after(own):
        chosen += (None, *definition)
    return replace(
        note,
        text="\n".join("" if at is None else lines[at] for at in chosen),
        numbers=[note.numbers[own.start if at is None else at] for at in chosen],
    )
