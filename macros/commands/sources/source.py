"""A book that has its own configuration. The other kinds of source make one up."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from macros.book.clutter import is_clutter
from macros.book.settings import OWN_FOLDER
from macros.markdown.vaults import vault_of
from macros.runtime.fetch import cache_folder


class Source:
    """A book, as a host needs it.

    Attributes:
        file: Where its configuration is, or would be.
    """

    def __init__(self, file: Path) -> None:
        self.file = file

    @property
    def is_guest(self) -> bool:
        """Whether its pages are in a folder that is not laid out for MkDocs."""
        return self.file.absolute().parent.name == OWN_FOLDER

    def place_for(self, made: str) -> Path:
        """The folder for something that is made of it, unless a command names one."""
        home = self.file.resolve().parent.parent
        return place_outside(home, f"{home.name}-{made}") if self.is_guest else Path(made)

    def prepare(self) -> str | None:
        """Get ready for a build, and give the configuration if it has no file."""
        return None

    def watched(self, docs: Path) -> Mapping[Path, Callable[[Path], bool]]:
        """The folders that it is written in, each with a test of what matters there."""
        return {docs: self._matters}

    def _matters(self, path: Path) -> bool:
        # MkDocs' plugins keep settings in hidden files.
        is_setting = path.name == ".gitignore" if self.is_guest else path.is_file()
        return is_setting or not is_clutter(path)


def place_outside(folder: Path, name: str, near: Path = Path()) -> Path:
    """A path in `near`, or above it if that would be in an author's folder or its vault."""
    kept, near = vault_of(folder) or folder, near.resolve()
    outside = kept.parent if near.is_relative_to(kept) else near
    is_usable = outside != kept and os.access(outside, os.W_OK)
    return (outside if is_usable else cache_folder().absolute() / "built") / name
