"""The variables `site` and `page`, which know of nothing private."""

import csv
import io
import json
import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml
from liquid.exceptions import LiquidError

from macros.markdown.dialects.dialect import Surroundings
from macros.markdown.dialects.jekyll.config import POSTS, Config
from macros.markdown.dialects.jekyll.front_matter import address, front_matter
from macros.markdown.front_matter import FRONT_MATTER, without_front_matter

_FOR_DATA = (".yml", ".yaml", ".json", ".csv", ".tsv")


class Page(dict[str, Any]):
    """A page's variables.

    Attributes:
        file: Its path from the folder of pages.
    """

    def __init__(self, file: str, meta: Mapping[str, Any], config: Config) -> None:
        url, name = address(file, meta, config), posixpath.basename(file)
        collection, path = config.collection_of(file), config.prefix + file
        usual = {"name": name, "slug": name.rpartition(".")[0], "collection": collection}
        own = {"url": url, "path": path, "relative_path": path, "dir": url[: url.rfind("/") + 1]}
        super().__init__({**usual, **meta, **own})
        self.file = file


class Site(dict[str, Any]):
    """A site's variables. Its data files are read only once a page asks for them."""

    def __init__(self, docs: Path, config: Config, book: Surroundings) -> None:
        self.config, self.book, self._docs = config, book, docs
        self.pages = {f: Page(f, meta, config) for f, meta in sorted(book.pages.items())}
        held: dict[str | None, list[Page]] = defaultdict(list)
        for page in (*self.pages.values(), *self._without_addresses()):
            held[config.collection_of(page.file)].append(page)
        held[POSTS].sort(key=lambda post: str(post.get("date")), reverse=True)
        named = {name: held[name] for name in config.collections}
        super().__init__({"time": "now", **config.values, **named})
        self["pages"] = self["html_pages"] = held[None]
        self["documents"] = [page for pages in named.values() for page in pages]
        self["collections"] = [
            {**config.collections[name], "label": name, "docs": pages}
            for name, pages in sorted(named.items())
        ]
        self.pop("data", None)

    def __missing__(self, key: str) -> object:
        if key != "data":
            raise KeyError(key)
        return self._data

    def text_of(self, page: Page) -> str:
        """What is public of a page, below its front matter."""
        return without_front_matter(self.book.read(page.file) or "")

    @cached_property
    def _data(self) -> "_Data":
        return _Data(
            self._docs, self.config.top + (self.config.text("data_dir") or "_data"), self.book
        )

    def _without_addresses(self) -> Iterator[Page]:
        """The pages of the collections that are only for other pages to draw on."""
        config = self.config
        for name in (name for name, its in config.collections.items() if not its.get("output")):
            for path in sorted((self._docs / config.folder_of(name)).rglob("*.md")):
                file = path.relative_to(self._docs).as_posix()
                front = FRONT_MATTER.match(self.book.read(file) or "")
                if front and not config.is_excluded(file):
                    meta = front_matter(file, settings_in(front[1]), config)
                    if meta.get("published") is not False:
                        yield Page(file, meta, config)


class _Data(Mapping[str, Any]):
    """A folder of data files, by their names."""

    def __init__(self, docs: Path, folder: str, book: Surroundings) -> None:
        self._docs, self._book = docs, book
        self._read: dict[str, Any] = {}
        self._paths = {
            path.stem: f"{folder}/{path.name}"
            for path in sorted((docs / folder).glob("[!.]*"))
            if path.is_dir() or path.suffix in _FOR_DATA
        }

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    def __getitem__(self, name: str) -> Any:
        if name not in self._read:
            path = self._paths[name]
            is_file = path.endswith(_FOR_DATA)
            self._read[name] = (
                self._parsed(path) if is_file else _Data(self._docs, path, self._book)
            )
        return self._read[name]

    def _parsed(self, path: str) -> Any:
        text = self._book.read(path) or ""
        try:
            if path.endswith((".csv", ".tsv")):
                delimiter = "\t" if path.endswith(".tsv") else ","
                return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))
            return json.loads(text) if path.endswith(".json") else yaml.safe_load(text)
        except (yaml.YAMLError, csv.Error, ValueError) as error:
            cause = getattr(error, "problem", error)
            raise LiquidError(f"{path} cannot be read: {cause}", token=None) from error


def settings_in(text: str) -> dict[str, Any]:
    """The settings in the front matter of a file that is no page of the book."""
    try:
        return dict(yaml.safe_load(text) or {})
    except (yaml.YAMLError, TypeError, ValueError):
        return {}
