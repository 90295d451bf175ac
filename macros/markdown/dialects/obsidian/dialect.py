"""Reads a vault as Obsidian does."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote.index import footnote_inline

from macros.markdown.dialects.dialect import Dialect, Syntax
from macros.markdown.dialects.obsidian.action_icons import action_icons
from macros.markdown.dialects.obsidian.admonitions import admonitions
from macros.markdown.dialects.obsidian.block_ids import block_ids
from macros.markdown.dialects.obsidian.columns import columns
from macros.markdown.dialects.obsidian.dataview import dataview
from macros.markdown.dialects.obsidian.dice_values import dice_values
from macros.markdown.dialects.obsidian.highlights import highlights
from macros.markdown.dialects.obsidian.plugin_fences import plugin_fences
from macros.markdown.dialects.obsidian.tags import tags
from macros.markdown.dialects.obsidian.wiki_links import wiki_links
from macros.markdown.vaults import VAULT, vault_of
from macros.problems import Remark

_OWN_FILES = (".canvas", ".base", ".excalidraw", ".excalidraw.md")
# Each file of settings that may name a folder of templates, with the key that does.
_TEMPLATES = {
    "templates.json": "folder",
    "plugins/templater-obsidian/data.json": "templates_folder",
}


class Obsidian(Dialect):
    """A vault, or a folder within one."""

    name, title, finds_by_name = "obsidian", "Obsidian", True
    signs: ClassVar[Mapping[str, re.Pattern[str]]] = {
        # Roll20 writes its dice in such brackets.
        "[[links]]": re.compile(r"\[\[(?!/|\d*[dD]\d)(?=[^\[\]\n]*[^\W\d])[^\[\]\n]+\]\]"),
        # GitHub has five kinds, in capitals and with no title.
        "callouts": re.compile(r"(?m)^[> \t]*> ?\[!(?:[a-z][\w-]*\]|[\w-]+\](?:[-+]| +\S))"),
        "block ids": re.compile(r"(?m)(?:^|\s)\^[a-zA-Z0-9-]{3,}$"),
        "its plugins' code": re.compile(
            r"(?m)^[> \t]*`{3,}(?:statblock|dataview|ad-\w)|`dice(?:-mod)?:|`= ?this\."
        ),
    }
    hints: ClassVar[Mapping[str, re.Pattern[str]]] = {
        "highlights": re.compile(r"(?<![=\w])==\w[^=\n]*(?<!\s)==(?!=)")
    }

    def marker(self) -> str | None:
        return f"a folder called {VAULT}" if self._vault else None

    def is_own(self, path: str) -> bool:
        return path.lower().endswith(_OWN_FILES) or path.startswith(self._templates)

    def withholds(self, file: str, meta: Mapping[str, Any]) -> str | None:
        excluded = self._listed("publish.json", "excluded")
        folders = tuple(f"{each.strip('/')}/" for each in excluded)
        if meta.get("publish") is not True and f"{self._in_vault(file)}/".startswith(folders):
            return "Obsidian Publish excludes its folder"
        return None

    def surprises(self, paths: Collection[str]) -> Iterator[tuple[str, Remark]]:
        for start in self._listed("app.json", "userIgnoreFilters"):
            ignored = (
                e for e in paths if self._in_vault(e).startswith(start) and not self.is_own(e)
            )
            for path in islice(ignored, 1):
                says = (
                    f"“{start}” is among the vault's excluded files, which hides it only from "
                    "Obsidian's search. It is published. To keep a note out, use `publish: false`."
                )
                yield path, Remark(1, says)

    def syntax(self) -> Iterator[Syntax]:
        yield from super().syntax()
        yield from (wiki_links, block_ids, highlights, tags, admonitions, dataview, plugin_fences)
        yield from (action_icons, columns, dice_values, self._lines_and_footnotes)

    def _lines_and_footnotes(self, md: MarkdownIt) -> None:
        md.options["breaks"] = self._settings("app.json").get("strictLineBreaks") is not True
        md.inline.ruler.after("image", "footnote_inline", footnote_inline)

    @cached_property
    def _vault(self) -> Path | None:
        return vault_of(self.docs.absolute())

    @cached_property
    def _templates(self) -> tuple[str, ...]:
        """How the path of each template starts."""
        docs = self.docs.absolute()
        named = (self._settings(file).get(key) for file, key in _TEMPLATES.items())
        folders = [self._vault / str(each).strip("/") for each in named if each and self._vault]
        return tuple(f"{f.relative_to(docs).as_posix()}/" for f in folders if docs in f.parents)

    def _in_vault(self, file: str) -> str:
        docs = self.docs.absolute()
        return (docs / file).relative_to(self._vault or docs).as_posix()

    def _listed(self, name: str, key: str) -> list[str]:
        listed = self._settings(name).get(key)
        return [str(each) for each in listed if each] if isinstance(listed, list) else []

    def _settings(self, name: str) -> dict[str, Any]:
        with suppress(OSError, ValueError, TypeError):
            if self._vault:
                return dict(json.loads((self._vault / VAULT / name).read_bytes()))
        return {}
