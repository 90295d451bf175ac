"""What a preview keeps of its host's work, since MkDocs builds every page after any edit."""

from __future__ import annotations

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from macros.cache.docstrings import KeptDocstrings
from macros.cache.search import KeptSearch
from macros.cache.templates import CompiledTemplates


class Rebuilds:
    """One run of `mkdocs serve`."""

    def __init__(self) -> None:
        self.templates = CompiledTemplates()
        self.docstrings = KeptDocstrings()
        self._search = KeptSearch()

    def start(self, config: MkDocsConfig, files: Files) -> None:
        """Begin a build, before any of its pages is read."""
        written = Path(config.config_file_path).read_bytes()
        if plugin := config.plugins.get("mkdocstrings"):
            self.docstrings.lend(plugin, (written, sorted(files.src_uris)))
        if plugin := config.plugins.get("material/search"):
            self._search.lend(plugin, written)
