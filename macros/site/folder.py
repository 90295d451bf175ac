"""Refuses to build into a folder with anyone else's files, since a build empties its folder."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from macros.problems import SetupError
from macros.runtime.pack import ASSETS
from macros.site.offline import OFFLINE_INDEX, SERVICE_WORKER
from rules_engine.words import listed

# Each file that the last build left, with its size. Emptying the folder spares hidden files.
RECORD = ".rollbook-files.json"
# File managers leave these in any folder that is opened.
_LITTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini"})
_MOST_NAMED = 3


def require_apart(site: Path, docs: Path, book: Path) -> None:
    """Refuse a folder that holds any of the book, or that is among its pages."""
    site, docs = site.resolve(), docs.resolve()
    if docs.is_relative_to(site) or book.resolve().is_relative_to(site):
        raise SetupError(f"The site cannot go in {site}, because the book is in there.")
    if site.is_relative_to(docs):
        raise SetupError(f"The site cannot go in {site}, which is among the book's pages.")


def require_ours(site: Path, docs: Path) -> None:
    """Refuse a folder with any file that no build wrote, or that has been changed since."""
    if site.exists() and not site.is_dir():
        raise SetupError(f"The site cannot go in {site}, which is a file.")
    found, recorded = dict(_sizes(site)), _recorded(site)
    others = sorted(name for name, size in found.items() if recorded.get(name) != size)
    if others and (offline := _offline(site)):
        others = [name for name in others if not _is_built(name, found[name], offline, docs)]
    if not others:
        return
    more = len(others) - _MOST_NAMED
    names = listed([*others[:_MOST_NAMED], *([f"{more:,} more"] if more > 0 else [])])
    if len(others) == len(found):
        raise SetupError(
            f"Nothing was built, because that would empty {site}, which has files that Rollbook "
            f"did not write: {names}. Choose another folder, or empty this one yourself."
        )
    raise SetupError(
        f"Nothing was built, because that would empty {site}, where files have been added or "
        f"changed since the last build: {names}. Move or delete them. To have a file in the site, "
        f"put it in {docs}."
    )


def record(site: Path) -> None:
    """Note that all that is now in a folder is a build's, even one that stopped halfway."""
    if site.is_dir():
        (site / RECORD).write_text(json.dumps(dict(sorted(_sizes(site)))), encoding="utf-8")


def _sizes(folder: Path, within: str = "") -> Iterator[tuple[str, int]]:
    """Each file that emptying a folder would delete. A link counts as a file."""
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for each in entries:
            if each.name in _LITTER or (each.name.startswith(".") and not within):
                continue
            if each.is_dir(follow_symlinks=False):
                yield from _sizes(Path(each), f"{within}{each.name}/")
            else:
                yield within + each.name, each.stat(follow_symlinks=False).st_size


def _recorded(site: Path) -> dict[str, int]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((site / RECORD).read_bytes()))
    return {}


def _offline(site: Path) -> dict[str, int]:
    """The list for offline use, by which a site is known if it has no record, as a copy may not."""
    with suppress(OSError, ValueError, TypeError, LookupError, AttributeError):
        files = json.loads((site / OFFLINE_INDEX).read_bytes())["files"]
        if any(name.startswith(f"{ASSETS}/") for name in files):
            return {name: size for name, (_, size) in files.items()}
    return {}


def _is_built(name: str, size: int, offline: dict[str, int], docs: Path) -> bool:
    """Whether a file is in that list, or is one of those that a build leaves out of it."""
    if name in offline:
        return offline[name] == size
    stem, ending = os.path.splitext(name)
    return (
        name in (OFFLINE_INDEX, SERVICE_WORKER)
        or name.startswith("assets/javascripts/lunr/")
        or (ending in (".map", ".gz") and stem in offline)
        or ((docs / name).is_file() and (docs / name).stat().st_size == size)
    )
