"""A preview keeps some work between rebuilds, and its site is still that of a fresh build."""

import pytest
from griffe import GriffeLoader
from material.plugins.search.plugin import SearchIndex
from mkdocs.commands.build import build
from mkdocs.config import load_config

from site_tests.books import write_book

SOURCE = '''"""Tolls."""
from marsh_api.boats import Punt
__all__ = ["Punt", "toll"]
def toll(boat: Punt) -> int:
    """It is {price} eels. See [the rules](../index.md).

    ## Exceptions

    ::: marsh_api.boats.Punt.pole
    """
'''
BOATS = '''class Punt:
    """A flat boat."""
    def pole(self):
        """Push off."""
'''
CONFIG = {"plugins": ["search", "rollbook", {"mkdocstrings": {"handlers": {"python": {}}}}]}
COMPARED = (
    *("index.html", "code/api/index.html", "search/search_index.json"),
    *("assets/_mkdocstrings.css", "objects.inv"),
)


@pytest.fixture
def preview(tmp_path, monkeypatch):
    """Builds a book as a command would, and gives its files and what it had to read."""
    read, started = set(), []

    def spy(kind, method, name_of):
        work = getattr(kind, method)
        monkeypatch.setattr(kind, method, lambda *a, **k: read.add(name_of(a[1])) or work(*a, **k))

    spy(GriffeLoader, "load", lambda _: "package")
    spy(SearchIndex, "add_entry_from_context", lambda page: page.file.name)

    def built(command="serve", price="two", text="Hello", more="", meta=""):
        files = {
            "marsh_api/__init__.py": SOURCE.format(price=price),
            "marsh_api/boats.py": BOATS,
            "index.md": f"{meta}# Home\n\n{text}, [punt][marsh_api.boats.Punt].",
            "code/api.md": f"# Code\n\n::: marsh_api\n\n{more}",
        }
        book = write_book(tmp_path / "book", files, CONFIG)
        config = load_config(str(book / "mkdocs.yml"), strict=True, site_dir=str(tmp_path / "site"))
        if started[-1:] != [command]:
            config.plugins.on_startup(command=command, dirty=False)
            started.append(command)
        read.clear()
        build(config)
        return [(tmp_path / "site" / name).read_bytes() for name in COMPARED], set(read)

    return built


@pytest.mark.parametrize(
    ("edit", "read", "words"),
    [
        ({"text": "Good day"}, {"index"}, b"Good day"),
        ({"meta": "---\nsearch: {boost: 7}\n---\n"}, {"index"}, b'"boost":7'),
        ({"price": "nine"}, {"package", "api"}, b"nine eels"),
        # The home page's link now leads to this entry.
        ({"more": "::: marsh_api.boats"}, {"package", "api", "index"}, b'id="marsh_api.boats"'),
    ],
    ids=["prose", "front matter", "a docstring", "another entry"],
)
def test_only_what_an_edit_touches_is_read_again(preview, edit, read, words):
    assert preview()[1] == {"package", "index", "api"}
    pages, was_read = preview(**edit)
    assert was_read == read
    assert words in b"".join(pages)
    assert pages == preview("build", **edit)[0]
