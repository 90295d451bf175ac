"""What a site's `_config.yml` says of its files: which are published, and their settings."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import yaml

from macros.problems import BookError, Problem

NAMES = ("_config.yml", "_config.yaml")
POSTS = "posts"
_NEVER = (
    "Gemfile",
    "gemfiles/",
    "node_modules/",
    "vendor/bundle/",
    "vendor/cache/",
    "vendor/gems/",
)
_FOLDERS = ("_data", "_drafts", "_includes", "_layouts", "_plugins", "_sass", "_site")


class Config:
    """The settings of a site. Every path here starts from the folder of pages.

    Attributes:
        values: All that the file has.
        top: The way to the site's folder, which may be the one above the pages.
        prefix: The way back from there.
        collections: The settings of each, by its name.
    """

    def __init__(self, docs: Path) -> None:
        docs = docs.absolute()
        found = (folder / name for folder in (docs, docs.parent) for name in NAMES)
        file = next(filter(Path.is_file, found), None)
        self._is_known, self.values = bool(file), _read(file) if file else {}
        is_above = file and file.parent != docs and self.values.get("source", ".") in (".", "./")
        self.top, self.prefix = ("../", f"{docs.name}/") if is_above else ("", "")
        named = self.values.get("collections")
        names = named if isinstance(named, list | dict) else ()
        self.collections = {str(name): self.part("collections", name) for name in names}
        self.collections[POSTS] = {"output": True, **self.collections.get(POSTS, {})}

    def part(self, *keys: object) -> Mapping[str, Any]:
        """The settings under some keys, if there are any."""
        found: Any = self.values
        for key in keys:
            found = found.get(str(key)) if isinstance(found, dict) else None
        return found if isinstance(found, dict) else {}

    def text(self, key: str) -> str:
        """A setting that is text, such as an address, without a slash at its end."""
        return str(self.values.get(key) or "").rstrip("/")

    def folder_of(self, collection: str) -> str:
        """Where a collection's files are, from the site's folder."""
        return posixpath.join(self.text("collections_dir"), f"_{collection}/")

    def collection_of(self, path: str) -> str | None:
        """The collection that a file is in."""
        if f"/_{POSTS}/" in f"/{self.prefix}{path}":
            return POSTS
        whole = self.prefix + path
        return next((c for c in self.collections if whole.startswith(self.folder_of(c))), None)

    def is_excluded(self, path: str) -> bool:
        """Whether Jekyll passes over a file altogether."""
        whole, collection = self.prefix + path, self.collection_of(path)
        included = self._patterns("include")
        excluded = {*_NEVER, *self._patterns("exclude")} - set(included)
        if any(_fits(whole, each) for each in excluded) and whole not in included:
            return True
        hidden = (name for name in whole.split("/") if name[0] in "_#~" or name.endswith("~"))
        kept = (*included, *(self.folder_of(collection).split("/") if collection else ()))
        # With no settings, any such folder but Jekyll's own may be a collection.
        return any(
            name in _FOLDERS or self._is_known
            for name in hidden
            if not any(fnmatchcase(name, each.rstrip("/")) or whole == each for each in kept)
        )

    def is_published(self, path: str) -> bool:
        """Whether a file has an address. A collection may be only for other pages to draw on."""
        collection = self.collection_of(path)
        is_output = not collection or self.collections[collection].get("output")
        return bool(is_output) and not self.is_excluded(path)

    def defaults(self, path: str) -> dict[str, Any]:
        """The front matter that a page has unless it says otherwise. The closest scope wins."""
        ranked = sorted(self._scopes(path), key=lambda each: each[0])
        return {str(key): value for _, values in ranked for key, value in values.items()}

    def _scopes(self, path: str) -> Iterator[tuple[tuple[int, bool], Mapping[Any, Any]]]:
        kind, folder = self.collection_of(path) or "pages", self.text("collections_dir") + "/"
        whole = (self.prefix + path).removeprefix(folder)
        for each in self._list("defaults"):
            if isinstance(each, dict) and isinstance(values := each.get("values"), dict):
                scope = each["scope"] if isinstance(each.get("scope"), dict) else {}
                start = str(scope.get("path") or "").lstrip("/").removeprefix(folder)
                is_kind = scope.get("type", kind) in (kind, kind.removesuffix("s"))
                if is_kind and _fits(whole, start):
                    yield (len(start), "type" in scope), values

    def _patterns(self, key: str) -> list[str]:
        return [re.sub(r"^\.?/", "", str(each)) for each in self._list(key) if each]

    def _list(self, key: str) -> list[Any]:
        found = self.values.get(key) or []
        return found if isinstance(found, list) else [found]


def _fits(path: str, pattern: str) -> bool:
    """Whether a pattern is of a file or of a folder that it is in. Jekyll takes any start."""
    globs = (pattern, f"{pattern.rstrip('/')}/*")
    return path.startswith(pattern) or any(fnmatchcase(path, each) for each in globs)


def _read(file: Path) -> dict[str, Any]:
    try:
        values = yaml.safe_load(file.read_text("utf-8-sig", "replace"))
    except (yaml.YAMLError, ValueError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        says = f"This cannot be read, so it is not known which pages to leave out: {cause}."
        raise BookError(Problem(file.name, mark.line + 1 if mark else 1, says)) from error
    return values if isinstance(values, dict) else {}
