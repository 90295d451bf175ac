"""Declares the plugin's options, and the other settings that a book takes from `mkdocs.yml`."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from macros.markdown.dialects.choice import DIALECTS, MKDOCS
from macros.problems import Place, config_line
from rules_engine import quoted, unknown

_SHAPES = {str: "text", bool: "true or false", list: "a list", dict: "names with values"}

# Holds the configuration of a book whose pages are in the folder above it.
OWN_FOLDER = ".rollbook"
# The relay that `mkdocs serve` runs for itself. A build has none.
LOCAL = "local"
# With no host, the relay is on whichever one the page came from.
_RELAY = re.compile(r"wss?://([^\s/?#:@]+|\[[0-9a-fA-F:]+\]|(?=:))(:[0-9]{1,5})?(/[^\s#]*)?")


@dataclass(kw_only=True)
class Options:
    """What may be written under `rollbook` in the plugins. Every host checks against these."""

    book_id: str = ""
    dialect: str = ""
    dice_in_code: bool = False
    modules: list[str] = field(default_factory=list)
    redirects: dict[str, str] = field(default_factory=dict)
    synonyms: dict[str, list[str]] = field(default_factory=dict)
    pyodide: str = ""
    rolls: dict[str, str] = field(default_factory=dict)
    macros: bool = True
    relay: str = ""
    split: bool | None = None
    # Unless they are given, these are on in a book that was written for another tool.
    previews: bool | None = None
    backlinks: bool | None = None


@dataclass
class Settings(Options):
    """The plugin's options, with what the host knows of the book.

    Attributes:
        flat: Whether a page's address ends in `.html`, and is not a folder.
        language: The theme's.
        set_up: The names of its plugins and extensions, and `nav` if it has that.
        needs_indexes: Whether its host takes only an `index.md` for a section's own page.
        assets: The files that it names for every page, such as styles and a logo.
    """

    title: str
    config_file: Path
    docs: Path
    flat: bool = False
    language: str = "en"
    set_up: Collection[str] = ()
    assets: Collection[str] = ()
    needs_indexes: bool = False

    @property
    def root(self) -> Path:
        """The book's folder."""
        return self.config_file.parent

    @property
    def is_guest(self) -> bool:
        """Whether its pages are in a folder that is not laid out for MkDocs."""
        return self.root.name == OWN_FOLDER

    @property
    def home(self) -> Path:
        """The folder that its author works in."""
        return self.root.parent if self.is_guest else self.root

    @property
    def has_menu(self) -> bool:
        """Whether its author has written a `nav`, or has a plugin that writes one."""
        return any(re.search(r"\bnav\b|awesome-pages", name) for name in self.set_up)

    def named(self, path: Path) -> str:
        """A file's name in a message."""
        return Path(os.path.relpath(path, self.home)).as_posix()

    def page_named(self, path: str) -> str:
        """The same for a page, given its path within the folder of pages."""
        return self.named(self.docs / path)

    def place_of(self, words: str) -> Place:
        """The first line of the configuration that has these words."""
        text = self.config_file.read_text("utf-8-sig") if self.config_file.exists() else ""
        return config_line(text, words)._replace(file=self.named(self.config_file))


OPTIONS = get_type_hints(Options)


def given_options(written: Mapping[str, Any]) -> dict[str, Any]:
    """The options that we have, less those that were left empty."""
    return {name: written[name] for name in OPTIONS if written.get(name) is not None}


def option_fault(name: str, value: object) -> str | None:
    """What is wrong with an option's value, if it has the wrong type."""
    if name == "dialect" and value and str(value).lower() not in (known := (MKDOCS, *DIALECTS)):
        return str(unknown("dialect", str(value), known))
    return None if value is None else next(_faults(value, OPTIONS[name]), None)


def relay_faults(relay: str) -> Iterator[str]:
    """What is wrong with the option `relay`."""
    if relay not in ("", LOCAL) and not _RELAY.fullmatch(relay):
        yield (
            f"The relay {quoted(relay)} is not the WebSocket address of an MQTT broker, "
            f"such as wss://relay.example.org/mqtt, nor the word {LOCAL}."
        )


def _faults(value: object, kind: Any) -> Iterator[str]:
    kind = get_args(kind)[0] if get_origin(kind) is UnionType else kind
    shape = get_origin(kind) or kind
    if not isinstance(value, shape):
        yield f"{quoted(value)} must be {_SHAPES[shape]}."
    elif isinstance(value, list):
        for each in value:
            yield from _faults(each, *get_args(kind))
    elif isinstance(value, dict):
        for pair in value.items():
            for each, its_kind in zip(pair, get_args(kind), strict=True):
                yield from _faults(each, its_kind)
