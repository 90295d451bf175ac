"""Tells apart the pages that have the same title, by where they are kept."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath


def places_of_namesakes(titles: Mapping[str, str]) -> dict[str, str]:
    """For each page that shares its title, the fewest of its folders that tell it from the rest.

    Pages are given by their paths. Where no folders will do, the file's name is used too.
    """
    groups: dict[str, list[str]] = defaultdict(list)
    for path, title in titles.items():
        groups[_spaced(title).casefold()].append(path)
    places: dict[str, str] = {}
    for title, paths in groups.items():
        if len(paths) > 1:
            ways = {path: _ways_to_place(PurePosixPath(path), title) for path in paths}
            uses = Counter(way for each in ways.values() for way in set(each))
            for path, own in ways.items():
                places[path] = next((way for way in own if uses[way] == 1), own[-1])
    return places


def _ways_to_place(path: PurePosixPath, title: str) -> list[str]:
    """From the shortest. A name that only repeats the title says nothing."""
    folders = [name for name in map(_spaced, path.parent.parts) if name.casefold() != title]
    ways = [folders[-depth:] for depth in range(1, len(folders) + 1)]
    is_telling = _spaced(path.stem).casefold() not in (title, "index", "readme")
    last = [*folders[-1:], _spaced(path.stem)] if is_telling else folders
    return [" / ".join(way) for way in (*ways, last)]


def _spaced(name: str) -> str:
    return re.sub(r"[-_ ]+", " ", name).strip()
