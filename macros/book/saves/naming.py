"""Names each save, and works out what it may have been called before."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from macros.book.addresses import Addresses
from macros.book.saves.placed import GENERATOR, Placed, Save
from macros.problems import Level, Problem
from rules_engine.words import slug

# No slug has an underscore, so no other name can end like this.
_TOP = "_top"
_IN_ANCHOR = re.compile(r"#(.+)-sheet(?:-\d+)?$")


def usual_name(placed: Placed) -> str:
    """The name of a save, as far as its own tracker can tell."""
    if placed.given:
        return f"{placed.kind}.{placed.given}"
    if placed.sheet:
        return _by_path(placed.kind, placed.sheet.path)
    return placed.kind if placed.is_plain else _by_page(placed.kind, placed.page, placed.anchor)


def stem_name(kind: str, path: str) -> str:
    """The name that a sheet's save had while only its file's own name counted."""
    return _by_path(kind, posixpath.basename(path))


def saves_of(placed: Sequence[Placed], addresses: Addresses) -> list[Save]:
    """A book's saves. Their former names may include some that others have."""
    stems: dict[str, set[str]] = defaultdict(set)
    for each in placed:
        if sheet := each.sheet:
            for path in filter(None, (sheet.path, each.given, *sheet.was)):
                stems[stem_name(each.kind, path)].add(sheet.path)
    saves: dict[str, Save] = {}
    earlier = addresses.earlier({each.address for each in placed})
    for each in placed:
        name = usual_name(each)
        # Several sheets' characters are under that name, so none of them can go on using it.
        if each.sheet and not each.given and len(stems.get(name, ())) > 1:
            name += _TOP
        while each.kind == GENERATOR and name in saves:
            name += "_"
        save = saves.setdefault(name, Save(name))
        save.placed.append(each)
        save.addresses |= (moved := {each.address, *earlier[each.address]})
        save.formerly.update(_of_sheet(each, moved) if each.sheet else _of_tracker(each, moved))
    return list(saves.values())


def clashes(saves: Iterable[Save]) -> Iterator[Problem]:
    """Each tracker that would share a save, though its author has not said so."""
    for save in saves:
        first, *others = save.placed
        for each in others if not (first.given or first.is_plain) else ():
            if first.sheet and each.sheet and first.sheet.path != each.sheet.path:
                yield Problem(
                    *each.sheet.top,
                    f"This sheet would share its characters with {first.sheet.top.file}, whose "
                    f"name is too like its own. Add `save: {_unlike(each.sheet.path)}` to it.",
                )
            elif not each.sheet:
                yield Problem(
                    *each.place,
                    f"This would share its save with the one in {first.place.file}, whose name is "
                    f'too like this page\'s. Give it `save="{_unlike(each.page, each.anchor)}"`.',
                )
        if first.sheet and save.name.endswith(_TOP):
            says = (
                "Another sheet has, or had, this one's name. Their characters are kept apart. "
                f"To share them, give both `save: {slug(PurePosixPath(first.sheet.path).stem)}`."
            )
            yield Problem(*first.sheet.top, says, Level.NOTE)


def _unlike(path: str, anchor: str = "") -> str:
    return slug(f"{posixpath.splitext(path)[0]} {anchor} 2")


def _of_sheet(placed: Placed, addresses: Iterable[str]) -> Iterator[str]:
    assert placed.sheet
    # `save: hero`, or an anchor that was `hero-sheet`, may mean that it was hero.yml beside this.
    names = [placed.given, *(name for each in addresses for name in _IN_ANCHOR.findall(each))]
    beside = (posixpath.join(posixpath.dirname(placed.sheet.path), each) for each in names if each)
    for path in (placed.sheet.path, *placed.sheet.was, *beside):
        yield from (whole := _by_path(placed.kind, path), stem := stem_name(placed.kind, path))
        yield from [stem + _TOP] * (whole == stem)


def _of_tracker(placed: Placed, addresses: Iterable[str]) -> Iterator[str]:
    if placed.is_plain:
        yield placed.kind
        return
    yield _by_page(placed.kind, placed.page, placed.anchor)
    for address in addresses:
        page, _, anchor = address.partition("#")
        folder = page.removeprefix("./").removesuffix(".html")
        # An address does not say which of these files it came from.
        files = (
            [folder] if page.endswith(".html") else [folder, f"{folder}index", f"{folder}README"]
        )
        yield from (_by_page(placed.kind, file, anchor) for file in files if file)


def _by_path(kind: str, path: str) -> str:
    parts = PurePosixPath(posixpath.splitext(path)[0]).parts
    return ".".join([kind, *filter(None, map(slug, parts))])


def _by_page(kind: str, page: str, anchor: str) -> str:
    return f"{kind}.{slug(page.removesuffix('.md'))}.{anchor}"
