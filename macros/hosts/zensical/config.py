"""Reads a book's `mkdocs.yml`, with the parts that Zensical would drop or refuse."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

# Three of these are private, which is why the extra pins one version.
from zensical.config import _PLUGIN_UNSUPPORTED_OPTIONS as _ITS_PLUGINS
from zensical.config import ConfigurationError, _ConfigLoader, _yaml_load

from macros.book.settings import OPTIONS, Settings, given_options, option_fault
from macros.problems import BookError, Level, Problem, SetupError, config_line
from rules_engine.errors import quoted

# The kinds of `validation`, with MkDocs' defaults.
_CHECKS = {"not_found": "warn", "unrecognized_links": "info", "anchors": "info"}
_LEVELS = {"warn": Level.WARNING, "info": Level.NOTE, "ignore": None}


class Config:
    """A book's configuration. `text` stands in for its file.

    Attributes:
        values: All of it, as it is written.
        plugins: The options of each plugin that is on, in their order.
    """

    def __init__(self, file: Path, text: str | None = None) -> None:
        self.file, self.root = file.absolute(), file.absolute().parent
        self._text = file.read_text(encoding="utf-8-sig") if text is None else text
        self.values = self._read()
        self.docs = self._folder("docs_dir", "docs")
        self.site = self._folder("site_dir", "site")
        self.plugins = {
            name: options
            for name, options in self.listed("plugins").items()
            if options.get("enabled", True)
        }
        if "rollbook" not in self.plugins:
            raise SetupError(f"Add `rollbook` to the plugins in {file}.")
        if not self.docs.is_dir():
            raise SetupError(f"There is no folder {self.docs} for the book's pages.")
        theme = self.values.get("theme") or {}
        self.theme: dict[str, Any] = theme if isinstance(theme, dict) else {"name": theme}
        if (name := self.theme.get("name")) not in ("material", "zensical", None):
            raise SetupError(f"With Zensical, a book's theme must be material, not {quoted(name)}.")

    def listed(self, key: str) -> dict[str, dict[str, Any]]:
        """The plugins or the extensions, which may be written as a list or as a mapping."""
        written = self.values.get(key) or []
        found = {}
        for each in written if isinstance(written, list) else [written]:
            for name, options in (each if isinstance(each, dict) else {str(each): {}}).items():
                if not isinstance(options or {}, dict):
                    says = f"The options of {name} must be names with values."
                    raise BookError(Problem(*config_line(self._text, name), says))
                found[name] = options or {}
        return found

    def settings(self) -> Settings:
        """What it says to Rollbook."""
        options = given_options(self.plugins["rollbook"])
        if faults := [
            Problem(*config_line(self._text, f"{name}:"), f"In {name}: {fault}")
            for name, value in options.items()
            if (fault := option_fault(name, value))
        ]:
            raise BookError(*faults)
        flat = self.values.get("use_directory_urls") is False
        title, language = str(self.values.get("site_name")), str(self.theme.get("language", "en"))
        set_up = [*self.plugins, *self.listed("markdown_extensions"), *self.values.keys() & {"nav"}]
        extras = (
            e for key in ("extra_css", "extra_javascript") for e in self.values.get(key) or ()
        )
        named = [*extras, self.theme.get("logo"), self.theme.get("favicon")]
        assets = [str(each["path"] if isinstance(each, dict) else each) for each in named if each]
        return Settings(
            title,
            self.file,
            self.docs,
            flat,
            language,
            set_up,
            assets,
            needs_indexes=True,
            **options,
        )

    def link_level(self, kind: str) -> Level | None:
        """How much a kind of broken link matters, if at all."""
        return self._level("links", kind)

    @property
    def resolves_absolute_links(self) -> bool:
        """Whether a link that starts with a slash is to a file in the docs folder."""
        return self._validation("links", "absolute_links") == "relative_to_docs"

    def problems(self, pages: set[str]) -> Iterator[Problem]:
        """What Zensical would pass over in silence."""

        def at(words: str, says: str, level: Level = Level.WARNING) -> Problem:
            return Problem(*config_line(self._text, words), says, level)

        for name in self.plugins["rollbook"].keys() - {*OPTIONS, "enabled"}:
            yield at(f"{name}:", f"Rollbook has no option {quoted(name)}.")
        for name in self.plugins:
            if name.removeprefix("material/").partition("/")[0] not in {*_ITS_PLUGINS, "rollbook"}:
                yield at(name, f"Zensical does not run the plugin {quoted(name)}.")
        if self.values.get("hooks"):
            yield at("hooks:", "Zensical does not run hooks.")
        if not self.values.get("nav") and not any("nav" in name for name in self.plugins):
            folders = {f"{folder}.md" for path in pages for folder in PurePosixPath(path).parents}
            for path in pages & folders:
                says = f"Zensical's menu leaves out {path}, which has a folder's name. Write a nav."
                yield at("site_name:", says)
        if level := self._level("nav", "not_found"):
            for path in _pages_in(self.values.get("nav")):
                if os.path.normpath(path).replace(os.sep, "/").lstrip("/") not in pages:
                    yield at(path, f"The navigation has {quoted(path)}, which is no page.", level)

    def _level(self, part: str, kind: str) -> Level | None:
        name = str(self._validation(part, kind) or _CHECKS[kind])
        if name not in _LEVELS:
            says = f"In validation, {kind} must be warn, info or ignore, not {quoted(name)}."
            raise BookError(Problem(*config_line(self._text, f"{kind}:"), says))
        return _LEVELS[name]

    def _validation(self, part: str, kind: str) -> object:
        given = self.values.get("validation") or {}
        if not isinstance(given, dict) or not isinstance(own := given.get(part) or {}, dict):
            says = "The options of validation must be names with values."
            raise BookError(Problem(*config_line(self._text, "validation:"), says))
        return own.get(kind) or given.get(kind)

    def _folder(self, key: str, default: str) -> Path:
        return Path(os.path.normpath(self.root / str(self.values.get(key) or default)))

    def _read(self) -> dict[str, Any]:
        relative: list[_Relative] = []

        def placeholder(loader: yaml.Loader, node: yaml.ScalarNode) -> _Relative:
            start, _, rest = loader.construct_scalar(node).partition("/")
            if start not in ("$config_dir", "$docs_dir"):
                says = "With Zensical, !relative must be followed by $config_dir or $docs_dir."
                raise BookError(Problem("mkdocs.yml", node.start_mark.line + 1, says))
            relative.append(_Relative(start, rest))
            return relative[-1]

        _ConfigLoader.add_constructor("!relative", placeholder)
        source = io.StringIO(self._text)
        # What it inherits is found from there.
        source.name = str(self.file)
        try:
            values = _yaml_load(source)
        except ConfigurationError as error:
            raise SetupError(f"The book did not build:\n{error.message}") from error
        if not isinstance(values, dict):
            raise SetupError(f"{self.file} must have names with values.")
        docs = Path(os.path.normpath(self.root / str(values.get("docs_dir") or "docs")))
        for each in relative:
            each.path = (docs if each.start == "$docs_dir" else self.root) / each.rest
        return values


class _Relative:
    """A `!relative` path, which is known only once the whole file has been read."""

    path: Path

    def __init__(self, start: str, rest: str) -> None:
        self.start, self.rest = start, rest


class _Dumper(yaml.Dumper):
    pass


_Dumper.add_representer(_Relative, lambda dumper, each: dumper.represent_str(str(each.path)))


def as_yaml(values: dict[str, Any]) -> str:
    """Write a configuration in a form that Zensical reads."""
    return yaml.dump(values, Dumper=_Dumper, sort_keys=False)


def _pages_in(nav: object) -> Iterator[str]:
    if isinstance(nav, dict | list):
        for each in nav.values() if isinstance(nav, dict) else nav:
            yield from _pages_in(each)
    elif isinstance(nav, str) and nav.endswith(".md") and "://" not in nav:
        yield nav
