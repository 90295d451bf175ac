"""Checks the plugin's options for MkDocs, and reads a book's settings from its configuration."""

from pathlib import Path
from typing import Any

from mkdocs.config.base import BaseConfigOption, ValidationError
from mkdocs.config.defaults import MkDocsConfig

from macros.book.settings import OPTIONS, Settings, given_options, option_fault

_BUILT_IN = ("toc", "tables", "fenced_code")


class _Option(BaseConfigOption[object]):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._option = name

    def run_validation(self, value: object) -> object:
        if fault := option_fault(self._option, value):
            raise ValidationError(fault)
        return value


SCHEME = tuple((name, _Option(name)) for name in OPTIONS)


def settings_of(config: MkDocsConfig, options: dict[str, Any]) -> Settings:
    """A book's settings, given the plugin's options as they are written."""
    extensions = [
        e for e in config.markdown_extensions if isinstance(e, str) and e not in _BUILT_IN
    ]
    icons = filter(None, map(config.theme.get, ("logo", "favicon")))
    return Settings(
        title=config.site_name,
        config_file=Path(config.config_file_path).absolute(),
        docs=Path(config.docs_dir),
        flat=not config.use_directory_urls,
        # Material has a setting of its own, and other themes share MkDocs'.
        language=str(config.theme.get("language", config.theme.locale)),
        set_up=[*config.plugins, *extensions, *["nav"] * bool(config.nav)],
        assets=[*config.extra_css, *map(str, config.extra_javascript), *map(str, icons)],
        **given_options(options),
    )


def plugins_of_class(config: MkDocsConfig, name: str) -> list[Any]:
    """The book's plugins whose class has this name. They need not be installed to be asked for."""
    return [each for each in config.plugins.values() if type(each).__name__ == name]
